"""A deck as read from a list, and what the list said before any name was looked up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from manatable.cards.model import Card

Board = Literal["main", "sideboard", "commander"]
Section = Board | Literal["companion", "left out"]
"""Where a list puts a card. A companion ends in the sideboard; a maybeboard and the like are left out."""


class DeckEntry(Struct, frozen=True):
    card: Card
    count: int


class LineReading(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to understand a line. The set and the number are only hints. Kept decks save it."""

    name: str
    count: Annotated[int, Meta(ge=0)] | None = 1
    """None if what stands for the count is no whole number."""
    set_code: str = ""
    number: str = ""


class DeckProblem(Struct, frozen=True):
    """A line that was meant as a card and is not in the deck, with all that is needed to put it there."""

    line: int
    """From 1. In a JSON file, the entry's position."""
    text: str
    reason: str
    name: str
    count: int
    board: Board
    matches: tuple[Card, ...] = ()
    readings: tuple[LineReading, ...] = ()
    """With `doubt`, what is needed to look the line up again: see `Listed`."""
    doubt: str = ""


class DeckNote(Struct, frozen=True):
    """A decision that the reader took, and that its user may want to know of."""

    line: int
    message: str


class Deck(Struct, frozen=True):
    name: str = ""
    main: tuple[DeckEntry, ...] = ()
    sideboard: tuple[DeckEntry, ...] = ()
    commander: tuple[DeckEntry, ...] = ()
    problems: tuple[DeckProblem, ...] = ()
    notes: tuple[DeckNote, ...] = ()

    @property
    def size(self) -> int:
        """How many cards are played."""
        return sum(entry.count for entry in (*self.commander, *self.main))

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that make a character, one item for each copy. NoR shuffles a commander in with the rest."""
        return tuple(entry.card for entry in (*self.commander, *self.main) for _ in range(entry.count))


class Listed(Struct, frozen=True):
    """A line that asks for a card."""

    line: int
    text: str
    section: Section
    readings: tuple[LineReading, ...]
    """Tried in order. If none names a card, the last is the one reported."""
    doubt: str = ""
    """Why the line cannot be trusted, even if it names a card."""


class ParsedDecklist(Struct):
    """What every format's reader gives."""

    name: str = ""
    cards: list[Listed] = field(default_factory=list)
    notes: list[DeckNote] = field(default_factory=list)
