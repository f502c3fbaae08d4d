"""What a game with fights of its own adds to the engine's reading of card text."""

from collections.abc import Callable

from manatable.engine.effects.support import ENGINE_KEYWORDS, ENGINE_RULES
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk

KEYWORDS = ENGINE_KEYWORDS | {
    "ninjutsu",
    *("deathtouch", "double strike", "first strike", "infect", "landwalk", "menace", "trample", "vigilance", "wither"),
}
RULE_NAMES = ENGINE_RULES | {
    *("all must block", "can block another", "can't be blocked by more than one", "extra land", "must attack"),
    *("must be blocked", "no maximum hand size", "hand size", "skips draw step", "must block", "blockers needed"),
    *("can't attack you", "pays to attack", "pays to block", "life floor", "pays to attack you"),
    *("assigns toughness", "assigns no damage", "may ignore blockers"),
}
"""A game that adopts `RULE_NAMES` or `KEYWORDS` must enforce each one, unless its own rules already make it true."""


def remarks(ability: tree.Ability, on: Callable[[tree.Node], str]) -> str:
    """Call `on` for each node of the ability, and join the distinct sentences that it returns."""
    return " ".join(dict.fromkeys(filter(None, map(on, walk(ability)))))
