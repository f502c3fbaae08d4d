"""Where a figure can go and at what cost, on a grid or measured freely around walls (ruling N39)."""

import heapq
import math
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from manatable.maps.geometry import Point, distance_to, rounded
from manatable.maps.terrain import Terrain

# With no grid: how near two figures' centres may stand (under 1, so that they can come within reach), and how near
# to an enemy's centre a path may pass.
SPACING = 0.7
BODY = 0.5

# With no grid, a reachable area is listed as points this far apart.
LATTICE = 0.5

_AROUND_A_BODY = [(0.6 * math.cos(turn * math.tau / 8), 0.6 * math.sin(turn * math.tau / 8)) for turn in range(8)]


class Range:
    """Everywhere one figure can walk with the points it has.

    `blockers` (enemies, objects) can be neither crossed nor stood on; `allies` can be crossed.
    """

    def __init__(
        self, terrain: Terrain, start: Point, points: float, blockers: frozenset[Point], allies: frozenset[Point]
    ) -> None:
        self._terrain = terrain
        self._start = start
        self._points = points
        self._blockers = blockers
        self._taken = blockers | allies
        self._costs: dict[Point, float] = {start: 0}
        self._came_from: dict[Point, Point] = {}
        self._measured = terrain.grid.kind == "none"
        if self._measured:
            self._search_corners()
        else:
            self._search_cells()

    def route(self, end: Point) -> tuple[float, list[Point]] | None:
        """The cost of the cheapest way to stand at `end`, and its points from the start; None if there is none."""
        arrival = self._arrival(end)
        if arrival is None:
            return None
        cost, place = arrival
        way = [end, place]
        while way[-1] != self._start:
            way.append(self._came_from[way[-1]])
        return cost, way[::-1]

    @cached_property
    def places(self) -> Mapping[Point, float]:
        """Each place to stop at and its cost. With no grid these are samples, `LATTICE` apart."""
        if not self._measured:
            return {place: cost for place, cost in self._costs.items() if cost and place not in self._taken}
        span = range(-int(self._points / LATTICE), int(self._points / LATTICE) + 1)
        x, y = self._start
        samples = (rounded((x + across * LATTICE, y + down * LATTICE)) for down in span for across in span)
        return {place: arrival[0] for place in samples if (arrival := self._arrival(place))}

    def _arrival(self, end: Point) -> tuple[float, Point] | None:
        if end == self._start or is_taken(self._terrain, end, self._taken):
            return None
        if not self._measured:
            return (self._costs[end], self._came_from[end]) if end in self._costs else None
        for cost, corner in sorted((cost + math.dist(corner, end), corner) for corner, cost in self._costs.items()):
            if round(cost, 2) > self._points:
                break
            if self._is_open(corner, end):
                return (max(0.01, round(cost, 2)), corner) if self._terrain.can_stand(end) else None
        return None

    def _search_cells(self) -> None:
        frontier = [self._start]
        for cost in range(1, int(self._points) + 1):
            reached = []
            for place in frontier:
                for other in self._terrain.steps(place):
                    if other not in self._costs and other not in self._blockers:
                        self._costs[other] = cost
                        self._came_from[other] = place
                        reached.append(other)
            frontier = reached

    def _search_corners(self) -> None:
        bodies = [(x + across, y + down) for x, y in sorted(self._blockers) for across, down in _AROUND_A_BODY]
        corners = [
            corner
            for corner in (*self._terrain.corners, *filter(self._terrain.grid.holds, bodies))
            if math.dist(corner, self._start) < self._points
        ]
        queue = [(0.0, self._start)]
        while queue:
            cost, place = heapq.heappop(queue)
            if cost > self._costs[place]:
                continue
            for corner in corners:
                total = cost + math.dist(place, corner)
                if total < self._costs.get(corner, self._points) - 1e-9 and self._is_open(place, corner):
                    self._costs[corner] = total
                    self._came_from[corner] = place
                    heapq.heappush(queue, (total, corner))

    def _is_open(self, start: Point, end: Point) -> bool:
        return self._terrain.sees(start, end) and all(
            distance_to((start, end), body) >= min(BODY, math.dist(self._start, body)) for body in self._blockers
        )


_remembered_range = lru_cache(maxsize=1024)(Range)


def range_of(
    terrain: Terrain, start: Point, points: float, blockers: Iterable[Point] = (), allies: Iterable[Point] = ()
) -> Range:
    """Return where a figure can walk. Distant figures are left out of the cache key, so their moves cost nothing."""
    x, y = start
    limit = points + SPACING

    def nearby(places: Iterable[Point]) -> frozenset[Point]:
        return frozenset(place for place in places if abs(place[0] - x) < limit and abs(place[1] - y) < limit)

    return _remembered_range(terrain, start, points, nearby(blockers), nearby(allies))


def is_taken(terrain: Terrain, place: Point, others: frozenset[Point]) -> bool:
    if terrain.grid.kind == "none":
        return any(math.dist(place, other) < SPACING for other in others)
    return place in others


def free_place_near(terrain: Terrain, anchor: Point, taken: frozenset[Point]) -> Point | None:
    """The nearest free place to `anchor` on its side of the walls: the anchor itself, else next to it if possible."""
    anchor = terrain.grid.snap(anchor)

    def is_free(place: Point) -> bool:
        return not is_taken(terrain, place, taken) and terrain.can_stand(place)

    if is_free(anchor):
        return anchor
    if terrain.grid.kind == "none":
        for turn in range(6):
            angle = turn * math.tau / 6
            place = rounded((anchor[0] + 0.95 * math.cos(angle), anchor[1] + 0.95 * math.sin(angle)))
            if terrain.sees(anchor, place) and is_free(place):
                return place
    return next((place for place, _ in terrain.spread(anchor) if is_free(place)), None)


@lru_cache(maxsize=128)
def steps_to(terrain: Terrain, goal: Point) -> Mapping[Point, int]:
    """For each cell's centre, the steps from it to the goal around walls. Figures are ignored."""
    return dict(terrain.spread(goal))
