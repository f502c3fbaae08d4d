"""A fight, as a seat sees it. For a player, a hidden enemy is in none of it."""

from collections.abc import Callable
from itertools import compress
from typing import Literal

from manatable.engine.model.data import Data
from manatable.engine.model.entities import GameObject, Player, Side
from manatable.engine.table.table import Table
from manatable.games.sparks.model import options
from manatable.games.sparks.model.entities import Attack, Fight, Fighter, Initiative, Intent, Turn
from manatable.games.sparks.table import figures, initiative, positions
from manatable.games.sparks.turns import intents, rounds


class IntentView(Data, frozen=True):
    kind: str
    text: str
    source: str
    targets: tuple[str, ...]


class FighterView(Data, frozen=True):
    player: str
    initiative: Initiative
    leader: bool
    surprised: bool
    plan: tuple[IntentView, ...]
    declared: bool
    idle: str
    """Why it can take no action, if it cannot."""
    choosing: bool
    done: bool


class GroupView(Data, frozen=True):
    name: str
    melee: bool
    members: tuple[str, ...]


class AttackView(Data, frozen=True):
    attacker: str
    target: str
    blockers: tuple[str, ...]


class FightView(Data, frozen=True):
    round: int
    phase: Literal["declare", "resolve", "over"]
    declares_first: bool
    terrain: str
    turn: str
    winner: Side | None
    stalled: Side | None
    """Every character of this side is down."""
    order: tuple[FighterView, ...]
    groups: tuple[GroupView, ...]
    attack: AttackView | None
    downed: tuple[str, ...]
    ranged: tuple[str, ...]


def _seen(table: Table, id: str) -> bool:
    """Whether this seat knows of a character, or of a permanent."""
    obj = table.find(GameObject, id)
    player = table.find(Player, obj.controller if obj else id)
    return player is not None and (table.is_gm or not (player.hidden or (obj and obj.hidden)))


def fight_view(table: Table, fight: Fight) -> FightView:
    order = [fighter for fighter in initiative.order(table) if _seen(table, fighter.id)]
    members: dict[str, list[Player]] = {}
    for player in table.all(Player):
        if _seen(table, player.id):
            members.setdefault(positions.group_of(table, player.id), []).append(player)
    groups = tuple(
        GroupView(
            "" if name.startswith(positions.UNNAMED) else name,
            len({player.side for player in players if not player.hidden}) > 1,
            tuple(player.id for player in players),
        )
        for name, players in members.items()
    )
    attack = table.find(Attack)
    shown = attack if attack and _seen(table, attack.attacker) and _seen(table, attack.target) else None
    return FightView(
        fight.round,
        fight.phase,
        options.declares_first(table),
        fight.terrain,
        fight.turn if _seen(table, fight.turn) else "",
        fight.winner,
        rounds.stalled_side(table),
        tuple(_fighter(table, fighter) for fighter in order),
        groups,
        AttackView(shown.attacker, shown.target, shown.blockers) if shown else None,
        table.common_piece(_creatures_that, _is_downed),
        table.common_piece(_creatures_that, _is_ranged),
    )


def _creatures_that(table: Table, test: Callable[[Table, str], bool]) -> tuple[str, ...]:
    ids = table.derive(figures.creature_ids)
    return tuple(compress(ids, table.derive_each(test, ids)))


def _is_downed(table: Table, id: str) -> bool:
    return figures.is_downed(table, table.obj(id))


def _is_ranged(table: Table, id: str) -> bool:
    return figures.has_ranged_weapon(table, table.obj(id))


def _fighter(table: Table, fighter: Fighter) -> FighterView:
    turn, player = table.get(Turn, fighter.id), table.player(fighter.id)
    idle = figures.why_idle(table, player)
    return FighterView(
        fighter.id,
        initiative.initiative_of(table, fighter),
        fighter.leader,
        figures.is_surprised(table, fighter.id),
        tuple(_intent(table, player, intent) for intent in turn.plan),
        intents.has_declared(table, fighter.id),
        idle.text if idle else "",
        turn.choosing,
        turn.done,
    )


def _intent(table: Table, player: Player, intent: Intent) -> IntentView:
    def worded(part: str | GameObject | Player) -> str:
        return part if isinstance(part, str) else table.name(part.id) if _seen(table, part.id) else "someone"

    text = "".join(map(worded, intents.describe(table, player, intent)))
    aimed = [target.id for target in intent.play.targets] if intent.play else [intent.target]
    source = intent.play.source if intent.play else intent.source
    if intent.play and intent.play.face_down:
        source = ""
    return IntentView(intent.kind, text[0].upper() + text[1:], source, tuple(id for id in aimed if _seen(table, id)))
