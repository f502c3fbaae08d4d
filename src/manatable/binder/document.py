"""A document, its revisions, and `Body`, of which every kind of document is a subclass."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Raw

from manatable.cards.model import Card
from manatable.engine.model.data import Data, Entity, Family
from manatable.engine.model.entities import MAX_SEATS
from manatable.engine.table.table import Table

LARGEST_BODY = 4 * 2**20
GMS = ""
"""The owner of what belongs to whoever runs the game."""
EVERYONE = "everyone"
THE_GM = "gm"

DocumentId = Annotated[str, Meta(min_length=1, max_length=200)]
Audience = Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MAX_SEATS + 2)]
"""Who may read it besides its owner: seats by id, `THE_GM` or `EVERYONE`."""
Home = Literal["campaign", "shelf"]


class AnyBody(Family):
    """What a document says. Its tag is the document's kind."""

    __slots__ = ()

    noun: ClassVar[str]
    """For messages: "scene"."""
    title_at: ClassVar[tuple[str | int, ...]]
    """The path to its title in its JSON, by which a half-written draft is named too."""
    homes: ClassVar[tuple[Home, ...]] = ("campaign",)
    personal: ClassVar[bool] = False
    """Any seat may write one, and then owns it. Other kinds are the GM's."""
    most: ClassVar[int] = 500
    """For one owner, outside the trash."""
    largest: ClassVar[int] = LARGEST_BODY
    """In bytes of JSON."""

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        """Raise `ManatableError` if it is not ready for use. `table` is a throw-away copy, or None on the shelf."""

    def needs(self) -> tuple[str, ...]:
        """The ids of other documents that come into play with it, such as a scene's map."""
        return ()

    def copy_into(self, table: Table, id: str, cards: Mapping[str, Card]) -> None:
        """Give play its own copy, or bring that up to date. A copy is an entity that does not rewind."""

    @classmethod
    def is_wanted(cls, table: Table, id: str) -> bool:
        """Whether play's copy should follow this document's saves."""
        return False

    @classmethod
    def withdraw(cls, table: Table, id: str, *, for_good: bool) -> None:
        """The document is in the trash or, with `for_good`, about to be emptied from it."""

    @classmethod
    def written_by(cls, entity: Entity) -> str:
        """For a kind that is edited by commands, as a map is: the id of the document whose copy this is part of."""
        return ""

    @classmethod
    def from_copy(cls, table: Table, id: str) -> "AnyBody | None":
        """The document as such a command has left its copy, or None if it has deleted it."""
        return None


class Body(Data, AnyBody, frozen=True):
    """Subclass it with an explicit tag. Fields named `card`, `cards` and `deck` hold card keys, at any depth."""


class Head(Data, frozen=True):
    """What a list shows of a document. Times are in seconds since 1970."""

    id: str
    kind: str
    owner: str
    audience: Audience
    title: str
    place: float
    """Documents of one kind are listed by it."""
    revision: int
    finished: int
    """The latest revision that is not a draft, or 0."""
    rival: int
    """A stale save that was refused, until its writer chooses between the two texts; or 0."""
    at: int
    trashed: int
    """When it went into the trash, or 0."""
    writable: bool = True


class Document(Data, frozen=True):
    head: Head
    body: AnyBody | None
    """As it was last finished. Play uses nothing else."""
    draft: Raw | None
    """What has been typed since, which need not be complete."""
    rival: Raw | None
    cards: dict[str, Card]
    """Its own copy of each card that it has named, by key."""


class Revision(Data, frozen=True):
    number: int
    at: int
    seat: str
    title: str
    draft: bool
    refused: bool
    writer: str


class Stamp(Data, frozen=True):
    """Which page made a save, and its count of saves. By it a save that is sent twice is made once."""

    writer: Annotated[str, Meta(max_length=64)] = ""
    serial: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Text(Data, frozen=True):
    """One revision's content, ready to store."""

    kind: str
    json: bytes
    title: str
    draft: bool = False
    cards: dict[str, Card] = {}
