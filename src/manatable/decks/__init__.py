"""Decklist formats in, a deck out."""
