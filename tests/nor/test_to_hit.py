"""The ToHit and Backfire tables, and buying a reroll, with rulings N40 to N43."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.model.errors import Refused
from manatable.games.nor.actions.action_points import SpendAP
from manatable.games.nor.actions.to_hit import Accept
from manatable.games.nor.commands.party import SetHabits
from manatable.games.nor.turns.attack import Attack
from tests.nor.evening import Evening, creature, spell

BOLT = spell("~ deals 4 damage to any target.")


def rolled(game):
    return [addressed.line.die for addressed in game.log[-1].lines if addressed.line.die]


@pytest.mark.parametrize(("roll", "left"), [(1, 4), *((roll, 3) for roll in range(2, 20)), (20, 1)])
def test_n40_every_face_of_the_to_hit_table_for_power_4_against_toughness_4(game, roll, left):
    foe = game.foe("0/4")
    game.attack(game.own("4/4"), foe, roll, 10)
    assert game.health(foe) == left


@pytest.mark.parametrize("roll", range(1, 21))
def test_n41_every_face_of_the_backfire_table(roll):
    game = Evening(blocking="none")
    ox, foe = game.own("5/4"), game.foe("9/9")
    game.attack(ox, foe, 1, roll)
    game.take_defaults()
    expected = (2, 24) if roll <= 5 else (4, 24) if roll <= 14 else (4, 19)
    assert (game.health(ox), game.life) == expected
    assert (game.health(foe), game.obj(ox).tapped) == (9, True)


def test_n40_a_critical_attack_rounds_up(game):
    foe = game.foe("0/9/9")
    game.attack(game.own("3/3 deathtouch"), foe, 20)
    assert game.health(foe) == 4


def test_n40_a_critical_spell_doubles_its_numbers_before_toughness(game):
    foe = game.foe("5/6")
    game.cast(BOLT, foe, roll=20)
    game.cast(spell("Target creature gets -2/-0 until end of turn."), foe, roll=20)
    assert game.plate(foe) == "1/6/3"


def test_n41_a_reversed_spell_turns_on_its_caster_once_the_gm_confirms_and_stays_paid(fight):
    foe = fight.foe("1/1")
    fight.give_mana("RR")
    card = fight.cast(spell("~ deals 4 damage to any target.", "{R}"), foe, roll=(1, 5))
    assert (fight.question.player, fight.life) == ("", 24)
    fight.answer(True)
    assert (fight.life, fight.health(foe), fight.where(card), len(fight.player().pool)) == (20, 1, "graveyard", 1)


def test_n41_the_gm_may_call_a_reversal_a_miss(fight):
    foe = fight.foe("1/1")
    fight.cast(BOLT, foe, roll=(1, 1))
    fight.answer(False)
    assert (fight.life, fight.health(foe)) == (24, 1)


def test_n41_a_reversed_benefit_becomes_its_opposite(fight):
    foe = fight.foe("4/4")
    fight.cast(spell("Target creature gets +2/+2 until end of turn."), foe, roll=(1, 1))
    fight.answer(True)
    assert fight.plate(foe) == "2/2/4"


def test_n41_the_nearest_may_be_an_ally_but_never_the_actor_and_ties_are_random():
    hit = set()
    for seed in range(8):
        game = Evening(seed=seed)
        target, other, friend = game.foe("1/4"), game.foe("1/4"), game.own("1/4")
        game.cast(BOLT, target, roll=(1, 15))
        assert (game.life, game.health(target), game.health(other) + game.health(friend)) == (24, 4, 7)
        hit.add(game.health(friend))
    assert hit == {3, 4}


def test_n42_each_target_is_rolled_for_on_its_own(fight):
    first, second = fight.foe("1/1"), fight.foe("1/1")
    fight.cast(spell("Tap up to two target creatures."), [first, second], roll=(1, 10, 12))
    assert (fight.obj(first).tapped, fight.obj(second).tapped) == (False, True)


def test_n42_no_roll_for_a_soul_your_own_an_ally_or_a_sweeper(fight):
    bo = fight.join("Bo")
    foe = fight.foe("1/9")
    for target in (bo, fight.token, fight.player(bo).body):
        fight.cast(BOLT, target, roll=())
        assert rolled(fight) == []
    fight.cast(spell("~ deals 1 damage to each creature."), roll=())
    assert (rolled(fight), fight.health(foe), fight.life, fight.player(bo).life) == ([], 8, 19, 15)


def test_n42_an_ally_may_refuse_and_a_foe_may_accept(fight):
    friend, foe = fight.player(fight.join("Bo")).body, fight.foe("1/9")
    fight.do(Accept(friend, "nobody"))
    fight.do(Accept(foe, "anyone"))
    fight.cast(BOLT, friend, roll=7)
    assert rolled(fight) == [7]
    fight.cast(BOLT, foe, roll=7)
    assert rolled(fight) == []


def test_n42_monsters_roll_against_a_token(game):
    game.attack(game.foe("5/5"), game.token, 1, 10)
    assert (rolled(game), game.life) == ([1, 10], 24)


def test_n43_a_failed_roll_waits_for_a_reroll_which_can_be_repeated_and_survives_a_restart():
    game = Evening(ap=2)
    foe = game.foe("0/4")
    game.attack(game.own("4/4"), foe, 1)
    assert (game.question.topic, game.question.die, game.health(foe)) == ("nor.reroll", 1, 4)
    game.answer(True, rolls=(1,))
    game.reload()
    game.answer(True, rolls=(20,))
    assert (game.health(foe), game.sheet().ap, game.prompts) == (1, 0, [])


def test_n43_any_roll_can_be_bought_again_and_the_new_one_stands():
    game = Evening(ap=1)
    game.do(SetHabits(game.ana, True, True, False))
    foe = game.foe("0/4")
    game.attack(game.own("4/4"), foe, 19)
    game.answer(True, rolls=(1, 10))
    assert (game.health(foe), game.sheet().ap) == (4, 0)


def test_n43_each_other_use_costs_1_ap_and_works_on_the_gms_turn_with_no_stack():
    game = Evening(ap=4, hold=True).fight()
    game.go_to("gm", "main1")
    hand = len(game.zone("hand"))
    for use in ("life", "mana", "draw", "travel"):
        game.do(SpendAP(game.ana, use), seat=game.seats[game.ana])
    assert (game.life, [it.kinds for it in game.player().pool], len(game.zone("hand"))) == (28, ["C", "C"], hand + 1)
    with pytest.raises(Refused, match="No AP left"):
        game.do(SpendAP(game.ana, "life"))


def test_n40_a_critical_on_its_only_target_doubles_what_the_caster_gains(fight):
    foe = fight.foe("1/5")
    fight.cast(spell("~ deals 3 damage to any target and you gain 3 life."), foe, roll=20)
    assert (fight.health(foe), fight.life) == (3, 30)


def test_n41_protection_holds_against_a_stray_spell(fight):
    target, knight = fight.foe("1/1"), fight.foe("2/2 protection from black")
    fight.give_mana("B")
    fight.cast(spell("Destroy target creature.", "{B}"), target, roll=(1, 18))
    assert (fight.health(target), fight.health(knight)) == (1, 2)


def test_n43_a_clash_can_be_rerolled_too():
    game = Evening({creature("1/1", cost="{3}"): 60}, ap=1).fight()
    game.do(SetHabits(game.ana, True, True, False))
    game.cast(spell("Clash with an opponent. If you win, you gain 4 life."), roll=6)
    game.answer(True, rolls=(1,))
    game.take_defaults()
    assert (game.life, game.sheet().ap) == (24, 0)


def test_whoever_typed_the_1_is_asked_for_the_backfire_roll_too():
    game = Evening()
    game.attack(game.own("3/3"), game.foe("Rat 1/1"), 1)
    assert game.question.title == "Roll a d20 on the Backfire table"
    game.answer(6)
    assert game.said("Backfire: a miss")


def test_a_preview_shows_no_die_since_none_has_been_rolled(game):
    foe = game.foe("2/2")
    frost = game.hold_card(spell("Tap target creature."))
    for command in (Cast(game.ana, frost), Attack(game.own("3/3"))):
        key = game.preview(command).asked.key
        lines = game.preview(command, answers={key: foe}).lines
        assert [line.die for line in lines if line.die] == []
        assert any(line.text.startswith("If ") and "2 to 19" in line.text for line in lines)
