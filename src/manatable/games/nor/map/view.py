"""The map as one seat may see it, built up from what that seat knows."""

import hashlib
import math
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.model.board_cache import ignores_tapping
from manatable.engine.model.data import Data
from manatable.engine.model.entities import GameObject, Seat, Side
from manatable.engine.model.errors import Reason
from manatable.engine.table import secrecy
from manatable.engine.table.table import Table
from manatable.games.nor.map import order, setting_out
from manatable.games.nor.map.board import Board, adjacent, atlas, board_of, current, in_preparation, standing_ids
from manatable.games.nor.map.entities import Feature, Figure, Hoard, Map, SetOut, Visit, figure_id
from manatable.games.nor.map.features import objects_in_reach
from manatable.games.nor.map.moving import can_close_in, range_for
from manatable.games.nor.map.rooms import room_at
from manatable.games.nor.model import materials
from manatable.games.nor.table.figures import figures as known_figures
from manatable.games.nor.table.figures import side_of
from manatable.maps import floors
from manatable.maps.floors import ROCK, Floor
from manatable.maps.fog import COVERED, Mask, squares_at_the_edge
from manatable.maps.geometry import Point
from manatable.maps.grid import Grid
from manatable.maps.paths import LATTICE, Range
from manatable.maps.plan import TILE, FeatureKind, MapPicture, NumberedRoom
from manatable.maps.substance import Material
from manatable.story.loot.model import Prize


class FeatureView(Data, frozen=True, omit_defaults=True):
    id: str
    kind: FeatureKind
    name: str
    points: tuple[Point, ...]
    material: Material
    inches: float
    hp: int
    toughness: int
    damaged: bool = False
    open: bool = False
    locked: bool = False
    hidden: bool = False


class SetOutView(Data, frozen=True):
    """An enemy set out in advance. It is described here because it is not in play, and so not in `View.objects`."""

    name: str
    colors: str
    plate: str
    spells: tuple[str, ...]
    creature: Card


class FigureView(Data, frozen=True, omit_defaults=True):
    id: str
    at: Point
    foe: bool
    speed: int
    speed_sum: str
    left: float | None
    """Movement points; None while nobody counts them."""
    up: bool
    """Whether this figure is one of those that may move now."""
    hidden: bool
    """Whether the GM has hidden it. Merely standing in the fog does not count."""
    moves: Literal["no", "points", "freely"]
    """How this seat may move it now."""
    why_not: Reason | None
    reach: str
    """A square of cells around it, row by row: the cost of each rounded up, or "." for out of reach."""
    beside: tuple[str, ...]
    """For a figure of this seat's, the other side's figures that are within its reach."""
    set_out: SetOutView | None = None
    a_walk_away: tuple[str, ...] = ()
    """For a party figure of this seat's, the enemies that its points can bring within its reach now."""
    touches: tuple[str, ...] = ()
    """For the same, the doors, walls and objects that are within its reach."""


class RoomView(Data, frozen=True):
    room: NumberedRoom
    enemies: tuple[str, ...]
    """The ids of the figures in it."""
    loot: tuple[str, ...]
    """What has not been given yet."""


class BoardView(Data, frozen=True):
    id: str
    grid: Grid
    columns: int
    rows: int
    lattice: float
    """With no grid, how far apart the places in a figure's `reach` are."""
    picture: MapPicture | None
    tile: int
    floor: Floor | None
    fog: Mask | None
    lights: tuple[Point, ...]
    features: tuple[FeatureView, ...]
    figures: tuple[FigureView, ...]
    rooms: tuple[RoomView, ...]
    """For the GM only."""


class MapChoice(Data, frozen=True):
    id: str
    name: str
    in_play: bool
    start: Point | None
    fog_lifts: bool


class Mover(Data, frozen=True):
    player: str
    """Empty for the GM."""
    name: str
    figures: tuple[str, ...]


class MapView(Data, frozen=True):
    board: BoardView | None
    objects: tuple[FeatureView, ...]
    """Those that are in the scene and on no map."""
    speed: int
    """The SPD that is moving, or 0."""
    movers: tuple[Mover, ...]
    maps: tuple[MapChoice, ...]
    """For the GM only."""


def view(table: Table) -> MapView:
    live, go = current(table), order.whose_go(table)
    prepared = in_preparation(table) if table.is_gm else ""
    board = board_of(table, prepared) if prepared else live
    loose = (item for item in table.all(Feature) if table.is_gm or not item.hidden)
    choices = go.choices if go else {}
    movers = [Mover(id, table.player(id).name if id else "the GM", tuple(objects)) for id, objects in choices.items()]
    return MapView(
        board=_board_view(table, board, live=not prepared) if board else None,
        objects=tuple(_feature_view(item, table.is_gm) for item in loose),
        speed=go.speed if go else 0,
        movers=tuple(movers),
        maps=tuple(_choice(table, each) for each in table.all(Map)) if table.is_gm else (),
    )


def may_relay(table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[Point]) -> bool:
    """Return whether to pass a drag, ping or ruler on to another seat. It must reveal nothing that their view hides."""
    board = current(table)
    if board is None or (sender.role == "gm" and in_preparation(table)):
        return False
    if subject:
        obj = table.find(GameObject, subject)
        if obj is None or not (sender.role == "gm" or table.player(obj.controller).seat == sender.id):
            return False
        if receiver.role != "gm" and secrecy.concealed(table, obj):
            return False
    if receiver.role == "gm":
        return not in_preparation(table)
    return sender.role != "gm" or all(map(board.shows, points))


def _choice(table: Table, each: Map) -> MapChoice:
    lifts = (table.find(Visit, each.id) or each).lifts
    return MapChoice(each.id, each.name, each.id == atlas(table).current, each.start, lifts)


def _board_view(table: Table, board: Board, live: bool) -> BoardView:
    shown, grid = table.get(Map, board.id), board.grid
    figures: list[FigureView] = []
    for controller in table.derive(_figures_shown, board.id, table.is_gm):
        if live and table.controls(table.who(controller)):
            figures += table.piece(_own_figures, board.id, controller)
        else:
            figures += table.common_piece(_anothers_figures, board.id, table.is_gm, controller, live)
    # By id, because the order of arrival would tell how long an ambusher has been there.
    figures.sort(key=attrgetter("id"))
    if not live:
        figures += map(_set_out_figure, setting_out.waiting_on(table, board.id))
    return BoardView(
        id=board.id,
        grid=grid,
        columns=grid.columns,
        rows=grid.rows,
        lattice=LATTICE,
        picture=shown.picture and _unfetchable(shown.picture),
        tile=TILE,
        floor=_known_floor(board, shown.floor, table.is_gm),
        fog=board.mask,
        lights=tuple(light for light in shown.lights if table.is_gm or board.shows(light)),
        features=_feature_views(board, table.is_gm),
        figures=tuple(figures),
        rooms=_room_views(table, board, figures) if table.is_gm else (),
    )


def _figures_shown(table: Table, map_id: str, to_gm: bool) -> dict[str, list[str]]:
    """Return the ids of the figures that the GM, or else a player, can see on a map, by controller."""
    ids, shown = table.derive(standing_ids, map_id), dict[str, list[str]]()
    for id, (controller, concealed) in zip(ids, table.derive_each(_controller_and_concealment, ids), strict=True):
        if to_gm or not concealed:
            shown.setdefault(controller, []).append(id)
    return shown


@ignores_tapping
def _controller_and_concealment(table: Table, id: str) -> tuple[str, bool]:
    obj = table.obj(id)
    return obj.controller, secrecy.concealed(table, obj)


def _anothers_figures(table: Table, map_id: str, to_gm: bool, controller: str, live: bool) -> list[FigureView]:
    ids = table.derive(_figures_shown, map_id, to_gm).get(controller, ())
    return table.derive_each(_in_play if live else _in_preparation, ids)


def _own_figures(table: Table, map_id: str, controller: str) -> list[FigureView]:
    ids = table.derive(_figures_shown, map_id, table.is_gm).get(controller, ())
    return table.pieces(_own_figure, ids)


def _in_play(table: Table, id: str) -> FigureView:
    return _anothers_figure(table, id, live=True)


def _in_preparation(table: Table, id: str) -> FigureView:
    return _anothers_figure(table, id, live=False)


def _anothers_figure(table: Table, id: str, live: bool) -> FigureView:
    """Return a figure as it looks to a seat that cannot move it."""
    figure, obj = table.get(Figure, figure_id(id)), table.obj(id)
    speed, speed_sum = order.speed_of(table, id)
    go = order.whose_go(table)
    return FigureView(
        id=id,
        at=figure.at,
        foe=side_of(table, obj) == "enemy",
        speed=speed,
        speed_sum=speed_sum,
        left=order.points_left(table, figure) if live and order.counts_points(table, obj) else None,
        up=go is not None and id in go.choices.get(order.mover(table, obj), ()),
        hidden=obj.hidden and not figure.shelved,
        moves="no",
        why_not=None,
        reach="",
        beside=(),
    )


def _set_out_figure(waiting: SetOut) -> FigureView:
    enemy, face = waiting.enemy, waiting.enemy.creature.front
    numbers = (face.power, face.toughness, enemy.health) if face.power is not None else (face.loyalty,)
    plate = "/".join(str(number) for number in numbers if number is not None)
    look = SetOutView(
        enemy.name, enemy.creature.colors, plate, tuple(spell.name for spell in enemy.spells), enemy.creature
    )
    return FigureView(waiting.id, enemy.at, True, 0, "", None, False, enemy.hidden, "no", None, "", (), look)


def _own_figure(table: Table, id: str) -> FigureView:
    figure = table.get(Figure, figure_id(id))
    board = board_of(table, figure.map)
    shown, why_not = table.derive(_in_play, id), order.why_not_move(table, figure)
    points = shown.left if why_not is None and not figure.travels else None
    reach = range_for(table, board, figure, points) if points else None
    foes = () if shown.foe else table.derive(_known_against, "party")
    return replace(
        shown,
        moves="points" if points else "no" if why_not else "freely",
        why_not=why_not,
        reach=_drawn(reach, board.grid, figure.at) if reach else "",
        beside=table.derive(_foes_beside, id),
        a_walk_away=tuple(foe for foe in foes if reach and can_close_in(table, board, reach, foe)),
        touches=() if shown.foe else tuple(objects_in_reach(table, id)),
    )


def _foes_beside(table: Table, id: str) -> tuple[str, ...]:
    foes = table.derive(_known_against, side_of(table, table.obj(id)))
    return tuple(foe for foe in foes if adjacent(table, id, foe))


def _known_against(table: Table, side: Side) -> list[str]:
    return sorted(obj.id for obj in known_figures(table) if side_of(table, obj) != side)


@lru_cache(maxsize=1024)
def _drawn(reach: Range, grid: Grid, at: Point) -> str:
    if grid.kind == "none":
        costs = {
            (round((x - at[0]) / LATTICE), round((y - at[1]) / LATTICE)): cost for (x, y), cost in reach.places.items()
        }
    else:
        column, row = grid.cell_at(at)
        cells = ((grid.cell_at(place), cost) for place, cost in reach.places.items())
        costs = {(x - column, y - row): cost for (x, y), cost in cells}
    radius = max((abs(step) for offset in costs for step in offset), default=0)
    span = range(-radius, radius + 1)
    return "".join(str(math.ceil(costs[x, y])) if (x, y) in costs else "." for y in span for x in span)


@lru_cache(maxsize=16)
def _known_floor(board: Board, floor: Floor | None, for_gm: bool) -> Floor | None:
    """Return the floor at the map's size. To a player, all that the fog covers is rock."""
    floor = floor and floors.resized(floor, board.grid)
    if for_gm or floor is None or board.mask is None:
        return floor
    if board.grid.kind in ("square", "none"):
        rows = (zip(squares, shown, strict=True) for squares, shown in zip(floor, board.mask, strict=True))
        return tuple("".join([ROCK if state == COVERED else square for square, state in row]) for row in rows)
    edge = squares_at_the_edge(board.grid, board.mask)
    return tuple(
        "".join(square if (x, y) in edge or board.shows((x + 0.5, y + 0.5)) else ROCK for x, square in enumerate(row))
        for y, row in enumerate(floor)
    )


def _room_views(table: Table, board: Board, figures: Sequence[FigureView]) -> tuple[RoomView, ...]:
    shown, played = table.get(Map, board.id), table.find(Visit, board.id)
    hoards = {hoard.room: hoard for hoard in shown.hoards if not (played and hoard.room in played.looted)}
    foes = [(room_at(board, shown.rooms, it.at), it.id) for it in figures if it.foe] if shown.rooms else []
    return tuple(
        RoomView(room, tuple(id for within, id in foes if within is room), _listed(hoards.get(room.number)))
        for room in shown.rooms
    )


def _listed(hoard: Hoard | None) -> tuple[str, ...]:
    if hoard is None:
        return ()
    return (*(card.name for card in hoard.prizes), *(Prize(it.name, count=it.count).label for it in hoard.items))


@lru_cache(maxsize=16)
def _feature_views(board: Board, for_gm: bool) -> tuple[FeatureView, ...]:
    """Return the features' views sorted by position, so that the order of drawing gives no secret door away."""
    features = board.features if for_gm else board.known.values()
    views = (_feature_view(feature, for_gm) for feature in features)
    return tuple(sorted(views, key=lambda shown: shown.points))


def _feature_view(feature: Feature, for_gm: bool) -> FeatureView:
    made_of = feature.substance
    shown = FeatureView(
        id=feature.id,
        kind=feature.apparent_kind,
        name=feature.apparent_name,
        points=min(feature.points, feature.points[::-1]),
        material=made_of.material,
        inches=made_of.inches,
        hp=materials.hp(made_of),
        toughness=materials.toughness(made_of),
        damaged=made_of.damage > 0,
        open=feature.open,
    )
    if not for_gm:
        return shown
    name = replace(feature, hidden=False).apparent_name
    return replace(shown, kind=feature.kind, name=name, locked=feature.locked, hidden=feature.hidden)


def _unfetchable(picture: MapPicture) -> MapPicture:
    """Put a digest in place of the key, since whoever knows the key can fetch the picture without its fog."""
    return replace(picture, key=hashlib.sha256(picture.key.encode()).hexdigest()[:16])
