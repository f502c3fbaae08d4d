"""What each replacement costs in XP, and the encounter budgets."""

import pytest

from manatable.games.sparks.model.advancement import quote_card, quote_character
from manatable.games.sparks.model.budget import budget, spell_slots
from manatable.games.sparks.model.world import World
from tests.sparks.invented import beast, instant, person
from tests.support.play import card

WORLD = World()


def price(quote):
    return None if quote.problems else quote.price


@pytest.mark.parametrize(
    ("cost", "rarity", "xp"),
    [
        ("{1}{W}", "uncommon", 1),
        ("{W}", "common", 1),
        ("{1}{W}", "rare", 3),
        ("{W}{U}", "uncommon", 3),
        ("{1}{U}", "uncommon", 3),
        ("{2}{W}", "uncommon", 3),
        ("{U}", "common", 3),
        ("{3}{W}", "uncommon", None),
        ("{2}{W}", "rare", None),
        ("{2}{U}", "uncommon", None),
        ("{1}{W}", "mythic", None),
        ("{2}", "common", None),
        ("{1}{R}", "uncommon", None),
    ],
)
def test_s34_a_card_is_replaced_like_for_like_at_one_or_one_step_up_at_three(cost, rarity, xp):
    old = instant("Old", "{1}{W}", rarity="uncommon")
    assert price(quote_card(WORLD, "WU", old, instant("New", cost, rarity=rarity), "support")) == xp


def test_s34_common_to_rare_is_two_steps_and_colourless_to_coloured_is_one():
    assert price(quote_card(WORLD, "W", instant("Old"), instant("New", rarity="rare"), "support")) is None
    assert quote_card(WORLD, "W", instant("Old", "{1}"), instant("New"), "support")[:2] == (3, "One more colour")


def test_s8_a_replacement_keeps_the_slots_type():
    blessing = card("Small Blessing", "{W}", "Enchantment")
    assert price(quote_card(WORLD, "W", instant(), blessing, "support")) == 1
    assert price(quote_card(WORLD, "W", instant(), blessing, "savant")) is None


@pytest.mark.parametrize(
    ("cost", "kinds", "rarity", "xp"),
    [
        ("{1}{W}", "Human Soldier", "common", 2),
        ("{W}", "Human Werewolf Soldier", "common", 2),
        ("{1}{W}", "Human Cleric", "common", None),
        ("{1}{W}", "Human", "common", None),
        ("{1}{W}", "Elf Soldier", "common", None),
        ("{1}{W}", "Human Soldier", "uncommon", 3),
        ("{W}{U}", "Human Wizard", "common", 3),
        ("{1}{B}", "Human Rogue", "common", 3),
        ("{2}{W}", "Human Cleric", "common", 3),
        ("{2}{W}", "Elf Soldier", "common", None),
        ("{2}{W}", "Human Soldier", "uncommon", None),
    ],
)
def test_s35_a_character_keeps_race_and_class_at_two_or_race_with_one_step_at_three(cost, kinds, rarity, xp):
    assert price(quote_character(WORLD, person("Old"), person("New", cost, kinds=kinds, rarity=rarity))) == xp


def test_s35_no_class_matches_no_class():
    assert price(quote_character(WORLD, person("Old", kinds="Vampire"), person("New", kinds="Vampire"))) == 2


@pytest.mark.parametrize(
    ("party", "standard", "hard"),
    [([1, 2, 3], (3, 4), (6, 6)), ([2, 3, 2, 2], (5, 6), (9, 9)), ([1], (1, 1), (1, 1))],
)
def test_s36_budgets(party, standard, hard):
    assert (budget(party, "standard"), budget(party, "hard")) == (standard, hard)


@pytest.mark.parametrize(("rarity", "spells"), [("common", 1), ("uncommon", 2), ("rare", 3)])
def test_s37_humanoids_get_spells_by_rarity_and_a_leader_two_more(rarity, spells):
    assert spell_slots(WORLD, person(rarity=rarity), leader=False) == spells
    assert spell_slots(WORLD, person(rarity=rarity), leader=True) == spells + 2
    assert spell_slots(WORLD, beast(rarity=rarity), leader=True) == 0
