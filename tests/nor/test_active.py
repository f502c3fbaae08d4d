"""Turns, mana and the opposition in a fight, with rulings N16, N31 and N35."""

import pytest

from manatable.engine.actions.stack import Resolve
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.numbers import ChangeLife
from manatable.engine.commands.manual.permanents import Destroy, Hide
from manatable.engine.model.errors import Refused
from manatable.games.nor.actions.action_points import SpendAP
from manatable.games.nor.commands.opposition import GiveDeck
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.turns.active import Done
from manatable.games.nor.turns.shifts import EndFight
from tests.nor.evening import FOREST, JAB, OX, PLAIN_DECK, Evening, creature, spell
from tests.support.play import card


def costing(cost):
    return spell("You gain 0 life.", cost)


def moment(game):
    return game.scene.side, game.scene.turn, game.scene.phase


@pytest.mark.parametrize(("mana", "burn"), [(6, 0), (7, 1), (8, 3), (9, 6), (10, 10), (11, 15), (12, 21)])
def test_n16_example_l91_mana_burn_at_level_6(fight, mana, burn):
    fight.wear("9/9")
    fight.give_mana("G" * mana)
    fight.cast(costing(f"{{{mana}}}"))
    assert fight.life == 24 - burn


def test_n16_each_payment_charges_the_increase_and_abilities_and_ap_mana_count():
    game = Evening(ap=1).fight()
    idol = game.own(card("Idol", "{1}", "Artifact", "{1}: You gain 0 life."))
    game.give_mana("G" * 7)
    game.cast(costing("{7}"))
    game.do(SpendAP(game.ana, "mana"))
    lives = [game.life, *((game.do(Activate(idol, 0)), game.life)[1] for _ in range(2))]
    assert lives == [23, 21, 18]
    game.next_round()
    assert game.view().game.characters[game.ana].spent == 0


def test_n16_burn_counts_in_passive_mode_follows_the_level_and_spares_the_gms_turn(game):
    game.set(game.ana, "Level", 2)
    game.cast(costing("{3}"))
    assert game.life == 23
    game.fight().go_to("gm", "main1")
    game.give_mana("G" * 9)
    game.cast(costing("{9}"))
    assert game.life == 23


def test_mana_burn_is_shown_before_paying(fight):
    fight.give_mana("G" * 8)
    big = fight.hold_card(costing("{8}"))
    assert fight.offer("cast", big).note == "Mana Burn 3"
    (panel,) = fight.preview(Cast(fight.ana, big)).panels
    assert (panel.label, panel.amount, panel.outcome, fight.life) == ("Mana Burn", 3, "Life 24 → 21", 24)


def test_x_counts_for_burn_and_phyrexian_life_does_not(fight):
    fight.give_mana("G" * 7)
    fight.cast(spell("You gain X life.", "{X}{G/W}{B/P}"), 6)
    assert fight.life == 24 - 2 - 1 + 6


def test_mana_pays_itself_and_the_payment_can_be_changed(fight):
    first, second = fight.own(FOREST), fight.own(FOREST)
    cheap = fight.hold_card(card("Idol", "{1}", "Artifact"))
    (payment,) = fight.preview(Cast(fight.ana, cheap)).changeable
    assert payment.question.default.picks == (first,)
    fight.do(Cast(fight.ana, cheap), answers={payment.key: second})
    assert (fight.obj(first).tapped, fight.obj(second).tapped) == (False, True)


def test_n35_the_party_shares_a_turn_that_moves_on_when_all_are_done(game):
    bo = game.join("Bo")
    game.foe("0/9")
    game.wear("2/2")
    game.fight()
    game.cast(FOREST, player=bo)
    game.cast(FOREST)
    game.do(Done(game.ana))
    assert (moment(game), game.view().waiting) == (("party", 1, "main1"), (bo,))
    game.do(Done(bo, "turn"))
    assert (moment(game), game.view().waiting) == (("party", 1, "combat"), (game.ana,))
    game.do(Done(game.ana))
    game.do(Done(game.ana))
    game.take_defaults()
    assert (moment(game), game.view().waiting) == (("gm", 1, "main1"), ("",))
    game.do(Done(OPPOSITION, "turn"))
    assert moment(game) == ("party", 2, "main1")


def test_n35_an_attack_chosen_in_main_1_is_made_when_combat_begins(game):
    bo, foe = game.join("Bo"), game.foe("0/4")
    game.wear("4/4")
    game.fight().attack(game.token, foe, 20)
    assert (game.health(foe), game.view().waiting) == (4, (bo,))
    game.reload()
    game.do(Done(bo))
    assert (game.health(foe), moment(game)) == (1, ("party", 1, "main2"))


def test_a_readied_attack_whose_target_has_gone_is_called_off_untapped(game):
    bo, foe = game.join("Bo"), game.foe("0/4")
    game.wear("4/4")
    game.fight().attack(game.token, foe)
    game.do(Destroy((foe,)))
    game.do(Done(bo))
    assert game.said("calls off the attack")
    assert not game.obj(game.token).tapped


def test_n35_responses_resolve_last_in_first_out():
    game = Evening(hold=True)
    bo = game.join("Bo")
    game.fight()
    ox = game.own("1/1")
    game.cast(spell("~ deals 3 damage to any target."), ox)
    game.cast(spell("Target creature gets +3/+3 until end of turn."), ox, player=bo)
    for _ in range(2):
        game.do(Resolve(game.view().held))
    assert game.plate(ox) == "4/4/0"


def test_sorceries_need_your_own_main_phase_and_attacks_your_own_combat(fight):
    foe, ox = fight.foe("0/9"), fight.own("1/1")
    fight.go_to("party", "combat")
    with pytest.raises(Refused, match="Main Phase"):
        fight.cast(creature("1/1"), "play")
    with pytest.raises(Refused, match="own turn"):
        fight.attack(foe, ox)
    fight.go_to("party", "main2")
    with pytest.raises(Refused, match="in Combat"):
        fight.attack(ox, foe)
    fight.go_to("gm", "main1")
    with pytest.raises(Refused, match="own turn"):
        fight.cast(FOREST)
    fight.cast(creature("1/1", "Flash"), "play")


def test_pools_empty_by_phase_and_a_hand_is_cut_to_seven_at_the_end(fight):
    fight.give_mana("GG")
    fight.do(Done(fight.ana))
    assert fight.player().pool == ()
    fight.do(Done(fight.ana))
    assert (fight.question.title, fight.scene.phase) == ("A hand holds 7: discard a card", "end")
    fight.answer()
    assert len(fight.zone("hand")) == 7


def test_each_upkeep_is_once_a_sides_turn_and_your_upkeep_only_yours(fight):
    fight.join("Bo")
    fight.own(card("Bell", "{1}", "Artifact", "At the beginning of each upkeep, you gain 1 life."))
    fight.own(card("Gong", "{1}", "Artifact", "At the beginning of your upkeep, you gain 10 life."))
    fight.next_round()
    assert fight.life == 36


def test_an_allys_creatures_are_not_yours(fight):
    theirs = fight.own("1/1", fight.join("Bo"))
    fight.cast(spell("Creatures you control get +1/+1 until end of turn."))
    assert (fight.plate(fight.token), fight.plate(theirs)) == ("1/1/24", "1/1/1")


def test_a_creature_that_must_attack_holds_up_combat(fight):
    foe = fight.foe("0/9")
    berserker = fight.own(creature("2/2", "This creature attacks each combat if able."))
    fight.do(Done(fight.ana, "turn"))
    with pytest.raises(Refused, match="must attack"):
        fight.do(Done(fight.ana))
    fight.attack(berserker, foe)
    assert fight.scene.phase == "end"


def test_a_planeswalker_uses_one_ability_a_turn_and_is_not_worn_or_carried(fight):
    sage = fight.cast(card("Sage", "{0}", "Planeswalker — Sage", "+1: You gain 2 life.", loyalty="3"))
    fight.do(Activate(sage, 0))
    with pytest.raises(Refused, match="this turn"):
        fight.do(Activate(sage, 0))
    assert (fight.life, fight.obj(sage).counters) == (26, {"loyalty": 4})
    fight.do(EndFight())
    assert fight.zone("battlefield") == (fight.token,)


def test_a_hostile_aura_rolls_to_hit(fight):
    foe = fight.foe("3/3")
    curse = card("Hex", "{0}", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets -1/-0.")
    missed = fight.cast(curse, foe, roll=(1, 10))
    fight.cast(curse, foe)
    assert (fight.where(missed), fight.plate(foe)) == ("graveyard", "2/3/3")


@pytest.mark.parametrize("text", ["Take an extra turn after this one.", "You win the game."])
def test_an_extra_turn_or_a_win_goes_to_the_gm(fight, text):
    fight.cast(spell(text))
    assert fight.question.player == ""


def test_n31_a_roster_creature_casts_its_own_spells_free_and_they_go_with_it(fight):
    fight.library[JAB.key] = JAB
    imp = fight.foe("Imp 1/1", spells=(JAB.key, JAB.key))
    first, second = fight.zone("hand", OPPOSITION)
    fight.do(Cast(OPPOSITION, first), fight.ana)
    assert fight.life == 21
    fight.set(imp, "Health", 0)
    with pytest.raises(Refused, match="Imp is unconscious"):
        fight.do(Cast(OPPOSITION, second), fight.ana)
    fight.do(Destroy((imp,)))
    assert fight.where(second) == "gone"


def test_n31_a_rosters_you_is_the_creature_and_a_mana_ability_works_once_a_turn(fight):
    troll = fight.foe(creature("1/5", "{3}: You gain 2 life."))
    fight.do(ChangeLife(troll, -4))
    fight.do(Activate(troll, 0))
    assert fight.health(troll) == 3
    with pytest.raises(Refused, match="this turn"):
        fight.do(Activate(troll, 0))


def test_a_hidden_enemy_and_its_spells_reach_no_player_until_it_attacks(fight):
    fight.library[JAB.key] = JAB
    seat = fight.seats[fight.ana]
    before = fight.view(seat), fight.lines(seat)
    lurker = fight.foe("Lurker 3/3", hidden=True, spells=(JAB.key,))
    assert (fight.view(seat), fight.lines(seat)) == before
    fight.go_to("gm", "main1")
    fight.attack(lurker, fight.token)
    assert fight.said("Lurker attacks Ana", seat)
    assert fight.life == 21


def test_looking_at_a_creatures_hand_does_not_show_the_rosters_spells(fight):
    secret = spell("Destroy target creature.", "{9}")
    fight.library[secret.key] = secret
    imp = fight.foe("1/1", spells=(secret.key,))
    fight.cast(spell("Look at target player's hand."), imp)
    assert not fight.said(secret.name, fight.seats[fight.ana])
    assert secret.key not in fight.view(fight.seats[fight.ana]).cards


def test_n31_option_the_gm_plays_a_deck_with_a_hand_lands_and_life():
    game = Evening(opposition="deck")
    game.do(GiveDeck(game.listed(PLAIN_DECK)))
    placed = game.foe("0/9 defender")
    game.wear("3/3 flying")
    game.fight().cast(spell("Each opponent loses 2 life."))
    game.attack(game.token, OPPOSITION)
    assert (game.player(OPPOSITION).life, len(game.zone("hand", OPPOSITION))) == (15, 7)
    game.go_to("gm", "main1")
    assert len(game.zone("hand", OPPOSITION)) == 8
    with pytest.raises(Refused, match="mana short"):
        game.cast(OX, player=OPPOSITION)
    game.cast(FOREST, player=OPPOSITION)
    game.do(EndFight())
    assert (game.zone("battlefield", OPPOSITION), game.zone("hand", OPPOSITION)) == ((placed,), ())


BITER = creature("2/2", "When this creature enters, each opponent loses 3 life.")


def test_a_placed_creature_keeps_its_enter_trigger_for_the_fight():
    game = Evening()
    game.foe(BITER)
    assert game.life == 24
    assert game.fight().life == 21
    game.do(EndFight())
    game.take_defaults()
    assert game.fight().life == 21


def test_an_ambusher_enters_when_it_is_revealed_and_a_reinforcement_at_once():
    game = Evening()
    lurker = game.foe(BITER, hidden=True)
    assert game.fight().life == 24
    game.do(Hide(lurker, hidden=False))
    assert game.life == 21
    game.foe(BITER)
    assert game.life == 18


def test_a_teammates_spell_on_the_stack_holds_up_nobody_but_its_caster():
    game = Evening(hold=True)
    bo = game.join("Bo")
    game.cast(spell("You gain 1 life."), player=bo)
    assert game.where(game.cast(FOREST)) == "battlefield"
    with pytest.raises(Refused, match="stack is empty"):
        game.cast(FOREST, player=bo)
