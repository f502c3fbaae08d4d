import pytest

from manatable.engine.model.errors import Refused
from manatable.games.nor.map import api
from manatable.games.nor.map.atlas import ShowMap
from manatable.games.nor.map.moving import HoldPoints, Interact, Move, Pass
from manatable.maps.plan import MapPlan, PlanPiece
from tests.support.maps import HALL, TWO_ROOMS, Skirmish


@pytest.fixture
def free():
    return Skirmish(HALL, movement="free")


def test_n36_points_are_split_over_both_main_phases_and_do_not_carry_over(free):
    ox = free.ally("2/2", 3, 3)
    free.move(ox, 4, 3)
    free.phase("main2")
    with pytest.raises(Refused, match="That is 2 away, and Ally has 1 left"):
        free.move(ox, 6, 3)
    free.move(ox, 5, 4)
    assert free.figure(ox).left == 0
    free.new_round()
    free.new_round()
    assert free.figure(ox).left == 2


def test_n36_interacting_costs_a_point(free):
    turtle = free.ally("1/4", 3, 3)
    free.do(Interact(turtle), seat=free.ana)
    with pytest.raises(Refused, match="no movement point left"):
        free.do(Interact(turtle), seat=free.ana)


def test_nobody_moves_outside_a_main_phase_unless_the_gm_overrules(free):
    free.ally("2/2", 5, 5)
    free.foe("2/2", 6, 5)
    free.phase("combat")
    with pytest.raises(Refused, match="only in a Main Phase"):
        free.move(free.vessa, 1, 0)
    free.do(Move(free.vessa, (1.5, 0.5)), override=True)
    assert free.at(free.vessa) == (1, 0)


def test_n37_a_token_has_speed_three_a_planeswalker_three_and_current_stats_count(free):
    walker = free.ally(None, 3, 3, types="Planeswalker", loyalty="3")
    ox = free.ally("2/2", 4, 4)
    free.change(ox, counters={"+1/+0": 1})
    assert [free.figure(id).speed for id in (free.vessa, walker, ox)] == [3, 3, 3]


def test_n37_a_defender_moves_but_a_tapped_or_unconscious_creature_does_not(free):
    wall = free.ally("2/2", 3, 3, text="Defender")
    free.move(wall, 4, 3)
    free.change(wall, tapped=True)
    with pytest.raises(Refused, match="tapped"):
        free.move(wall, 5, 3)
    free.change(wall, damage=2)
    with pytest.raises(Refused, match="unconscious"):
        free.move(wall, 5, 3)


def test_n38_fastest_first_each_player_then_the_gm_back_and_forth():
    game = Skirmish(HALL)
    hawk = game.ally("2/1", 2, 2, text="Flying")
    hound = game.ally("3/1", 2, 4)
    bat, wolf, jackal = game.foe("2/1", 8, 1, text="Haste"), game.foe("3/2", 8, 3), game.foe("3/2", 8, 5)
    slug = game.foe("1/3", 8, 7)
    waits = []
    for figure in (hawk, bat, game.brann, game.vessa, wolf, hound, jackal, slug):
        waits.append(game.up())
        x, y = game.at(figure)
        game.move(figure, x + 1, y)
    assert waits == [
        {hawk},
        {bat},
        {game.vessa, hound, game.brann},
        {game.vessa, hound},
        {wolf, jackal},
        {hound},
        {jackal},
        {slug},
    ]
    assert game.up() == set()


def test_n38_a_move_out_of_order_is_refused_with_whom_the_table_waits_for():
    game = Skirmish(HALL)
    game.foe("2/1", 8, 1, text="Haste")
    with pytest.raises(Refused, match="SPD 4 is moving, and the table waits for the GM"):
        game.move(game.vessa, 1, 0)


def test_n38_a_figure_passes_or_is_skipped_and_keeps_its_points_for_main_two():
    game = Skirmish(HALL)
    wolf = game.foe("3/2", 8, 3)
    game.do(Pass((game.vessa,)), seat=game.ana)
    with pytest.raises(Refused, match="do not play"):
        game.do(Pass((game.brann,)), seat=game.ana)
    game.do(Pass((game.brann,)))
    assert game.lines()[-1] == "Brann is skipped by the GM."
    assert game.up() == {wolf}
    with pytest.raises(Refused, match="has had its move"):
        game.move(game.vessa, 3, 0)
    game.phase("main2")
    game.move(game.vessa, 3, 0)
    assert game.at(game.vessa) == (3, 0)


def test_n38_the_gm_holds_points_for_the_gms_turn():
    game = Skirmish(HALL)
    bat = game.foe("2/1", 8, 1, text="Haste")
    game.do(HoldPoints())
    game.phase("main2")
    assert game.up() == {game.vessa, game.brann}
    game.phase("main1", side="gm")
    game.move(bat, 4, 1)
    with pytest.raises(Refused, match="party's Main Phases"):
        game.move(game.vessa, 1, 0)


def test_n38_with_the_free_option_anyone_moves_in_any_order(free):
    slug = free.foe("1/3", 8, 7)
    free.move(slug, 7, 7)
    free.move(free.vessa, 1, 0)
    assert (free.at(slug), free.at(free.vessa), free.up()) == ((7, 7), (1, 0), set())


def test_a_figure_may_go_further_only_until_the_other_side_moves():
    game = Skirmish(HALL)
    wolf = game.foe("3/2", 8, 3)
    game.move(game.vessa, 1, 0)
    game.move(game.brann, 1, 1)
    game.move(game.vessa, 2, 0)
    game.move(wolf, 7, 3)
    with pytest.raises(Refused, match="has had its move"):
        game.move(game.vessa, 3, 0)


def test_n39_one_figure_a_cell_and_only_allies_can_be_passed():
    game = Skirmish(MapPlan(sketch=("@.....",)), movement="free")
    assert (game.at(game.vessa), game.at(game.brann)) == ((0, 0), (1, 0))
    game.foe("1/1", 3, 0)
    assert game.reach(game.vessa) == {(2, 0)}
    with pytest.raises(Refused, match="no room"):
        game.move(game.vessa, 1, 0)
    with pytest.raises(Refused, match="out of reach"):
        game.move(game.brann, 4, 0)


def test_n39_walls_block_sight_and_reach_and_figures_do_not():
    game = Skirmish(TWO_ROOMS)
    game.place(game.vessa, 3, 0)
    behind, between, beyond = game.foe("1/1", 4, 0), game.foe("1/1", 2, 1), game.foe("1/1", 1, 2)
    assert [api.adjacent(game.table, game.vessa, foe) for foe in (behind, between, beyond)] == [False, True, False]
    assert [api.in_sight(game.table, game.vessa, foe) for foe in (behind, between, beyond)] == [False, True, True]


def test_n39_a_summon_appears_next_to_its_summoner_and_leaves_no_figure_behind(free):
    free.place(free.vessa, 6, 6)
    ox = free.ally("2/2")
    assert api.distance(free.table, ox, free.vessa) == 1
    free.change(ox, damage=5)
    assert ox not in {figure.id for figure in free.board().figures}


def test_n41_nearest_is_measured_from_the_target_with_allies_and_ties(free):
    target = free.foe("1/1", 5, 5)
    friend, other, far = free.ally("1/1", 7, 7), free.foe("1/1", 3, 5), free.foe("1/1", 8, 5)
    ambusher = free.foe("1/1", 5, 6, hidden=True)
    assert api.nearest(free.table, target, [target, friend, other, far, ambusher, free.brann]) == [friend, other]


def test_with_no_grid_points_are_spent_by_the_measured_length():
    game = Skirmish(MapPlan(grid="none", start=(1, 1)), movement="free")
    game.place(game.brann, 9, 9)
    game.do(Move(game.vessa, (1.9, 2.2)), seat=game.ana)
    assert game.figure(game.vessa).left == 1.5


def test_in_passive_mode_nobody_counts_but_closed_doors_still_bar_the_way():
    game = Skirmish(TWO_ROOMS, active=False)
    for x, y in [(3, 2), (0, 2), (3, 0)]:
        game.move(game.vessa, x, y)
    with pytest.raises(Refused, match="no way there"):
        game.move(game.vessa, 4, 0)
    assert game.figure(game.vessa).left is None


def test_an_action_point_carries_a_figure_past_walls_once():
    game = Skirmish(TWO_ROOMS)
    game.arrange(lambda table: api.teleport(table, game.vessa))
    game.move(game.vessa, 7, 2)
    assert game.figure(game.vessa).left == 3
    with pytest.raises(Refused, match="out of reach"):
        game.move(game.vessa, 0, 0)


def test_with_no_map_everything_is_in_reach_and_nobody_is_awaited():
    game = Skirmish(TWO_ROOMS)
    foe = game.foe("1/1", 7, 2)
    game.do(ShowMap())
    assert api.adjacent(game.table, game.vessa, foe)
    assert api.in_sight(game.table, game.vessa, foe)
    assert api.nearest(game.table, foe, [game.vessa, game.brann]) == [game.vessa, game.brann]
    assert (api.awaited(game.table), api.offers(game.table)) == ([], [])


@pytest.mark.parametrize("grid", ["square", "hex", "hex-flat", "none"])
def test_a_bot_finds_its_way_round_a_wall(grid):
    wall = PlanPiece("wall", ((5.2, 0), (5.2, 7)))
    game = Skirmish(MapPlan(grid=grid, width=10, height=10, start=(3, 1), pieces=(wall,)), movement="free")
    wolf = game.foe("3/2", 7, 1)
    for _ in range(7):
        if move := api.step_towards(game.table, wolf, game.vessa):
            game.do(move)
        game.new_round()
    assert api.adjacent(game.table, wolf, game.vessa)


def test_a_move_survives_a_restart_and_can_be_undone(free):
    free.move(free.vessa, 2, 2)
    free.reload()
    assert free.at(free.vessa) == (2, 2)
    free.undo(free.ana)
    assert (free.at(free.vessa), free.figure(free.vessa).left) == ((0, 0), 3)
