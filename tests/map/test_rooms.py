"""Digging rooms, and the notes, enemies and loot that the GM keeps in them."""

from types import SimpleNamespace

import msgspec
import pytest

from manatable.engine.model.errors import Refused
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.map.atlas import AddMap, EditMap, HideFigure, ShowMap
from manatable.games.nor.map.board import current, standing
from manatable.games.nor.map.building import Build
from manatable.games.nor.map.digging import DigRoom, LayFloor, SwitchLight
from manatable.games.nor.map.entities import Hoard, Map
from manatable.games.nor.map.rooms import EditRoom, GiveHoard, NumberRoom, RevealRoom, Stock, Stocked, room_at
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.ruleset import RULES
from manatable.games.nor.story.packed_maps import pack_map
from manatable.generator.dungeon.making import generate
from manatable.generator.dungeon.stocking import stocking
from manatable.maps.fog import squares_at_the_edge
from manatable.maps.grid import Grid
from manatable.maps.plan import MapPlan, NumberedRoom, PlanPiece, lay_out
from manatable.sim.openings import table_of
from manatable.sim.theme import Theme
from manatable.store.adventures import read_adventure, write_adventure
from manatable.story.loot.model import Haul, Item, Loot
from manatable.story.model import Adventure, Scene
from tests.support.maps import Skirmish
from tests.support.play import card


@pytest.fixture
def rock():
    game = Skirmish(None, active=False)
    game.do(AddMap(MapPlan(width=8, height=4)))
    return game


def dig(game, corner, opposite, surface="flagstones", command=DigRoom):
    game.do(command(game.board().id, *((x + 0.5, y + 0.5) for x, y in (corner, opposite)), surface))


def walls(game):
    return {it.points for it in game.board().features if it.kind == "wall"}


def walls_of(*sketch):
    return {piece.points for piece in lay_out(MapPlan(sketch=sketch)).pieces}


def test_two_rooms_and_a_corridor_merge_into_one_outline(rock):
    dig(rock, (0, 0), (1, 2))
    dig(rock, (7, 3), (5, 1), "boards")
    dig(rock, (1, 1), (5, 1), "earth")
    assert rock.board().floor == ("11000000", "11333222", "11000222", "00000222")
    assert walls(rock) == walls_of("..######", "........", "..###...", "#####...")


def test_filling_in_walls_the_gap_and_takes_what_stood_there_but_digging_up_to_a_door_keeps_it(rock):
    dig(rock, (0, 0), (2, 1))
    map = rock.board().id
    rock.do(Build(map, (PlanPiece("door", ((3, 0), (3, 1))), PlanPiece("object", ((0.5, 0.5),)))))
    rock.do(SwitchLight(map, (0.5, 1.5)))
    dig(rock, (3, 0), (4, 0))
    dig(rock, (0, 0), (0, 3), "rock")
    assert walls(rock) == walls_of("#....", "#..##")
    assert ([it.kind for it in rock.board().features if it.kind != "wall"], rock.board().lights) == (["door"], ())


def test_the_party_arrives_in_the_first_room_and_a_pool_moves_no_wall(rock):
    dig(rock, (5, 1), (7, 2))
    before = walls(rock)
    dig(rock, (7, 0), (7, 3), "water", LayFloor)
    assert (rock.board().floor, walls(rock)) == (("00000000", "00000114", "00000114", "00000000"), before)
    rock.do(ShowMap(rock.board().id))
    assert {rock.at(rock.vessa), rock.at(rock.brann)} <= {(x, y) for x in (5, 6, 7) for y in (1, 2)}


def test_a_room_on_open_ground_in_play_is_a_hut():
    game = Skirmish(MapPlan(width=4, height=3, start=(0.5, 0.5)))
    dig(game, (2, 1), (3, 2), "boards")
    assert (game.board().floor, walls(game)) == (("1111", "1122", "1122"), walls_of("####", "##..", "##.."))


def test_a_map_that_grows_gains_rock_and_still_exports():
    game = Skirmish(MapPlan(sketch=("#=~", "#@,")))
    game.do(EditMap(game.board().id, width=4, height=3))
    assert lay_out(pack_map(game.table, game.board().id)).floor == ("0240", "0230", "0000")


def test_a_player_is_sent_no_note_and_no_floor_from_under_the_fog():
    def seen(beyond, **rooms):
        game = Skirmish(MapPlan(sketch=(f"@..+.{beyond}",), fog=True, **rooms))
        return game.board(game.ana)

    plain, watery = seen("."), seen("~", rooms=(NumberedRoom(1, (1, 0.5), "Porch", "A pit."),))
    assert (watery.floor, watery.rooms) == (plain.floor, ()) == (("111000",), ())


def test_the_gm_numbers_a_room_and_writes_its_note(rock):
    map = rock.board().id
    for x in (1, 3, 5):
        rock.do(NumberRoom(map, (x, 1)))
    rock.do(EditRoom(map, 2, remove=True))
    rock.do(EditRoom(map, 3, name="Larder", note="Eels."))
    rock.do(NumberRoom(map, (7, 1)))
    rooms = [(it.room.number, it.room.at[0], it.room.note) for it in rock.board().rooms]
    assert rooms == [(1, 1, ""), (2, 7, ""), (3, 5, "Eels.")]


def test_a_stocked_dungeon_keeps_its_enemies_and_loot_from_the_party_until_the_gm_gives_them():
    game, plan = Skirmish(None, active=False), generate(3, "small").plan
    game.do(AddMap(plan))
    ghoul, sword = card("Ghoul", "{1}{B}", stats="2/2"), card("Old Sword", "{1}", "Artifact")
    game.arrange(lambda table: (table.keep(ghoul), table.keep(sword)))

    def play(setup, fights, seed):
        table = table_of(setup.state())
        assert [it.paper for it in table.party()] == [False, False], "Typical heroes stand in."
        ground = current(table)
        figures = standing(table, ground.id)
        assert not any(obj.hidden for _, obj in figures)
        fought_in.update(room_at(ground, plan.rooms, figure.at) for figure, _ in figures)
        return SimpleNamespace(
            fights=fights, party_wins=fights * (len(figures) < 7), draws=0, unused=(), party="casual"
        )

    fought_in = set()
    rooms = stocking(game.state, game.board().id, Theme([ghoul], RULES), [sword] * 9, 0.6, 1, play).rooms
    assert fought_in == {room for room in plan.rooms if room.holds in ("guards", "leader")}
    for _ in range(2):
        game.do(Stock(game.board().id, rooms))
    held = [(it.room.holds, len(it.enemies), bool(it.loot)) for it in game.board().rooms]
    assert held == [
        (room.holds, len(it.guards), room.holds != "nothing") for room, it in zip(plan.rooms, rooms, strict=True)
    ]
    assert {holds for holds, enemies, _ in held if enemies} == {"guards", "leader"}

    *guards, leader = (enemies for _, enemies, _ in held if enemies)
    assert max(guards) < leader

    game.do(ShowMap(game.board().id))
    sent = msgspec.json.encode(game.view(game.ana))
    assert (b"Ghoul" in sent, b"Old Sword" in sent) == (False, False)
    game.do(RevealRoom(6))
    assert {it.id for it in game.board().figures if it.foe and not it.hidden} == set(game.board().rooms[5].enemies)
    game.do(GiveHoard(6))
    (haul,) = game.table.all(Haul)
    assert [it.name for it in haul.prizes.values()][:3] == ["Old Sword", "Old Sword", "Crowns"]
    with pytest.raises(Refused, match="no loot left"):
        game.do(GiveHoard(6))


def test_an_adventure_file_carries_a_dungeons_floors_notes_and_loot():
    game, sword = Skirmish(None, active=False), card("Old Sword", "{1}", "Artifact")
    game.arrange(lambda table: table.keep(sword))
    game.do(AddMap(generate(3, "tiny").plan))
    game.do(Stock(game.board().id, (Stocked(2, loot=Loot((sword.key,), (Item("Crowns", 9),))),)))
    packed = pack_map(game.table, game.board().id)
    file, _ = write_adventure(Adventure("nor", "Down", scenes=(Scene("In", map="Crypt"),), maps={"Crypt": packed}), {})

    other = Skirmish(None, active=False)
    other.load(read_adventure(file, RULES, lambda _: None)[0])
    (copy,) = other.table.all(Map)
    assert (copy.floor, copy.rooms) == (packed.floor, packed.rooms)
    assert copy.hoards == (Hoard(2, (sword,), (Item("Crowns", 9),)),)


def test_hidden_twins_are_numbered_in_the_order_that_the_party_meets_them():
    game = Skirmish(None, active=False)
    game.do(AddEnemy(line="Wolf 2/2", count=3, hidden=True))
    first, second, third = (it.id for it in game.table.objects(OPPOSITION, "battlefield"))
    for wolf in (third, first):
        game.do(HideFigure(wolf, hidden=False))
    assert [game.table.name(wolf) for wolf in (third, first, second)] == ["Wolf", "Wolf 2", "Wolf"]
    for hidden in (True, False):
        game.do(HideFigure(third, hidden=hidden))
    game.do(HideFigure(second, hidden=False))
    assert [game.table.name(wolf) for wolf in (third, first, second)] == ["Wolf", "Wolf 2", "Wolf 3"]


def test_a_shown_hex_has_floor_under_all_of_it():
    grid = Grid("hex", 6, 6)
    mask = tuple("001000" if row == 1 else "000000" for row in range(grid.rows))
    # That hex reaches from 2.5 to 3.5 across, and from 0.72 to 1.88 down.
    assert grid.centre((2, 1)) == pytest.approx((3, 1.3), abs=0.01)
    assert squares_at_the_edge(grid, mask) == {(column, row) for column in (2, 3) for row in (0, 1)}
