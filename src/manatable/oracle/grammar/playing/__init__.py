"""Phrasings about playing cards: from where, when, at what price and with what mana, and the keywords for those."""

from manatable.oracle.grammar.playing import keywords, lending, limits, mana, payments, permissions, prices, waiting

__all__ = ["keywords", "lending", "limits", "mana", "payments", "permissions", "prices", "waiting"]
