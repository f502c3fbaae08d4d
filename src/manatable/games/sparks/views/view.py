"""SPARKS's part of a seat's view: the scene, the sheets, and what only the GM sees."""

from manatable.engine.model.data import Data
from manatable.engine.model.entities import Side
from manatable.engine.table.hooks.views import GameView
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import encounters, experience
from manatable.games.sparks.commands.encounters import Budget
from manatable.games.sparks.model.bonus import LEVELS, TOP_LEVEL, Bonus, Slot, upgrade_price
from manatable.games.sparks.model.budget import Challenge
from manatable.games.sparks.model.entities import Check, Fight, Fighter, Health, LedgerLine, SceneState, Sheet
from manatable.games.sparks.table import figures, health
from manatable.games.sparks.turns import rounds
from manatable.games.sparks.views.check_view import CheckView, check_view
from manatable.games.sparks.views.fight_view import FightView, fight_view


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
    slots: dict[str, Slot]
    """Filled in only for the seat that plays the character, as are `ledger` and `why_not_shop`."""
    ledger: tuple[LedgerLine, ...]
    refundable: int | None
    upgrade_price: int | None
    """None once it has both upgrades."""
    why_not_shop: str


class RosterLine(Data, frozen=True):
    player: str
    cost: int


class GmView(Data, frozen=True):
    budget: Budget
    earned: int
    awards: dict[experience.Occasion, int]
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
    scene, fight = table.get(SceneState), table.find(Fight)
    pools = ((side, table.find(Health, side)) for side in rounds.SIDES)
    return SparksView(
        figures.world_of(table).sets,
        SceneView(scene.number, scene.day, scene.title, scene.no_mana, scene.most_x),
        {side: HealthView(pool.now, pool.start, health.poison(table, side)) for side, pool in pools if pool},
        {sheet.id: _sheet(table, sheet) for sheet in table.all(Sheet)},
        tuple(check_view(table, check) for check in table.all(Check)),
        fight_view(table, fight) if fight else None,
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
        sheet.slots if own else {},
        sheet.ledger if own else (),
        experience.last_purchase(sheet) if own else None,
        upgrade_price(sheet.level) if sheet.level < TOP_LEVEL else None,
        closed.text if closed else "",
    )


def _for_gm(table: Table, fight: Fight | None) -> GmView:
    enemies = ((it, table.card(table.player(it.id).body)) for it in table.all(Fighter) if not table.find(Sheet, it.id))
    return GmView(
        encounters.party_budget(table),
        table.get(SceneState).earned_xp,
        {occasion: experience.guideline(table, occasion) for occasion in experience.OCCASIONS},
        fight.name if fight else "",
        fight.challenge if fight else None,
        tuple(RosterLine(it.id, card.mana_value) for it, card in enemies),
    )
