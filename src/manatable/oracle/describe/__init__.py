"""Plain English from the effect tree alone, for "what it will do", for prompts, and for checking the compiler.

It imports `cards`, `oracle.tree` and the word lists of `oracle.parser`.
"""

from collections.abc import Sequence

from manatable.oracle import tree as t
from manatable.oracle.describe import replacements, verbs
from manatable.oracle.describe.abilities import describe, price, sentence, steps
from manatable.oracle.describe.actions import worded
from manatable.oracle.describe.nouns import Nouns

WORDING_OF_REPLACEMENTS = replacements
"""Importing it registers its wordings."""

__all__ = [
    "describe",
    "describe_change",
    "describe_costs",
    "describe_effects",
    "describe_filter",
    "describe_target",
    "verbs",
]


def describe_effects(effects: Sequence[t.Effect], targets: tuple[t.TargetSpec, ...] = ()) -> str:
    """Describe effects in a sentence. Without `targets`, a target is just "the target"."""
    return sentence(steps(tuple(effects), Nouns(targets)))


def describe_change(change: t.Change) -> str:
    """Describe a lasting change as a verb phrase, such as "becomes colourless" or "has protection from red"."""
    return worded(change, Nouns())


def describe_costs(costs: tuple[t.Cost | t.OneOf, ...]) -> str:
    return price(costs, Nouns())


def describe_filter(kind: t.Filter) -> str:
    """A noun with no article: "nonblack creature you control"."""
    return Nouns().kind(kind)


def describe_target(spec: t.TargetSpec) -> str:
    """Describe a target, as in "up to 2 target creatures you control"."""
    return Nouns((spec,)).ref(t.Target())
