"""What tuning may change in a fight."""

import pytest

from manatable.games import GAMES
from manatable.games.sparks.model.entities import Health
from manatable.story import tuned
from manatable.story.telling import PlayPart
from tests.prep.test_scenes import Evening, a_fight
from tests.prep.test_stops import numbers

both_games = pytest.mark.parametrize("name", GAMES)


@both_games
def test_an_enemy_in_reserve_comes_only_if_a_tuning_calls_for_it(name):
    game = Evening(name)
    fight = a_fight(name, {"line": "Ogre 3/3"}, {"line": "Rat 1/1"}, {"line": "Bear 4/4", "reserve": True}, toll=30)
    for met in ([(1, 1), (3, 3)], [(3, 3), (4, 4), (4, 4)]):
        game.start(fight)
        game.do(PlayPart("Ambush"))
        game.keep_the_defaults()
        assert sorted(numbers(game, "enemy")) == met
        game.arrange(lambda table: table.put(tuned.Tuned("", (1, 0, 2), id=tuned.fight_id(fight))))


def test_a_tuning_sets_the_health_that_sparks_enemies_share():
    game, fight = Evening("sparks"), a_fight("sparks", {"line": "Ogre 3/3"}, toll=30)
    game.arrange(lambda table: table.put(tuned.Tuned("", (1,), health=18, id=tuned.fight_id(fight))))
    game.start(fight)
    game.do(PlayPart("Ambush"))
    assert game.state.get(Health, "enemy").now == 18
