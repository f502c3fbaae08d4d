"""A fight in one of a map's numbered rooms, as it begins when the party walks in and the GM reveals the enemies."""

from itertools import pairwise, takewhile
from math import inf

from manatable.engine.model.state import State
from manatable.engine.table.table import Table
from manatable.games.nor.map import drawing
from manatable.games.nor.map.atlas import PlaceFigure, SetFog, ShowMap
from manatable.games.nor.map.board import board_of
from manatable.games.nor.map.entities import Map
from manatable.games.nor.map.rooms import ROOM_RADIUS, RevealRoom, Sentry, Stock, Stocked, room_at
from manatable.maps.geometry import Point
from manatable.maps.paths import steps_to
from manatable.maps.plan import NumberedRoom
from manatable.maps.terrain import terrain_of
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup, cards_of
from manatable.sim.nor import setup
from manatable.sim.openings import carry_out, copy_of, table_of

_OPEN_GROUND = 5
"""A square with fewer ways out than this is a corridor or a corner."""


def on_the_empty_map(state: State, map_id: str) -> State:
    """Return a copy of the campaign with this map in play, with no fog and none of its waiting enemies."""
    table = copy_of(state)
    for waiting in drawing.set_out_on(table, map_id):
        table.remove(waiting)
    carry_out(table.state, SetFog(map_id, "none"))
    carry_out(table.state, ShowMap(map_id))
    return table.state


def in_the_room(state: State, map_id: str, room: NumberedRoom, lineup: Lineup) -> FightSetup:
    table = table_of(state)
    entrance = _entrance(table, map_id, room)
    arriving = [PlaceFigure(map_id, player.body, entrance) for player in table.party()]
    stock = Stock(map_id, (Stocked(room.number, sentries(lineup)),))
    return setup.against(state, [*arriving, stock, RevealRoom(room.number)], cards_of(lineup))


def sentries(lineup: Lineup) -> tuple[Sentry, ...]:
    return tuple(Sentry(it.card.key, tuple(spell.key for spell in it.spells)) for it in lineup for _ in range(it.count))


def _entrance(table: Table, map_id: str, room: NumberedRoom) -> Point:
    """Return the room's first open ground on the way from the map's start, or else its furthest from the number."""
    shown, board = table.get(Map, map_id), board_of(table, map_id)
    walls = frozenset(segment for it in board.features if it.kind == "wall" for segment in pairwise(it.points))
    from_start = steps_to(terrain_of(board.grid, walls), shown.start) if shown.start else {}
    around = dict(takewhile(lambda it: it[1] <= ROOM_RADIUS, board.terrain.spread(room.at)))
    furniture = {it.points[0] for it in board.obstacles}

    def is_cramped(place: Point) -> bool:
        return place in furniture or len(set(board.terrain.steps(place)) - furniture) < _OPEN_GROUND

    return min(
        (place for place in around if room_at(board, shown.rooms, place) == room),
        key=lambda it: (is_cramped(it), from_start.get(it, inf), -around[it]),
        default=room.at,
    )
