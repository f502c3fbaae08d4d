"""Our own cards and decks, so that the first start is already a game."""

from manatable.starter.loader import SET_CODE, StarterDeck, starter_card, starter_cards, starter_decks

__all__ = ["SET_CODE", "StarterDeck", "starter_card", "starter_cards", "starter_decks"]
