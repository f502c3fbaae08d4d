"""The story as one seat sees it. A player's is built from what has been told, and never from the GM's notes."""

from collections.abc import Iterator

from manatable.cards.model import Card, cards_by_key
from manatable.engine.model.data import Data
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table
from manatable.story import friends, solo, votes
from manatable.story.entities import Narration, Prepared, ReadyMade, Solo
from manatable.story.heroes import is_free
from manatable.story.loot.giving import suiting_cards
from manatable.story.model import FAILURE, SUCCESS, AnyHero, AnyPart, Choice, Outcome, PartKind, Scene, Terrains
from manatable.story.places import present_place
from manatable.story.route import Route, itineraries, route
from manatable.story.rules import Lesson, story_rules
from manatable.story.telling import current_part, current_scene, holds, leading_away, open_ways, progress
from manatable.views.expedition import ExpeditionView, expedition_view


class HeroView(Data, frozen=True):
    id: str
    name: str
    pitch: str
    colors: str
    summary: str
    portrait: str


class OpenPart(Data, frozen=True):
    kind: PartKind
    terms: str
    begun: bool
    runs_on: bool
    """Whether the cards spent on it stay spent in the next scene."""


class VoteView(Data, frozen=True):
    ways: tuple[str, ...]
    picks: dict[str, str]
    """The way that each seat has picked."""
    awaited: tuple[str, ...]
    """The seats that have yet to pick."""
    wares: dict[str, tuple[Card, ...]]
    """At a trader, the cards that this seat's character would pick from, by the way that buys them."""


class PartView(Data, frozen=True):
    title: str
    kind: PartKind
    terms: str
    applies: bool
    """Whether the part's `when` condition holds."""
    open: bool
    """Whether it was the last to be introduced, and has not ended."""
    begun: bool
    result: str | None
    """How it ended, or how it stands while it is under way."""
    aptitudes: dict[str, str]
    """For a check, what each player brings to it: "CHA +2"."""


class GmStory(Data, frozen=True):
    scene: str
    playing: Scene | None
    cards: dict[str, Card]
    """The cards that the scene being played names, by key."""
    maps: dict[str, str]
    """The name of each map that a scene can be set on, by id."""
    parts: tuple[PartView, ...]
    played: tuple[str, ...]
    marks: tuple[str, ...]
    trail: tuple[str, ...]
    led: Outcome | None
    """The outcome that has led away from the scene being played."""
    withholds_route: bool


class SoloStory(Data, frozen=True):
    scene: int
    ended: bool
    hint: str
    lessons: dict[str, Lesson]
    """The lessons not yet dismissed, by the manual's anchor."""
    topics: tuple[str, ...]
    """The lessons that matter now."""
    owner: bool
    """Whether this seat started the game."""
    starter: str
    """The seat that did."""
    friends_admit: bool
    """Whether every player may let a newcomer in."""
    companions: tuple[str, ...]
    """The characters whom the table plays, for good or until their players are back."""


class PlaceView(Data, frozen=True):
    title: str
    terrain: Terrains
    colors: str
    drawing: int
    picture: str
    sound: str


class StoryView(Data, frozen=True):
    title: str
    place: PlaceView
    told: tuple[Narration, ...]
    fresh: int
    part: OpenPart | None
    offers: tuple[Offer, ...]
    heroes: tuple[HeroView, ...]
    """Ready-made characters that nobody has taken."""
    gm: GmStory | None
    solo: SoloStory | None
    vote: VoteView | None
    expedition: ExpeditionView | None
    route: Route | None
    """With a GM, the route that the present scene is on, unless they withhold it."""


def story_view(table: Table) -> StoryView:
    now, part, alone = progress(table), current_part(table), friends.is_playing(table)
    scene = current_scene(table)
    return StoryView(
        now.title,
        table.common_piece(_place),
        now.told,
        now.fresh,
        OpenPart(part.kind, part.terms(), part.title in now.begun, scene.runs_on) if part and scene else None,
        (*_ways(table, part), *(story_rules(table).solo_offers(table) if alone else ()), *solo.offers(table)),
        () if alone and table.own_players() else table.common_piece(_free_heroes),
        _gm_story(table) if table.is_gm else None,
        _solo_story(table) if alone else None,
        _vote(table, part),
        table.common_piece(expedition_view),
        table.common_piece(_gms_route) if table.is_gm or not itineraries(table).withheld else None,
    )


def _gms_route(table: Table) -> Route | None:
    return None if table.find(Solo) else route(table)


def _place(table: Table) -> PlaceView:
    it = present_place(table)
    return PlaceView(it.title, it.terrain, it.colors, it.drawing, it.picture, it.sound)


def _ways(table: Table, part: AnyPart | None) -> Iterator[Offer]:
    if table.seat.role != "spectator":
        yield from (Offer(label, "story", votes.ChooseWay(label)) for label in open_ways(table, part))
    if votes.may_call(table):
        tied = len(votes.leaders(table)) > 1
        yield Offer("Draw lots" if tied else "Call the vote", "meanwhile", votes.CallVote())


def _vote(table: Table, part: AnyPart | None) -> VoteView | None:
    ways = open_ways(table, part)
    return VoteView(tuple(ways), votes.picks(table), votes.awaited(table), _wares(table, part, ways)) if ways else None


def _wares(table: Table, part: AnyPart | None, ways: list[str]) -> dict[str, tuple[Card, ...]]:
    scene, buyers = current_scene(table), [] if table.is_gm else table.own_players()
    if not (scene and scene.stop == "trader" and isinstance(part, Choice) and buyers):
        return {}
    cards = cards_by_key(table.get(Prepared, progress(table).scene).cards)
    return {
        way.label: tuple(suiting_cards(table, buyers[0].id, stock, loot.suited).values())
        for way in part.ways
        for loot in way.loot
        if way.label in ways and way.price and loot.suited and (stock := {key: cards[key] for key in loot.cards})
    }


def hero_view(id: str, hero: AnyHero, cards: dict[str, Card]) -> HeroView:
    return HeroView(id, hero.name, hero.pitch, *hero.summary(cards), hero.portrait)


def _free_heroes(table: Table) -> tuple[HeroView, ...]:
    free = (ready for ready in table.all(ReadyMade) if is_free(table, ready))
    return tuple(hero_view(ready.id, ready.hero, cards_by_key(ready.cards)) for ready in free)


def _gm_story(table: Table) -> GmStory:
    now, scene = progress(table), current_scene(table)
    parts = tuple(_part_view(table, part) for part in scene.parts) if scene else ()
    cards = cards_by_key(table.get(Prepared, now.scene).cards) if scene else {}
    maps, trail = story_rules(table).maps(table), now.trail or now.played
    led, withholds = leading_away(table), itineraries(table).withheld
    return GmStory(now.scene, scene, cards, maps, parts, now.played, now.marks, trail, led, withholds)


def _part_view(table: Table, part: AnyPart) -> PartView:
    now = progress(table)
    begun, result = part.title in now.begun, now.results.get(part.title)
    if begun and (verdict := part.verdict(table)) is not None:
        result = SUCCESS if verdict else FAILURE
    aptitudes = {player.id: part.aptitude(table, player) for player in table.party() if part.kind == "check"}
    applies, is_open = holds(table, part.when), now.part == part.title
    return PartView(part.title, part.kind, part.terms(), applies, is_open, begun, result, aptitudes)


def _solo_story(table: Table) -> SoloStory:
    now, rules = progress(table), story_rules(table)
    learnt = solo.learnt(table).rules
    return SoloStory(
        len(now.played),
        not now.part and not solo.next_scene(table),
        rules.hint(table) if table.own_players() else "",
        {rule: lesson for rule, lesson in rules.lessons.items() if rule not in learnt},
        tuple(rules.topics(table)),
        solo.is_soloist(table),
        table.get(Solo).seat,
        table.get(Solo).friends_admit,
        tuple(player.id for player in table.party() if friends.is_companion(table, player)),
    )
