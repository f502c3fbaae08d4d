"""Attacks and spells on a map: what one unit of reach and a line of sight allow."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table
from manatable.games.nor.story import guidance
from manatable.games.nor.turns.attack import Attack
from tests.support.maps import HALL, TWO_ROOMS, Skirmish
from tests.support.play import card

JAB = card("Jab", "{0}", "Instant", "Jab deals 3 damage to any target.")
SQUALL = card("Squall", "{0}", "Instant", "Squall deals 3 damage to each creature.")


@pytest.fixture
def game():
    """An open hall, with the Tokens in a far corner."""
    return Skirmish(HALL, movement="free")


def attack(game, attacker, target, *rolls):
    game.phase("combat")
    game.do(Attack(attacker), target, seat=game.ana, rolls=rolls)


def cast(game, spell, *replies):
    player = game.obj(game.vessa).owner
    game.do(Cast(player, game.put(spell, player, "hand")), *replies, seat=game.ana, rolls=(10,))


def health_lost(game, *creatures):
    return [game.obj(id).damage for id in creatures]


def offered(game):
    (prompt,) = game.prompts
    return {option.id for option in prompt.question.options}


@pytest.mark.parametrize(("wounds", "told_to_attack"), [(0, True), (4, False)])
def test_the_hint_does_not_send_a_player_at_an_enemy_who_is_out_cold(game, wounds, told_to_attack):
    game.ally("5/5", 5, 5)
    game.foe("0/4", 3, 5)
    game.change(game.foe("0/4", 6, 6), damage=wounds)
    game.phase("main1")
    assert ("tap a lit enemy" in guidance.hint(Table(game.state, game.rules, game.ana))) == told_to_attack


def test_an_attack_reaches_one_unit_and_no_further(game):
    ox, diagonal, distant = game.ally("5/5", 5, 5), game.foe("0/4", 6, 6), game.foe("0/4", 3, 5)
    with pytest.raises(Refused, match="more than 1 unit"):
        attack(game, ox, distant)
    attack(game, ox, diagonal, 10)
    assert health_lost(game, diagonal, distant) == [2, 0]


def test_n39_a_spell_reaches_any_distance_but_not_through_a_wall():
    game = Skirmish(TWO_ROOMS)
    seen, walled_off = game.foe("0/2", 3, 2), game.foe("0/2", 4, 0)
    with pytest.raises(Refused, match="out of sight"):
        cast(game, JAB, walled_off)
    cast(game, JAB, seen)
    assert health_lost(game, seen, walled_off) == [2, 0]


def test_a_sweeper_hits_everything_in_sight_allies_included():
    game = Skirmish(TWO_ROOMS)
    friend, seen, walled_off = game.ally("0/2", 2, 0), game.foe("0/2", 3, 2), game.foe("0/2", 4, 0)
    cast(game, SQUALL)
    assert health_lost(game, friend, seen, walled_off) == [2, 2, 0]


def test_n32_only_a_creature_next_to_the_target_may_intercept(game):
    ox, target, guard = game.ally("5/5", 5, 5), game.foe("0/4", 6, 5), game.foe("0/4", 7, 5)
    game.foe("0/4", 4, 5)
    attack(game, ox, target)
    assert offered(game) == {guard}


def test_n15_trample_carries_to_a_creature_next_to_the_attacker_or_the_victim(game):
    ox, victim = game.ally("6/6", 5, 5, text="Trample"), game.foe("0/1", 6, 5)
    by_the_attacker, by_the_victim = game.foe("0/4", 4, 5), game.foe("0/4", 7, 5)
    game.foe("0/4", 8, 5)
    game.change(by_the_victim, tapped=True)
    attack(game, ox, victim, 10)
    assert offered(game) == {by_the_attacker, by_the_victim}


def test_n33_n41_a_blow_that_strays_to_the_nearest_draws_no_recoil(game):
    ox, target, nearest = game.ally("5/5", 5, 5), game.foe("4/4", 6, 5), game.foe("4/4", 8, 5)
    attack(game, ox, target, 1)
    game.answer(False, rolls=(15,))  # Ana keeps the 1, and rolls on the Backfire table.
    game.answer(False)
    assert health_lost(game, ox, target, nearest) == [0, 0, 2]


def test_a_seat_is_told_which_foes_its_own_figures_can_reach():
    game = Skirmish(TWO_ROOMS)
    game.place(game.vessa, 3, 0)
    near = game.foe("1/1", 2, 1)
    game.foe("1/1", 4, 0)
    game.foe("1/1", 2, 0, hidden=True)
    assert game.figure(game.vessa, game.ana).beside == (near,)
    assert game.figure(game.vessa, game.ben).beside == ()
