"""The GM's commands for walls, doors and objects: drawing, changing and erasing them."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Ids
from manatable.engine.table.table import Table
from manatable.games.nor.map.board import atlas, board_of
from manatable.games.nor.map.drawing import add, drawn_on, tidied
from manatable.games.nor.map.entities import Drawn, Feature, SetOut
from manatable.games.nor.map.features import audience
from manatable.games.nor.map.scenery import as_drawn, change_feature, get_feature
from manatable.games.nor.model import materials
from manatable.maps.geometry import distance_to, nearest_on, rounded
from manatable.maps.plan import MAX_FEATURES, TOO_MANY_FEATURES, Label, PlanPiece, fitted
from manatable.maps.substance import Material, Substance, substance

# How far off a wall a new door or wall may be drawn and still take its place.
_ON_THE_LINE = 0.12


class Build(Command, frozen=True, tag="nor.build"):
    """Draw on a map, in place of any wall along the same line. With no map, put objects in the scene."""

    sender: ClassVar = "gm"
    map: str
    pieces: Annotated[tuple[PlanPiece, ...], Meta(min_length=1, max_length=20)]

    def run(self, table: Table) -> None:
        if self.map:
            pieces = fitted(self.pieces, board_of(table, self.map).grid)
        else:
            pieces = tuple(replace(piece, points=()) for piece in self.pieces)
            if any(piece.kind != "object" for piece in pieces):
                raise Refused("With no map, a door or a wall is an object with that name.")
        if not pieces:
            raise Refused("That is off the map.")
        older = [each.id for each in drawn_on(table, self.map) if each.piece.kind != "object"]
        if len(drawn_on(table, self.map) if self.map else table.all(Feature)) + len(pieces) > MAX_FEATURES:
            raise Refused(TOO_MANY_FEATURES)
        for piece in map(tidied, pieces):
            if piece.kind != "object":
                older += _clear_the_line(table, older, piece)
            drawn = Drawn(self.map, _disguised(table, self.map, piece))
            feature = as_drawn(add(table, drawn)) if self.map else table.add(as_drawn(drawn))
        only = () if self.map else audience(table, feature)
        table.say(f"The GM adds {feature.apparent_name} {materials.plate(feature.substance)}.", only=only)


class EditFeature(Command, frozen=True, tag="nor.edit-feature"):
    """Change the fields that are given. A new material or thickness repairs the feature, as `mend` does.

    On the map in play, opening, shutting, unlocking, revealing and mending are part of play and can be rewound. Every
    other change edits the map's drawing.
    """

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
        before = get_feature(table, self.feature)
        if before.kind != "door" and (self.open or self.locked or (self.hidden and before.kind == "wall")):
            raise Refused("Only a door opens or locks, and a wall cannot be hidden.")
        given = {"open": self.open, "locked": self.locked, "hidden": self.hidden}
        flags = {key: value for key, value in given.items() if value is not None}
        if self.open:
            flags |= {"locked": False, "hidden": False}
        elif self.hidden:
            flags["open"] = False
        made = before.substance
        if self.mend or self.material or self.inches is not None:
            made = substance(self.material or made.material, made.inches if self.inches is None else self.inches)
        if drawn := table.find(Drawn, before.id):
            redrawn = self._redraw(table, drawn, flags, made)
            made = made if redrawn.substance() == drawn.piece.substance() else redrawn.substance()
        elif self.name is not None:
            table.update(before, name=self.name)
        feature = change_feature(table, before.id, substance=made, **flags)
        if self.open is None or feature.hidden:
            table.say(f"The GM changes {feature.apparent_name}.", only=())
        else:
            table.say(f"{feature.apparent_name} {'opens' if self.open else 'closes'}.", only=audience(table, feature))

    def _redraw(self, table: Table, drawn: Drawn, flags: dict[str, bool], made: Substance) -> PlanPiece:
        if drawn.map == atlas(table).current:
            flags = {key: True for key in ("locked", "hidden") if flags.get(key)}
        piece = replace(drawn.piece, name=drawn.piece.name if self.name is None else self.name, **flags)
        if self.material or self.inches is not None:
            piece = replace(piece, material=made.material, inches=made.inches)
        piece = _disguised(table, drawn.map, tidied(piece)) if self.hidden else tidied(piece)
        return table.update(drawn, piece=piece).piece


class Erase(Command, frozen=True, tag="nor.erase"):
    sender: ClassVar = "gm"
    features: Ids
    """Doors, walls and objects, or enemies that are set out in advance."""

    def run(self, table: Table) -> None:
        for id in set(self.features):
            table.remove(table.find(Drawn, id) or table.find(SetOut, id) or table.get(Feature, id))
        table.say("The GM erases part of the scenery.", only=())


def _disguised(table: Table, map_id: str, door: PlanPiece) -> PlanPiece:
    """Give a secret door the nearest wall's material and thickness, so that its HP does not give it away."""
    if door.kind != "door" or not door.hidden:
        return door
    walls = [each.piece for each in drawn_on(table, map_id) if each.piece.kind == "wall"]
    wall = min(walls, key=lambda wall: distance_to((wall.points[0], wall.points[-1]), door.points[0]), default=door)
    return replace(door, material=wall.substance().material, inches=wall.substance().inches)


def _clear_the_line(table: Table, older: list[str], piece: PlanPiece) -> list[str]:
    """Remove the older pieces that lie along a new one, and return the ids of the stubs left at its ends."""
    line = (piece.points[0], piece.points[-1])
    span = math.dist(*line)
    stubs = []
    for drawn in list(table.state.find_each(Drawn, older)):
        ends = (drawn.piece.points[0], drawn.piece.points[-1])
        if math.dist(ends[0], line[0]) > span + math.dist(*ends):
            continue
        shared = [nearest_on(ends, end) for end in line]
        if math.dist(*shared) < _ON_THE_LINE * 2 or any(distance_to(line, point) > _ON_THE_LINE for point in shared):
            continue
        table.remove(drawn)
        for end in ends:
            # What lies beyond the new piece is joined to it, so that no crack is left to see through.
            joint = rounded(nearest_on(line, end))
            if joint in line and joint != end:
                stubs.append(add(table, Drawn(drawn.map, replace(drawn.piece, points=(end, joint)))).id)
    return stubs
