"""Laying a dealt hand out in the six stat piles (N17, N18)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from manatable.cards.model import Card
from manatable.games.nor.model.character import is_land

Stat = Literal["BOD", "ARC", "TCH", "REF", "KNO", "CHA"]

DEAL_SIZE = 12
PILE_LIMIT = 4
PILE_TAKES: dict[Stat, tuple[str, str]] = {
    "BOD": ("Creature", "G"),
    "ARC": ("Sorcery", "B"),
    "TCH": ("Artifact", "C"),
    "REF": ("Instant", "R"),
    "KNO": ("Enchantment", "W"),
    "CHA": ("Planeswalker", "U"),
}
"""The card type and the colour that each pile takes, in the order of the rulebook's table."""
STATS = tuple(PILE_TAKES)


class PileLayout(Struct, frozen=True):
    """Cards are given by their position in the hand."""

    piles: dict[Stat, tuple[int, ...]]
    leftovers: tuple[int, ...]
    """Cards that cannot be placed beside the others. They go to the bottom and are replaced."""


def fitting_stats(card: Card) -> tuple[Stat, ...]:
    """Return the piles that take `card`. A land fits any pile, and so does a stand-in, whose colours are unknown."""
    if is_land(card) or card.origin == "stand-in":
        return STATS
    types, colors = card.types, card.colors or "C"
    return tuple(stat for stat, (kind, color) in PILE_TAKES.items() if kind in types or color in colors)


def suggest_layout(hand: Sequence[Card]) -> PileLayout:
    """A legal layout that places as many cards as any can, in piles as even as they can be."""
    fits = [fitting_stats(card) for card in hand]
    # The least flexible cards are tried first, which keeps lands for the piles that nothing else can fill.
    by_flexibility = sorted(range(len(hand)), key=lambda position: len(fits[position]))
    candidates = {stat: [position for position in by_flexibility if stat in fits[position]] for stat in STATS}
    placed: dict[int, Stat] = {}

    def grow(stat: Stat, visited: set[Stat]) -> bool:
        """Add a free card to the pile, or take one from a pile that can make up the loss."""
        visited.add(stat)
        for position in sorted(candidates[stat], key=placed.__contains__):
            holder = placed.get(position)
            if holder is None or (holder not in visited and grow(holder, visited)):
                placed[position] = stat
                return True
        return False

    # Growing every pile by one in turn is what evens them out. Odd cards go where the hand is strongest.
    growing = sorted(STATS, key=lambda stat: -len(candidates[stat]))
    for _ in range(PILE_LIMIT):
        growing = [stat for stat in growing if grow(stat, set())]

    positions = range(len(hand))
    return PileLayout(
        piles={stat: tuple(position for position in positions if placed.get(position) == stat) for stat in STATS},
        leftovers=tuple(position for position in positions if position not in placed),
    )
