"""What a campaign keeps about its maps."""

from typing import Annotated

from msgspec import Meta

from manatable.engine.data import Entity
from manatable.games.nor.map.fog import Mask
from manatable.games.nor.map.geometry import Place
from manatable.games.nor.map.grid import Grid
from manatable.games.nor.map.plan import FeatureKind, Picture
from manatable.games.nor.materials import Substance

MAX_MAPS = 50


class Map(Entity, frozen=True, tag="nor.map"):
    name: str
    grid: Grid
    picture: Picture | None = None
    lights: tuple[Place, ...] = ()
    start: Place | None = None
    """Where the party arrives."""
    floor: Mask | None = None
    """The unit squares drawn as floor when there is no picture; None for all. No rule reads it."""


class Fog(Entity, frozen=True, tag="nor.fog"):
    """A map's fog, under `fog_id`. A map without one is in plain view."""

    mask: Mask
    lifts: bool = True
    """What a party figure can see is revealed without the GM."""


class Atlas(Entity, frozen=True, tag="nor.atlas"):
    current: str = ""
    """The map in play; empty to play without one."""
    prepared: str = ""
    """Another map that the GM is working on, unseen."""


class Feature(Entity, frozen=True, cache_hash=True, tag="nor.feature"):
    """A section of wall, a door or an object. One with no map is simply in the scene."""

    map: str
    kind: FeatureKind
    points: tuple[Place, ...]
    substance: Substance
    name: str = ""
    open: bool = False
    locked: bool = False
    hidden: bool = False
    """Players do not know of the object, or take the door for a wall."""

    @property
    def broken(self) -> bool:
        return self.substance.hp == 0

    @property
    def bars(self) -> bool:
        """It stops movement and sight across it."""
        return self.kind != "object" and not (self.open or self.broken)

    @property
    def apparent_kind(self) -> FeatureKind:
        return "wall" if self.hidden and self.kind == "door" else self.kind

    @property
    def apparent_name(self) -> str:
        disguised = self.apparent_kind != self.kind
        return (not disguised and self.name) or f"{self.substance.material.capitalize()} {self.apparent_kind}"


class Figure(Entity, frozen=True, tag="nor.figure"):
    """Where a creature, planeswalker or Player Token stands, under `figure_id`, and what it has done this turn."""

    thing: str
    map: str
    at: Place
    thing_moves: int
    """The thing's own count of zone changes, by which one that left and came back is placed afresh."""
    spent: Annotated[float, Meta(ge=0)] = 0
    had_go: bool = False
    """It has had its go in this Main Phase."""
    carrying_on: bool = False
    """It has had its go, but the other side has not moved since, so it may still go further."""
    held: bool = False
    """Its points are kept for the GM's turn."""
    travels: bool = False
    """An Action Point has paid for its next move."""
    shelved: bool = False
    """It is hidden only because its map is not in play."""


class MovementOrder(Entity, frozen=True, tag="nor.movement-order"):
    """The players who have moved a figure of this SPD since the GM last did."""

    speed: int = 0
    moved: tuple[str, ...] = ()


def fog_id(map_id: str) -> str:
    return f"fog:{map_id}"


def figure_id(thing_id: str) -> str:
    return f"figure:{thing_id}"
