"""Which cells of a map the players have been shown, and the shapes in which more are shown."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from manatable.games.nor.map.geometry import Point, between, rounded
from manatable.games.nor.map.grid import Cell, Grid
from manatable.games.nor.map.terrain import Terrain, terrain_of

# One string a row and one character a cell: compact in a save, and hashable, so that caches can key on it.
Mask = tuple[str, ...]
SHOWN, COVERED = "1", "0"

# How far a party figure uncovers the fog by itself.
SIGHT_RADIUS = 12


def all_covered(grid: Grid) -> Mask:
    return (COVERED * grid.columns,) * grid.rows


def painted(mask: Mask, cells: Iterable[Cell], shown: bool) -> Mask:
    rows = [list(row) for row in mask]
    for column, row in cells:
        rows[row][column] = SHOWN if shown else COVERED
    return tuple("".join(row) for row in rows)


def shows(grid: Grid, mask: Mask, point: Point) -> bool:
    column, row = grid.cell_at(point)
    return mask[row][column] == SHOWN


def borders(grid: Grid, mask: Mask, line: Sequence[Point]) -> bool:
    """Whether a section of wall or a door stands in a shown cell or along its edge."""
    for start, end in pairwise(line):
        x, y = between(start, end, 0.5)
        scale = 0.5 / (math.dist(start, end) or 1)
        across, down = (end[1] - start[1]) * scale, (start[0] - end[0]) * scale
        if shows(grid, mask, (x + across, y + down)) or shows(grid, mask, (x - across, y - down)):
            return True
    return False


def box(grid: Grid, corner: Point, opposite: Point) -> list[Cell]:
    (left, top), (right, bottom) = grid.cell_at(corner), grid.cell_at(opposite)
    columns = range(min(left, right), max(left, right) + 1)
    return [(column, row) for row in range(min(top, bottom), max(top, bottom) + 1) for column in columns]


def room(terrain: Terrain, point: Point) -> list[Cell]:
    return [terrain.grid.cell_at(place) for place, _ in terrain.spread(point)]


@lru_cache(maxsize=256)
def seen_from(terrain: Terrain, point: Point) -> tuple[Cell, ...]:
    grid = terrain.grid
    centres = ((cell, grid.centre(cell)) for cell in grid.cells(point, SIGHT_RADIUS))
    seen = (
        cell for cell, centre in centres if math.dist(point, centre) <= SIGHT_RADIUS and terrain.sees(point, centre)
    )
    return (grid.cell_at(point), *seen)


@lru_cache(maxsize=64)
def lifted(terrain: Terrain, mask: Mask, places: tuple[Point, ...], by_sight: bool) -> Mask:
    """The mask with the party's own cells shown and, `by_sight`, all that it can see from them."""
    grid = terrain.grid
    cells = [cell for place in places for cell in (seen_from(terrain, place) if by_sight else [grid.cell_at(place)])]
    covered = [(column, row) for column, row in cells if mask[row][column] == COVERED]
    return painted(mask, covered, shown=True) if covered else mask


@lru_cache(maxsize=16)
def fenced(terrain: Terrain, mask: Mask) -> Terrain:
    """The terrain with a wall along the edge of the fog, so that where a player may walk tells nothing of it."""
    grid = terrain.grid
    fence = set()
    for row, line in enumerate(mask):
        nearby = mask[max(0, row - 1) : row + 2]
        for column, state in enumerate(line):
            if state == SHOWN and any(COVERED in other[max(0, column - 1) : column + 2] for other in nearby):
                x, y = grid.centre((column, row))
                outline = [rounded(corner) for corner in grid.outline((column, row))]
                for edge in pairwise([*outline, outline[0]]):
                    if not shows(grid, mask, between((x, y), between(*edge, 0.5), 2)):
                        fence.add(edge)
    return terrain_of(grid, terrain.walls | fence)
