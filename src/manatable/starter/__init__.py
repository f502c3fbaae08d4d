"""Our own cards, decks and adventures, as data.

It imports `games` and below.
"""

from manatable.starter.loader import SET_CODE, StarterDeck, starter_card, starter_cards, starter_decks

__all__ = ["SET_CODE", "StarterDeck", "starter_card", "starter_cards", "starter_decks"]
