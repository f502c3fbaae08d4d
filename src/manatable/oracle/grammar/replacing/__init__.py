"""Phrasings for text that changes the rules: replacement, prevention, entering, restrictions and lasting choices."""

from manatable.oracle.grammar.replacing import chosen, damage, entering, outcomes, rules, would

PHRASINGS = (chosen, damage, entering, outcomes, rules, would)
"""Each adds itself to the shared rules."""
