"""What a campaign keeps about its story."""

from typing import ClassVar, Literal

from manatable.cards.model import Card
from manatable.engine.model.data import Data, Entity
from manatable.story.model import AnyHero, Recipe, Scene


class Prepared(Entity, frozen=True, tag="prepared-scene"):
    """Play's copy of a scene that has been started, under its document's id."""

    scene: Scene
    cards: tuple[Card, ...] = ()

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class ReadyMade(Entity, frozen=True, tag="ready-made"):
    """Play's copy of a character that is on offer, under its document's id."""

    hero: AnyHero
    cards: tuple[Card, ...] = ()

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class HeroTaken(Entity, frozen=True, tag="hero-taken"):
    """Which player a ready-made character became. It has the same id as the `ReadyMade`."""

    player: str

    bears_on_rules: ClassVar[bool] = False


class Narration(Data, frozen=True):
    """Something that has been read aloud."""

    text: str
    heading: str = ""
    tone: Literal["", "success", "failure", "won", "lost"] = ""


class Decision(Data, frozen=True):
    """A choice that the party has made. Every seat may know it."""

    scene: str
    """The scene's title."""
    choice: str
    way: str
    when: int = 0
    """A `Table.timestamp`, which goes into no view."""


class Progress(Entity, frozen=True, tag="progress"):
    """The scene being played. Players may know its first five fields, and no others."""

    title: str = ""
    colors: str = ""
    picture: str = ""
    told: tuple[Narration, ...] = ()
    fresh: int = 0
    """Where the latest telling starts in `told`."""
    scene: str = ""
    part: str = ""
    """The title of the part that was last introduced, until it ends."""
    begun: dict[str, dict[str, bool | None]] = {}
    """The parts under way, by title. For a check, whether each character who makes it has passed."""
    results: dict[str, str] = {}
    """The result of each part that has ended, by the part's title."""
    marks: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    votes: dict[str, str] = {}
    """The way that each seat has picked in the open choice."""
    decisions: tuple[Decision, ...] = ()
    """Oldest first."""
    trail: tuple[str, ...] = ()
    """The ids of the latest scenes in the order in which they were started, returns included."""

    bears_on_rules: ClassVar[bool] = False


class Kits(Entity, frozen=True, tag="kits"):
    """What each character had in play on coming to the latest scene with a fight to tune, by player."""

    cards: dict[str, tuple[str, ...]]

    bears_on_rules: ClassVar[bool] = False


class Solo(Entity, frozen=True, tag="solo"):
    """Present in a game with no GM, where the program takes that part. The player in `seat` started it."""

    seat: str
    scenes: tuple[str, ...] = ()
    """The scenes' ids, in the order in which they are played where no link says otherwise."""
    friends_admit: bool = False
    """Whether every player may let a newcomer in."""

    bears_on_rules: ClassVar[bool] = False


class Expedition(Entity, frozen=True, tag="expedition"):
    """Present in a game with no GM that was generated."""

    recipe: Recipe
    shelved: bool = False
    """Whether the hero of the seat that started it has gone back to the shelf."""
    sequel: str = ""
    """The id of the campaign that the same people played after it."""

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class Learnt(Entity, frozen=True, tag="learnt"):
    """The lessons that a player has dismissed. It has their seat's id, or none for the seat that started the game."""

    rules: tuple[str, ...] = ()

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False
