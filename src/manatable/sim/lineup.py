"""The enemies of a fight, in the words that both games share."""

from msgspec import Struct

from manatable.cards.model import Card, cards_by_key


class SimulatedEnemy(Struct, frozen=True):
    """An enemy line with whole cards in place of keys, because a worker process has no library."""

    card: Card
    count: int = 1
    spells: tuple[Card, ...] = ()
    """What each of them can cast."""
    leader: bool = False


Lineup = tuple[SimulatedEnemy, ...]


def cards_of(lineup: Lineup) -> dict[str, Card]:
    return cards_by_key(card for foe in lineup for card in (foe.card, *foe.spells))
