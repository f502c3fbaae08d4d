"""The five conversions, with ruling N14."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.cards import Draw, ForceDiscard, Mill
from manatable.engine.commands.manual.numbers import AddCounters
from manatable.games.nor.actions.conversions import SearchCreature
from manatable.games.nor.commands.paper import Improvise
from manatable.games.nor.commands.party import SetHabits
from tests.nor.evening import creature, spell


def test_life_gain_restores_health_up_to_the_maximum(fight):
    foe = fight.foe("1/5/2")
    fight.cast(spell("Target player gains 2 life."), foe)
    assert fight.health(foe) == 4
    fight.cast(spell("Target player gains 7 life."), foe)
    assert fight.health(foe) == 5


@pytest.mark.parametrize(
    ("text", "stat", "plate"),
    [
        ("Target player draws two cards.", "power", "7/5/5"),
        ("Target player draws two cards.", "toughness", "5/7/5"),
        ("Target player discards two cards.", "power", "3/5/5"),
        ("Target opponent mills three cards.", "toughness", "5/2/5"),
    ],
)
def test_n14_cards_become_power_or_toughness_as_the_caster_chooses_until_end_of_turn(fight, text, stat, plate):
    foe = fight.foe("5/5")
    fight.cast(spell(text), foe)
    fight.answer(stat, seat=fight.seats[fight.ana])
    assert fight.plate(foe) == plate
    fight.go_to("gm", "main1")
    assert fight.plate(foe) == "5/5/5"


@pytest.mark.parametrize(("verb", "place", "plate"), [("search", "graveyard", "3/5/5"), ("exile", "exile", "1/5/5")])
def test_n14_a_search_counts_once_to_the_graveyard_and_twice_to_exile(fight, verb, place, plate):
    first, second = fight.foe("5/5"), fight.foe("5/5")
    fight.do(Improvise(fight.ana, verb, 2), first, rolls=(10,))
    fight.answer("power")
    fight.do(SearchCreature(second, 2, place))
    fight.answer("power")
    assert (fight.plate(first), fight.plate(second)) == (plate, plate)
    fight.go_to("gm", "main1")
    assert fight.plate(first) == "5/5/5"


def test_discarding_the_whole_hand_drops_both_to_0_counters_and_all(fight):
    foe = fight.foe("5/5")
    fight.do(AddCounters(foe, "+1/+1"))
    fight.cast(spell("Target player discards their hand."), foe)
    assert fight.plate(foe) == "0/0/5"


def test_the_manual_verbs_convert_too(fight):
    foe = fight.foe("5/5")
    for command in (Draw(foe, 4), Mill(foe, 1), ForceDiscard(foe, 2)):
        fight.do(command)
        fight.answer("power")
    assert fight.plate(foe) == "6/5/5"


def test_n14_an_untargeted_draw_or_life_gain_can_be_given_to_a_creature_instead(fight):
    ox = fight.own("2/4")
    fight.set(ox, "Health", 1)
    hand, card = len(fight.zone("hand")), fight.hold_card(spell("Draw two cards. You gain 2 life."))
    (gift,) = fight.preview(Cast(fight.ana, card)).changeable
    fight.do(Cast(fight.ana, card), answers={gift.key: ox})
    fight.answer("power")
    assert (fight.plate(ox), fight.life, len(fight.zone("hand"))) == ("4/4/3", 24, hand)


def test_n14_a_triggered_draw_is_redirected_by_a_player_who_asks_for_that(fight):
    fight.do(SetHabits(fight.ana, False, True, True))
    fight.cast(creature("1/1", "When this creature enters, draw a card."), "play")
    fight.answer(fight.token)
    fight.answer("toughness")
    assert fight.plate(fight.token) == "0/1/24"


def test_n14_life_loss_takes_health_directly(fight):
    foe = fight.foe("1/9")
    fight.cast(spell("Target player loses 3 life."), foe)
    assert fight.health(foe) == 6


def test_n14_a_discard_paid_as_a_cost_is_a_real_discard(fight):
    ox, hand = fight.own(creature("2/2", "Discard a card: You gain 1 life.")), fight.zone("hand")
    fight.do(fight.offer("activate", ox).command, hand[0])
    assert (fight.where(hand[0]), fight.plate(ox)) == ("graveyard", "2/2/2")


def test_n14_milling_five_kills_toughness_4_and_the_choice_warns_of_it(fight):
    foe = fight.foe("9/4")
    fight.cast(spell("Target player mills five cards."), foe)
    assert fight.question.options[1].note == "9/4 → 9/−1: it dies"
    fight.answer("toughness")
    assert fight.health(foe) == "dead"


def test_each_opponent_is_one_chosen_enemy(fight):
    first, second = fight.foe("1/5"), fight.foe("1/5")
    fight.cast(spell("Each opponent loses 2 life."))
    fight.answer(second)
    assert (fight.health(first), fight.health(second)) == (5, 3)


def test_any_other_target_is_not_the_same_creature_as_a_player(fight):
    first, second = fight.foe("5/5"), fight.foe("4/4")
    fight.cast(
        creature("1/1", "When ~ enters, it deals 3 damage to any target and 2 damage to any other target."), "play"
    )
    fight.answer(first)
    offered = [option.id for option in fight.question.options]
    assert (first in offered, second in offered) == (False, True)


def test_what_an_enemy_draws_or_discards_counts_as_done_this_way(fight):
    fight.foe("5/5")
    for text, drawn in (
        ("Each opponent draws two cards, then you draw a card for each opponent who drew a card this way.", 1),
        ("Each opponent discards two cards. You draw a card for each card discarded this way.", 2),
    ):
        before = len(fight.zone("hand"))
        fight.cast(spell(text))
        fight.answer("power")
        assert len(fight.zone("hand")) == before + drawn


def test_a_creature_aimed_at_as_a_player_does_not_show_its_controllers_hand(fight):
    ox, hand = fight.own(creature("2/2")), fight.zone("hand")
    fight.cast(spell("Target player reveals their hand. Exile all cards from that player's hand."), ox)
    assert fight.zone("hand") == hand
