"""What odd cards count as, for the character and for the piles: rulings N18 to N20."""

import pytest

from manatable.cards.model import Card
from manatable.games.nor.model.character import deck_profile
from manatable.games.nor.model.layout import STATS, fitting_stats
from tests.nor.evening import FOREST
from tests.support.play import card


def two_faced(layout, *cards):
    return Card("test:two", "Two // Faces", tuple(it.front for it in cards), layout)


SPLIT = two_faced("split", card("Hot", "{R}", "Instant"), card("Cold", "{U}", "Sorcery"))
SPELL_LAND = two_faced("modal_dfc", card("Sprout", "{G}", "Instant"), FOREST)


@pytest.mark.parametrize(
    ("printed", "stats"),
    [
        (card("Ox", "{G}", "Creature"), {"BOD"}),
        (card("Jab", "{R}", "Instant"), {"REF"}),
        (card("Rite", "{B}", "Sorcery"), {"ARC"}),
        (card("Vow", "{W}", "Enchantment"), {"KNO"}),
        (card("Cog", "{1}", "Artifact"), {"TCH"}),
        (card("Sage", "{U}", "Planeswalker"), {"CHA"}),
        (card("Horror", "{7}", "Creature"), {"BOD", "TCH"}),
        (card("Sprite", "{W/U}", "Creature"), {"BOD", "KNO", "CHA"}),
        (SPLIT, {"REF", "ARC", "CHA"}),
        (SPELL_LAND, {"REF", "BOD"}),
        (FOREST, set(STATS)),
    ],
)
def test_n18_a_card_fits_any_of_its_types_or_colours(printed, stats):
    assert set(fitting_stats(printed)) == stats


def test_n19_act_counts_the_seven_types_and_an_artifact_creature_twice():
    deck = [card("Golem", "{3}", "Artifact Creature"), card("Siege", "{3}", "Battle"), card("Rite", "{B}", "Kindred")]
    assert deck_profile(deck).act == 2


def test_n20_hp_counts_front_face_lands_and_identity_is_mana_costs_alone():
    druid = card("Druid", "{W/U}", "Creature", "{T}: Add {R}.", "1/1")
    profile = deck_profile([FOREST] * 23 + [SPELL_LAND] * 4 + [druid])
    assert (profile.hp, profile.colors) == (23, "WUG")
