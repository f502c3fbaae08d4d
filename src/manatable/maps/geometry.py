"""Points and lines on the plane. Every length is in units: one unit is one point of SPD."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

Point = tuple[float, float]
Segment = tuple[Point, Point]
Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]
Place = tuple[Coordinate, Coordinate]
"""A point from a command or a file. It is bounded because tracing a line to a very distant point would hang."""

EPSILON = 1e-6


def rounded(point: Point) -> Point:
    """The point to a thousandth of a unit, so that equal places compare equal and saves stay short."""
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def scaled(point: Point, scale: float) -> Point:
    return rounded((point[0] * scale, point[1] * scale))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest_on(segment: Segment, point: Point, margin: float = 0.0) -> Point:
    """Return the segment's nearest point to `point`. A `margin` of 0.1 rules out a tenth of it at each end."""
    (ax, ay), (bx, by) = segment
    dx, dy = bx - ax, by - ay
    square = dx * dx + dy * dy
    share = ((point[0] - ax) * dx + (point[1] - ay) * dy) / square if square else 0.0
    return between(*segment, min(1 - margin, max(margin, share)))


def distance_to(segment: Segment, point: Point) -> float:
    return math.dist(nearest_on(segment, point), point)


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(line))


def is_cut(start: Point, end: Point, walls: Iterable[Segment]) -> bool:
    """Whether walls stop the straight line between two points.

    Brushing past a wall's end or an outer corner is allowed. Slipping through the joint of two walls is not, which
    shows as walls touching the line from both sides.
    """
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    square = dx * dx + dy * dy
    if not square:
        return False
    left = right = False
    for (ax, ay), (bx, by) in walls:
        side_a = dx * (ay - y) - dy * (ax - x)
        side_b = dx * (by - y) - dy * (bx - x)
        if (side_a > EPSILON and side_b > EPSILON) or (side_a < -EPSILON and side_b < -EPSILON):
            continue
        along_a = (dx * (ax - x) + dy * (ay - y)) / square
        along_b = (dx * (bx - x) + dy * (by - y)) / square
        if abs(side_a) <= EPSILON and abs(side_b) <= EPSILON:
            if min(along_a, along_b) <= 1 and max(along_a, along_b) >= 0:
                return True
            continue
        along = along_a + (along_b - along_a) * side_a / (side_a - side_b)
        if not -EPSILON <= along <= 1 + EPSILON:
            continue
        left = left or side_a > EPSILON or side_b > EPSILON
        right = right or side_a < -EPSILON or side_b < -EPSILON
        if (left and right) or not EPSILON < along < 1 - EPSILON:
            return True
    return False


def clipped(segment: Segment, width: float, height: float) -> Segment | None:
    """The part of a segment that lies on a map of this size."""
    start, end = segment
    first, last = 0.0, 1.0
    for origin, step, limit in ((start[0], end[0] - start[0], width), (start[1], end[1] - start[1], height)):
        if step:
            enter, leave = sorted((-origin / step, (limit - origin) / step))
            first, last = max(first, enter), min(last, leave)
        elif not 0 <= origin <= limit:
            return None
    return (rounded(between(start, end, first)), rounded(between(start, end, last))) if first < last else None


def simplified(line: Sequence[Point], tolerance: float) -> list[Point]:
    """The line without the points that bend it by less than `tolerance`. Its ends stay."""
    kept = [line[0]]
    skipped: list[Point] = []
    for point, following in pairwise(line[1:]):
        skipped.append(point)
        # The cap on a run keeps this linear however many points a file holds.
        if len(skipped) > 16 or any(distance_to((kept[-1], following), other) > tolerance for other in skipped):
            kept.append(point)
            skipped = []
    return [*kept, line[-1]]


def sections(line: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Cut a wall into pieces about one unit long, so that breaking one opens a gap that a figure fits through."""
    pieces: list[tuple[Point, ...]] = []
    piece = [rounded(line[0])]
    for start, end in pairwise(line):
        parts = max(1, round(math.dist(start, end)))
        for part in range(1, parts + 1):
            point = rounded(between(start, end, part / parts))
            if point == piece[-1]:
                continue
            if len(piece) > 1 and length([*piece, point]) > 1.25:
                pieces.append(tuple(piece))
                piece = [piece[-1]]
            piece.append(point)
    return [*pieces, tuple(piece)] if len(piece) > 1 else pieces
