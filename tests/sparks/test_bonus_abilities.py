"""Rage, Evasion, pets and summons."""

import pytest

from manatable.engine.commands.manual.cards import MoveCards
from manatable.games.sparks.actions.rage import Rage
from manatable.games.sparks.commands.actions import Move
from manatable.games.sparks.commands.scenes import EndScene
from manatable.games.sparks.turns.fights import EndFight
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sparks.evening import Evening, asked, hound_attacks
from tests.sparks.invented import JAB, beast, instant, person, sorcery


@pytest.mark.parametrize(("level", "bonuses"), [(0, [1, 2, 3]), (1, [2, 3, 5]), (2, [2, 4, 6])])
def test_s9_rage_adds_the_cost_then_half_as_much_again_then_double(level, bonuses):
    for cost, bonus in enumerate(bonuses, 1):
        game = Evening()
        ana = game.join("Ana", None, sorcery("Fuel", f"{{{cost}}}"), bonus="rage", level=level)
        hound = game.fight(beast(text="This creature can't block."))
        ana.do(Rage(ana.player, ana.card("Fuel")))
        game.enemies_pass()
        ana.attack(hound)
        game.resolve()
        assert (game.health("enemy"), ana.sheet.rage, ana.discard) == (10 - 2 - bonus, 0, ["Fuel"])


def test_s9_rage_goes_to_one_recipient_of_a_spell_does_not_stack_and_is_lost_with_the_scene(game):
    hail = instant("Hail", "{W}", "Hail deals 1 damage to each creature.")
    ana = game.join("Ana", None, hail, bonus="rage")
    first, second = game.fight(game.enemy(count=2))
    ana.do(Rage(ana.player, ana.card("Trinket")))
    game.refuses("already waiting", ana.do, Rage(ana.player, ana.card("Trinket")))
    ana.cast(hail)
    assert (ana.downed, first.downed, second.downed) == (False, True, False)
    ana.do(Rage(ana.player, ana.card("Trinket")))
    game.do(EndScene())
    assert ana.sheet.rage == 0


def test_s9_rage_can_wait_until_blocks_are_known(game):
    ana = game.join("Ana", None, bonus="rage")
    ox = game.fight(beast("Ox", stats="1/3"))
    game.enemies_pass()
    ana.attack(ox)
    game.resolve()
    game.answer(ox)
    game.answer(ana.card("Trinket"), seat=ana.seat)
    assert ox.downed


def test_only_a_character_with_rage_can_rage(game):
    ana = game.join("Ana")
    game.refuses("Only a character with Rage", ana.do, Rage(ana.player, ana.card("Trinket")))


def test_s10_evasion_negates_an_attack_before_blocks_for_any_card(game):
    ana = game.join("Ana", None, bonus="evasion")
    hound_attacks(game, ana)
    game.answer(ana.card("Trinket"), seat=ana.seat)
    assert (game.prompts, game.health("party"), ana.discard, ana.mana) == ([], 20, ["Trinket"], "CWWWW")


@pytest.mark.parametrize(("level", "first_topic"), [(0, "sparks.block"), (1, "sparks.evade")])
def test_s10_the_first_upgrade_covers_the_whole_group(game, level, first_topic):
    game.join("Ana", None, bonus="evasion", level=level)
    hound_attacks(game, game.join("Bo"))
    assert game.prompts[0].question.topic == first_topic


def test_s10_the_first_upgrade_does_not_reach_another_group(game):
    ana, bo = game.join("Ana", None, bonus="evasion", level=1), game.join("Bo")
    game.fight().attack(bo)
    ana.do(Move(ana.player), "away")
    game.resolve()
    assert asked(game) == ["Bo"]


def test_s10_the_second_upgrade_steps_out_of_melee(game):
    ana = game.join("Ana", None, bonus="evasion", level=2)
    hound_attacks(game, ana)
    game.answer(ana.card("Trinket"))
    game.answer("away")
    assert not any(group.melee for group in game.view().game.fight.groups)


def test_s10_no_evading_spells_or_while_downed(game):
    ana = game.join("Ana", None, bonus="evasion")
    witch = game.fight(game.enemy(person("Witch"), JAB))
    witch.cast(JAB, ana)
    witch.attack(ana)
    game.resolve()
    assert (ana.downed, game.prompts, game.health("party")) == (True, [], 18)


def test_s26_a_summon_is_sick_until_its_owners_next_turn_then_attacks_with_their_action(game):
    wolf = beast("Wolf", "{W}", "3/3")
    ana = game.join("Ana", None, wolf)
    hound = game.fight()
    game.enemies_pass()
    ana.cast(wolf)
    game.resolve()
    game.enemies_pass()
    ana.attack(hound)
    ana.attack(hound, summon=wolf)
    game.resolve_unblocked()
    assert game.health("enemy") == 7
    assert game.told("Ana moves into melee")


def test_a_summon_is_not_shown_as_just_arrived_once_the_fight_is_over():
    game = Evening(round="turn")
    cat = beast("Alley Cat", "{W}", text="Flash")
    ana = game.join("Ana", None, cat)
    game.fight()
    game.do(ResolveRound())
    ana.cast(cat)
    assert game.view().objects[ana.card(cat)].sick
    game.do(EndFight())
    assert ana.in_play == ["Alley Cat"]
    assert not game.view().objects[ana.card(cat)].sick


def test_a_summon_cannot_attack_in_the_turn_it_arrives():
    game = Evening(round="turn")
    cat = beast("Alley Cat", "{W}", text="Flash")
    ana = game.join("Ana", None, cat)
    hound = game.fight()
    game.do(ResolveRound())
    ana.cast(cat)
    game.refuses("until its owner's next turn", ana.attack, hound, summon=cat)


def test_s11_a_bounced_pet_is_cast_again(game):
    pup = beast("Pup", "{W}", "1/1")
    ana = game.join("Ana", None, bonus="wilder", extra=pup)
    game.fight()
    game.do(MoveCards((ana.card(pup),), "hand"))
    game.enemies_pass()
    ana.cast(pup)
    game.resolve()
    assert (ana.in_play, ana.mana) == (["Pup"], "CWWW")


def test_s11_s22_s26_a_pet_starts_in_play_blocks_for_free_and_dies_into_the_discard(game):
    pup = beast("Pup", "{W}", "1/1")
    ana = game.join("Ana", None, bonus="wilder", extra=pup)
    hound = game.fight()
    hound.attack(ana)
    ana.attack(hound, summon=pup)
    game.resolve()
    game.answer([])
    game.answer(ana.card(pup))
    assert (game.health("enemy"), game.health("party"), ana.discard) == (9, 20, ["Pup"])
    game.do(EndScene())
    game.fight()
    assert ana.in_play == ["Pup"]
