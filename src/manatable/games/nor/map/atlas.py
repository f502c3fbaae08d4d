"""The GM's commands for whole maps: adding, choosing, ruling and fogging them, and setting figures out."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.commands import Command, Name
from manatable.engine.entities import Thing
from manatable.engine.errors import Refused
from manatable.engine.manual.permanents import Hide
from manatable.engine.table import Table
from manatable.games.nor.figures import is_figure, side_of
from manatable.games.nor.map import fog
from manatable.games.nor.map.board import atlas, board_of, standing
from manatable.games.nor.map.entities import MAX_MAPS, Feature, Figure, Fog, Map, figure_id, fog_id
from manatable.games.nor.map.geometry import Place, Point, rounded
from manatable.games.nor.map.grid import Extent, Grid, GridKind
from manatable.games.nor.map.placing import place_in_advance, place_near
from manatable.games.nor.map.plan import MapPlan, Nudge, Picture, Piece, lay_out
from manatable.games.nor.map.terrain import Terrain
from manatable.games.nor.map.unseen import kept_unseen


class AddMap(Command, frozen=True, tag="nor.add-map"):
    """The new map opens for the GM alone, so that it can be fogged and peopled before anyone sees it."""

    sender: ClassVar = "gm"
    plan: MapPlan
    picture: Picture | None = None
    show: bool = False

    def run(self, table: Table) -> None:
        added = add_map(table, self.plan, self.picture)
        table.say(f"The GM adds the map {added.name}.", only=())
        if self.show:
            show_map(table, added.id)
        else:
            table.put(replace(atlas(table), prepared=added.id))


class ShowMap(Command, frozen=True, tag="nor.show-map"):
    """Put a map into play, or none."""

    sender: ClassVar = "gm"
    map: str = ""

    def run(self, table: Table) -> None:
        show_map(table, self.map)
        table.say("The GM lays out a map." if self.map else "The GM puts the map away.")


class PrepareMap(Command, frozen=True, tag="nor.prepare-map"):
    """Open a map for the GM alone, or with none go back to the one in play."""

    sender: ClassVar = "gm"
    map: str = ""

    def run(self, table: Table) -> None:
        maps = atlas(table)
        table.put(replace(maps, prepared=table.get(Map, self.map).id if self.map not in ("", maps.current) else ""))


class RemoveMap(Command, frozen=True, tag="nor.remove-map"):
    sender: ClassVar = "gm"
    map: str

    def run(self, table: Table) -> None:
        removed = table.get(Map, self.map)
        if atlas(table).current == self.map:
            show_map(table, "")
        if atlas(table).prepared == self.map:
            table.update(atlas(table), prepared="")
        placed: list[Feature | Figure] = [*table.all(Feature), *table.all(Figure)]
        for entity in placed:
            if entity.map == self.map:
                table.remove(entity)
        table.remove(Fog((), id=fog_id(self.map)))
        table.remove(removed)
        table.say(f"The GM deletes the map {removed.name}.", only=())


class EditMap(Command, frozen=True, tag="nor.edit-map"):
    """Change what is given. With a picture, `width` rescales it and all that is drawn on it, and `nudge` shifts it."""

    sender: ClassVar = "gm"
    map: str
    name: Name | None = None
    grid: GridKind | None = None
    width: Extent | None = None
    height: Extent | None = None
    nudge: tuple[Nudge, Nudge] | None = None
    start: Place | None = None

    def run(self, table: Table) -> None:
        with kept_unseen(table):
            self._change(table)

    def _change(self, table: Table) -> None:
        before = table.get(Map, self.map)
        width, picture, scale = self.width or before.grid.width, before.picture, 1.0
        height = self.height or before.grid.height
        if picture:
            scale = width / before.grid.width
            height = round(before.grid.height * scale, 3)
            picture = replace(picture, corner=self.nudge or picture.corner, size=(width, height))
        grid = Grid(self.grid or before.grid.kind, width, height)
        grid.check()
        start = self.start or (before.start and _scaled(before.start, scale))
        table.update(
            before,
            name=self.name or before.name,
            grid=grid,
            picture=picture,
            start=grid.snap(start) if start and grid.holds(start) else None,
            lights=tuple(filter(grid.holds, (_scaled(light, scale) for light in before.lights))),
        )
        if grid != before.grid:
            _refit(table, before, grid, scale)
        table.say(f"The GM changes the map {self.name or before.name}.", only=())


class SetFog(Command, frozen=True, tag="nor.set-fog"):
    """Cover the map, take the fog away, or only change whether the party's sight lifts it."""

    sender: ClassVar = "gm"
    map: str
    cover: Literal["all", "none", "keep"] = "keep"
    lifts: bool = True

    def run(self, table: Table) -> None:
        board = board_of(table, self.map)
        mask = {"all": fog.all_covered(board.grid), "none": None, "keep": board.mask}[self.cover]
        covering = Fog(mask or (), self.lifts, id=fog_id(self.map))
        if mask:
            table.put(covering)
        else:
            table.remove(covering)
        table.say("The GM changes the fog.", only=())


class Reveal(Command, frozen=True, tag="nor.reveal-area"):
    """Show or cover the box between two points or, with one point, the room that it is in."""

    sender: ClassVar = "gm"
    map: str
    at: Place
    to: Place | None = None
    shown: bool = True

    def run(self, table: Table) -> None:
        board = board_of(table, self.map)
        cells = fog.box(board.grid, self.at, self.to) if self.to else fog.room(_rooms(table, self.map), self.at)
        mask = board.mask or fog.painted(fog.all_covered(board.grid), board.grid.cells(), shown=True)
        covering = table.find(Fog, fog_id(self.map)) or Fog(mask, lifts=False, id=fog_id(self.map))
        table.put(replace(covering, mask=fog.painted(mask, cells, self.shown)))
        table.say(f"The GM {'reveals' if self.shown else 'covers'} part of the map.", only=())


class PlaceFigure(Command, frozen=True, tag="nor.place-figure"):
    """Put a figure anywhere on any map, outside the rules of movement."""

    sender: ClassVar = "gm"
    map: str
    figure: str
    at: Place

    def run(self, table: Table) -> None:
        board, thing = board_of(table, self.map), table.seen(self.figure)
        if thing.zone != "battlefield" or not is_figure(table, thing):
            raise Refused("Only creatures, planeswalkers and Player Tokens in play stand on the map.")
        live = atlas(table).current == self.map
        if not live and side_of(table, thing) == "party":
            raise Refused("The party stays on the map in play. Mark where it starts on this one instead.")
        if not (board.grid.holds(self.at) and place_near(table, board, thing, self.at)):
            raise Refused("There is no room to stand there.")
        _shelve(table, thing, not live)
        table.say("The GM places ", table.thing(thing.id), ".")


class HideFigure(Command, frozen=True, tag="nor.hide-figure"):
    """On a map that is not in play, it only settles whether the enemy will lie in ambush once the map is shown."""

    sender: ClassVar = "gm"
    figure: str
    hidden: bool

    def run(self, table: Table) -> None:
        thing, figure = table.seen(self.figure), table.find(Figure, figure_id(self.figure))
        if figure and thing.hidden and figure.map != atlas(table).current:
            table.update(figure, shelved=not self.hidden)
            table.say(thing, " will lie in wait." if self.hidden else " will be in plain view.", only=())
        else:
            Hide(thing.id, self.hidden).run(table)


def set_out(table: Table, map_id: str, thing: Thing, *, in_ambush: bool) -> None:
    """Stand a new, hidden enemy on a map in preparation."""
    if not place_in_advance(table, board_of(table, map_id), thing):
        raise Refused("There is no room left on this map.")
    table.update(table.get(Figure, figure_id(thing.id)), shelved=not in_ambush)


def add_map(table: Table, plan: MapPlan, picture: Picture | None = None) -> Map:
    if len(table.all(Map)) >= MAX_MAPS:
        raise Refused(f"A campaign holds at most {MAX_MAPS} maps. Delete one first.")
    layout = lay_out(plan)
    squares = replace(layout.grid, kind="square")
    inside = (cell for cell in squares.cells() if cell not in layout.outside)
    floor = fog.painted(fog.all_covered(squares), inside, shown=True) if layout.outside else None
    added = table.add(Map(plan.name.strip() or "Map", layout.grid, picture, layout.lights, layout.start, floor))
    for piece in layout.pieces:
        add_feature(table, added.id, piece)
    if plan.fog:
        table.put(Fog(fog.all_covered(layout.grid), id=fog_id(added.id)))
    return added


def add_feature(table: Table, map_id: str, piece: Piece) -> Feature:
    door = piece.kind == "door"
    opened, hidden = door and piece.open and not piece.hidden, piece.hidden and piece.kind != "wall"
    return table.add(
        Feature(map_id, piece.kind, piece.points, piece.substance(), piece.name, opened, door and piece.locked, hidden)
    )


def show_map(table: Table, map_id: str) -> None:
    """The party goes along to a new map. Enemies stay on their own, out of play; with no map, those seen stay on."""
    if map_id:
        table.get(Map, map_id)
    with kept_unseen(table):
        table.put(replace(atlas(table), current=map_id, prepared=""))
        for figure in list(table.all(Figure)) if map_id else ():
            thing = table.find(Thing, figure.thing)
            if thing and side_of(table, thing) == "enemy":
                _shelve(table, thing, figure.map != map_id)


def _shelve(table: Table, thing: Thing, away: bool) -> None:
    figure = table.get(Figure, figure_id(thing.id))
    if (away and not thing.hidden) or (figure.shelved and not away):
        table.update(thing, hidden=away)
        table.update(figure, shelved=away)


def _rooms(table: Table, map_id: str) -> Terrain:
    """A room ends at its doors, open or shut."""
    board = board_of(table, map_id)
    return Terrain(board.grid, board.terrain.walls | {(door.points[0], door.points[-1]) for door in board.doors})


def _scaled(point: Point, scale: float) -> Point:
    return rounded((point[0] * scale, point[1] * scale))


def _refit(table: Table, before: Map, grid: Grid, scale: float) -> None:
    if covering := table.find(Fog, fog_id(before.id)):
        centres = ((cell, _scaled(grid.centre(cell), 1 / scale)) for cell in grid.cells())
        shown = [cell for cell, at in centres if before.grid.holds(at) and fog.shows(before.grid, covering.mask, at)]
        table.update(covering, mask=fog.painted(fog.all_covered(grid), shown, shown=True))
    for feature in [feature for feature in table.all(Feature) if feature.map == before.id]:
        points = tuple(_scaled(point, scale) for point in feature.points)
        if not any(map(grid.holds, points)):
            table.remove(feature)
        else:
            table.update(feature, points=tuple(map(grid.snap, points)) if feature.kind == "object" else points)
    for figure, thing in standing(table, before.id):
        x, y = _scaled(figure.at, scale)
        if not place_near(table, board_of(table, before.id), thing, (min(x, grid.width), min(y, grid.height))):
            table.remove(figure)
