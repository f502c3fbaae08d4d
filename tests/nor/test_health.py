"""The rulebook's Health section, with rulings N1 to N9."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manatable.cards.model import Card, Face
from manatable.engine.casting.activating import Activate
from manatable.engine.commands.manual.numbers import AddCounters, ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Modify, Tap, Transform
from manatable.engine.model.errors import Refused
from manatable.games.nor.commands.party import DecideFate
from manatable.games.nor.model.formula import damage_taken
from manatable.games.nor.turns.attack import Attack
from manatable.games.nor.turns.passive import NextTurn
from tests.nor.evening import JAB, Evening, creature, spell
from tests.support.play import card


def test_example_l47_a_3_3_deals_the_minimum_to_a_5_5_and_is_knocked_out(game):
    small, big = game.own("3/3"), game.foe("5/5")
    game.attack(small, big)
    assert (game.health(big), game.health(small)) == (4, 0)
    assert game.said("3 − 5 + 1 = −1, minimum 1")
    assert game.said("5 − 3 + 1 = 3")


def test_example_l49_a_scimitar_changes_toughness_and_not_health(game):
    soldier = game.own("1/1")
    blade = game.own(card("Sabre", "{1}", "Artifact — Equipment", "Equipped creature gets +1/+1.\nEquip {1}"))
    game.do(game.offer("equip", blade).command, soldier)
    assert game.plate(soldier) == "2/2/1"


@given(st.integers(-3, 30), st.integers(0, 30))
def test_n1_n4_damage_is_the_excess_plus_one_and_never_under_one_or_over_the_power(power, toughness):
    expected = max(1, power - max(toughness, 1) + 1) if power > 0 else 0
    assert damage_taken(power, toughness).value == expected


def test_n1_equal_4_4s_need_four_hits(game):
    foe = game.foe("0/4")
    for left in (3, 2, 1, 0):
        game.attack(game.own("4/4"), foe)
        assert game.health(foe) == left


def test_n1_an_attack_with_no_power_does_nothing(game):
    foe = game.foe("0/2")
    game.attack(game.token, foe)
    assert (game.health(foe), game.life) == (2, 24)


def test_n2_exactly_0_health_is_tapped_and_unconscious_and_not_dead(game):
    foe = game.foe("1/3")
    game.do(DealDamage(foe, 5))
    assert game.health(foe) == 0
    assert game.obj(foe).tapped
    assert "Unconscious" in game.view().objects[foe].badges


def test_n3_below_0_health_dies(game):
    foe = game.foe("1/3")
    game.do(DealDamage(foe, 6))
    assert game.where(foe) == "graveyard"


def test_n3_option_overkill_stops_at_0_and_the_next_hit_kills():
    game = Evening(overkill="stops")
    foe = game.foe("1/3")
    game.do(DealDamage(foe, 20))
    assert game.health(foe) == 0
    game.do(DealDamage(foe, 1))
    assert game.health(foe) == "dead"


def test_n3_n4_toughness_0_lives_and_takes_everything_but_minus_1_dies(game):
    foe = game.foe("1/5")
    game.do(Modify(foe, toughness=-5))
    game.do(DealDamage(foe, 3))
    assert game.plate(foe) == "1/0/2"
    game.do(Modify(foe, toughness=-1))
    assert game.health(foe) == "dead"


@pytest.mark.parametrize("finish", ["a spell", "an attack with no power"])
def test_n5_anything_finishes_the_unconscious_and_it_deals_no_recoil(game, finish):
    foe = game.foe("9/9/0")
    if finish == "a spell":
        game.cast(spell("~ deals 1 damage to any target."), foe)
    else:
        game.attack(game.token, foe)
    assert (game.health(foe), game.life) == ("dead", 24)


def test_n5_the_unconscious_stay_tapped_until_healed_and_then_untap_next_turn(game):
    foe = game.foe("2/2/0")
    game.do(Tap((foe,), tapped=False))
    game.do(NextTurn())
    assert game.obj(foe).tapped
    game.do(ChangeLife(foe, 1))
    assert (game.health(foe), game.obj(foe).tapped) == (1, True)
    game.do(NextTurn())
    assert not game.obj(foe).tapped


def test_n5_the_unconscious_keep_static_abilities_and_cannot_activate_or_attack(game):
    lord = game.own(creature("1/1", "Other creatures you control get +1/+1.\n{0}: You gain 1 life."))
    game.set(lord, "Health", 0)
    assert game.plate(game.token) == "1/1/24"
    game.foe("1/1")
    for command in (Activate(lord, 1), Attack(lord)):
        with pytest.raises(Refused, match="unconscious"):
            game.do(command)


def test_n6_health_does_not_heal_at_end_of_turn_or_rise_with_counters(fight):
    foe = fight.foe("0/3")
    fight.do(DealDamage(foe, 1))
    fight.do(AddCounters(foe, "+1/+1", 2))
    fight.next_round()
    assert fight.plate(foe) == "2/5/2"
    fight.do(ChangeLife(foe, 10))
    assert fight.health(foe) == 3


def test_n6_a_printed_0_takes_its_toughness_on_entry_with_counters_and_keeps_it(game):
    hydra = game.cast(creature("0/0", "This creature enters with three +1/+1 counters on it."), "play")
    game.do(AddCounters(hydra, "+1/+1", 2))
    assert game.plate(hydra) == "5/5/3"


def test_n6_a_star_takes_its_toughness_on_entry_and_keeps_it(game):
    text = "This creature's power and toughness are each equal to the number of creatures you control."
    crowd = game.own(creature("*/*", text))
    game.own("1/1")
    assert game.plate(crowd) == "3/3/2"


def test_n6_a_new_face_changes_the_maximum_and_keeps_the_damage(game):
    faces = (Face(name, types=("Creature",), power=n, toughness=n) for name, n in (("Miller", "2"), ("Wolf", "5")))
    miller = game.foe(Card("test:miller", "Miller // Wolf", tuple(faces), "transform"))
    game.do(DealDamage(miller, 1))
    game.do(Transform(miller))
    assert game.plate(miller) == "5/5/4"


def test_n7_a_token_is_0_0_with_its_players_life_and_takes_all_damage(game):
    assert game.plate(game.token) == "0/0/24"
    game.attack(game.foe("5/5"), game.token)
    game.do(Modify(game.token, toughness=-3))
    assert game.plate(game.token) == "0/-3/19"


def test_n8_a_player_stops_at_0_life_unconscious_until_healed(game):
    game.do(DealDamage(game.ana, 99))
    assert (game.life, game.where(game.token)) == (0, "battlefield")
    with pytest.raises(Refused, match="Ana is unconscious"):
        game.cast(spell("You gain 1 life."))
    game.do(ChangeLife(game.ana, 2))
    assert game.view().game.characters[game.ana].condition == "standing"


def test_n8_only_the_gm_decides_death_and_healing_does_not_undo_it(game):
    game.do(DealDamage(game.ana, 99))
    with pytest.raises(Refused, match="Only the GM"):
        game.do(DecideFate(game.ana, True), seat=game.seats[game.ana])
    game.do(DecideFate(game.ana, True))
    game.do(ChangeLife(game.ana, 5))
    assert (game.life, game.view().game.characters[game.ana].condition) == (0, "dead")


def test_n9_a_spell_on_a_creature_takes_the_formula(game):
    foe = game.foe("1/2")
    game.give_mana("R")
    game.cast(JAB, foe)
    assert game.health(foe) == 0


def test_n9_any_target_chooses_between_the_body_and_the_soul(game):
    game.wear("4/4")
    bolt = spell("~ deals 3 damage to any target.")
    game.cast(bolt, game.token)
    assert game.life == 23
    game.take_defaults()
    game.cast(bolt, game.ana)
    assert game.life == 20


def test_prevention_comes_before_the_formula_and_full_prevention_leaves_no_minimum(game):
    ox = game.own("1/3")
    game.cast(spell("Prevent the next 3 damage that would be dealt to any target this turn."), ox)
    game.do(DealDamage(ox, 2))
    assert game.health(ox) == 3
    game.do(DealDamage(ox, 5))
    assert game.health(ox) == 1


@pytest.mark.parametrize("keyword", ["infect", "wither"])
def test_infect_and_wither_give_counters_equal_to_the_damage_taken(game, keyword):
    foe = game.foe("0/3")
    game.attack(game.own(f"4/4 {keyword}"), foe)
    assert game.plate(foe) == "-2/1/3"


def test_infect_poisons_a_player_and_ten_poison_knocks_them_out(game):
    game.attack(game.foe("10/1 infect"), game.token)
    assert (game.life, game.player().counters) == (24, {"poison": 10})
    assert game.view().game.characters[game.ana].condition == "unconscious"


def test_a_fight_is_the_formula_both_ways_with_no_halving(game):
    bird, foe = game.own("5/4 flying"), game.foe("6/4")
    game.cast(spell("Target creature you control fights target creature you don't control."), bird, foe)
    assert (game.health(bird), game.health(foe)) == (1, 2)


def test_a_planeswalker_takes_full_damage_to_loyalty_and_deals_no_recoil(game):
    walker, ox = game.foe(card("Sage", "{3}", "Planeswalker — Sage", loyalty="5")), game.own("3/3")
    game.attack(ox, walker)
    assert (game.obj(walker).counters["loyalty"], game.health(ox)) == (2, 3)
    assert game.view().game.figures[walker].speed == 3


def test_n6_a_0_0_token_counts_the_counters_of_the_spell_that_made_it(fight):
    fight.cast(spell("Create a 0/0 green Ooze creature token. Put three +1/+1 counters on it."))
    assert fight.plate(fight.zone("battlefield")[-1]) == "3/3/3"
