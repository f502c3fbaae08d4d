"""The colour, type, name or player that was chosen for a card, put into the changes that speak of it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from manatable.oracle import tree
from manatable.oracle.parser.rewriting import rewritten

_STATES = ("chosen color", "chosen type", "chosen name")


def filled_in(changes: tuple[tree.Change, ...], values: Sequence[str]) -> tuple[tree.Change, ...]:
    """The changes with the choice itself for "the chosen ...", since what they affect did not make the choice."""
    return _filled_in(changes, values[0]) if values else changes


@lru_cache(maxsize=1024)
def _filled_in(changes: tuple[tree.Change, ...], value: str) -> tuple[tree.Change, ...]:
    def fill(node: tree.Node) -> tree.Node | None:
        match node:
            case tree.Grant(abilities):
                kept = (rewritten(it, fill) if isinstance(it, tree.Keyword) else it for it in abilities)
                return replace(node, abilities=tuple(kept))
            case tree.Become(chosen="color"):
                return replace(node, colors=value, chosen=None)
            case tree.Become(chosen="type"):
                return replace(node, subtypes=(*node.subtypes, value), chosen=None)
            case tree.Filter() if any(state in _STATES for state in node.states):
                return replace(
                    node,
                    states=tuple(state for state in node.states if state not in _STATES),
                    colors=value if "chosen color" in node.states else node.colors,
                    types=(*node.types, value) if "chosen type" in node.states else node.types,
                    named=value if "chosen name" in node.states else node.named,
                )
        return None

    return rewritten(changes, fill)
