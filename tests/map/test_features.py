import json
import tomllib

import msgspec
import pytest

from manatable.cli.main import main
from manatable.engine.model.errors import Refused
from manatable.errors import ManatableError
from manatable.games.nor.commands.paper import Improvise
from manatable.games.nor.map import api
from manatable.games.nor.map.atlas import AddMap, EditMap, PlaceFigure, RemoveMap, ShowMap
from manatable.games.nor.map.building import Build, EditFeature, Erase
from manatable.games.nor.map.features import HitObject, UseDoor
from manatable.games.nor.map.moving import CloseIn, WalkUp
from manatable.games.nor.turns.attack import Attack
from manatable.maps.plan import MapPicture, MapPlan, PlanPiece
from tests.support.maps import HALL, TWO_ROOMS, Skirmish
from tests.support.shared import ROOT


@pytest.fixture
def game():
    game = Skirmish(TWO_ROOMS, movement="free")
    game.place(game.vessa, 3, 1)
    return game


def test_opening_a_door_costs_a_point_and_opens_the_way(game):
    foe = game.foe("1/1", 7, 1)
    (offer,) = [offer for offer in game.view(game.ana).offers if offer.kind == "door"]
    game.do(offer.command, seat=game.ana)
    assert api.in_sight(game.table, game.vessa, foe)
    game.move(game.vessa, 5, 1)
    assert game.figure(game.vessa).left == 0


def test_a_figure_walks_up_to_a_door_but_not_through_it(game):
    game.place(game.vessa, 1, 1)
    door = game.feature(4, 1).id
    game.do(WalkUp(game.vessa, door), seat=game.ana)
    assert game.figure(game.vessa).at[0] == 3.5
    assert game.figure(game.vessa).left == 1
    game.do(UseDoor(door, game.vessa, open=True), seat=game.ana)


def test_a_door_must_be_within_reach_and_unlocked(game):
    door = game.feature(4, 1).id
    with pytest.raises(Refused, match="not next to it"):
        game.do(UseDoor(door, game.brann, open=True), seat=game.ben)
    game.do(EditFeature(door, locked=True))
    with pytest.raises(Refused, match="is locked"):
        game.do(UseDoor(door, game.vessa, open=True), seat=game.ana)
    assert game.figure(game.vessa).left == 3


def test_a_locked_door_says_so_to_whoever_stands_beside_it_and_offers_no_opening(game):
    door = game.feature(4, 1).id
    game.do(EditFeature(door, locked=True))
    (offer,) = [offer for offer in game.view(game.ana).offers if offer.subject == door]
    assert (offer.kind, "is locked" in offer.why_not.text) == ("locked-door", True)
    assert door in game.figure(game.vessa, game.ana).touches
    assert not [offer for offer in game.view(game.ben).offers if offer.subject == door]


@pytest.mark.parametrize(("column", "arrives", "stops_at"), [(3, True, 2), (4, True, 3), (5, False, 3)])
def test_a_figure_closes_in_on_an_enemy_as_far_as_its_three_points_go(column, arrives, stops_at):
    game = Skirmish(HALL, movement="free")
    game.place(game.vessa, 0, 5)
    foe = game.foe("1/1", column, 5)
    assert (foe in game.figure(game.vessa, game.ana).a_walk_away) == arrives
    game.do(CloseIn(game.vessa, foe), seat=game.ana)
    assert (game.at(game.vessa)[0], api.adjacent(game.table, game.vessa, foe)) == (stops_at, arrives)


def test_an_attack_that_lacks_only_reach_cites_movement_which_is_how_the_page_knows_to_offer_a_walk():
    game = Skirmish(HALL, movement="free")
    game.place(game.vessa, 0, 5)
    game.foe("1/1", 4, 5)
    (offer,) = [it for it in game.view(game.ana).offers if it.kind == "attack" and it.subject == game.vessa]
    assert offer.why_not.rule == "movement"


def test_outside_a_fight_a_figure_goes_all_the_way_but_never_to_an_ambusher():
    game = Skirmish(HALL, active=False)
    foe, ambusher = game.foe("1/1", 11, 9), game.foe("1/1", 2, 2, hidden=True)
    with pytest.raises(Refused, match="no longer on the table"):
        game.do(CloseIn(game.vessa, ambusher), seat=game.ana)
    game.do(CloseIn(game.vessa, foe), seat=game.ana)
    assert api.adjacent(game.table, game.vessa, foe)


def test_a_broken_wall_opens_movement_and_sight_one_unit_wide(game):
    game.place(game.vessa, 3, 0)
    foe = game.foe("1/1", 6, 0)
    game.do(HitObject(game.feature(4, 0).id, 20))
    assert api.in_sight(game.table, game.vessa, foe)
    assert (4, 0) in game.reach(game.vessa)
    assert game.feature(4, 2).hp == 40


def test_a_player_who_is_playing_no_card_by_hand_cannot_hit_by_hand(game):
    with pytest.raises(Refused, match="Attack it or cast a spell"):
        game.do(HitObject(game.feature(4, 0).id, 20), seat=game.ana)


def test_n48_a_solid_wall_bars_the_way_until_the_tunnel_is_through(game):
    wall = game.feature(4, 0).id
    game.do(EditFeature(wall, inches=30))
    game.do(HitObject(wall, 40))
    assert (game.feature(4, 0).inches, (4, 0) in game.reach(game.vessa)) == (6, False)
    game.do(HitObject(wall, 10))
    assert (4, 0) in game.reach(game.vessa)


def test_n49_each_hit_stands_alone(game):
    door = game.feature(4, 1).id
    game.do(EditFeature(door, material="stone", inches=2))
    game.do(HitObject(door, 3))
    game.do(HitObject(door, 3))
    assert game.lines(game.ana)[-1] == "GM hits Stone door. 3 is not over half of 6, so it deals 3. [7|6] → [4|6]"


def test_n49_attacks_and_spells_hit_objects_with_no_roll_and_no_recoil():
    game = Skirmish(TWO_ROOMS, active=False)
    ox, door = game.ally("2/2", 3, 1), game.feature(4, 1).id
    game.do(EditFeature(door, inches=6))
    blow = game.do(Attack(ox), door, seat=game.ana)
    assert (game.feature(4, 1).hp, game.obj(ox).damage, blow.revealing) == (3, 0, False)
    spell = game.do(Improvise(game.obj(ox).owner, "damage", 1), door, seat=game.ana)
    assert (game.feature(4, 1).hp, spell.revealing) == (2, False)


def test_only_what_is_next_to_a_figure_is_in_reach(game):
    beyond = {game.feature(4, row).id for row in range(3)}
    assert set(api.objects_in_reach(game.table, game.vessa)) == beyond
    assert api.objects_in_reach(game.table, game.brann) == []
    assert set(api.objects_in_sight(game.table, game.brann)) == beyond


def test_with_no_map_in_passive_mode_an_object_is_made_and_broken():
    game = Skirmish(None, active=False)
    game.do(Build("", (PlanPiece("object", name="Cellar door", material="wood", inches=6),)))
    (door,) = api.objects_in_reach(game.table, game.vessa)
    game.do(HitObject(door, 2))
    assert [(item.name, item.hp) for item in game.view(game.ana).game.map.objects] == [("Cellar door", 3)]
    game.do(HitObject(door, 2))
    assert api.objects_in_reach(game.table, game.vessa) == []


def test_an_object_fills_its_cell_until_it_is_broken_or_erased(game):
    game.do(Build(game.board().id, (PlanPiece("object", ((2.2, 2.9),)),)))
    (crate,) = [item for item in game.board().features if item.kind == "object"]
    assert (2, 2) not in game.reach(game.vessa)
    game.do(Erase((crate.id,)))
    assert (2, 2) in game.reach(game.vessa)


def test_a_door_drawn_on_a_wall_takes_its_place_and_leaves_no_crack():
    game = Skirmish(HALL)
    game.do(Build(game.board().id, (PlanPiece("wall", ((4, 0), (4, 3))), PlanPiece("wall", ((4, 1), (5, 1))))))
    game.do(Build(game.board().id, (PlanPiece("door", ((4, 0.5), (4, 1.5))),)))
    assert [(item.kind, item.points) for item in game.board().features] == [
        ("wall", ((4, 0), (4, 0.5))),
        ("door", ((4, 0.5), (4, 1.5))),
        ("wall", ((4, 1), (5, 1))),
        ("wall", ((4, 1.5), (4, 2))),
        ("wall", ((4, 2), (4, 3))),
    ]


def test_only_the_gm_builds(game):
    with pytest.raises(Refused, match="Only the GM"):
        game.do(Erase((game.feature(4, 0).id,)), seat=game.ana)


def test_the_party_goes_along_to_a_prepared_map_and_enemies_wait_on_their_own(game):
    first, guard, lurker = game.board().id, game.foe("1/1", 7, 0), game.foe("1/1", 7, 2)
    game.do(AddMap(MapPlan("Yard", start=(9.5, 9.5))))
    second = game.board().id
    game.do(PlaceFigure(second, lurker, (2.5, 2.5)))
    assert game.board(game.ana).id == first
    assert {figure.id for figure in game.board(game.ana).figures} == {game.vessa, game.brann, guard}
    game.do(ShowMap(second))
    assert {figure.id for figure in game.board(game.ana).figures} == {game.vessa, game.brann, lurker}
    assert game.at(game.vessa) == (9, 9)
    game.do(ShowMap(first))
    assert game.at(guard) == (7, 0)
    game.do(RemoveMap(first))
    assert (game.board(), [choice.name for choice in game.view().game.map.maps]) == (None, ["Yard"])


def test_rescaling_a_picture_carries_its_walls_and_figures_along():
    game = Skirmish(None)
    game.do(AddMap(TWO_ROOMS, MapPicture("key", (800, 300), (0, 0), (8, 3)), show=True))
    game.place(game.vessa, 3, 1)
    game.do(EditMap(game.board().id, width=16, grid="hex"))
    board = game.board()
    assert (board.grid.height, board.picture.size) == (6, (16, 6))
    assert [item.points for item in board.features if item.kind == "door"] == [((8, 2), (8, 4))]
    assert game.figure(game.vessa).at == (7, 3.031)
    with pytest.raises(ManatableError, match="200 × 200"):
        game.do(EditMap(board.id, width=1))


def test_the_manuals_example_map_can_be_played_on():
    example = (ROOT / "docs" / "maps.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    game = Skirmish(msgspec.convert(tomllib.loads(example), MapPlan))
    assert game.at(game.vessa) == (1, 2)
    assert "Strongbox" in [item.name for item in game.board().features]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("wood 6 --power 2", (3, 3, False)),
        ("Wood 6 --power 4", (0, 3, True)),
        ("stone 60 --power 40", (75, 40, False)),
        ('wood 6" --power 2', (3, 3, False)),
        ("stone 1/2in --power 2", (3, 3, False)),
    ],
)
def test_nor_break(arguments, expected, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["nor", "break", *arguments.split(), "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["hp"], result["toughness"], result["destroyed"]) == expected
    assert not stopped.value.code


@pytest.mark.parametrize("inches", ["2ft", "1/0", "thick"])
def test_nor_break_names_a_thickness_it_cannot_read(inches, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["nor", "break", "wood", inches, "--power", "2"])
    assert stopped.value.code
    assert "is not a thickness" in capsys.readouterr().err
