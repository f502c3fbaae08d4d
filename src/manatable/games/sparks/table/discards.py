"""The discard: what goes into it, when it comes back, and its part as a library (S14, S15)."""

from manatable.engine.actions import library, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.table.questions import Answer, Number, Option, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import SceneState
from manatable.games.sparks.model.world import RARE, grade

AWAY = ("graveyard", "exile")
RETURNS = marks.declare("returns", until=marks.ZONE_CHANGE)
"""The scene at whose end the card comes back."""
REAL_CARD = "paper"
_DEAREST_CARD = 20


def start_timer(table: Table, before: GameObject | None, after: GameObject) -> None:
    """Note the scene in which a discarded or exiled card comes back. Call it for every zone change.

    A card that goes from the discard to exile keeps the scene that it already had.
    """
    if after.zone in AWAY and not after.token:
        running = RETURNS.of(before) if before else 0
        scene = table.get(SceneState).number
        RETURNS.set(table, after, running or scene + (grade(table.card(after)) == RARE))


def is_due(table: Table, obj: GameObject) -> bool:
    """Whether it comes back when this scene ends."""
    return RETURNS.of(obj) <= table.get(SceneState).number


def is_left_over(table: Table, obj: GameObject) -> bool:
    """Return whether this is a Rare that was discarded in the previous scene."""
    return obj.zone in AWAY and is_due(table, obj) and grade(table.card(obj)) == RARE


def timer(table: Table, obj: GameObject) -> str:
    return "Back after this scene" if is_due(table, obj) else "Back after next scene"


def discard(table: Table, obj: GameObject) -> GameObject:
    """Discard a card as a cost. The caller writes the log line."""
    moved = zones.move(table, obj, "graveyard") or obj
    table.emit(GameEvent("discarded", moved.id, player=obj.controller))
    return moved


def choices(table: Table, player: Player) -> list[tuple[str, int]]:
    """Each card that could be given up, with its cost. An empty id stands for a real card."""
    held = [(id, table.card(id).mana_value) for id in table.zone(player.id, "hand")]
    return [*held, ("", 0)] if player.paper else held


def option(table: Table, id: str, note: str = "") -> Option:
    """Return a question's option for an id from `choices`."""
    return Option(id, table.name(id), id, note) if id else Option(REAL_CARD, "Discard a real card")


def give_up(table: Table, player: Player, id: str) -> tuple[int, GameObject | str]:
    """Discard one of `choices`. Returns its cost, and the card as a part for the log."""
    if not id and player.paper:
        question = Number(0, _DEAREST_CARD, player=player.id, title="What does the card you discard cost?")
        return question.ask(table, "cost"), "a card"
    obj = table.seen(id)
    if obj.id not in table.zone(player.id, "hand"):
        raise Refused(f"That card is not in {player.name}'s hand.")
    return table.card(obj).mana_value, discard(table, obj)


def recover(table: Table, player: Player, count: int, source: str) -> tuple[str, ...]:
    """A draw: the player takes so many cards of their choice back from their discard, but not the card that draws."""
    if player.paper:
        table.say(player, f" takes {verbs.cards(count)} back from their discard.", rule=Anchor.LIBRARY)
    discarded = table.zone(player.id, "graveyard")
    away = tuple(id for id in discarded if id != source)
    if not away:
        if not player.paper:
            nothing = "nothing else" if discarded else "nothing"
            table.say(player, f" draws, but has {nothing} in the discard to recover.", rule=Anchor.LIBRARY)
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
            rule=Anchor.LIBRARY,
            default=Answer(picks=tuple(best[:count])),
        ).ask(table, table.next_key("recover"))
    recovered = [table.obj(id) for id in chosen]
    for obj in recovered:
        zones.move(table, obj, "hand")
    table.say(player, " recovers ", *verbs.listed(recovered), ".", rule=Anchor.LIBRARY)
    return chosen


def force(table: Table, player: Player, count: int | None, *, at_random: bool) -> tuple[str, ...]:
    """Make a player discard for an effect, and return the ids. A paper player is only told to do so."""
    if not player.paper:
        return library.discard(table, player.id, count, at_random=at_random)
    cards = "their hand" if count is None else verbs.cards(count) + " at random" * at_random
    table.say(player, f" must discard {cards}.", rule=Anchor.PAPER)
    return ()
