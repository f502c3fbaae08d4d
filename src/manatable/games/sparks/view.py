"""SPARKS's part of a seat's view. For a player, a hidden enemy is in none of it."""

from collections.abc import Iterator
from typing import Literal

from manatable.engine.data import Data
from manatable.engine.entities import Player, Side, Thing
from manatable.engine.ruleset import GameView
from manatable.engine.table import Table
from manatable.games.sparks import (
    aiming,
    checks,
    defence,
    discards,
    encounters,
    experience,
    figures,
    health,
    initiative,
    intents,
    options,
    positions,
    rounds,
    tapping,
    wheel,
)
from manatable.games.sparks.bonus import LEVELS, TOP_LEVEL, Bonus, Slot, upgrade_price
from manatable.games.sparks.budget import Challenge, spell_slots
from manatable.games.sparks.entities import (
    Attack,
    Check,
    Encounter,
    Fight,
    Fighter,
    Health,
    Initiative,
    Intent,
    Purchase,
    SavedEncounter,
    Scene,
    Sheet,
    Spent,
    Turn,
)
from manatable.games.sparks.wheel import Difficulty


class SceneView(Data, frozen=True):
    number: int
    day: int
    title: str
    no_mana: bool
    most_x: int


class HealthView(Data, frozen=True):
    now: int
    start: int
    poison: int


class SheetView(Data, frozen=True):
    bonus: Bonus
    level: int
    levels: tuple[str, ...]
    """What the ability does at first, and after each upgrade."""
    identity: str
    starting_mana: int
    xp: int
    rage: int
    slots: dict[str, Slot]
    """Only for the seat that plays the character, as are the ledger and the reason."""
    ledger: tuple[Purchase, ...]
    refundable: int | None
    upgrade_price: int | None
    """None once it has both upgrades."""
    why_not_shop: str


class MotivationView(Data, frozen=True):
    colors: str
    cost: int
    modifier: int
    sum: str
    why: str
    house: bool
    pays: dict[str, int]
    """What each card that could be discarded is worth."""
    aligned: tuple[str, ...]
    cheapest: tuple[str, ...] | None


class CheckView(Data, frozen=True):
    id: str
    player: str
    title: str
    difficulty: Difficulty
    motivation: str
    state: Literal["open", "proposed", "ruled"]
    payment: tuple[str, ...]
    on_paper: int
    allowed: tuple[str, ...]
    wheel: dict[str, MotivationView]
    """Only for the seats that can pay."""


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
    actions: int
    moved: bool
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
    at_range: bool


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


class RosterLine(Data, frozen=True):
    player: str
    cost: int
    slots: int


class GmView(Data, frozen=True):
    budget: encounters.Budget
    earned: int
    awards: dict[experience.Occasion, int]
    encounters: dict[str, Encounter]
    fight_name: str
    challenge: Challenge | None
    roster: tuple[RosterLine, ...]


class SparksView(GameView, frozen=True, tag="sparks"):
    sets: tuple[str, ...]
    scene: SceneView
    health: dict[Side, HealthView]
    sheets: dict[str, SheetView]
    checks: tuple[CheckView, ...]
    fight: FightView | None
    gm: GmView | None


def build(table: Table) -> SparksView:
    scene, fight = table.get(Scene), table.find(Fight)
    pools = ((side, table.find(Health, side)) for side in rounds.SIDES)
    return SparksView(
        figures.world_of(table).sets,
        SceneView(scene.number, scene.day, scene.title, scene.no_mana, scene.most_x),
        {side: HealthView(pool.now, pool.start, health.poison(table, side)) for side, pool in pools if pool},
        {sheet.id: _sheet(table, sheet) for sheet in table.all(Sheet)},
        tuple(_check(table, check) for check in table.all(Check)),
        _fight(table, fight) if fight else None,
        _for_gm(table, fight) if table.is_gm else None,
    )


def _sheet(table: Table, sheet: Sheet) -> SheetView:
    player = table.player(sheet.id)
    own = table.controls(player)
    closed = experience.why_not_shop(table, player) if own else None
    return SheetView(
        sheet.bonus,
        sheet.level,
        LEVELS[sheet.bonus],
        figures.identity(table, player),
        figures.starting_mana(table, player),
        sheet.xp,
        sheet.rage,
        sheet.slots if own else {},
        sheet.ledger if own else (),
        experience.last_purchase(sheet) if own else None,
        upgrade_price(sheet.level) if sheet.level < TOP_LEVEL else None,
        closed.text if closed else "",
    )


def _check(table: Table, check: Check) -> CheckView:
    own = table.controls(table.player(check.player))
    return CheckView(
        check.id,
        check.player,
        check.title,
        check.difficulty,
        check.motivation,
        "proposed" if check.payment is not None else "ruled" if check.confirmed else "open",
        (check.payment or ()) if own else (),
        check.on_paper,
        checks.open_motivations(check),
        {name: _motivation(table, check, name) for name in wheel.MOTIVATIONS} if own else {},
    )


def _motivation(table: Table, check: Check, name: str) -> MotivationView:
    cost, cards = checks.cost_of(table, check, name), checks.payable(table, check.player)
    return MotivationView(
        wheel.MOTIVATIONS[name],
        *cost,
        {id: wheel.payment(card, name) for id, card in cards.items()},
        tuple(id for id, card in cards.items() if wheel.is_aligned(card, name)),
        wheel.cheapest_payment(cards, name, cost.cost),
    )


def _seen(table: Table, id: str) -> bool:
    """Whether this seat knows of a character, or of a permanent."""
    thing = table.find(Thing, id)
    player = table.find(Player, thing.controller if thing else id)
    return player is not None and (table.is_gm or not (player.hidden or (thing and thing.hidden)))


def _fight(table: Table, fight: Fight) -> FightView:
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
    creatures, attack = figures.creatures(table), table.find(Attack)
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
        AttackView(shown.attacker, shown.target, shown.blockers, shown.at_range) if shown else None,
        tuple(thing.id for thing in creatures if figures.is_downed(table, thing)),
        tuple(thing.id for thing in creatures if figures.has_ranged_weapon(table, thing)),
    )


def _fighter(table: Table, fighter: Fighter) -> FighterView:
    turn, player = table.get(Turn, fighter.id), table.player(fighter.id)
    return FighterView(
        fighter.id,
        initiative.initiative_of(table, fighter),
        fighter.leader,
        figures.is_surprised(table, fighter.id),
        tuple(_intent(table, player, intent) for intent in turn.plan),
        intents.has_declared(table, fighter.id),
        turn.actions,
        turn.moved,
        turn.choosing,
        turn.done,
    )


def _intent(table: Table, player: Player, intent: Intent) -> IntentView:
    def worded(part: str | Thing | Player) -> str:
        return part if isinstance(part, str) else table.name(part.id) if _seen(table, part.id) else "someone"

    text = "".join(map(worded, intents.describe(table, player, intent)))
    aimed = [aim.id for aim in intent.play.aims] if intent.play else [intent.target]
    source = intent.play.source if intent.play else intent.source if intent.kind == "attack" else ""
    if intent.play and intent.play.face_down:
        source = ""
    return IntentView(intent.kind, text[0].upper() + text[1:], source, tuple(id for id in aimed if _seen(table, id)))


def _for_gm(table: Table, fight: Fight | None) -> GmView:
    world = figures.world_of(table)
    enemies = ((it, table.card(table.player(it.id).body)) for it in table.all(Fighter) if not table.find(Sheet, it.id))
    return GmView(
        encounters.party_budget(table),
        table.get(Scene).earned,
        {occasion: experience.guideline(table, occasion) for occasion in experience.OCCASIONS},
        {saved.id: saved.encounter for saved in table.all(SavedEncounter)},
        fight.name if fight else "",
        fight.challenge if fight else None,
        tuple(RosterLine(it.id, card.mana_value, spell_slots(world, card, it.leader)) for it, card in enemies),
    )


def badges(table: Table, thing: Thing) -> Iterator[str]:
    """Every timer in plain words."""
    sheet = table.find(Sheet, thing.owner)
    if thing.zone in discards.AWAY and sheet:
        yield discards.timer(table, thing)
    elif thing.zone == "battlefield":
        yield from _states(table, thing)
        if sheet and sheet.rage and figures.is_character(table, thing):
            yield f"Rage: +{sheet.rage} on next damage"


def _states(table: Table, thing: Thing) -> Iterator[str]:
    if figures.DOWNED in thing.marks:
        yield "Down until life gain or a toughness boost"
    elif figures.is_downed(table, thing):
        yield "Down while it has no toughness"
    elif thing.tapped:
        yield tapping.timer(table, thing)
    if figures.is_character(table, thing) and figures.is_surprised(table, thing.controller):
        yield "Surprised until round 2"
    if figures.is_sick(table, thing):
        yield "Can attack from its next turn"
    if defence.has_blocked(thing):
        yield "Has blocked this round"
    if tapping.TAP_USED in thing.marks:
        yield f"{{T}} used this {'round' if table.find(Fight) else 'scene'}"
    if table.find(Spent, aiming.hexproof_use(thing).id):
        yield "Hexproof back after this scene"
