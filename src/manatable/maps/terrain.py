"""One map's walls, indexed for quick tests of line of sight and of movement."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product

from manatable.maps.geometry import EPSILON, Point, Segment, between, distance_to, is_cut
from manatable.maps.grid import Cell, Grid

_BUCKET = 4
_REMEMBERED_LINES = 50_000
# With no grid, how far from a corner a path turns.
_CLEARANCE = 0.1


class Terrain:
    """A grid and the segments that stop movement and sight. It never changes, so it remembers its answers."""

    def __init__(self, grid: Grid, walls: frozenset[Segment]) -> None:
        self.grid = grid
        self.walls = walls
        self._buckets: dict[tuple[int, int], list[Segment]] = defaultdict(list)
        for wall in sorted(self.walls):
            for bucket in _buckets_along(*wall):
                self._buckets[bucket].append(wall)
        self._lines: dict[Segment, bool] = {}
        self._steps: dict[Point, tuple[Point, ...]] = {}

    def sees(self, start: Point, end: Point) -> bool:
        """Whether no wall stands between two points. Figures never block sight."""
        line = (start, end) if start < end else (end, start)
        clear = self._lines.get(line)
        if clear is None:
            if len(self._lines) > _REMEMBERED_LINES:
                self._lines.clear()
            clear = self._lines[line] = not is_cut(*line, self._walls_in(_buckets_along(*line)))
        return clear

    def steps(self, place: Point) -> tuple[Point, ...]:
        """The centres of the neighbouring cells that no wall shuts off from this one, straight steps first."""
        found = self._steps.get(place)
        if found is None:
            grid = self.grid
            around = (grid.centre(cell) for cell in grid.neighbours(grid.cell_at(place)))
            near = self.walls_near(place, 1.01)
            found = self._steps[place] = tuple(other for other in around if not (near and is_cut(place, other, near)))
        return found

    def walls_near(self, point: Point, radius: float) -> list[Segment]:
        """Every wall that may enter the box `radius` either way of the point."""
        left, right, top, bottom = point[0] - radius, point[0] + radius, point[1] - radius, point[1] + radius
        walls = self._walls_in(product(_span(left, right), _span(top, bottom)))
        return [
            (start, end)
            for start, end in walls
            if (start[0] >= left or end[0] >= left)
            and (start[0] <= right or end[0] <= right)
            and (start[1] >= top or end[1] >= top)
            and (start[1] <= bottom or end[1] <= bottom)
        ]

    def cells_near_walls(self) -> set[Cell]:
        """Return every cell from which a wall could bar a step, and perhaps a few more."""
        crossed: set[Cell] = set()
        for wall in self.walls:
            parts = math.ceil(math.dist(*wall) * 2) or 1
            crossed.update(self.grid.cell_at(between(*wall, part / parts)) for part in range(parts + 1))
        around = list(product((-1, 0, 1), repeat=2))
        return {(x + across, y + down) for x, y in crossed for across, down in around}

    def can_stand(self, point: Point) -> bool:
        """Whether a point is on the map and not inside a wall."""
        margin = _CLEARANCE / 2
        return self.grid.holds(point) and all(
            distance_to(wall, point) > margin for wall in self.walls_near(point, margin)
        )

    def spread(self, start: Point) -> Iterator[tuple[Point, int]]:
        """Every cell that can be walked to from a point, nearest first, as its centre and the number of steps."""
        first = self.grid.centre(self.grid.cell_at(start))
        if not self.sees(start, first):
            around = (self.grid.centre(cell) for cell in self.grid.cells(start, 1))
            first = next((centre for centre in around if self.sees(start, centre)), first)
        seen = {first}
        queue = [(first, 0)]
        for place, steps in queue:
            yield place, steps
            for other in self.steps(place):
                if other not in seen:
                    seen.add(other)
                    queue.append((other, steps + 1))

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Points just off each wall's end and outer corner: the only places where a shortest path turns."""
        headings: dict[Point, list[float]] = defaultdict(list)
        for wall in sorted(self.walls):
            for (x, y), (far_x, far_y) in (wall, wall[::-1]):
                headings[x, y].append(math.atan2(far_y - y, far_x - x))
        corners = []
        for (x, y), angles in headings.items():
            angles.sort()
            for first, second in zip(angles, [*angles[1:], angles[0] + math.tau], strict=True):
                opening = second - first
                if opening > math.pi + 0.01:
                    # Going round a wall's end takes two turning points, and round a corner one.
                    shares = (3 / 8, 5 / 8) if opening > 1.6 * math.pi else (1 / 2,)
                    for share in shares:
                        angle = first + opening * share
                        corners.append((x + _CLEARANCE * math.cos(angle), y + _CLEARANCE * math.sin(angle)))
        return tuple(corner for corner in corners if self.grid.holds(corner))

    def _walls_in(self, buckets: Iterable[tuple[int, int]]) -> Iterator[Segment]:
        for bucket in buckets:
            yield from self._buckets.get(bucket, ())


@lru_cache(maxsize=32)
def terrain_of(grid: Grid, walls: frozenset[Segment]) -> Terrain:
    """The terrain for these walls, shared by every table and fork that has the same ones."""
    return Terrain(grid, walls)


def _span(low: float, high: float) -> range:
    return range(math.floor((low - EPSILON) / _BUCKET), math.floor((high + EPSILON) / _BUCKET) + 1)


def _buckets_along(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    (left, left_y), (right, right_y) = sorted((start, end))
    for column in _span(left, right):
        heights = left_y, right_y
        if right - left > EPSILON:
            slope = (right_y - left_y) / (right - left)
            enter, leave = max(left, column * _BUCKET), min(right, (column + 1) * _BUCKET)
            heights = left_y + slope * (enter - left), left_y + slope * (leave - left)
        for row in _span(min(heights), max(heights)):
            yield column, row
