"""The values in a search term: colours, numbers, costs and rarities."""

import math
import operator
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from manatable.cards.model import RARITIES, printed_number

# Sets and Counters compare by inclusion, so these serve colours and costs as well as numbers.
COMPARISONS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_COLOR_WORDS = {
    word: letters
    for letters, words in {
        "": "c colorless colourless",
        "w": "white", "u": "blue", "b": "black", "r": "red", "g": "green",
        "wu": "azorius", "ub": "dimir", "br": "rakdos", "rg": "gruul", "gw": "selesnya",
        "wb": "orzhov silverquill", "ur": "izzet prismari", "bg": "golgari witherbloom",
        "rw": "boros lorehold", "gu": "simic quandrix",
        "gwu": "bant", "wub": "esper", "ubr": "grixis", "brg": "jund", "rgw": "naya",
        "wbg": "abzan", "urw": "jeskai", "bgu": "sultai", "rwb": "mardu", "gur": "temur",
    }.items()
    for word in words.split()
}  # fmt: skip
_NUMBER = re.compile(r"[-+]?(\d{1,9}(\.\d*)?|\.\d+)")
_COST_PART = re.compile(r"\{([^{}]+)\}|(\d{1,9}|[WUBRGCSXYZ])")
_SYMBOL = re.compile(r"\d{1,9}|[XYZSLD½∞]|H[WUBRG]?|[WUBRGC2P](/[WUBRGCP]){0,2}")


class TermError(ValueError):
    """A mistake in one term. The caller adds the term's position to make a `QueryError`."""


def colors_in(value: str) -> frozenset[str]:
    letters = _COLOR_WORDS.get(value, value)
    if not set(letters) <= set("wubrg"):
        raise TermError(f'"{value}" is not a colour. Use letters from WUBRG, a word such as red or boros, c or m.')
    return frozenset(letters.upper())


def number_in(value: str) -> float:
    if not _NUMBER.fullmatch(value):
        raise TermError(f'"{value}" is not a number.')
    return float(value)


@lru_cache(maxsize=256)
def stat_number(printed: str) -> float | None:
    """A printed power, toughness or loyalty, with a star as 0. None where the card has no such stat."""
    if not printed:
        return None
    if printed == "∞":
        return math.inf
    return float(printed) if _NUMBER.fullmatch(printed) else printed_number(printed)


def rarity_in(value: str) -> int:
    """The rarity's place in RARITIES."""
    for place, rarity in enumerate(RARITIES):
        if rarity.startswith(value):
            return place
    raise TermError(f'"{value}" is not a rarity. Use {", ".join(RARITIES)} or an initial.')


def cost_in(value: str) -> Counter[str]:
    cost = value.upper()
    symbols = [braced or bare for braced, bare in _COST_PART.findall(cost)]
    if _COST_PART.sub("", cost) or not all(map(_SYMBOL.fullmatch, symbols)):
        raise TermError(f'"{value}" is not a mana cost. Write it like 2WW or {{1}}{{W/U}}.')
    return cost_symbols(cost)


@lru_cache(maxsize=4096)
def cost_symbols(cost: str) -> Counter[str]:
    """How many of each symbol a cost has. Generic mana counts as so many "1", and {U/W} is {W/U}."""
    symbols: Counter[str] = Counter()
    for braced, bare in _COST_PART.findall(cost):
        symbol = braced or bare
        if symbol.isdecimal() and len(symbol) < 10 and int(symbol):
            symbols["1"] += int(symbol)
        else:
            symbols["/".join(sorted(symbol.split("/")))] += 1
    return symbols
