"""The starter set is enough for both games, and is our own."""

import pytest

from manatable.games.nor.model.character import deck_profile
from manatable.sim.deals import likely_stats
from manatable.starter import starter_cards, starter_decks
from tests.support.library import real_library

RACES = {"Human", "Dwarf", "Merfolk", "Vampire", "Goblin", "Elf"}
NOR_KEYWORDS = [
    *["deathtouch", "flying", "indestructible", "intimidate", "islandwalk", "protection from"],
    *["reach", "trample", "regenerate", "clash", "shadow", "umbra armor"],
]


def race_of(card):
    return RACES.intersection(card.front.subtypes)


def test_every_card_has_its_own_key_and_a_creature_has_stats():
    assert len({card.key for card in starter_cards()}) == len(starter_cards()) >= 150
    for card in starter_cards():
        assert (card.front.toughness is not None) == ("Creature" in card.types), card.name
        assert (card.front.loyalty is not None) == ("Planeswalker" in card.types), card.name


@pytest.mark.parametrize("keyword", NOR_KEYWORDS)
def test_each_keyword_that_nor_changes_is_in_a_starter_deck(keyword):
    assert any(keyword in card.front.text.lower() for deck in starter_decks() for card in deck.cards)


@pytest.mark.parametrize("deck", starter_decks(), ids=lambda deck: deck.slug)
def test_a_starter_deck_makes_a_sound_character(deck):
    profile = deck_profile(deck.cards)
    assert (profile.size, profile.act, len(profile.colors)) == (60, 7, 2)
    assert likely_stats(deck.cards).whole_deals >= 0.95
    assert all(count <= 4 or "Basic" in card.front.supertypes for card, count in deck.entries)


@pytest.mark.parametrize("color", "WUBRG")
def test_each_colour_has_sparks_characters_support_cards_and_upgrades(color):
    cheap = [card for card in starter_cards() if card.cost_colors == color and card.mana_value <= 3]
    characters = [card for card in cheap if race_of(card) and card.rarity == "common"]
    support = [card for card in cheap if not race_of(card) and card.rarity == "common"]
    assert len(characters) >= 4
    assert len(support) >= 12
    assert {kind for card in support for kind in card.types} == {"Creature", "Instant", "Sorcery", "Enchantment"}
    for character in characters:
        assert any(card.rarity == "uncommon" and race_of(card) == race_of(character) for card in cheap)
    assert any(card.rarity == "rare" and race_of(card) for card in cheap)


def test_no_name_is_a_real_cards():
    assert [card.name for card in starter_cards() if real_library().find(card.name)] == []
