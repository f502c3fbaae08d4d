"""A SPARKS hero drawn from a deck."""

import pytest

from manatable.cards.model import cards_by_key
from manatable.engine.model.errors import Refused
from manatable.games.nor.story.hero import Hero
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.world import World
from manatable.generator import heroes
from manatable.starter.loader import starter_decks
from manatable.story.heroes import packed_with


def a_deck(cards):
    return packed_with(Hero(name="Ilse", deck={it.key: 1 for it in cards}), cards_by_key(cards))


@pytest.mark.parametrize("deck", starter_decks(), ids=lambda it: it.name)
def test_a_deck_makes_a_legal_sparks_hero_of_its_own_cards(deck):
    hero, cards = heroes.drawn_from(a_deck(deck.cards)).hero, cards_by_key(deck.cards)
    assert hero.name == "Ilse"
    assert creation.character_problems(World(), cards[hero.card]) == []
    assert len(hero.cards) == (6 if hero.bonus in ("rage", "evasion") else 7)
    assert [
        key for key in hero.cards if creation.support_problems(World(), cards[hero.card].cost_colors, cards[key])
    ] == []


def test_a_deck_with_nobody_to_play_says_what_it_lacks():
    spells = [it for it in starter_decks()[0].cards if "Creature" not in it.types]
    with pytest.raises(Refused, match="common humanoid creature that costs 3"):
        heroes.drawn_from(a_deck(spells))
