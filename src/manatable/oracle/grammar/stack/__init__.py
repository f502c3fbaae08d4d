"""Text about spells and abilities themselves. Importing this package adds its phrasings to the shared rules."""

from manatable.oracle.grammar.stack import card_keywords, trigger_counts

__all__ = ["card_keywords", "trigger_counts"]
