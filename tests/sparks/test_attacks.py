"""Attacks, blocks, Health and being downed."""

import pytest

from manatable.engine.actions.stack import Resolve
from manatable.engine.commands.manual.numbers import AddCounters, ChangeLife, DealDamage, SetNumber
from manatable.engine.commands.manual.permanents import Modify
from manatable.engine.runtime.execute import TABLE
from manatable.games.sparks.actions.defence import LetThrough
from manatable.games.sparks.actions.rage import Rage
from manatable.games.sparks.commands.actions import AttackWith, Move
from manatable.games.sparks.commands.characters import RemoveCharacter
from manatable.games.sparks.commands.scenes import EndScene
from manatable.starter.adventures import starter_adventure
from manatable.story.solo import BeginSolo
from tests.sparks.evening import Evening, asked, hound_attacks
from tests.sparks.invented import beast, instant, person
from tests.support.play import card

WALL = person("Shield Bearer", stats="1/5")


@pytest.mark.parametrize(("challenge", "pool"), [("standard", 10), ("hard", 15)])
def test_the_party_shares_twenty_health_and_the_enemy_ten_or_fifteen(game, challenge, pool):
    game.join("Ana")
    game.join("Bo")
    game.fight(challenge=challenge)
    assert (game.health("party"), game.health("enemy")) == (20, pool)


def test_s20_s3_unblocked_damage_comes_off_the_pool_and_attacking_does_not_tap(game):
    ana = game.join("Ana")
    hound = hound_attacks(game, ana)
    game.answer([], seat=ana.seat)
    assert (game.health("party"), ana.downed, game.obj(hound.id).tapped) == (18, False, False)
    assert game.told("Party Health 20 − 2 = 18")
    assert game.blows(ana.seat) == [(hound.id, ana.player, 2)]


def test_s20_anyone_in_the_group_may_block_and_hits_back_and_the_others_are_no_longer_asked(game):
    ana, bo = game.join("Ana"), game.join("Bo", person(stats="2/3"))
    hound = hound_attacks(game, ana)
    assert asked(game) == ["Ana", "Bo"]
    game.answer(bo, player=bo.player, seat=bo.seat)
    assert (game.prompts, game.health("party"), bo.downed, hound.downed) == ([], 20, False, True)


def test_s20_a_creature_in_another_group_cannot_block(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight()
    hound.attack(ana)
    bo.do(Move(bo.player), "away")
    game.resolve()
    assert asked(game) == ["Ana"]


def test_s20_each_creature_blocks_once_a_round(game):
    ana = game.join("Ana", WALL)
    first, second = game.fight(game.enemy(count=2))
    for _ in range(2):
        first.attack(ana)
        second.attack(ana)
        game.resolve()
        game.answer(ana)
    assert (game.health("party"), game.round) == (16, 3)


def test_the_gm_can_let_an_attack_through_for_players_who_are_away(game):
    ana = game.join("Ana")
    game.join("Bo")
    hound_attacks(game, ana)
    game.do(LetThrough())
    assert (game.prompts, game.health("party")) == ([], 18)


@pytest.mark.parametrize(("volunteers", "health"), [(2, 20), (1, 17)])
def test_s20_menace_needs_two_blockers(game, volunteers, health):
    ana, bo = game.join("Ana", WALL), game.join("Bo", WALL)
    hound_attacks(game, ana, beast(stats="3/3", text="Menace"))
    assert [prompt.question.most for prompt in game.prompts] == [1, 1]
    game.answer(ana, player=ana.player)
    game.answer([bo] if volunteers == 2 else [], player=bo.player)
    assert game.health("party") == health


def test_nobody_is_asked_to_block_menace_alone_once_the_others_have_declined(game):
    ana, _ = game.join("Ana", WALL), game.join("Bo", WALL)
    hound_attacks(game, ana, beast(stats="3/3", text="Menace"))
    game.answer([], player=ana.player)
    assert (asked(game), game.health("party")) == ([], 17)


def test_nobody_is_asked_to_block_an_attacker_that_an_instant_has_downed(game):
    zap = instant("Zap", text="Zap deals 4 damage to target creature.")
    ana = game.join("Ana", WALL, zap)
    hound = hound_attacks(game, ana, beast(stats="3/3"))
    ana.cast(zap, hound)
    assert (hound.downed, asked(game), game.health("party")) == (True, [], 20)


def test_the_question_of_a_block_follows_an_instant_that_weakens_the_attacker(game):
    sap = instant("Sap", text="Target creature gets -2/-0 until end of turn.")
    ana = game.join("Ana", WALL, sap)
    hound = hound_attacks(game, ana, beast(stats="3/3"))
    ana.cast(sap, hound)
    assert [prompt.question.title.endswith("for 1. Block?") for prompt in game.prompts] == [True]


def a_flier_attacks_with_no_gm(game, power, *hand):
    ana = game.join("Ana", WALL, *hand)
    game.do(BeginSolo(ana.seat.id, "", game.load(starter_adventure("sparks")), 1), seat=TABLE)
    return ana, hound_attacks(game, ana, beast(stats=f"{power}/3", text="Flying"))


MEND = instant("Mend", text="You gain 3 life.")


def test_with_no_gm_a_blow_that_would_beat_the_party_waits_for_whoever_holds_an_instant(game):
    ana, _ = a_flier_attacks_with_no_gm(game, 20, MEND)
    assert (asked(game), game.health("party")) == (["Ana"], 20)
    assert "you can still cast Mend" in game.prompts[0].question.text[0]
    ana.cast(MEND)
    assert (asked(game), game.health("party")) == ([], 3)


def test_the_last_blow_may_be_let_land(game):
    ana, _ = a_flier_attacks_with_no_gm(game, 20, MEND)
    game.answer([], player=ana.player)
    assert game.health("party") == 0


def test_a_blow_that_the_party_can_stand_waits_for_nobody(game):
    a_flier_attacks_with_no_gm(game, 19, MEND)
    assert (asked(game), game.health("party")) == ([], 1)


def test_flying_is_blocked_only_by_flying_or_reach(game):
    ana = game.join("Ana")
    game.join("Bo", person("Netter", text="Reach"))
    hound_attacks(game, ana, beast(text="Flying"))
    assert asked(game) == ["Bo"]


@pytest.mark.parametrize(("terrain", "blockers"), [("G", []), ("W", ["Ana"])])
def test_landwalk_works_on_matching_terrain(game, terrain, blockers):
    ana = game.join("Ana")
    game.fight(beast(text="Forestwalk"), terrain=terrain).attack(ana)
    game.resolve()
    assert asked(game) == blockers


def test_s21_only_trample_spills_over_into_the_pool(game):
    ana = game.join("Ana")
    hound_attacks(game, ana, beast(stats="5/5", text="Trample"))
    game.answer(ana)
    assert (ana.downed, game.health("party")) == (True, 17)


def test_first_strike_downs_before_the_blow_comes_back(game):
    ana = game.join("Ana", person(text="First strike"))
    hound = hound_attacks(game, ana)
    assert game.prompts[0].question.options[0].note == "Takes 0 and stays up. Deals 2: the attacker goes down."
    game.answer(ana)
    assert (ana.downed, hound.downed) == (False, True)


def test_the_forecast_of_a_block_counts_prevention_and_uses_none_up(game):
    ward = instant("Ward", "{W}", "Prevent the next 2 damage that would be dealt to any target this turn.")
    ana = game.join("Ana", None, ward)
    hound = game.fight(beast(stats="3/3"))
    hound.attack(ana)
    ana.cast(ward, ana)
    game.resolve()
    assert game.prompts[0].question.options[0].note == "Takes 1 and stays up. Deals 2: the attacker stays up."
    game.answer(ana)
    assert not ana.downed


def test_the_defender_is_told_of_a_waiting_rage(game):
    ana = game.join("Ana", bonus="rage")
    hound = game.fight()
    game.enemies_pass()
    ana.do(Rage(ana.player, ana.card("Trinket")))
    ana.attack(hound)
    game.resolve()
    assert game.prompts[0].question.title == "Ana attacks Moor Hound for 3. Block?"


def test_double_strike_hits_twice(game):
    ana = game.join("Ana")
    hound_attacks(game, ana, beast(text="Double strike"))
    game.answer([])
    assert game.health("party") == 16


@pytest.mark.parametrize(("kinds", "shooter_downed"), [("Human Soldier", False), ("Human Archer", True)])
def test_s31_a_ranged_attacker_can_be_blocked_but_only_a_ranged_blocker_hits_back(game, kinds, shooter_downed):
    ana = game.join("Ana", person(kinds=kinds))
    archer = hound_attacks(game, ana, person("Poacher", kinds="Human Archer"))
    game.answer(ana)
    assert (ana.downed, archer.downed) == (True, shooter_downed)
    assert not any(group.melee for group in game.view().game.fight.groups)


def test_equipment_that_needs_no_attack_is_a_ranged_weapon():
    game = Evening(move="action")
    text = 'Equipped creature has "{T}: This creature deals 1 damage to any target."\nEquip {1}'
    ana = game.join("Ana", None, card("Ember Rod", "{1}", "Artifact — Equipment", text))
    ana.cast("Ember Rod")
    ana.use("Ember Rod", ana)
    hound = game.fight()
    game.enemies_pass()
    ana.use(None, hound.player)
    game.resolve()
    assert game.health("enemy") == 9


def test_s22_damage_adds_up_within_a_round_and_clears_at_its_end(game):
    ana = game.join("Ana", person(stats="2/3"))
    game.fight()
    game.do(DealDamage(ana.id, 2))
    game.resolve()
    game.do(DealDamage(ana.id, 2))
    assert not ana.downed
    game.do(DealDamage(ana.id, 1))
    game.resolve()
    assert ana.downed
    assert ana.badges == ("Down until life gain",)


def test_s22_any_life_gain_revives_the_whole_side_and_not_the_other(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight()
    for figure in (ana, bo, hound):
        game.do(DealDamage(figure.id, 5))
    game.do(ChangeLife(ana.player, 1))
    assert (ana.downed, bo.downed, hound.downed) == (False, False, True)


def test_s22_a_toughness_boost_revives_its_target_and_it_stays_up(game):
    brace = instant("Brace", "{W}", "Target creature gets +0/+1 until end of turn.")
    ana, bo = game.join("Ana", None, brace), game.join("Bo")
    game.fight()
    game.do(DealDamage(bo.id, 9))
    game.do(Modify(bo.id, power=3))
    assert bo.downed
    ana.cast(brace, bo)
    game.resolve()
    assert (bo.downed, bo.stats) == (False, (2, 2))


def test_a_plus_one_counter_revives_and_clears_when_the_scene_ends(game):
    ana = game.join("Ana")
    game.fight()
    game.do(DealDamage(ana.id, 2))
    game.do(AddCounters(ana.id, "+1/+1"))
    assert (ana.downed, ana.stats) == (False, (3, 3))
    game.do(EndScene())
    assert ana.stats == (2, 2)


def test_lifelink_heals_the_pool_and_revives(game):
    ana, bo = game.join("Ana", person("Mender", text="Lifelink")), game.join("Bo")
    hound = game.fight()
    game.do(DealDamage(bo.id, 2))
    game.enemies_pass()
    ana.attack(hound)
    game.resolve_unblocked()
    assert (game.health("party"), bo.downed) == (22, False)


def test_s23_deathtouch_downs_a_character(game):
    ana = game.join("Ana", WALL)
    hound_attacks(game, ana, beast(stats="1/2", text="Deathtouch"))
    game.answer(ana)
    assert ana.downed


def test_s23_no_toughness_downs_while_it_lasts_and_a_penalty_ending_is_no_boost(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.fight()
    game.do(Modify(ana.id, toughness=-2))
    game.do(Modify(bo.id, toughness=-1))
    game.do(DealDamage(bo.id, 1))
    assert (ana.downed, bo.downed) == (True, True)
    assert game.told("Ana has no toughness left, and goes down.")
    game.resolve()
    assert (ana.downed, bo.downed) == (False, True)
    assert game.told("Ana has toughness again, and stands up.")


def test_s32_at_no_health_the_party_is_incapacitated_and_a_correction_lets_the_fight_go_on(game):
    ana = game.join("Ana")
    hound_attacks(game, ana, beast(stats="25/1"))
    game.answer([])
    assert (game.health("party"), game.view().game.fight.winner) == (0, "enemy")
    game.do(SetNumber(ana.player, "Party Health", 3))
    assert (game.view().game.fight.phase, game.round) == ("declare", 2)


def test_poison_is_counted_for_the_side_and_ten_end_the_fight(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.do(AddCounters(bo.player, "poison", 8))
    hound_attacks(game, ana, beast(text="Infect"))
    game.do(LetThrough())
    assert (game.health("party"), game.view().game.fight.winner) == (20, "enemy")


def test_the_blow_waits_on_the_stack_for_responses_once_blocks_are_known():
    game = Evening(hold=True)
    brace = instant("Brace", "{W}", "Target creature gets +0/+3 until end of turn.")
    ana = game.join("Ana", None, brace)
    hound_attacks(game, ana)
    game.answer(ana)
    ana.cast(brace, ana)
    game.reload()
    while game.view().held:
        game.do(Resolve(game.view().held))
    assert (ana.downed, game.round) == (False, 2)


def test_an_attack_previews_its_move_its_blockers_and_its_sum_and_changes_nothing(game):
    ana = game.join("Ana")
    hound, _ = game.fight(beast(), game.enemy(beast("Lurker"), hidden=True))
    game.enemies_pass()
    preview = game.preview(AttackWith(ana.id), seat=ana.seat, answers={"target": hound})
    blockers, blow = preview.panels
    assert [line.text for line in preview.lines if line.house] == ["Ana moves into melee with Moor Hound."]
    assert (blockers.label, blockers.outcome) == ("Could block", "Moor Hound")
    assert (blow.amount, blow.sum, game.health("enemy")) == (2, "Enemy Health 10 − 2 = 8", 10)


def test_a_creature_that_must_attack_leaves_its_character_no_other_choice(game):
    ana = game.join("Ana", person(text="This creature attacks each combat if able."))
    game.fight()
    game.enemies_pass()
    game.refuses("must attack", ana.passes)


def test_an_enemy_who_flees_in_mid_attack_leaves_the_round_running(game):
    ana = game.join("Ana")
    first, _ = game.fight(game.enemy(count=2))
    first.attack(ana)
    game.resolve()
    game.do(RemoveCharacter(first.player))
    assert (game.prompts, game.health("party"), game.round) == ([], 20, 2)
