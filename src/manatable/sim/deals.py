"""The six stats that a NoR deck is likely to give, found by dealing it many times."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from manatable.cards.model import Card
from manatable.games.nor.model.layout import DEAL_SIZE, STATS, Stat, fitting_stats, suggest_layout


class LikelyStat(Struct, frozen=True):
    stat: Stat
    even: float
    """The mean score when the twelve cards are spread as evenly as they can be."""
    cards: int
    """How many cards of the deck fit this pile and not every pile."""


class LikelyStats(Struct, frozen=True):
    stats: tuple[LikelyStat, ...]
    whole_deals: float
    """The share of deals in which every card has a place."""
    deals: int


def likely_stats(cards: Sequence[Card], deals: int = 200) -> LikelyStats:
    """Deal the deck `deals` times and average the stats. The same cards, in any order, give the same figures."""
    deck = sorted(cards, key=lambda card: card.key)
    shuffler = Random(0)
    even: Counter[Stat] = Counter()
    whole = 0
    for _ in range(deals):
        hand = shuffler.sample(deck, min(DEAL_SIZE, len(deck)))
        layout = suggest_layout(hand)
        whole += not layout.leftovers
        for stat in STATS:
            even[stat] += len(layout.piles[stat])
    suited = Counter(stat for fits in map(fitting_stats, deck) if fits != STATS for stat in fits)
    stats = tuple(LikelyStat(stat, even[stat] / deals, suited[stat]) for stat in STATS)
    return LikelyStats(stats, whole / deals, deals)
