"""The kinds of document that make up a story: scenes, ready-made characters, and the cover of their adventure."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta, Struct

from manatable.binder.document import Body, Document
from manatable.cards.model import Card
from manatable.engine.model.entities import MAX_SEATS
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Name, Text
from manatable.engine.table.table import Table
from manatable.story import route
from manatable.story.cards import keys_in
from manatable.story.entities import Prepared, ReadyMade
from manatable.story.links import linkers
from manatable.story.model import MAX_SCENES, AnyHero, Choice, Recipe, Scene
from manatable.story.pages import MAX_PAGES

COVER = "adventure"
"""The id of a campaign's one `Cover`."""


class SceneDocument(Body, frozen=True, tag="scene"):
    scene: Scene

    noun: ClassVar[str] = "scene"
    title_at: ClassVar[tuple[str | int, ...]] = ("scene", "title")
    most: ClassVar[int] = MAX_SCENES

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        assert table
        scene = self.scene
        keep_cards(table, scene, cards)
        need_distinct([part.title for part in scene.parts], f"parts of “{scene.title}”")
        if sum(part.at_once and part.kind != "passage" for part in scene.parts) > 1:
            raise Refused(f"Only one check, choice or fight can begin with “{scene.title}”.")
        if any(it.next and it.ends for it in linkers(scene)):
            raise Refused(f"In “{scene.title}”, something has both `next` and `ends`. Keep one of the two.")
        for part in scene.parts:
            need_this_game(table, part)
            if isinstance(part, Choice):
                need_distinct([way.label for way in part.ways], f"ways of “{part.title}”")
            part.validate(table)

    def copy_into(self, table: Table, id: str, cards: Mapping[str, Card]) -> None:
        table.put(Prepared(self.scene, tuple(cards[key] for key in keys_in(self.scene) if key in cards), id=id))

    @classmethod
    def is_wanted(cls, table: Table, id: str) -> bool:
        """Keep a started scene's copy up to date, since a rewind may make it the present scene again."""
        return table.find(Prepared, id) is not None

    @classmethod
    def withdraw(cls, table: Table, id: str, *, for_good: bool) -> None:
        """Keep the copy of a trashed scene, which may still be in play, until the trash is emptied."""
        if for_good and (copy := table.find(Prepared, id)):
            table.remove(copy)


def finished_scenes(documents: Iterable[Document]) -> dict[str, Scene]:
    return {it.head.id: it.body.scene for it in documents if isinstance(it.body, SceneDocument)}


class Routing(Struct, frozen=True):
    """Brings the routes through these scenes into play."""

    scenes: Mapping[str, Scene]

    def bring_in(self, table: Table) -> None:
        routes = tuple(it for it in map(route.itinerary_of, route.stories_among(self.scenes)) if it.stops)
        if routes != (kept := route.itineraries(table)).routes:
            table.put(route.Itineraries(routes, kept.withheld))


class HeroDocument(Body, frozen=True, tag="hero"):
    """A ready-made character. It is on offer for as long as it is not in the trash."""

    hero: AnyHero

    noun: ClassVar[str] = "ready-made character"
    title_at: ClassVar[tuple[str | int, ...]] = ("hero", "name")
    most: ClassVar[int] = MAX_SEATS

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        assert table
        need_this_game(table, self.hero)
        keep_cards(table, self.hero, cards)
        self.hero.summary(cards)

    def copy_into(self, table: Table, id: str, cards: Mapping[str, Card]) -> None:
        keys = keys_in(self.hero)
        if not cards.keys() >= set(keys):
            raise Refused(f"{self.hero.name} uses a card that the campaign does not hold.")
        table.put(ReadyMade(self.hero, tuple(cards[key] for key in keys), id=id))

    @classmethod
    def is_wanted(cls, table: Table, id: str) -> bool:
        return True

    @classmethod
    def withdraw(cls, table: Table, id: str, *, for_good: bool) -> None:
        if copy := table.find(ReadyMade, id):
            table.remove(copy)


class Cover(Body, frozen=True, omit_defaults=True, tag="adventure"):
    """The title, pitch and solo party size of an exported adventure."""

    title: Name
    pitch: Text = ""
    solo_party: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    pages: Annotated[tuple[Name, ...], Meta(max_length=MAX_PAGES)] = ()
    """The pages that came with the adventure, which an export holds even if no scene leads to them."""
    recipe: Recipe | None = None

    noun: ClassVar[str] = "adventure cover"
    title_at: ClassVar[tuple[str | int, ...]] = ("title",)
    most: ClassVar[int] = 1


def keep_cards(table: Table, written: object, cards: Mapping[str, Card]) -> None:
    for key in keys_in(written):
        if key not in cards:
            raise Refused(f"It uses a card that is not in the library: {key[:80]}.")
        table.keep(cards[key])


def need_this_game(table: Table, member: object) -> None:
    assert isinstance(member, msgspec.Struct)
    game, dot, _ = (tag := str(member.__struct_config__.tag)).partition(".")
    if dot and game != table.rules.name:
        raise Refused(f"“{tag}” belongs to another game.")


def need_distinct(names: list[str], what: str) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(f"Two {what} are called “{twice[0]}”. Give each its own name.")
