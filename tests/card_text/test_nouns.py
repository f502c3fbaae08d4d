"""Descriptions, amounts, conditions and pronouns, played under Magic's own rules."""

import pytest

from manatable.engine.actions.stack import Resolve, top
from manatable.engine.effects.support import status
from manatable.engine.model.errors import Refused
from tests.engine.plain import PLAIN, Duel, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


def zones(duel, *ids):
    return [duel.obj(id).zone for id in ids]


def test_a_description_may_say_what_a_thing_is_not(duel):
    imp, ox = duel.put(creature(types="Creature — Imp"), duel.bo), duel.put(creature("1/1"), duel.bo)
    duel.cast(instant("Destroy each creature that isn't an Imp or a Devil."))
    assert zones(duel, imp, ox) == ["battlefield", "graveyard"]


def test_the_greatest_includes_ties_and_is_judged_among_the_group_named(duel):
    mine = duel.put(creature("9/9"), duel.ana)
    theirs = [duel.put(creature(size), duel.bo) for size in ("4/4", "4/1", "3/5")]
    duel.cast(instant("Destroy each creature with the greatest power among creatures your opponents control."))
    assert zones(duel, *theirs) == ["graveyard", "graveyard", "battlefield"]
    assert zones(duel, mine) == ["battlefield"]


def test_an_objects_numbers_are_compared_with_its_own(duel):
    wall, imp = duel.put(creature("1/4"), duel.ana), duel.put(creature("3/1"), duel.ana)
    duel.cast(instant("Each creature with toughness greater than its power gets +2/+0 until end of turn."))
    assert (duel.size(wall), duel.size(imp)) == ("3/4", "3/1")


def test_each_player_has_an_amount_of_their_own(duel):
    for size, player in (("1/1", duel.ana), ("1/2", duel.bo), ("1/3", duel.bo)):
        duel.put(creature(size), player)
    duel.cast(instant("This spell deals damage to each player equal to the number of creatures that player controls."))
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (19, 18)


def test_players_are_picked_out_by_what_they_have(duel):
    duel.put(creature(), duel.bo)
    duel.cast(instant("Each player who controls more creatures than you loses 3 life."))
    duel.cast(instant("If you have more life than each opponent, you gain 1 life."))
    duel.cast(instant("If no player controls a creature, you gain 5 life."))
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (21, 17)


def test_that_player_is_the_opponent_who_controlled_it(duel):
    duel.put(creature(text="Whenever a creature an opponent controls dies, that player loses 2 life."), duel.ana)
    duel.cast(instant("Destroy target creature."), duel.put(creature("1/1"), duel.bo))
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (20, 18)


def test_a_static_ability_counts_for_each_creature_apart(duel):
    text = "Each creature gets +1/+1 for each other creature that shares a creature type with it."
    duel.put(card("Herd Song", "{2}", "Enchantment", text), duel.ana)
    oxen = [duel.put(creature("1/1"), duel.ana) for _ in range(3)]
    imp = duel.put(creature("1/1", name="Imp", types="Creature — Imp"), duel.ana)
    assert [duel.size(id) for id in (*oxen, imp)] == ["3/3", "3/3", "3/3", "1/1"]


def test_a_static_condition_is_asked_of_each_creature(duel):
    duel.put(card("Low Song", "{2}", "Enchantment", "Each creature gets +0/+2 as long as it has flying."), duel.ana)
    bird, ox = duel.put(creature("1/1", "Flying"), duel.ana), duel.put(creature("1/1"), duel.ana)
    assert (duel.size(bird), duel.size(ox)) == ("1/3", "1/1")


def test_cards_from_a_single_graveyard_come_from_one(duel):
    mine = duel.put(creature("1/1"), duel.ana, "graveyard")
    first, second = (duel.put(creature(size), duel.bo, "graveyard") for size in ("2/2", "3/3"))
    spell = instant("Exile up to three target cards from a single graveyard.")
    duel.cast(spell, first, second)
    assert zones(duel, mine, first, second) == ["graveyard", "exile", "exile"]


def test_targets_stop_at_their_total(duel):
    oxen = [duel.put(creature(size), duel.bo) for size in ("2/2", "2/3", "3/3")]
    duel.cast(instant("Destroy any number of target creatures with total power 4 or less."), oxen[0], oxen[1])
    assert zones(duel, *oxen) == ["graveyard", "graveyard", "battlefield"]


def test_a_choice_may_reach_into_two_zones(duel):
    held, dead = duel.put(creature("1/1"), duel.ana, "hand"), duel.put(creature("2/2"), duel.ana, "graveyard")
    duel.cast(instant("Put a creature card from your hand or graveyard onto the battlefield."))
    duel.answer(dead)
    assert zones(duel, held, dead) == ["hand", "battlefield"]


def test_later_words_mean_only_what_an_offer_really_moved(duel):
    dead = duel.put(creature("2/2"), duel.ana, "graveyard")
    text = "You may return target creature card from your graveyard to the battlefield. Exile that creature."
    duel.cast(instant(text), dead)
    duel.answer(False)
    assert zones(duel, dead) == ["graveyard"]
    duel.cast(instant(text), dead)
    duel.answer(True)
    assert zones(duel, dead) == ["exile"]


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("the number of differently named creatures you control", 2),
        ("the greatest number of creatures you control that have a creature type in common", 3),
        ("the number of green mana symbols in the mana costs of permanents you control", 4),
        ("the difference between your life total and the number of creatures you control", 17),
        ("2 or the greatest power among creatures you control, whichever is greater", 5),
        ("the amount of mana spent to cast this spell", 3),
    ],
)
def test_amounts(duel, amount, expected):
    for ox in (creature("1/1"), creature("1/1"), creature("5/5", cost="{G}{G/U}")):
        duel.put(ox, duel.ana)
    duel.cast(instant(f"You gain life equal to {amount}.", "{3}"))
    assert duel.life(duel.ana) == 20 + expected


def test_the_citys_blessing_comes_with_the_tenth_permanent_and_stays(duel):
    text = "Ascend\nThis creature gets +2/+2 as long as you have the city's blessing."
    pilgrim = duel.put(creature("1/1", text), duel.ana)
    for _ in range(7):
        duel.put(creature(types="Creature — Imp", name="Imp"), duel.ana)
    duel.cast(creature(types="Creature — Imp", name="Imp"))
    assert duel.size(pilgrim) == "1/1"
    duel.cast(creature(types="Creature — Imp", name="Imp"))
    duel.cast(instant("Destroy all Imps."))
    assert duel.size(pilgrim) == "3/3"


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature. This spell deals damage to each creature equal to that creature's power.",
        "If who controls a creature, draw a card.",
    ],
)
def test_doubtful_words_are_left_to_the_players(text):
    assert status(instant(text), PLAIN) == "manual"


def test_a_colour_of_your_choice_is_asked_for(duel):
    green, red = duel.put(creature("1/1"), duel.bo), duel.put(creature("2/2", cost="{R}"), duel.bo)
    duel.cast(instant("Destroy all creatures of the color of your choice."))
    duel.answer("R")
    assert zones(duel, green, red) == ["battlefield", "graveyard"]


def test_the_difference_is_the_gap_in_the_comparison(duel):
    duel.put(creature(), duel.ana, "hand")
    duel.cast(instant("If you have fewer than four cards in hand, draw cards equal to the difference."))
    assert len(duel.names(duel.ana, "hand")) == 4


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("Counter target activated or triggered ability.", 20),
        ("Copy target activated ability you control. You may choose new targets for the copy.", 26),
    ],
)
def test_an_ability_on_the_stack_can_be_a_target(text, life):
    duel = Duel(hold=True)
    well = duel.put(card("Well", "{1}", "Artifact", "{T}: You gain 3 life."), duel.ana)
    offer = next(it for it in duel.view(duel.ana_seat).offers if it.subject == well)
    duel.do(offer.command, seat=duel.ana_seat)
    duel.cast(instant(text), top(duel.state).id)
    while item := top(duel.state):
        duel.do(Resolve(item.id))
    assert duel.life(duel.ana) == life


def test_those_creatures_means_the_whole_list(duel):
    mine, theirs = duel.put(creature("2/9"), duel.ana), duel.put(creature("3/9"), duel.bo)
    text = (
        "Choose target creature you control and target creature you don't control. The creature you control gets "
        "+2/+0 until end of turn. Then those creatures fight each other."
    )
    duel.cast(instant(text), mine, theirs)
    assert (duel.obj(mine).damage, duel.obj(theirs).damage) == (3, 4)


def test_an_amount_taken_as_you_cast_ignores_what_happens_in_response():
    duel = Duel(hold=True)
    duel.put(creature(), duel.ana)
    duel.cast(instant("You gain X life, where X is the number of creatures you control as you cast this spell."))
    duel.cast(instant("Destroy all creatures."))
    while item := top(duel.state):
        duel.do(Resolve(item.id))
    assert duel.life(duel.ana) == 21


def test_base_power_ignores_boosts_but_not_what_sets_it(duel):
    boosted, shrunk, big = (duel.put(creature(size), duel.bo) for size in ("1/1", "4/4", "3/3"))
    duel.cast(instant("Target creature gets +2/+2 until end of turn."), boosted)
    duel.cast(instant("Target creature has base power and toughness 1/1 until end of turn."), shrunk)
    duel.cast(instant("Destroy each creature with base power 1."))
    assert zones(duel, boosted, shrunk, big) == ["graveyard", "graveyard", "battlefield"]


def test_the_top_creature_card_of_a_graveyard_is_the_last_to_arrive(duel):
    older, newer = (duel.put(creature(size), duel.ana, "graveyard") for size in ("1/1", "2/2"))
    duel.put(instant("Draw a card."), duel.ana, "graveyard")
    duel.cast(instant("Return the top creature card of your graveyard to the battlefield."))
    assert zones(duel, older, newer) == ["graveyard", "battlefield"]


def test_a_target_player_must_fit_the_description(duel):
    spell = instant("Target player who controls more creatures than you loses 3 life.")
    with pytest.raises(Refused, match="nothing it can target"):
        duel.cast(spell)
    duel.put(creature(), duel.bo)
    duel.cast(spell, duel.bo)
    assert duel.life(duel.bo) == 17
