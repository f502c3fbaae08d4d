"""What a game with fights of its own adds to the engine's reading of card text."""

from collections.abc import Callable

from manatable.engine.effects.support import ENGINE_KEYWORDS, ENGINE_RULES
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk

KEYWORDS = ENGINE_KEYWORDS | {
    *("deathtouch", "double strike", "first strike", "infect", "landwalk", "menace", "trample", "vigilance", "wither"),
}
RULE_NAMES = ENGINE_RULES | {
    *("all must block", "can block another", "can't be blocked by more than one", "extra land", "must attack"),
    *("must be blocked", "no maximum hand size"),
}
"""A game that names these, or `KEYWORDS`, must carry out each of them, or have made it hold already."""


def remarks(ability: tree.Ability, on: Callable[[tree.Node], str]) -> str:
    """What `on` has to say of the ability's parts, each sentence once."""
    return " ".join(dict.fromkeys(filter(None, map(on, walk(ability)))))
