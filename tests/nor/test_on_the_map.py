"""What the map changes about attacks and spells, with rulings N39, N41 and N49."""

import pytest

from manatable.engine.model.errors import Refused
from manatable.games.nor.map.atlas import AddMap, PlaceFigure
from manatable.games.nor.map.board import current
from manatable.games.nor.turns.active import Done
from manatable.maps.plan import MapPlan
from tests.nor.evening import spell

TWO_ROOMS = ("###########", "#....#....#", "#@...+....#", "#....#....#", "###########")
BOLT = spell("~ deals 3 damage to any target.")


@pytest.fixture
def cellar(game):
    game.do(AddMap(MapPlan(sketch=TWO_ROOMS), show=True))
    return game


def stand(game, figure, column, row):
    game.do(PlaceFigure(map=game.view().game.map.board.id, figure=figure, at=(column + 0.5, row + 0.5)))
    return figure


def test_n39_n49_a_door_blocks_spells_and_sweepers_until_a_spell_breaks_it_with_no_roll(cellar):
    behind = stand(cellar, cellar.foe("0/5"), 7, 2)
    door = next(it.id for it in current(cellar.table).features if it.kind == "door")
    with pytest.raises(Refused, match="out of sight"):
        cellar.cast(BOLT, behind)
    cellar.cast(spell("~ deals 1 damage to each creature."))
    assert (cellar.health(behind), cellar.life) == (5, 23)
    cellar.cast(BOLT, door, roll=1)
    cellar.cast(BOLT, behind)
    assert cellar.health(behind) == 4


@pytest.mark.parametrize(("place", "phase"), [((1, 1), "main2"), ((4, 2), "combat")])
def test_combat_waits_for_a_player_beside_a_closed_door_but_not_for_one_beside_a_mere_wall(cellar, place, phase):
    stand(cellar, cellar.token, *place)
    cellar.wear("2/2")
    cellar.fight().do(Done(cellar.ana))
    assert cellar.scene.phase == phase


def test_n41_the_nearest_is_measured_from_the_target(cellar):
    target, beside_it = stand(cellar, cellar.foe("0/5"), 4, 2), stand(cellar, cellar.foe("0/5"), 4, 1)
    beside_ana = stand(cellar, cellar.foe("0/5"), 1, 1)
    cellar.cast(BOLT, target, roll=(1, 20))
    assert [cellar.health(id) for id in (target, beside_it, beside_ana)] == [5, 4, 5]
