"""Which mana pays which symbol of a cost."""

from functools import lru_cache

from msgspec import Struct

from manatable.cards.mana import ManaCost, Pip

PHYREXIAN_LIFE = 2


class Match(Struct, frozen=True):
    symbols: dict[int, Pip]
    """The symbol that each mana pays, by the mana's position."""
    generic: int
    """What is left for any other mana to pay."""
    life: int
    short: int
    """Symbols and generic mana that nothing pays."""


@lru_cache(maxsize=4096)
def match(cost: ManaCost, mana: tuple[str, ...]) -> Match:
    """Work out which mana pays which symbol of a cost, using earlier mana first.

    Each mana is a string of the kinds that it can pay, with "S" added if it is snow: ("G", "WU", "RS").
    """
    holder: dict[int, Pip] = {}

    def place(pip: Pip, tried: set[int]) -> bool:
        fitting = [n for n, kinds in enumerate(mana) if n not in tried and any(kind in kinds for kind in pip.kinds)]
        for n in sorted(fitting, key=lambda n: n in holder):
            if n not in tried:
                tried.add(n)
                if n not in holder or place(holder[n], tried):
                    holder[n] = pip
                    return True
        return False

    generic, life, short = cost.generic, 0, 0
    unpayable: set[Pip] = set()
    for pip in sorted(cost.pips, key=lambda pip: (pip.phyrexian, pip.generic)):
        if pip.phyrexian and len(mana) - len(holder) <= generic:
            life += PHYREXIAN_LIFE
        elif pip in unpayable or not place(pip, set()):
            unpayable.add(pip)
            life += PHYREXIAN_LIFE * pip.phyrexian
            generic += pip.generic
            short += not (pip.phyrexian or pip.generic)
    return Match(holder, generic, life, short + max(0, generic - len(mana) + len(holder)))
