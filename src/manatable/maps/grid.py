"""Square and hex grids, and measuring with no grid (ruling N39)."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec

from manatable.errors import ManatableError
from manatable.maps.geometry import Point, rounded

GridKind = Literal["none", "square", "hex", "hex-flat"]
Cell = tuple[int, int]

MAX_SIDE = 200
Extent = Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]

# Neighbouring hexes are one unit apart, so their rows are this far apart.
_PITCH = math.sqrt(3) / 2
_RADIUS = 1 / math.sqrt(3)
_SQUARE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_HEX_STEPS = (
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


class Grid(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A map's size in units and how it is ruled.

    "hex" has rows of hexes with a point at the top, odd rows set half a unit to the right; "hex-flat" is the same
    turned on its side. With "none" figures stand anywhere, and the cells are unit squares that serve only the fog.
    """

    kind: GridKind
    width: Extent
    height: Extent

    def check(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise ManatableError(
                f"A map is from 1 × 1 to {MAX_SIDE} × {MAX_SIDE} cells, not {self.width:g} × {self.height:g}."
            )

    @property
    def columns(self) -> int:
        return _count(self.width, _PITCH if self.kind == "hex-flat" else 1)

    @property
    def rows(self) -> int:
        return _count(self.height, _PITCH if self.kind == "hex" else 1)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def within(self, point: Point) -> Point:
        """Return the point, moved onto the map if it lies outside."""
        return min(max(point[0], 0), self.width), min(max(point[1], 0), self.height)

    def cells(self, around: Point = (0, 0), radius: float = 2 * MAX_SIDE) -> Iterator[Cell]:
        """The cells in reading order: all of them, or a box that covers `radius` about a point."""
        column, row = self.cell_at(around)
        span = math.ceil(radius / _PITCH) if self.kind in ("hex", "hex-flat") else math.ceil(radius)
        columns = range(max(0, column - span), min(self.columns, column + span + 1))
        for y in range(max(0, row - span), min(self.rows, row + span + 1)):
            for x in columns:
                yield x, y

    def centre(self, cell: Cell) -> Point:
        if self.kind == "hex":
            return rounded(_hex_centre(cell))
        if self.kind == "hex-flat":
            return rounded(_hex_centre(cell[::-1])[::-1])
        return cell[0] + 0.5, cell[1] + 0.5

    def cell_at(self, point: Point) -> Cell:
        """The map's nearest cell to a point."""
        if self.kind == "hex":
            column, row = _hex_at(point)
        elif self.kind == "hex-flat":
            row, column = _hex_at(point[::-1])
        else:
            column, row = math.floor(point[0]), math.floor(point[1])
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)

    def snap(self, point: Point) -> Point:
        """Where a figure put down at this point stands."""
        return rounded(point) if self.kind == "none" else self.centre(self.cell_at(point))

    def neighbours(self, cell: Cell) -> list[Cell]:
        column, row = cell
        if self.kind == "hex":
            around = [(column + across, row + down) for across, down in _HEX_STEPS[row % 2]]
        elif self.kind == "hex-flat":
            around = [(column + across, row + down) for down, across in _HEX_STEPS[column % 2]]
        else:
            around = [(column + across, row + down) for across, down in _SQUARE_STEPS]
        columns, rows = self.columns, self.rows
        return [(x, y) for x, y in around if 0 <= x < columns and 0 <= y < rows]

    def outline(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        if self.kind in ("none", "square"):
            return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
        angles = (math.radians(60 * corner + (30 if self.kind == "hex" else 0)) for corner in range(6))
        return [(x + _RADIUS * math.cos(angle), y + _RADIUS * math.sin(angle)) for angle in angles]

    def distance(self, start: Point, end: Point) -> float:
        """Units between two standing places, ignoring walls. On a grid a diagonal step counts 1."""
        if self.kind == "none":
            return round(math.dist(start, end), 2)
        across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
        if self.kind == "square":
            return round(max(across, down))
        if self.kind == "hex-flat":
            across, down = down, across
        rows = round(down / _PITCH)
        return rows + max(0, round(across - rows / 2))


def _count(extent: float, pitch: float) -> int:
    return max(1, int(extent / pitch + 0.49))


def _hex_centre(cell: Cell) -> Point:
    return cell[0] + 0.5 + cell[1] % 2 / 2, (cell[1] + 0.5) * _PITCH


def _hex_at(point: Point) -> Cell:
    above = math.floor(point[1] / _PITCH - 0.5)
    candidates = [(math.floor(point[0] - row % 2 / 2), row) for row in (above, above + 1)]
    return min(candidates, key=lambda cell: math.dist(_hex_centre(cell), point))
