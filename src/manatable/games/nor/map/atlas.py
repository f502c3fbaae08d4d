"""The GM's commands for whole maps: adding, choosing, ruling and fogging them, and setting figures out."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.commands.manual.permanents import Hide
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Name
from manatable.engine.table.table import Table
from manatable.games.nor.map import drawing, setting_out, visits
from manatable.games.nor.map.board import atlas, board_of
from manatable.games.nor.map.entities import Atlas, Figure, Map, Preparing, SetOut, Visit, figure_id
from manatable.games.nor.map.placing import place_near, refit
from manatable.games.nor.map.unseen import kept_unseen
from manatable.games.nor.table.figures import is_figure, side_of
from manatable.maps import fog
from manatable.maps.geometry import Place, scaled
from manatable.maps.grid import Extent, Grid, GridKind
from manatable.maps.plan import MapPicture, MapPlan, Nudge
from manatable.maps.terrain import Terrain


class AddMap(Command, frozen=True, tag="nor.add-map"):
    """Add a map. Unless `show` is set, only the GM sees it, so that fog and enemies can be prepared first."""

    sender: ClassVar = "gm"
    plan: MapPlan
    picture: MapPicture | None = None
    show: bool = False

    def run(self, table: Table) -> None:
        added = drawing.add_map(table, self.plan, self.picture)
        table.say(f"The GM adds the map {added.name}.", only=())
        if self.show:
            show_map(table, added.id)
        else:
            table.put(Preparing(added.id))


class ShowMap(Command, frozen=True, tag="nor.show-map"):
    """Put a map into play, or none."""

    sender: ClassVar = "gm"
    map: str = ""

    def run(self, table: Table) -> None:
        show_map(table, self.map)
        table.say("The GM lays out a map." if self.map else "The GM puts the map away.")


class PrepareMap(Command, frozen=True, tag="nor.prepare-map"):
    """Open a map for the GM alone. An empty `map` goes back to the one in play."""

    sender: ClassVar = "gm"
    map: str = ""

    def run(self, table: Table) -> None:
        table.put(Preparing(table.get(Map, self.map).id if self.map not in ("", atlas(table).current) else ""))


class RemoveMap(Command, frozen=True, tag="nor.remove-map"):
    """Remove a map, moving its document to the trash."""

    sender: ClassVar = "gm"
    map: str

    def run(self, table: Table) -> None:
        removed = table.get(Map, self.map)
        drawing.remove_map(table, removed)
        table.say(f"The GM deletes the map {removed.name}.", only=())


class EditMap(Command, frozen=True, tag="nor.edit-map"):
    """Change the fields that are given.

    On a map with a picture, `width` rescales the picture and all that is drawn on it, and `nudge` shifts the picture.
    """

    sender: ClassVar = "gm"
    map: str
    name: Name | None = None
    grid: GridKind | None = None
    width: Extent | None = None
    height: Extent | None = None
    nudge: tuple[Nudge, Nudge] | None = None
    start: Place | None = None

    def run(self, table: Table) -> None:
        before = table.get(Map, self.map)
        width, picture, scale = self.width or before.grid.width, before.picture, 1.0
        height = self.height or before.grid.height
        if picture:
            scale = width / before.grid.width
            height = round(before.grid.height * scale, 3)
            picture = replace(picture, corner=self.nudge or picture.corner, size=(width, height))
        grid = Grid(self.grid or before.grid.kind, width, height)
        grid.check()
        start = self.start or (before.start and scaled(before.start, scale))
        table.update(
            before,
            name=self.name or before.name,
            grid=grid,
            picture=picture,
            start=grid.snap(start) if start and grid.holds(start) else None,
            lights=tuple(filter(grid.holds, (scaled(light, scale) for light in before.lights))),
        )
        if grid != before.grid:
            drawing.redraw(table, before, grid, scale)
        table.say(f"The GM changes the map {self.name or before.name}.", only=())


class SetFog(Command, frozen=True, tag="nor.set-fog"):
    """Cover the map, take the fog away, or only change whether the party's sight lifts it."""

    sender: ClassVar = "gm"
    map: str
    cover: Literal["all", "none", "keep"] = "keep"
    lifts: bool = True

    def run(self, table: Table) -> None:
        refit(table)
        changed = table.update(table.get(Map, self.map), lifts=self.lifts)
        if self.cover != "keep":
            table.update(changed, fog=self.cover == "all", revealed=())
        if played := table.find(Visit, self.map):
            table.update(played, lifts=self.lifts)
            if self.cover != "keep":
                visits.put_mask(table, self.map, fog.all_covered(changed.grid) if self.cover == "all" else None)
        table.say("The GM changes the fog.", only=())


class RevealArea(Command, frozen=True, tag="nor.reveal-area"):
    """Reveal or cover the box between two points or, given one point, the room around it.

    On a map that is not in play, this also edits the fog that the map starts with.
    """

    sender: ClassVar = "gm"
    map: str
    at: Place
    to: Place | None = None
    shown: bool = True

    def run(self, table: Table) -> None:
        refit(table)
        board, shown = board_of(table, self.map), table.get(Map, self.map)
        cells = fog.box(board.grid, self.at, self.to) if self.to else fog.room(_rooms(table, self.map), self.at)
        clear = fog.all_shown(board.grid)
        if self.map != atlas(table).current:
            mask = fog.painted(visits.mask_as_prepared(shown) or clear, cells, self.shown)
            table.update(shown, fog=True, lifts=shown.fog and shown.lifts, revealed=fog.packed(mask))
        if played := table.find(Visit, self.map):
            table.update(played, lifts=played.fog and played.lifts)
            visits.put_mask(table, self.map, fog.painted(board.mask or clear, cells, self.shown))
        table.say(f"The GM {'reveals' if self.shown else 'covers'} part of the map.", only=())


class PlaceFigure(Command, frozen=True, tag="nor.place-figure"):
    """Put a figure anywhere on any map, outside the rules of movement."""

    sender: ClassVar = "gm"
    map: str
    figure: str
    at: Place

    def run(self, table: Table) -> None:
        refit(table)
        if waiting := table.find(SetOut, self.figure):
            setting_out.move(table, waiting, self.map, self.at)
            return
        board, obj = board_of(table, self.map), table.seen(self.figure)
        if obj.zone != "battlefield" or not is_figure(table, obj):
            raise Refused("Only creatures, planeswalkers and Player Tokens in play stand on the map.")
        live = atlas(table).current == self.map
        if not live and side_of(table, obj) == "party":
            raise Refused("The party stays on the map in play. Mark where it starts on this one instead.")
        if not (board.grid.holds(self.at) and place_near(table, board, obj, self.at)):
            raise Refused("There is no room to stand there.")
        # The map's `Visit` records the grid that figures stand on, so that they can be moved if the map is resized.
        visits.visit(table, table.get(Map, self.map))
        _shelve(table, obj, not live)
        table.say("The GM places ", table.obj(obj.id), ".")


class HideFigure(Command, frozen=True, tag="nor.hide-figure"):
    """Hide or reveal a figure. On a map that is not in play, this takes effect when the map is shown."""

    sender: ClassVar = "gm"
    figure: str
    hidden: bool

    def run(self, table: Table) -> None:
        if waiting := table.find(SetOut, self.figure):
            table.update(waiting, enemy=replace(waiting.enemy, hidden=self.hidden))
            table.say(waiting.enemy.name, " will lie in wait." if self.hidden else " will be in plain view.", only=())
            return
        obj, figure = table.seen(self.figure), table.find(Figure, figure_id(self.figure))
        if figure and obj.hidden and figure.map != atlas(table).current:
            table.update(figure, shelved=not self.hidden)
            table.say(obj, " will lie in wait." if self.hidden else " will be in plain view.", only=())
        else:
            Hide(obj.id, self.hidden).run(table)


def show_map(table: Table, map_id: str) -> None:
    """Put a map into play, or none if `map_id` is empty.

    The party moves to the new map. Enemies on other maps stay there, hidden. With no map, visible enemies stay in play.
    """
    refit(table)
    if map_id:
        played = visits.visit(table, table.get(Map, map_id))
        table.update(played, arriving=tuple(each.id for each in setting_out.waiting_on(table, map_id)))
    table.remove(Preparing())
    with kept_unseen(table):
        table.put(Atlas(map_id))
        if not map_id:
            return
        for figure in list(table.all(Figure)):
            obj = table.find(GameObject, figure.obj)
            if obj and side_of(table, obj) == "enemy":
                _shelve(table, obj, figure.map != map_id)


def _shelve(table: Table, obj: GameObject, away: bool) -> None:
    figure = table.get(Figure, figure_id(obj.id))
    if (away and not obj.hidden) or (figure.shelved and not away):
        table.update(obj, hidden=away)
        table.update(figure, shelved=away)


def _rooms(table: Table, map_id: str) -> Terrain:
    """Return the terrain with every door shut, for finding where a room ends."""
    board = board_of(table, map_id)
    return Terrain(board.grid, board.terrain.walls | {(door.points[0], door.points[-1]) for door in board.doors})
