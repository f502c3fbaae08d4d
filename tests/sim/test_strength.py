"""Mirror fights against a random legal player. benchmarks/bots.py plays many more, on real cards."""

from manatable.starter import starter_cards, starter_decks
from tests.support import fights


def test_the_sparks_bot_wins_four_mirror_fights_in_five():
    parties = (fights.sensible_party(list(starter_cards()), (), fights.seeded(seed), 2) for seed in range(10))
    wins = sum(fights.bot_wins(fights.sparks_mirror(party, ()), seed) for seed, party in enumerate(parties))
    assert wins >= 0.8 * 20


def test_the_nor_bot_wins_four_mirror_fights_in_five():
    wins = sum(fights.bot_wins(fights.nor_mirror(deck.cards), seed) for seed, deck in enumerate(starter_decks()))
    assert wins >= 0.8 * 2 * len(starter_decks())
