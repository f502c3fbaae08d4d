"""A deck as its owner keeps it: cards by key, and the lines of its list that are not cards yet."""

from typing import Annotated, ClassVar

from msgspec import Meta

from manatable.binder.document import Body, Home
from manatable.decks.limits import MAX_BYTES, MAX_LINES
from manatable.decks.model import Board, LineReading
from manatable.engine.model.data import Data


class DeckLine(Data, frozen=True):
    card: str
    count: Annotated[int, Meta(ge=1, le=10**9)]
    board: Board = "main"


class UnsettledLine(Data, frozen=True):
    """A line of a deck list that has no card yet, kept so that it can be looked up again once the library grows."""

    line: int
    text: str
    board: Board
    readings: Annotated[tuple[LineReading, ...], Meta(min_length=1, max_length=100)]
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
