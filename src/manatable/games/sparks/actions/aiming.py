"""What a spell or ability can be aimed at, and whom it reaches (S21, S27, S29)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from manatable.engine.actions import combat, library, targets
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table.questions import Answer, Confirm, Option, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import attacks
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Spent
from manatable.games.sparks.table import figures, health, positions
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk

ON_THE_POOL = (tree.Damage, tree.GainLife, tree.LoseLife)


def aims_at_pools(play: Play, spec: tree.TargetSpec) -> bool:
    """Return whether targeting a player here just means their side's shared Health, as with damage or life gain."""
    if spec.filter is not None:
        return True
    return _is_only_for_pools(play.modes, spec)


@lru_cache(maxsize=4096)
def _is_only_for_pools(modes: tuple[tree.Mode, ...], spec: tree.TargetSpec) -> bool:
    for mode in modes:
        if spec in mode.targets:
            target = tree.Target(mode.targets.index(spec))
            users = [effect for effect in mode.effects if target in walk(effect)]
            return bool(users) and all(isinstance(effect, ON_THE_POOL) for effect in users)
    return False


def pool_aimed_at(table: Table, play: Play, target: ChosenTarget) -> str:
    """Return "Party Health" or "Enemy Health" if this target stands for one of them, else ""."""
    player = table.find(Player, target.id)
    pooled = player and aims_at_pools(play, play.modes[target.mode].targets[target.spec])
    return health.POOL_NAMES[player.side] if player and pooled else ""


def one_a_side(table: Table, play: Play, players: Sequence[str]) -> list[str]:
    """Return one of `players` for each side, preferring the caster or a target, so that each pool is hit once."""
    preferred = {play.player, *(target.id for target in play.targets)}
    by_side: dict[str, str] = {}
    for id in sorted(players, key=lambda id: id not in preferred):
        by_side.setdefault(table.player(id).side, id)
    return [id for id in players if id in by_side.values()]


def options(table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterator[Option]:
    """Yield the options for a target. It is lazy, since an offer only needs to know whether there is one."""
    if play.keyword == "equip":
        ids = [id for id in table.derive(figures.creature_ids, table.player(play.player).side) if id != play.source]
    players = []
    for id in ids:
        if table.find(Player, id):
            players.append(id)
        else:
            yield Option(id, table.label(id), id, why_not=_why_not(table, play, id))
    if players and aims_at_pools(play, spec):
        sides = ((id, table.player(id).side) for id in one_a_side(table, play, players))
        yield from (Option(id, health.POOL_NAMES[side], side, why_not=_why_not(table, play, id)) for id, side in sides)
    else:
        yield from (Option(id, table.label(id), id, "As a player", _why_not(table, play, id)) for id in players)


def _why_not(table: Table, play: Play, id: str) -> str:
    if reason := targets.why_untouchable(table, play, id, hexproof=False):
        return reason
    distant = _out_of_reach(table, play, id)
    if distant is None:
        return ""
    if tree.TapThis() in play.costs:
        return attacks.why_out_of_reach(table, table.obj(play.source), distant)
    return "A creature's ability reaches only into its own melee."


def _out_of_reach(table: Table, play: Play, id: str) -> GameObject | None:
    """The enemy that a creature would have to close with, to use this ability on `id`."""
    source = table.find(GameObject, play.source) if play.kind == "ability" else None
    if source is None or source.zone != "battlefield" or not figures.running_fight(table):
        return None
    player = table.find(Player, id)
    target = table.find(GameObject, player.body if player else id)
    if target is None or not (
        table.stats(source).is_creature and target.zone == "battlefield" and table.stats(target).is_creature
    ):
        return None
    if figures.side_of(table, target) == figures.side_of(table, source) or positions.reaches(table, source, target):
        return None
    return None if player and positions.in_melee(table, table.player(play.player)) else target


def close_in(table: Table, player: Player, play: Play) -> None:
    """Move a character into melee with an ability's target if it is out of reach, as an attack does."""
    distant = next(filter(None, (_out_of_reach(table, play, target.id) for target in play.targets)), None)
    if distant:
        positions.move(table, player, distant.controller)


def one_opponent(table: Table, play: Play, among: Sequence[str]) -> str:
    if len(among) == 1:
        return among[0]
    title = f"{play.label}: which enemy does it affect?"
    default = Answer(picks=(among[0],))
    question = Pick(
        library.options(table, among), player=play.player, title=title, topic="target:harm", default=default
    )
    return question.one(table, table.next_key("opponent"))


def recipients(table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
    """Return which of `players` an effect really reaches.

    Damage and life reach each side's pool once. For other effects, "each opponent" is one chosen enemy.
    """
    if isinstance(effect, ON_THE_POOL):
        return one_a_side(table, play, players)
    side = table.player(play.player).side
    opponents_only = all(table.player(id).side != side for id in players)
    return [one_opponent(table, play, players)] if opponents_only else players


def hexproof_use(obj: GameObject) -> Spent:
    return Spent(id=f"hexproof:{obj.id}")


def spend_hexproof(table: Table, obj: GameObject, spell: GameObject | str) -> None:
    table.put(hexproof_use(obj))
    word = "shroud" if "shroud" in table.stats(obj).keywords else "hexproof"
    table.say(obj, f" uses up its {word}, and ", spell, " is cancelled.", rule=Anchor.HEXPROOF)


def is_cancelled(table: Table, play: Play) -> bool:
    """Ask each opposing target with unused hexproof or shroud whether to cancel the spell. Return whether one did."""
    if play.kind not in ("spell", "copy"):
        return False
    for id in dict.fromkeys(target.id for target in play.targets):
        player = table.find(Player, id)
        obj = table.find(GameObject, player.body if player else id)
        if obj is None or obj.zone != "battlefield" or figures.side_of(table, obj) == table.player(play.player).side:
            continue
        shielded = "shroud" in table.stats(id).keywords or combat.protected_from(table, id, play.source, "hexproof")
        if not shielded or table.find(Spent, hexproof_use(obj).id):
            continue
        if table.previewing:
            table.say(obj, " may cancel it, once this scene.", rule=Anchor.HEXPROOF)
            continue
        question = Confirm(
            "Cancel it",
            "Let it resolve",
            player=obj.controller,
            title=f"{play.label} targets {table.name(obj.id)}. Cancel it?",
            text=("Hexproof and shroud work once a scene.",),
            topic="sparks.hexproof",
            subject=obj.id,
            rule=Anchor.HEXPROOF,
            default=Answer(yes=True),
        )
        if question.ask(table, f"hexproof:{obj.id}"):
            spend_hexproof(table, obj, table.find(GameObject, play.source) or play.label)
            return True
    return False
