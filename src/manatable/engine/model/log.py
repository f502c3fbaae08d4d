"""What a command leaves behind: lines for people to read, and the entry that the store keeps."""

from typing import Literal

from manatable.engine.model.data import Data
from manatable.engine.model.entities import Seat
from manatable.engine.model.state import Change

LineKind = Literal["play", "heading", "chat", "whisper", "override", "warning", "reminder", "story", "undo"]


class Span(Data, frozen=True):
    text: str
    ref: str = ""
    """The object or player that it names."""


class Line(Data, frozen=True):
    spans: tuple[Span, ...]
    kind: LineKind = "play"
    sums: tuple[str, ...] = ()
    """The working behind each number: "6 − 4 + 1 = 3"."""
    rule: str = ""
    """A heading's anchor in this game's manual."""
    house: bool = False
    """It rests on a house ruling, not on the author's rule."""
    die: int | None = None
    typed: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class AddressedLine(Data, frozen=True):
    """A line and its audience. A seat is sent what `for_seat` gives, never the event."""

    line: Line
    seats: tuple[str, ...] | None = None
    """None for everyone. The GM also reads all but whispers."""
    others: Line | None = None
    """What the rest read in its place."""

    @property
    def reaches_everyone(self) -> bool:
        """Every seat reads it, if only in its veiled form."""
        return self.seats is None or self.others is not None

    def for_seat(self, seat: Seat) -> Line | None:
        if self.seats is None or seat.id in self.seats or (seat.role == "gm" and self.line.kind != "whisper"):
            return self.line
        return self.others


class Entry(Data, frozen=True):
    """One command's whole outcome."""

    id: str
    seat: str
    kind: str
    """The command's tag."""
    chain: str
    """The id of the command that began this action. Its answers and its resolution share it, and are undone with it."""
    patch: tuple[Change, ...] = ()
    events: tuple[AddressedLine, ...] = ()
    needs: tuple[str, ...] = ()
    """Ids that it relied on without changing them."""
    revealing: bool = False
    """It rolled or showed something, so only the GM may take it back."""
    barrier: bool = False
    """Play moved on, so it relies on everything before it."""
    undoes: tuple[str, ...] = ()
    restores: tuple[str, ...] = ()
