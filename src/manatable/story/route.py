"""The route through the scenes that are marked as stops, and the facts for its closing page. Any seat may know both."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from manatable.cards.model import Card
from manatable.engine.model.data import Data, Entity
from manatable.engine.model.entities import CampaignCard, Player
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.story import telling
from manatable.story.entities import Prepared, Solo
from manatable.story.links import linkers
from manatable.story.loot.model import Gain
from manatable.story.model import Choice, Scene, StopKind
from manatable.story.outcomes import Given

ENDINGS = ("won", "lost")


class Stop(Data, frozen=True):
    title: str
    kind: StopKind
    colors: str
    next: tuple[int, ...]
    """The stops that it leads to, as indexes in the route."""
    depth: int
    """The most steps that lead to it from the start."""


class Route(Data, frozen=True):
    stops: tuple[Stop, ...]
    taken: tuple[int, ...]
    """The stops that the party has come to, in order."""
    ways: dict[str, int]
    """While a choice is open, the stop that each of its ways leads to, by the way's label."""


class Itinerary(Data, frozen=True):
    scenes: tuple[str, ...]
    """The id of each stop's scene, and then those of the endings."""
    stops: tuple[Stop, ...]


class Itineraries(Entity, frozen=True, tag="itineraries"):
    """The routes in a GM's binder. Play needs them because it holds only the scenes that were started."""

    routes: tuple[Itinerary, ...] = ()
    withheld: bool = False
    """Whether the GM keeps the map from the players."""

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class WithholdRoute(Command, frozen=True, tag="withhold-route"):
    withheld: bool
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        table.put(Itineraries(itineraries(table).routes, self.withheld))


class Spoil(Data, frozen=True):
    hero: str
    card: Card


class Closing(Data, frozen=True):
    result: Literal["won", "lost"]
    route: Route
    deeds: tuple[str, ...]
    spoils: tuple[Spoil, ...]


def on_the_route(scenes: Mapping[str, Scene]) -> list[str]:
    """Return the ids of the stops, which is all that has a kind but the endings."""
    return [id for id, scene in scenes.items() if scene.stop and scene.stop not in ENDINGS]


def stops_of(scenes: Mapping[str, Scene]) -> tuple[Stop, ...]:
    """`scenes` is in the story's order, under the ids or titles that their links hold."""
    places = {id: place for place, id in enumerate(on_the_route(scenes))}
    following = dict(zip(scenes, [*scenes, ""][1:], strict=True))
    depths, stops = dict.fromkeys(places.values(), 0), []
    for id, place in places.items():
        scene = scenes[id]
        links = [it.next for it in linkers(scene)] + [following[id]] * (not scene.next and not scene.ends)
        ahead = tuple(sorted({places[link] for link in links if link in places}))
        depths |= {later: max(depths[later], depths[place] + 1) for later in ahead if later > place}
        stops.append(Stop(scene.title, scene.stop, scene.colors, ahead, depths[place]))
    return tuple(stops)


def stories_among(scenes: Mapping[str, Scene]) -> list[dict[str, Scene]]:
    """Split a campaign's scenes before each one that is a route's start."""
    stories: list[dict[str, Scene]] = [{}]
    for id, scene in scenes.items():
        if scene.stop == "start" and stories[-1]:
            stories.append({})
        stories[-1][id] = scene
    return stories


def itinerary_of(scenes: Mapping[str, Scene]) -> Itinerary:
    endings = (id for id, scene in scenes.items() if scene.stop in ENDINGS)
    return Itinerary((*on_the_route(scenes), *endings), stops_of(scenes))


def itineraries(table: Table) -> Itineraries:
    return table.find(Itineraries) or Itineraries()


def scenes_in_play(table: Table) -> dict[str, Scene]:
    """Return a game with no GM's scenes, in order. With a GM, play holds only those that were started."""
    solo = table.find(Solo)
    held = table.state.find_each(Prepared, solo.scenes) if solo else table.all(Prepared)
    return {it.id: it.scene for it in held}


def route(table: Table) -> Route | None:
    """Return the route that the party is on. With a GM, there is one only while a scene of it is being played."""
    here, part = telling.progress(table).scene, telling.current_part(table)
    if table.find(Solo):
        plan = itinerary_of(scenes_in_play(table))
    else:
        plan = next((it for it in itineraries(table).routes if here in it.scenes), Itinerary((), ()))
    places = {id: place for place, id in enumerate(plan.scenes[: len(plan.stops)])}
    if not places:
        return None
    offered = telling.open_ways(table, part)
    ways = [it for it in part.ways if it.label in offered and it.next in places] if isinstance(part, Choice) else []
    taken = tuple(places[id] for id in telling.progress(table).trail if id in places)
    return Route(plan.stops, taken, {way.label: places[way.next] for way in ways})


def closing(table: Table) -> Closing | None:
    """Return the facts for the closing page, once the story has come to an ending."""
    scene = telling.current_scene(table)
    if scene is None or scene.stop not in ENDINGS or (travelled := route(table)) is None:
        return None
    gains = (it for it in table.all(Gain) if it.prize.card and not it.secret and table.find(Player, it.player))
    spoils = (Spoil(table.player(it.player).name, table.get(CampaignCard, it.prize.card).card) for it in gains)
    return Closing("won" if scene.stop == "won" else "lost", travelled, _deeds(table), tuple(spoils))


def _deeds(table: Table) -> tuple[str, ...]:
    deeds = []
    for prepared in table.state.find_each(Prepared, telling.progress(table).played):
        for part in prepared.scene.parts:
            given = table.find(Given, f"{prepared.id}/{part.title}")
            results = dict.fromkeys((*given.earlier, given.result) if given else ())
            deeds += [outcome.deed for result in results if (outcome := part.outcomes().get(result))]
    return tuple(filter(None, deeds))
