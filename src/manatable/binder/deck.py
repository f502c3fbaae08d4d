"""A deck as its owner keeps it: cards by key, and the lines of its list that are not cards yet."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta

from manatable.binder.document import Body, Home
from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.decks.limits import MAX_BYTES, MAX_LINES
from manatable.decks.model import Board, Deck, DeckEntry, DeckProblem, Listed, Reading
from manatable.decks.reader import merged, read_again
from manatable.engine.data import Data


class DeckLine(Data, frozen=True):
    card: str
    count: Annotated[int, Meta(ge=1, le=10**9)]
    board: Board = "main"


class UnsettledLine(Data, frozen=True):
    """What the list said, so that it can be looked up again in a library that has grown."""

    line: int
    text: str
    board: Board
    readings: Annotated[tuple[Reading, ...], Meta(min_length=1, max_length=100)]
    doubt: str = ""


class KeptDeck(Body, frozen=True, tag="deck"):
    name: str = ""
    lines: Annotated[tuple[DeckLine, ...], Meta(max_length=MAX_LINES)] = ()
    unsettled: Annotated[tuple[UnsettledLine, ...], Meta(max_length=MAX_LINES)] = ()
    typed: str = ""
    """A list that is still being typed, and has not been read."""

    noun: ClassVar[str] = "deck"
    title_at: ClassVar[tuple[str | int, ...]] = ("name",)
    homes: ClassVar[tuple[Home, ...]] = ("campaign", "shelf")
    personal: ClassVar[bool] = True
    largest: ClassVar[int] = MAX_BYTES

    def opened(self, find: Callable[[str], Card | None], library: CardLibrary) -> Deck:
        """With its cards. A key that `find` does not know is a problem with that key for a name, and no readings."""
        listed = [Listed(it.line, it.text, it.board, it.readings, it.doubt) for it in self.unsettled]
        again = read_again(listed, library)
        boards: dict[Board, list[DeckEntry]] = {"main": [], "sideboard": [], "commander": []}
        missing = []
        for number, line in enumerate(self.lines, 1):
            if card := find(line.card):
                boards[line.board].append(DeckEntry(card, line.count))
            else:
                text, reason = f"{line.count} {line.card}", "This card is not in the library."
                missing.append(DeckProblem(number, text, reason, line.card, line.count, line.board))
        return Deck(
            self.name,
            merged([*boards["main"], *again.main]),
            merged([*boards["sideboard"], *again.sideboard]),
            merged([*boards["commander"], *again.commander]),
            (*again.problems, *missing),
        )
