"""Further phrasings for the nouns of card text: descriptions, players, targets, amounts and conditions.

Each module adds to the shared rules, so what it reads can stand wherever its kind of phrase can.
"""

from manatable.oracle.grammar.phrases import abilities, descriptions, facts, measures, players, pointers, targets

__all__ = ["abilities", "descriptions", "facts", "measures", "players", "pointers", "targets"]
