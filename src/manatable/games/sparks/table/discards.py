"""The discard: what goes into it, when it comes back, and its part as a library (S14, S15)."""

from manatable.engine.actions import library, turns, verbs, zones
from manatable.engine.model.entities import Player, Thing
from manatable.engine.model.errors import Refused
from manatable.engine.model.events import Happening
from manatable.engine.table.questions import Answer, Number, Option, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Rule
from manatable.games.sparks.model.entities import Scene
from manatable.games.sparks.model.world import RARE, grade

AWAY = ("graveyard", "exile")
RETURNS = "returns"
"""A mark: the scene at whose end the card comes back."""
REAL_CARD = "paper"
_DEAREST_CARD = 20


def start_timer(table: Table, before: Thing | None, after: Thing) -> None:
    """Call it for every move. Going from the discard to exile does not start the wait afresh."""
    if after.zone in AWAY and not after.token:
        running = before.marks.get(RETURNS) if before else None
        scene = table.get(Scene).number
        turns.mark(table, after, RETURNS, running or scene + (grade(table.card(after)) == RARE))


def is_due(table: Table, thing: Thing) -> bool:
    """Whether it comes back when this scene ends."""
    return thing.marks.get(RETURNS, 0) <= table.get(Scene).number


def is_left_over(table: Table, thing: Thing) -> bool:
    """It is a Rare that was discarded in the scene before this one."""
    return thing.zone in AWAY and is_due(table, thing) and grade(table.card(thing)) == RARE


def timer(table: Table, thing: Thing) -> str:
    return "Back after this scene" if is_due(table, thing) else "Back after next scene"


def discard(table: Table, thing: Thing) -> Thing:
    """Discard a card as a price. The caller says what it bought."""
    moved = zones.move(table, thing, "graveyard") or thing
    table.emit(Happening("discarded", moved.id, player=thing.controller))
    return moved


def choices(table: Table, player: Player) -> list[tuple[str, int]]:
    """Each card that could be given up, with its cost. An empty id stands for a real card."""
    held = [(id, table.card(id).mana_value) for id in table.zone(player.id, "hand")]
    return [*held, ("", 0)] if player.paper else held


def option(table: Table, id: str, note: str = "") -> Option:
    """One of `choices`, for a question."""
    return Option(id, table.name(id), id, note) if id else Option(REAL_CARD, "Discard a real card")


def give_up(table: Table, player: Player, id: str) -> tuple[int, Thing | str]:
    """Discard one of `choices`. Returns its cost, and the card as a part for the log."""
    if not id and player.paper:
        question = Number(0, _DEAREST_CARD, player=player.id, title="What does the card you discard cost?")
        return question.ask(table, "cost"), "a card"
    thing = table.seen(id)
    if thing.id not in table.zone(player.id, "hand"):
        raise Refused(f"That card is not in {player.name}'s hand.")
    return table.card(thing).mana_value, discard(table, thing)


def recover(table: Table, player: Player, count: int) -> tuple[str, ...]:
    """A draw: the player takes so many cards of their choice back from their discard."""
    if player.paper:
        table.say(player, f" takes {verbs.cards(count)} back from their discard.", rule=Rule.LIBRARY)
    away = table.zone(player.id, "graveyard")
    if not away:
        if not player.paper:
            table.say(player, " draws, but has nothing in the discard to recover.", rule=Rule.LIBRARY)
        return ()
    chosen = away
    if count < len(away):
        best = sorted(away, key=lambda id: (-grade(table.card(id)), -table.card(id).mana_value))
        chosen = Pick(
            library.options(table, away),
            count,
            count,
            player=player.id,
            title=f"Recover {verbs.cards(count)} from your discard",
            topic="sparks.recover",
            rule=Rule.LIBRARY,
            default=Answer(picks=tuple(best[:count])),
        ).ask(table, table.next_key("recover"))
    recovered = [table.thing(id) for id in chosen]
    for thing in recovered:
        zones.move(table, thing, "hand")
    table.say(player, " recovers ", *verbs.listed(recovered), ".", rule=Rule.LIBRARY)
    return chosen


def force(table: Table, player: Player, count: int | None, *, at_random: bool) -> tuple[str, ...]:
    """An effect makes them discard. The table does not know a hand of real cards, so it only says so."""
    if not player.paper:
        return library.discard(table, player.id, count, at_random=at_random)
    cards = "their hand" if count is None else verbs.cards(count) + " at random" * at_random
    table.say(player, f" must discard {cards}.", rule=Rule.PAPER)
    return ()
