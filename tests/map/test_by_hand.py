"""A player hits a door or wall by hand only for a card that they are playing by hand."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.model.errors import Refused
from manatable.games.nor.map.features import HitObject
from manatable.maps.plan import MapPlan
from tests.support.maps import Skirmish
from tests.support.play import card

QUAKE = card("Odd Quake", "{0}", "Instant", "The ground does something that no table can read.")
THREE_ROOMS = MapPlan("Three rooms", sketch=("#######", "#.+.+.#", "#.#####", "#######"))


def test_only_while_playing_a_card_by_hand_and_only_within_sight():
    game = Skirmish(THREE_ROOMS, active=False)
    game.place(game.vessa, 1, 1)
    near, far = game.feature(2, 1).id, game.feature(4, 1).id
    with pytest.raises(Refused, match="playing by hand"):
        game.do(HitObject(near, 1), seat=game.ana)
    ana = game.obj(game.vessa).owner
    game.do(Cast(ana, game.put(QUAKE, ana, "hand")), seat=game.ana)
    with pytest.raises(Refused, match="playing by hand"):
        game.do(HitObject(near, 1), seat=game.ben)
    with pytest.raises(Refused, match="out of your sight"):
        game.do(HitObject(far, 1), seat=game.ana)
    game.do(HitObject(near, 40), seat=game.ana)
    assert game.lines(game.ana)[-1].startswith("Ana destroys")
