"""The entities that both games share."""

from functools import lru_cache
from typing import ClassVar, Literal, Protocol

from msgspec import field

from manatable.cards.model import Card
from manatable.engine.model.data import Data, Entity
from manatable.oracle.tree import Filter, Mode

Role = Literal["gm", "player", "spectator"]
Side = Literal["party", "enemy"]
ZoneKind = Literal["library", "hand", "battlefield", "graveyard", "exile", "stack", "aside", "command"]
"""`aside` is public and out of play: a worn Aspect's card, a token that is about to cease to exist."""

MAX_SEATS = 16
MAX_OBJECTS = 5000
MAX_NUMBER = 1_000_000
MAX_AT_ONCE = 1000
"""The limit on X, and on the tokens or copies that one effect makes."""
MAX_POOL = 1000


class Campaign(Entity, frozen=True, tag="campaign"):
    name: str
    game: str
    hold: float = 2.0
    """Seconds for which an announced spell or attack waits for responses."""
    options: dict[str, str] = {}
    """Only those that differ from the ruleset's defaults."""


class Seat(Entity, frozen=True, tag="seat"):
    """A person at the table. Their secret link is the server's to keep."""

    name: str
    role: Role

    rewinds: ClassVar[bool] = False


class Mana(Data, frozen=True):
    """One mana in a pool."""

    kinds: str
    """It pays as any one of these: "G", "C", or "WU" for mana whose colour is chosen when it is spent."""
    only_for: Filter | None = None
    """What it may pay for, as in `AddMana`."""
    fleeting: bool = False
    """It is lost when combat ends."""


class Player(Entity, frozen=True, tag="player"):
    """Whoever holds cards and mana: a player's character, or one of the GM's. The GM can play any of them."""

    name: str
    side: Side
    seat: str = ""
    """Empty for the GM's own."""
    body: str = ""
    """The id of the object that stands for this player on the battlefield, if any."""
    life: int = 0
    """Read it through `Ruleset.life`, since a game may share it out differently."""
    pool: tuple[Mana, ...] = ()
    counters: dict[str, int] = {}
    hidden: bool = False
    """Whether only the GM knows of this player and all that they own."""
    paper: bool = False
    """They hold physical cards, so the table asks for no deck and no draw."""
    types_rolls: bool = False
    bot: bool = False


class Who(Protocol):
    """The fields of a `Player` that seldom change. A cached view that reads only these survives changes of life."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> Side: ...
    @property
    def seat(self) -> str: ...
    @property
    def body(self) -> str: ...
    @property
    def hidden(self) -> bool: ...


class CampaignCard(Entity, frozen=True, tag="card"):
    """The campaign's own copy of a card, under the card's key, with what the GM has ruled about it."""

    card: Card
    manual: bool = False
    ruling: str = ""
    tags: dict[str, bool] = {}
    ruled_steps: dict[str, tuple[Mode, ...]] = {}
    """By the text of an ability that is played by hand: the steps that the GM has ruled it to take."""
    last_steps: dict[str, tuple[Mode, ...]] = {}
    """Likewise, the steps that were last taken for it, which the GM may make its ruling."""


class GameObject(Entity, frozen=True, tag="thing"):
    """A card or token in some zone. It keeps its id as it moves, until it is shuffled or turned face down."""

    card: str
    owner: str
    controller: str
    zone: ZoneKind
    face: int = 0
    label: str = ""
    """A name given at the table, shown in place of the card's."""
    token: bool = False
    tapped: bool = False
    sick: bool = False
    """Summoning sickness. It is set on entering the battlefield or changing control, and the game clears it."""
    face_down: bool = False
    hidden: bool = False
    """Only the GM knows of it, and it takes no part in play until revealed."""
    revealed: bool = False
    """Everyone sees it, though it is in a hand."""
    shown_to: tuple[str, ...] = ()
    """Players who see it, though it is in another's hand."""
    attached_to: str = ""
    returns_to: str = ""
    """Who controls it again when the effect that took it ends."""
    damage: int = 0
    counters: dict[str, int] = {}
    marks: dict[str, int] = {}
    """Notes that rules keep on it. Read and write them through `marks` alone."""
    moves: int = 0
    """How often it has changed zone. A card that left and came back is a new object to whatever aimed at it."""
    since: int = 0
    """When it entered, was attached or turned over, on the clock of `seq`. Its static abilities date from then."""
    portrait: str = ""
    """A picture or an icon given at the table, shown in place of the card's art."""


class Zone(Entity, frozen=True, tag="zone"):
    """The order of one player's objects in one zone: a library's top card is first, elsewhere the oldest is."""

    objects: tuple[str, ...] = field(default=(), name="things")


@lru_cache(maxsize=4096)
def zone_id(player: str, kind: ZoneKind) -> str:
    return f"{player}:{kind}"
