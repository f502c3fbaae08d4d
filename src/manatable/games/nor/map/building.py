"""The GM's commands for walls, doors and objects: drawing, changing and erasing them."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from manatable.engine.commands import Command, Ids
from manatable.engine.errors import Refused
from manatable.engine.table import Table
from manatable.games.nor.map.atlas import add_feature
from manatable.games.nor.map.board import board_of
from manatable.games.nor.map.entities import Feature
from manatable.games.nor.map.features import audience
from manatable.games.nor.map.geometry import distance_to, nearest_on, rounded
from manatable.games.nor.map.plan import MAX_FEATURES, TOO_MANY_FEATURES, Label, Piece, fitted
from manatable.games.nor.materials import Material, substance

# How far off a wall a new door or wall may be drawn and still take its place.
_ON_THE_LINE = 0.12


class Build(Command, frozen=True, tag="nor.build"):
    """Draw on a map, in place of any wall along the same line. With no map, put objects in the scene."""

    sender: ClassVar = "gm"
    map: str
    pieces: Annotated[tuple[Piece, ...], Meta(min_length=1, max_length=20)]

    def run(self, table: Table) -> None:
        if self.map:
            pieces = fitted(self.pieces, board_of(table, self.map).grid)
        else:
            pieces = tuple(replace(piece, points=()) for piece in self.pieces)
            if any(piece.kind != "object" for piece in pieces):
                raise Refused("With no map, a door or a wall is an object with that name.")
        if not pieces:
            raise Refused("That is off the map.")
        if sum(feature.map == self.map for feature in table.all(Feature)) + len(pieces) > MAX_FEATURES:
            raise Refused(TOO_MANY_FEATURES)
        older = [feature.id for feature in table.all(Feature) if feature.map == self.map and feature.kind != "object"]
        for piece in pieces:
            if piece.kind != "object":
                older += _clear_the_line(table, older, piece)
            feature = add_feature(table, self.map, piece)
            _disguise(table, feature)
        only = () if self.map else audience(table, feature)
        table.say(f"The GM adds {feature.apparent_name} {feature.substance.plate}.", only=only)


class EditFeature(Command, frozen=True, tag="nor.edit-feature"):
    """Change what is given. A new material or thickness also mends it, as does `mend`."""

    sender: ClassVar = "gm"
    feature: str
    name: Label | None = None
    material: Material | None = None
    inches: float | None = None
    open: bool | None = None
    locked: bool | None = None
    hidden: bool | None = None
    mend: bool = False

    def run(self, table: Table) -> None:
        before = feature = table.get(Feature, self.feature)
        if before.kind != "door" and (self.open or self.locked or (self.hidden and before.kind == "wall")):
            raise Refused("Only a door opens or locks, and a wall cannot be hidden.")
        if self.mend or self.material or self.inches is not None:
            inches = before.substance.inches if self.inches is None else self.inches
            feature = replace(feature, substance=substance(self.material or before.substance.material, inches))
        changes = {"name": self.name, "open": self.open, "locked": self.locked, "hidden": self.hidden}
        if self.open:
            changes |= {"locked": False, "hidden": False}
        feature = table.put(replace(feature, **{key: value for key, value in changes.items() if value is not None}))
        if feature.hidden and not before.hidden:
            _disguise(table, feature)
        if self.open is None or feature.hidden:
            table.say(f"The GM changes {feature.apparent_name}.", only=())
        else:
            table.say(f"{feature.apparent_name} {'opens' if self.open else 'closes'}.", only=audience(table, feature))


class Erase(Command, frozen=True, tag="nor.erase"):
    sender: ClassVar = "gm"
    features: Ids

    def run(self, table: Table) -> None:
        for id in set(self.features):
            table.remove(table.get(Feature, id))
        table.say("The GM erases part of the scenery.", only=())


def _disguise(table: Table, door: Feature) -> None:
    """A secret door is shut, and made like the wall it is set in, or its numbers would give it away."""
    if door.kind != "door" or not door.hidden:
        return
    walls = [wall for wall in board_of(table, door.map).features if wall.kind == "wall"]
    wall = min(walls, key=lambda wall: distance_to((wall.points[0], wall.points[-1]), door.points[0]), default=None)
    table.update(door, open=False, substance=replace(wall.substance, damage=0) if wall else door.substance)


def _clear_the_line(table: Table, older: list[str], piece: Piece) -> list[str]:
    """Cut away what lies along a new piece. Returns the ids of the stubs that are left."""
    line = (piece.points[0], piece.points[-1])
    span = math.dist(*line)
    stubs = []
    for feature in filter(None, (table.find(Feature, id) for id in older)):
        ends = (feature.points[0], feature.points[-1])
        if math.dist(ends[0], line[0]) > span + math.dist(*ends):
            continue
        shared = [nearest_on(ends, end) for end in line]
        if math.dist(*shared) < _ON_THE_LINE * 2 or any(distance_to(line, point) > _ON_THE_LINE for point in shared):
            continue
        table.remove(feature)
        for end in ends:
            # What lies beyond the new piece is joined to it, so that no crack is left to see through.
            joint = rounded(nearest_on(line, end))
            if joint in line and joint != end:
                stubs.append(table.add(replace(feature, points=(end, joint))).id)
    return stubs
