"""Further phrasings for the nouns of card text: descriptions, players, targets, amounts and conditions.

Each module adds to the shared rules, so what it reads can stand wherever its kind of phrase can.
"""

from manatable.oracle.grammar.phrases import descriptions, facts, measures, players, targets

__all__ = ["descriptions", "facts", "measures", "players", "targets"]
