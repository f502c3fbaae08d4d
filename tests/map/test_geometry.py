import math
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manatable.errors import ManatableError
from manatable.games.nor.map.entities import Figure
from manatable.games.nor.map.speed import speed
from manatable.maps.geometry import is_cut, length, sections
from manatable.maps.grid import Grid
from manatable.maps.paths import free_place_near, range_of
from manatable.maps.plan import MapPlan, PlanPiece, lay_out
from manatable.maps.terrain import terrain_of

GRIDS = ["square", "hex", "hex-flat"]
points = st.tuples(*[st.integers(0, 40).map(lambda half: half / 2)] * 2)


def terrain(kind, *lines):
    return terrain_of(Grid(kind, 20, 20), frozenset(segment for line in lines for segment in pairwise(line)))


@pytest.mark.parametrize(
    ("base", "power", "toughness", "keywords", "expected"),
    [
        (2, 2, 2, [], 2),
        (2, 3, 2, [], 3),
        (2, 1, 2, ["defender"], 1),
        (2, 2, 2, ["flying", "haste"], 3),
        (2, 2, 2, ["first strike", "trample"], 2),
        (2, 3, 1, ["haste"], 4),
        (3, 0, 0, [], 3),
        (3, 3, 1, ["flying"], 4),
    ],
)
def test_n37_speed(base, power, toughness, keywords, expected):
    assert speed(base, power, toughness, keywords)[0] == expected


@pytest.mark.parametrize(
    "ability", ["double strike", "flanking", "flash", "horsemanship", "flying", "ninjutsu", "haste", "split second"]
)
def test_each_movement_ability_adds_one(ability):
    assert speed(2, 1, 1, [ability]) == (3, f"2 base + 1 {ability} = 3")


def test_n39_a_diagonal_is_one_on_a_grid_and_measured_without():
    assert Grid("square", 9, 9).distance((0.5, 0.5), (3.5, 4.5)) == 4
    assert Grid("none", 9, 9).distance((0.5, 0.5), (3.5, 4.5)) == 5


@pytest.mark.parametrize(("kind", "count"), [("square", 24), ("hex", 18), ("hex-flat", 18)])
def test_two_points_reach_two_rings_of_cells(kind, count):
    ground = terrain(kind)
    assert len(range_of(ground, ground.grid.snap((10, 10)), 2).places) == count


@pytest.mark.parametrize("kind", GRIDS)
def test_distance_is_the_number_of_steps_across_open_ground(kind):
    ground = terrain(kind)
    start = ground.grid.snap((7, 12))
    walked = dict(ground.spread(start))
    assert len(walked) == ground.grid.columns * ground.grid.rows
    assert all(ground.grid.distance(start, place) == steps for place, steps in walked.items())


def test_sight_stops_at_walls_and_their_joints_but_brushes_past_their_ends():
    ground = terrain("square", [(5, 0), (5, 3), (5, 5), (9, 5)])
    assert not ground.sees((4.5, 1.5), (5.5, 1.5))
    assert not ground.sees((4.5, 2.5), (5.5, 3.5))
    assert not ground.sees((5.5, 4.5), (4.5, 5.5))
    assert ground.sees((4.5, 4.5), (5.5, 5.5))
    assert ground.sees((8.5, 4.5), (9.5, 5.5))


@given(st.lists(st.tuples(points, points), max_size=12), points, points)
def test_the_index_agrees_with_looking_at_every_wall_from_either_end(walls, start, end):
    assert terrain("square", *walls).sees(start, end) == (not is_cut(start, end, walls)) != is_cut(end, start, walls)


@given(st.sampled_from([*GRIDS, "none"]), st.integers(0, 359))
def test_nothing_walks_out_of_a_closed_room_at_any_angle(kind, degrees):
    angles = [math.radians(degrees + 90 * corner) for corner in (0, 1, 2, 3, 0)]
    ground = terrain(kind, *sections([(10 + 3 * math.cos(angle), 10 + 3 * math.sin(angle)) for angle in angles]))
    places = range_of(ground, ground.grid.snap((10, 10)), 4).places
    assert places
    assert all(math.dist(place, (10, 10)) < 3 for place in places)


def test_n39_allies_can_be_passed_but_not_stood_on_and_enemies_bar_the_way():
    corridor = terrain("square", [(0, 1), (9, 1)])
    assert range_of(corridor, (0.5, 0.5), 3, allies=[(1.5, 0.5)]).places == {(2.5, 0.5): 2, (3.5, 0.5): 3}
    assert range_of(corridor, (0.5, 0.5), 3, blockers=[(2.5, 0.5)]).places == {(1.5, 0.5): 1}


def test_with_no_grid_a_move_is_measured_around_the_wall():
    ground = terrain("none", [(5, 0), (5, 5)])
    cost, way = range_of(ground, (4, 4), 4).route((6, 4))
    assert 2 * math.sqrt(2) < cost < 2 * math.sqrt(2) + 0.25
    assert all(ground.sees(*leg) for leg in pairwise(way))
    assert range_of(ground, (4, 4), 2).route((6, 4)) is None
    assert range_of(ground, (1, 8), 3).route((2.8, 10.4))[0] == 3


def test_with_no_grid_an_enemy_is_walked_around_and_plugs_a_corridor():
    assert 3 < range_of(terrain("none"), (1, 5), 4, blockers=[(2.5, 5)]).route((4, 5))[0] < 3.5
    assert range_of(terrain("none", [(0, 1), (9, 1)]), (1, 0.5), 4, blockers=[(2.5, 0.5)]).route((4, 0.5)) is None


@pytest.mark.parametrize("kind", [*GRIDS, "none"])
def test_n39_a_free_place_is_adjacent_and_on_the_same_side_of_the_wall(kind):
    ground = terrain(kind, [(5, 0), (5, 20)])
    anchor = ground.grid.snap((4.4, 4.5))
    place = free_place_near(ground, anchor, frozenset([anchor]))
    assert 0 < ground.grid.distance(anchor, place) <= 1
    assert place[0] < 5


def test_a_full_room_has_no_free_place():
    closet = terrain("square", [(1, 0), (1, 1), (0, 1)])
    assert free_place_near(closet, (0.5, 0.5), frozenset([(0.5, 0.5)])) is None


@given(st.lists(points, min_size=2, max_size=6))
def test_sections_add_up_to_the_wall(line):
    pieces = sections(line)
    assert sum(map(length, pieces)) == pytest.approx(length(line), abs=0.02)
    assert all(length(piece) <= 1.51 for piece in pieces)


def test_a_sketch_draws_walls_around_its_floor():
    layout = lay_out(MapPlan(sketch=("#####", "#@+o#", "#####")))
    assert (layout.grid.width, layout.grid.height, layout.start) == (5, 3, (1.5, 1.5))
    assert [piece.kind for piece in layout.pieces].count("wall") == 8
    assert [piece.points for piece in layout.pieces if piece.kind != "wall"] == [((2, 1), (2, 2)), ((3.5, 1.5),)]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (MapPlan(width=201), "200 × 200"),
        (MapPlan(sketch=("..", ".?")), "Row 2, column 2"),
        (MapPlan(pieces=(PlanPiece("door", ((1, 1),)),)), "two ends"),
        (MapPlan(start=(99, 1)), "off the map"),
        (MapPlan(width=200, height=200, pieces=(PlanPiece("wall", ((0, 1), (200, 1))),) * 26), "5,000"),
    ],
)
def test_a_bad_plan_names_its_cause(plan, cause):
    with pytest.raises(ManatableError, match=cause):
        lay_out(plan)


def test_a_saved_figure_far_off_any_map_is_refused_as_it_is_read():
    saved = msgspec.json.encode(Figure("obj", "map", (3.5, 1e308), 0))
    with pytest.raises(msgspec.ValidationError, match=r"at\[1\]"):
        msgspec.json.decode(saved, type=Figure)
