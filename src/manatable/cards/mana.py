"""Colours and mana costs."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

COLORS = "WUBRG"
COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
BASIC_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}

_SYMBOL = re.compile(r"\{([^{}]+)\}")


def sorted_colors(letters: Iterable[str]) -> str:
    """The colours among `letters`, once each, in WUBRG order."""
    present = set(letters)
    return "".join(color for color in COLORS if color in present)


class Pip(Struct, frozen=True):
    """One mana symbol other than a plain number or X, such as {W}, {W/U} or {2/W}."""

    kinds: str
    """The kinds of mana that can pay it: "W", "WU" for hybrid, "C" for colourless, "S" for snow."""
    phyrexian: bool = False
    """Two life pays it too."""
    generic: int = 0
    """So much generic mana pays it too, as in {2/W}."""


class ManaCost(Struct, frozen=True):
    generic: int = 0
    pips: tuple[Pip, ...] = ()
    xs: int = 0

    @property
    def value(self) -> int:
        """Mana value, with X as 0."""
        return self.generic + sum(pip.generic or 1 for pip in self.pips)

    @property
    def colors(self) -> str:
        return sorted_colors(kind for pip in self.pips for kind in pip.kinds)

    def plus(self, other: "ManaCost") -> "ManaCost":
        return ManaCost(self.generic + other.generic, self.pips + other.pips, self.xs + other.xs)

    def __str__(self) -> str:
        symbols = ["X"] * self.xs
        if self.generic or not (self.pips or self.xs):
            symbols.append(str(self.generic))
        for pip in self.pips:
            parts = [*([str(pip.generic)] if pip.generic else []), *pip.kinds, *("P" if pip.phyrexian else "")]
            symbols.append("/".join(parts))
        return "".join(f"{{{symbol}}}" for symbol in symbols)


@lru_cache(maxsize=4096)
def parse_cost(text: str) -> ManaCost:
    """Read a cost such as "{2}{W/U}". Half mana and the joke sets' other symbols count as nothing."""
    generic = xs = 0
    pips = []
    for symbol in _SYMBOL.findall(text.upper()):
        parts = symbol.split("/")
        number = next((int(part) for part in parts if part.isdecimal() and len(part) < 10), 0)
        kinds = "".join(part for part in parts if len(part) == 1 and part in "WUBRGCS")
        if kinds:
            pips.append(Pip(kinds, "P" in parts, number))
        elif symbol in ("X", "Y", "Z"):
            xs += 1
        else:
            generic += number
    return ManaCost(generic, tuple(pips), xs)
