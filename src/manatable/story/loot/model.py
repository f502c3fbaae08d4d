"""Loot as it is written, and as a campaign keeps it."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.engine.model.data import Data, Entity
from manatable.engine.model.entities import MAX_NUMBER
from manatable.engine.table.command import Name

RULE = "loot"
MAX_GIVEN = 60
MAX_STASH = 500

Quantity = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Note = Annotated[str, Meta(max_length=1000)]


class Item(Data, frozen=True, omit_defaults=True):
    """Something that is not a card, such as a key or 30 crowns. No rule reads it."""

    name: Name
    count: Quantity = 1
    text: Note = ""


class Loot(Data, frozen=True, omit_defaults=True):
    """What the GM or an outcome gives. It is false if it holds nothing."""

    cards: Annotated[tuple[str, ...], Meta(max_length=MAX_GIVEN)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_GIVEN)] = ()
    pick: Annotated[int, Meta(ge=0, le=MAX_GIVEN)] = 0
    """How many of the cards and items may be taken. 0 is all of them."""
    to: Literal["party", "each"] = "party"
    """Whether the party shares out one lot, or each character concerned gets a lot of their own."""
    at_once: bool = False
    """Whether a card is put to use as it is taken: on the Token in NoR, as an extra card in SPARKS."""
    to_deck: bool = False
    """In NoR, whether a card joins the deck as it is taken, and not at the next game session."""
    suited: Annotated[int, Meta(ge=0, le=MAX_GIVEN)] = 0
    """If set, a character's own lot holds only so many of the cards: the first that suit them and are new to them."""

    def __bool__(self) -> bool:
        return bool(self.cards or self.items)


class Prize(Data, frozen=True, omit_defaults=True):
    """One card, or some number of one item."""

    name: Name
    card: str = ""
    count: Quantity = 1
    text: Note = ""

    @property
    def label(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count:,}"


class Stowed(Data, frozen=True, omit_defaults=True):
    """A card or an item in the stash of a hero who is in no campaign."""

    card: str = ""
    name: Annotated[str, Meta(max_length=200)] = ""
    """An item's."""
    count: Quantity = 1
    text: Note = ""
    in_deck: bool = False
    carried: bool = False
    """In NoR, whether it is on the Token."""

    def __post_init__(self) -> None:
        if self.count > 1 if self.card else not self.name.strip():
            raise ValueError("Each thing in a stash is one card, or an item with a name")


class Haul(Entity, frozen=True, tag="haul"):
    """Loot that waits to be picked or shared out. Play never waits for it."""

    player: str
    """Whose pick it is, or "" for the party's."""
    prizes: dict[str, Prize]
    """What is left, under keys that stay the same as others are taken."""
    picks: int = 0
    """How many more may be taken. 0 is all of them."""
    why: str = ""
    source: str = ""
    at_once: bool = False
    secret: bool = False
    to_deck: bool = False

    bears_on_rules: ClassVar[bool] = False


class Belonging(Entity, frozen=True, tag="belonging"):
    """Something in a character's stash. It names no game object, since any copy of a card can stand for it."""

    player: str
    prize: Prize
    in_deck: bool = False
    """In NoR, whether it joins the deck as the next game session starts."""
    dealt: bool = False
    """In NoR, whether it is in play this game session, in the deck or on the Token."""
    fresh: bool = False
    """In NoR, whether it has joined the deck since the last fight, and so will be in the next opening hand."""


class Gain(Entity, frozen=True, tag="gain"):
    """The record that a character was given something, whatever became of it."""

    player: str
    prize: Prize
    source: str = ""
    secret: bool = False
    """Whether only that character's player and the GM were told."""
    in_hand: bool = False
    """In SPARKS, whether the card has left the stash to be one of the character's own."""
    displaced: str = ""
    """The card whose place it took then, unless it is an extra card."""
    kept_from: str = ""
    """The part whose outcome changed when this could not be taken back. It counts toward what that part gives next."""

    bears_on_rules: ClassVar[bool] = False
