"""What a GM prepares. The same structs are saved, sent to the editor and written to an adventure file.

Wherever they stand, fields named `card`, `cards` and `deck` hold card keys, which a file writes as names. Links hold
documents' ids in a campaign, and titles in an `Adventure`: see `links`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.cards.model import Card, is_upload
from manatable.engine.model.data import Data, Family
from manatable.engine.model.enemy_line import EnemyLine
from manatable.engine.model.entities import MAX_SEATS, Player
from manatable.engine.table.command import Name, Text
from manatable.maps.geometry import Place
from manatable.story.loot.model import MAX_STASH, Item, Loot, Stowed
from manatable.story.pages import MAX_PAGES, QuestState, WrittenPage

if TYPE_CHECKING:
    from manatable.engine.table.table import Table

MAX_SCENES = 200
MAX_PARTS = 30
MAX_LINKS = 30
MAX_TWISTS = 60
MAX_MAPS = 50
MAX_CARDS = 5000
MAX_SETS = 1000
MAX_SEED = 10**15
LONGEST_FIGHT = 50
"""Bots give up after this many rounds, so a fight that is not won by then counts as lost."""

Label = Annotated[str, Meta(max_length=200)]
Colors = Annotated[str, Meta(pattern=r"^[WUBRG]{0,5}\Z")]
Terrain = Literal["forest", "swamp", "mountain", "coast", "plains", "cave", "crypt", "town", "ruin"]
Terrains = Annotated[tuple[Terrain, ...], Meta(max_length=3)]
Drawing = Annotated[int, Meta(ge=0, lt=1_000_000)]
PartKind = Literal["passage", "choice", "check", "task", "fight"]
StopKind = Literal[
    "", "start", "fight", "elite", "dungeon", "event", "rest", "trader", "treasure", "boss", "won", "lost"
]
Difficulty = Literal["easy", "fair", "tough", "deadly"]

PAGE_PICTURE = re.compile(r"\]\(picture:([^()\n]{1,200})\)")
"""A picture in a page's text. An adventure names it by its file, and a campaign by its key."""

SUCCESS, FAILURE, READ = "success", "failure", "read"


class Written(Data, frozen=True, omit_defaults=True):
    pass


class Revelation(Written, frozen=True):
    """Shows a page of the journal to everyone, and whatever else is named here."""

    page: Name
    secret: Label = ""
    """The name of a secret part of the page."""
    step: Label = ""
    """The text of a quest's step, which is then done."""
    state: QuestState | None = None


Revelations = Annotated[tuple[Revelation, ...], Meta(max_length=MAX_LINKS)]


class Outcome(Written, frozen=True):
    text: Text = ""
    """Read aloud."""
    life: Annotated[int, Meta(ge=-99, le=99)] = 0
    """Life gained or lost by the characters concerned. A loss never takes them below 1."""
    heal: Annotated[int, Meta(ge=0, le=100)] = 0
    """The percentage of their full life that they get back. It takes nobody above full."""
    xp: Annotated[int, Meta(ge=0, le=99)] = 0
    mark: Label = ""
    """Remembered for the rest of the story, for a later `when`."""
    next: Label = ""
    """The scene that it leads to. What is left of its own scene is skipped."""
    ends: bool = False
    """Whether it ends the story."""
    loot: Annotated[tuple[Loot, ...], Meta(max_length=MAX_LINKS)] = ()
    reveal: Revelations = ()
    deed: Label = ""
    """A line for the story's closing page."""


class AnyPart(Family):
    """One thing that happens in a scene. It is introduced, begun, and ends in one of its outcomes."""

    __slots__ = ()

    kind: ClassVar[PartKind]
    title: str
    text: str
    when: str
    at_once: bool

    def outcomes(self) -> Mapping[str, Outcome]:
        """Return the ways in which this part can end, by result, such as "success"."""
        return {}

    def terms(self) -> str:
        """Return what players are told about this part once it is introduced: "CHA against 10"."""
        return ""

    def aptitude(self, table: "Table", player: Player) -> str:
        """What a character brings to a check: "CHA +2"."""
        return ""

    def validate(self, table: "Table") -> None:
        """Raise an error if this part could never begin, so that the GM hears of it before play."""

    def begin(self, table: "Table", players: tuple[str, ...]) -> None:
        """Set this part going. For a check, `players` are those who make it."""

    def verdict(self, table: "Table") -> bool | None:
        """Return True if the party has won this part, False if it has lost, else None. Changes nothing."""
        return None

    def finish(self, table: "Table", result: str) -> None:
        """Clear away whatever this part still has on the table. `result` is "" if it was broken off."""

    def ended(self, table: "Table", result: str) -> None:
        """React to this part getting an outcome or a different one, even if it was never begun."""


class Part(Written, AnyPart, frozen=True, kw_only=True):
    """The fields that every part has. Subclass it with an explicit tag."""

    title: Name
    text: Text = ""
    """Read aloud when it is introduced."""
    when: Label = ""
    """The condition for this part: a mark that the story must have, or "not" and one that it must lack."""
    at_once: bool = False
    """Whether this part begins as soon as its scene does."""


class Passage(Part, frozen=True, tag="passage"):
    kind: ClassVar[PartKind] = "passage"
    then: Outcome = Outcome()
    """What comes of reading it."""

    def outcomes(self) -> Mapping[str, Outcome]:
        return {} if self.then == Outcome() else {READ: self.then}


class Way(Outcome, frozen=True, kw_only=True):
    label: Name
    when: Label = ""
    """The condition on which it is offered."""
    price: Item | None = None
    """What each character pays from their stash. It is offered if any can, and concerns only those who do."""


class Choice(Part, frozen=True, tag="choice"):
    kind: ClassVar[PartKind] = "choice"
    ways: Annotated[tuple[Way, ...], Meta(min_length=1, max_length=8)]

    def outcomes(self) -> Mapping[str, Outcome]:
        return {way.label: way for way in self.ways}


class Contest(Part, frozen=True, kw_only=True):
    """A check, task or fight."""

    success: Outcome = Outcome()
    failure: Outcome = Outcome()

    def outcomes(self) -> Mapping[str, Outcome]:
        return {SUCCESS: self.success, FAILURE: self.failure}


class Twist(Written, frozen=True):
    """A change to some of those in a fight, for as long as it lasts."""

    name: Name
    change: Name
    """Such as "+1/+0", "haste" or "+0/+2 first strike"."""
    on: Literal["enemies", "leader", "followers", "party"] = "enemies"
    """The leader is the first enemy, and the followers are the rest."""
    when: Label = ""


class Battle(Contest, frozen=True, kw_only=True):
    """What the fights of both games share."""

    kind: ClassVar[PartKind] = "fight"
    twists: Annotated[tuple[Twist, ...], Meta(max_length=MAX_TWISTS)] = ()
    toll: Annotated[int, Meta(ge=0, le=150)] = 0
    """If set, the enemies are tuned so that the fight costs a rested party this percentage of its life: see `tuned`."""
    once: bool = False
    """Whether a game with no GM allows no second try."""

    def lines(self) -> tuple["StoryEnemyLine", ...]:
        raise NotImplementedError


class StoryEnemyLine(EnemyLine, frozen=True, kw_only=True, omit_defaults=True):
    """An enemy line in a scene, which may depend on the story and the party. Each game extends it."""

    when: Label = ""
    party: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    """It appears only against a party at least this large."""
    reserve: bool = False
    """It appears only if tuning calls for it."""


class Scene(Written, frozen=True):
    title: Name
    text: Text = ""
    """Read aloud."""
    notes: Text = ""
    """For the GM alone."""
    colors: Colors = ""
    """The colours of the art that is drawn when there is no picture."""
    picture: Label = ""
    map: Label = ""
    rest: bool = False
    """Whether the party rests before this scene."""
    parts: Annotated[tuple[AnyPart, ...], Meta(max_length=MAX_PARTS)] = ()
    next: Label = ""
    """The scene that follows unless an outcome leads elsewhere. Empty means the one after it in the list."""
    ends: bool = False
    """Whether the story ends with it, unless an outcome leads elsewhere."""
    begins: bool = False
    """Whether a story begins with it, as one does with the first scene, so that nothing need lead to it."""
    pages: Annotated[tuple[Name, ...], Meta(max_length=MAX_LINKS)] = ()
    """The pages of the journal that the GM has at hand during it."""
    reveal: Revelations = ()
    """What players learn as it starts."""
    terrain: Terrains = ()
    """What its backdrop shows when there is no picture. The first leads the mix. With none, the page chooses."""
    drawing: Drawing = 0
    """With the title, the seed of the drawn backdrop."""
    sound: Label = ""
    """Music or ambience, which loops."""
    stop: StopKind = ""
    """What it is on the route map, where players see its title and kind in advance. "won" and "lost" are endings."""
    runs_on: bool = False
    """In SPARKS, whether its encounter goes on into the next scene, so that the cards spent in it stay spent."""

    def part(self, title: str) -> AnyPart | None:
        return next((part for part in self.parts if part.title == title), None)


class AnyHero(Family):
    """A character apart from any campaign: ready-made, on the shelf or in a file."""

    __slots__ = ()

    name: str
    pitch: str
    portrait: str
    stash: tuple[Stowed, ...]

    def summary(self, cards: Mapping[str, Card]) -> tuple[str, str]:
        """Return the hero's colours, and a line such as "Elf Archer 2/2 · Wilder"."""
        raise NotImplementedError

    def holdings(self) -> Mapping[str, Mapping[str, int]]:
        """Return how many of each card the hero plays with, under headings such as "Deck"."""
        return {}

    def problems(self, table: "Table", cards: Mapping[str, Card]) -> Iterable[str]:
        """Yield what breaks this campaign's rules."""
        return ()

    def advantages(self, table: "Table", cards: Mapping[str, Card]) -> Iterable[str]:
        """Yield what the hero has that a new character could not."""
        return ()

    def for_a_fight(self) -> "AnyHero":
        """Return the hero without what makes no difference to a fight, in this game."""
        return self

    def embody(self, table: "Table", seat: str) -> Player:
        raise NotImplementedError


class ReadyMadeHero(Written, AnyHero, frozen=True, kw_only=True):
    """The fields that every ready-made character has. Subclass it with an explicit tag."""

    name: Name
    pitch: Text = ""
    portrait: Label = ""
    stash: Annotated[tuple[Stowed, ...], Meta(max_length=MAX_STASH)] = ()


class KeptPicture(Data, frozen=True):
    key: str
    pixels: tuple[int, int]


class AnyMap(Family):
    __slots__ = ()

    picture: str

    def install(self, table: "Table", picture: KeptPicture | None) -> str:
        """Add this map to the campaign, out of the players' sight, and return its id."""
        raise NotImplementedError


class Recipe(Written, frozen=True):
    """What an expedition is made from. The same recipe gives the same adventure from the same cards."""

    game: Name
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    sets: Annotated[tuple[Label, ...], Meta(max_length=MAX_SETS)] = ()
    theme: Annotated[str, Meta(max_length=1000)] = ""
    """A search that every enemy matches."""
    difficulty: Difficulty = "fair"
    party: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    """How many set out. It changes only how many enemies are written into each fight."""


class Pin(Written, frozen=True):
    """A pin on one of an adventure's maps, which opens one of its pages."""

    page: Name
    map: Label
    at: Place
    hidden: bool = False


class Adventure(Written, frozen=True):
    game: Name
    title: Name
    pitch: Text = ""
    solo_party: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    """How many of the heroes set out in solo play."""
    heroes: Annotated[tuple[AnyHero, ...], Meta(max_length=MAX_SEATS)] = ()
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=MAX_SCENES)] = ()
    maps: Annotated[dict[Label, AnyMap], Meta(max_length=MAX_MAPS)] = {}
    """By the name that scenes use."""
    carried: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)] = ()
    """A copy of every card that the adventure uses."""
    sets: Annotated[tuple[Label, ...], Meta(max_length=MAX_SETS)] = ()
    """The codes of the sets that its world is made of, in a game that has worlds."""
    pages: Annotated[tuple[WrittenPage, ...], Meta(max_length=MAX_PAGES)] = ()
    recipe: Recipe | None = None
    """If it is an expedition."""
    pins: Annotated[tuple[Pin, ...], Meta(max_length=MAX_PAGES)] = ()

    def sounds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(scene.sound for scene in self.scenes if scene.sound))

    def pictures(self) -> tuple[str, ...]:
        named = [
            *(hero.portrait for hero in self.heroes),
            *(scene.picture for scene in self.scenes),
            *(map.picture for map in self.maps.values()),
        ]
        for page in self.pages:
            named += (page.portrait, *PAGE_PICTURE.findall(page.text))
        return tuple(dict.fromkeys(filter(is_upload, named)))
