"""The motivation, cost and payment tables."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manatable.errors import ManatableError
from manatable.games.sparks.model.wheel import MOTIVATIONS, cheapest_payment, check_cost, motivation_named, payment
from tests.sparks.invented import instant

# colour: its core motivations, its shared ones, and the colours opposed to it
RULEBOOK = {
    "R": ("Chaos Passion", "Freedom Independence", "WU"),
    "G": ("Harmony Preservation", "Community Freedom", "UB"),
    "W": ("Order Protection", "Community Structure", "RB"),
    "U": ("Knowledge Logic", "Structure Ambition", "RG"),
    "B": ("Corruption Selfishness", "Ambition Independence", "GW"),
}


@pytest.mark.parametrize("color", RULEBOOK)
def test_each_row_of_the_motivation_table(color):
    core, shared, opposed = RULEBOOK[color]
    for motivation in f"{core} {shared}".split():
        assert check_cost(color, motivation, "hard").cost == 1
    for other in set(RULEBOOK) - {color}:
        for motivation in RULEBOOK[other][0].split():
            assert check_cost(color, motivation, "hard").cost == (3 if other in opposed else 2)


@pytest.mark.parametrize(("motivation", "costs"), [("Order", [0, 1, 2]), ("Logic", [1, 2, 3]), ("Chaos", [2, 3, 4])])
def test_s13_costs_when_matched_neutral_and_opposed(motivation, costs):
    assert [check_cost("W", motivation, difficulty).cost for difficulty in ("average", "hard", "extreme")] == costs


def test_s12_a_shared_motivation_is_never_neutral_for_a_coloured_character():
    modifiers = {color: check_cost(color, "Freedom", "hard").modifier for color in "WUBRG"}
    assert modifiers == {"R": -1, "G": -1, "W": 1, "U": 1, "B": 1}
    assert check_cost("", "Freedom", "hard").modifier == 0


def test_s12_a_match_beats_an_opposition_and_each_counts_once():
    assert check_cost("WB", "Community", "hard").cost == 1
    assert check_cost("RG", "Freedom", "hard").cost == 1
    assert check_cost("WU", "Chaos", "hard").cost == 3


def test_the_cost_carries_its_sum():
    assert check_cost("R", "Freedom", "extreme").sum == "Extreme 3 − 1 = 2"


@pytest.mark.parametrize(("rarity", "pays"), [("common", 1), ("uncommon", 2), ("rare", 3), ("mythic", 3)])
def test_each_row_of_the_payment_table(rarity, pays):
    assert payment(instant(cost="{U}", rarity=rarity), "Order") == pays
    assert payment(instant(cost="{W}", rarity=rarity), "Order") == 2 * pays


def test_s13_a_card_doubles_once_and_never_when_colourless():
    assert payment(instant(cost="{R}{G}"), "Freedom") == 2
    assert payment(instant(cost="{2}"), "Freedom") == 1


def test_both_halves_of_a_hybrid_align():
    assert payment(instant(cost="{W/B}"), "Order") == payment(instant(cost="{W/B}"), "Corruption") == 2


def test_the_cheapest_payment_spares_rares_then_cards():
    hand = {
        "rare": instant(cost="{W}", rarity="rare"),
        "white": instant(cost="{W}"),
        "plain": instant(cost="{1}"),
        "dear": instant(cost="{3}"),
    }
    assert cheapest_payment(hand, "Order", 0) == ()
    assert cheapest_payment(hand, "Order", 2) == ("white",)
    assert cheapest_payment(hand, "Order", 3) == ("white", "plain")
    assert cheapest_payment(hand, "Order", 5) == ("rare",)
    assert cheapest_payment(hand, "Order", 11) is None


@given(
    st.lists(st.tuples(st.sampled_from(["{W}", "{U}", "{2}"]), st.sampled_from(["common", "uncommon"])), max_size=6),
    st.sampled_from(list(MOTIVATIONS)),
    st.integers(1, 4),
)
def test_no_smaller_handful_pays_than_the_one_suggested(kinds, motivation, cost):
    hand = {str(i): instant(cost=mana, rarity=rarity) for i, (mana, rarity) in enumerate(kinds)}
    enough = [
        handful
        for size in range(len(hand) + 1)
        for handful in combinations(hand, size)
        if sum(payment(hand[held], motivation) for held in handful) >= cost
    ]
    suggested = cheapest_payment(hand, motivation, cost)
    assert (suggested in enough and len(suggested) == len(enough[0])) if enough else suggested is None


def test_a_motivation_is_read_in_any_case_and_an_unknown_one_lists_the_choices():
    assert motivation_named(" ORDER ") == "Order"
    assert motivation_named("seflishness") == "Selfishness"
    with pytest.raises(ManatableError, match="Harmony"):
        motivation_named("greed")
