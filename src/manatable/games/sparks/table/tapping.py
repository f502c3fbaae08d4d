"""Being tapped by an effect, and paying {T} (S3, S24)."""

from manatable.engine.actions import turns, verbs
from manatable.engine.model.entities import Thing
from manatable.engine.model.errors import Reason
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Rule
from manatable.games.sparks.model.entities import Fight
from manatable.games.sparks.table import figures

TAP_USED = "turn:tap-used"
_TAPPED_THIS_TURN = "tapped-in-own-turn"


def tap(table: Table, thing: Thing) -> None:
    """It stays tapped until the end of its next turn, which is never the one that is running."""
    fight = table.find(Fight)
    verbs.set_tapped(table, thing, True)
    turns.mark(table, thing, _TAPPED_THIS_TURN, int(fight is not None and fight.turn == thing.controller))
    table.say(thing, " is tapped until the end of its next turn.", rule=Rule.TAPPED)


def untap(table: Table, thing: Thing) -> None:
    verbs.set_tapped(table, thing, False)
    turns.mark(table, thing, _TAPPED_THIS_TURN, 0)
    turns.mark(table, thing, TAP_USED, 0)
    table.say(thing, " is untapped.", rule=Rule.TAPPED)


def end_of_turn(table: Table, player: str) -> None:
    for thing in table.things(player, "battlefield"):
        if _TAPPED_THIS_TURN in thing.marks:
            turns.mark(table, thing, _TAPPED_THIS_TURN, 0)
        elif turns.untap_step(table, thing) and thing.tapped:
            table.say(thing, " untaps.", rule=Rule.TAPPED)


def timer(table: Table, thing: Thing) -> str:
    if table.stats(thing).under("doesn't untap"):
        return "Tapped, and held from untapping"
    fight = table.find(Fight)
    if fight is None:
        return "Tapped until its first turn ends"
    this_turn = fight.turn == thing.controller and _TAPPED_THIS_TURN not in thing.marks
    return f"Tapped until {'this' if this_turn else 'its next'} turn ends"


def why_not_pay(table: Table, thing: Thing) -> Reason | None:
    if reason := figures.why_helpless(table, thing):
        return reason
    in_fight = figures.running_fight(table) is not None
    if TAP_USED in thing.marks:
        return Reason(f"Its {{T}} has been used this {'round' if in_fight else 'scene'} (house ruling).", Rule.ACTIONS)
    if figures.is_sick(table, thing):
        return Reason("It has only just arrived.", Rule.SUMMONS)
    return None


def pay(table: Table, thing: Thing) -> None:
    """{T} does not turn a card sideways here, or a character would lose its next turn as well."""
    turns.mark(table, thing, TAP_USED)
