"""Player Tokens and Aspects, with rulings N10 to N12."""

import pytest

from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.cards import MoveCards
from manatable.engine.commands.manual.numbers import AddCounters, ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Attach, Destroy, Modify, Sacrifice
from manatable.engine.model.errors import Refused
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.table.aspects import DropAspect
from tests.nor.evening import OX, creature, spell
from tests.support.play import card


def enemy_casts(game, printed, *replies):
    game.library[printed.key] = printed
    game.foe("0/1", spells=(printed.key,))
    game.do(Cast(OPPOSITION, game.zone("hand", OPPOSITION)[-1]), *replies, rolls=(10,))


def test_example_l85_a_5_5_against_a_4_4_aspect_takes_2_and_dismisses_it(game):
    aspect = game.wear("4/4")
    game.attack(game.foe("5/5"), game.token)
    assert (game.plate(game.token), game.where(aspect)) == ("0/0/22", "graveyard")


def test_example_l87_five_to_the_soul_is_all_taken_and_dismisses_a_4_4(game):
    aspect = game.wear("4/4")
    enemy_casts(game, spell("~ deals 5 damage to target player."), game.ana)
    assert (game.life, game.where(aspect)) == (19, "graveyard")


def test_a_worn_creature_is_the_token_which_keeps_its_name_and_its_life(fight):
    fight.give_mana("GGG")
    ox = fight.cast(OX, "wear")
    assert (fight.plate(fight.token), fight.table.name(fight.token)) == ("4/4/24", "Ana")
    assert fight.view().game.characters[fight.ana].aspect == ox
    assert fight.zone("battlefield") == (fight.token,)


def test_what_you_have_your_token_has_but_not_the_other_way(game):
    def refusals():
        game.library[bolt.key] = bolt
        game.foe("0/1", spells=(bolt.key,))
        asked = game.preview(Cast(OPPOSITION, game.zone("hand", OPPOSITION)[-1])).asked.question
        return [bool(next(it.why_not for it in asked.options if it.id == id)) for id in (game.token, game.ana)]

    bolt = spell("~ deals 3 damage to any target.")
    aspect = game.wear("1/1 hexproof")
    assert refusals() == [True, False]
    game.do(MoveCards((aspect,), "graveyard"))
    game.own(card("Ward", "{W}", "Enchantment", "You have hexproof."))
    assert refusals() == [True, True]


def test_a_bare_token_cannot_leave_play(game):
    game.do(Destroy((game.token,)))
    game.do(Sacrifice((game.token,)))
    enemy_casts(game, spell("Exile target creature."), game.token)
    with pytest.raises(Refused, match="cannot leave play"):
        game.do(MoveCards((game.token,), "exile"), override=True)
    assert game.where(game.token) == "battlefield"


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Destroy target creature.", "graveyard"),
        ("Exile target creature.", "exile"),
        ("Return target creature to its owner's hand.", "hand"),
    ],
)
def test_n10_removal_takes_the_aspect_and_the_token_stays(fight, text, zone):
    aspect = fight.wear("4/4 indestructible")
    enemy_casts(fight, spell(text), fight.token)
    assert (fight.where(aspect), fight.plate(fight.token)) == (zone, "0/0/24")


def test_n10_an_aspect_can_be_sacrificed(game):
    aspect = game.wear(creature("2/2", "Sacrifice this creature: You gain 3 life."))
    game.do(game.offer("activate", game.token).command)
    assert (game.where(aspect), game.life) == ("graveyard", 27)


def test_n10_taking_control_of_a_token_goes_to_the_gm(game):
    enemy_casts(game, spell("Gain control of target creature."), game.token)
    assert (game.question.player, game.obj(game.token).controller) == ("", game.ana)


def test_n11_a_new_aspect_replaces_the_old_and_gear_and_counters_stay(fight):
    old = fight.wear("1/1")
    blade = fight.own(card("Sabre", "{1}", "Artifact — Equipment", "Equipped creature gets +1/+0."))
    fight.do(Attach(blade, fight.token))
    fight.do(AddCounters(fight.token, "+1/+1"))
    fight.cast(creature("3/3"), "wear")
    assert (fight.where(old), fight.plate(fight.token)) == ("graveyard", "5/4/24")


def test_n11_an_aspects_enter_and_death_triggers_fire_once_each(fight):
    text = "When this creature enters, you gain 2 life.\nWhen this creature dies, you gain 5 life."
    fight.cast(creature("1/1", text), "wear")
    assert fight.life == 26
    fight.do(DropAspect(fight.ana))
    assert fight.life == 31


def test_n11_dropping_is_at_sorcery_speed(fight):
    fight.wear("1/1")
    fight.go_to("gm", "main1")
    with pytest.raises(Refused, match="own turn"):
        fight.do(DropAspect(fight.ana))


def test_n12_only_one_source_at_once_dismisses_and_current_toughness_counts(game):
    aspect = game.wear("4/4")
    game.do(DealDamage(game.token, 3))
    game.do(DealDamage(game.token, 3))
    game.do(Modify(game.token, toughness=1))
    game.do(DealDamage(game.token, 4))
    assert game.where(aspect) == "aside"
    game.do(DealDamage(game.token, 5))
    assert game.where(aspect) == "graveyard"


def test_n12_a_critical_counts_toward_dismissal(game):
    aspect = game.wear("0/4")
    game.attack(game.foe("3/3"), game.token, 20)
    assert (game.life, game.where(aspect)) == (22, "graveyard")


def test_n12_n34_halved_recoil_is_what_an_aspect_is_measured_against(game):
    aspect = game.wear("4/4 flying")
    game.attack(game.token, game.foe("6/3"))
    assert (game.life, game.where(aspect)) == (22, "aside")
    assert game.said("half of 6 is under 4")


def test_n12_life_loss_and_mana_burn_do_not_dismiss_but_negative_toughness_does(fight):
    aspect = fight.wear("1/1")
    fight.do(ChangeLife(fight.ana, -5))
    fight.give_mana("G" * 9)
    fight.cast(spell("You gain 1 life.", "{9}"))
    fight.do(Modify(fight.token, toughness=-1))
    assert (fight.life, fight.where(aspect)) == (14, "aside")
    fight.do(Modify(fight.token, toughness=-1))
    assert fight.where(aspect) == "graveyard"


def test_n33_a_dismissed_aspect_still_deals_its_recoil(game):
    game.wear("6/2")
    foe = game.foe("5/5")
    game.attack(foe, game.token)
    assert game.health(foe) == 3


def test_the_token_is_never_sick_but_a_summon_is(fight):
    fight.foe("0/9")
    fight.cast(creature("2/2"), "wear")
    summoned = fight.cast(creature("2/2"), "play")
    assert fight.offer("attack", fight.token).why_not is None
    assert fight.offer("attack", summoned).why_not.rule == "summoning-sickness"
    fight.next_round()
    assert fight.offer("attack", summoned).why_not is None


def test_n10_an_edict_at_a_bare_token_says_why_it_does_nothing(game):
    enemy_casts(game, spell("Target player sacrifices a creature."), game.ana)
    assert game.said("aimed at Ana's soul")
    assert sum("cannot leave play" in line for line in game.lines()) == 1


def test_a_bare_token_has_nothing_to_copy(fight):
    fight.cast(spell("Create a token that's a copy of target creature."), fight.token)
    assert fight.zone("battlefield") == (fight.token,)
    assert fight.said("nothing to copy")


GROWN = "This creature enters with two +1/+1 counters on it."


def test_n11_counters_that_an_aspect_entered_with_leave_with_it_and_the_tokens_own_stay(game):
    game.do(AddCounters(game.token, "+1/+1", 1))
    game.wear(creature("1/1", GROWN))
    game.cast(spell("Put a +1/+1 counter on target creature."), game.token)
    assert game.plate(game.token) == "5/5/24"
    game.do(DropAspect(game.ana))
    assert game.plate(game.token) == "2/2/24"


def test_n11_counters_do_not_pile_up_from_one_aspect_to_the_next(game):
    for _ in range(3):
        game.wear(creature("1/1", GROWN))
    assert game.plate(game.token) == "3/3/24"


def test_n11_counters_that_its_own_text_added_leave_with_it_however_it_goes(game):
    game.wear(creature("1/1", "{0}: Put a +1/+1 counter on this creature."))
    game.do(Activate(game.token, 0))
    assert game.plate(game.token) == "2/2/24"
    game.do(Destroy((game.token,)))
    assert game.plate(game.token) == "0/0/24"


@pytest.mark.parametrize("by_hand", [True, False])
def test_n11_an_aspects_spent_counters_are_not_taken_again_from_later_ones(game, by_hand):
    game.wear(creature("1/1", f"{GROWN}\nRemove a +1/+1 counter from this creature: You gain 1 life."))
    for _ in range(2):
        game.do(AddCounters(game.token, "+1/+1", -1) if by_hand else Activate(game.token, 1))
    game.do(AddCounters(game.token, "+1/+1", 1))
    game.do(DropAspect(game.ana))
    assert game.obj(game.token).counters == {"+1/+1": 1}


def test_n11_an_ability_that_resolves_after_its_aspect_has_left_adds_no_counter(game):
    game.wear(creature("1/1", "{0}: Put a +1/+1 counter on this creature."))
    game.hold = True
    game.do(Activate(game.token, 0))
    game.hold = False
    game.do(Destroy((game.token,)))
    assert (game.obj(game.token).counters, game.view().stack) == ({}, ())
