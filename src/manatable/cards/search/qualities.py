"""What `is:` can ask."""

import re
from collections.abc import Callable
from typing import NamedTuple

from manatable.cards.model import PERMANENT_TYPES

_NO_TOKEN = frozenset({"art_series", "front_card"})
_SPELL_TYPES = (PERMANENT_TYPES - {"Land"}) | {"Instant", "Sorcery"}
_HYBRID = re.compile(r"\{[^{}/]+/[WUBRG]")


class FactTest(NamedTuple):
    """A test of one of a card's `Facts`, or of an SQL expression over them."""

    fact: str
    test: Callable[[str], bool]


def _one_of(fact: str, *values: str) -> FactTest:
    return FactTest(fact, values.__contains__)


def _front_types(type_line: str) -> set[str]:
    return set(type_line.partition("\n")[0].partition(" - ")[0].title().split())


def _is_historic(type_line: str) -> bool:
    return bool({"legendary", "artifact", "saga"} & set(type_line.split()))


_CREATURE = FactTest("type_line", lambda line: "Creature" in _front_types(line))
_LAYOUTS = ("flip", "transform", "meld", "adventure", "aftermath", "leveler", "saga", "class", "prepare")

# A card has a quality if it passes all of its checks.
QUALITIES: dict[str, tuple[FactTest, ...]] = {
    **{layout: (_one_of("layout", layout),) for layout in _LAYOUTS},
    **{origin: (_one_of("origin", origin),) for origin in ("real", "starter", "custom")},
    "split": (_one_of("layout", "split", "aftermath"),),
    "mdfc": (_one_of("layout", "modal_dfc"),),
    "tdfc": (_one_of("layout", "transform"),),
    "dfc": (_one_of("layout", "transform", "modal_dfc", "meld", "double_faced_token"),),
    "token": (_one_of("token", "1"), FactTest("layout", lambda layout: layout not in _NO_TOKEN)),
    "permanent": (FactTest("type_line", lambda line: bool(_front_types(line) & PERMANENT_TYPES)),),
    "spell": (
        FactTest(
            "type_line", lambda line: bool(_front_types(line) & _SPELL_TYPES) and "Land" not in _front_types(line)
        ),
    ),
    "historic": (FactTest("type_line", _is_historic),),
    "vanilla": (_CREATURE, _one_of("text = ''", "1")),
    "bear": (_CREATURE, _one_of("mana_value", "2"), FactTest("stats", lambda stats: stats.startswith("2\t2\t"))),
    "hybrid": (FactTest("costs", lambda costs: bool(_HYBRID.search(costs))),),
    "phyrexian": (FactTest("costs", lambda costs: "/P}" in costs),),
    "multicolor": (FactTest("colors", lambda colors: any(len(face) > 1 for face in colors.split("\n"))),),
    "colorless": (_one_of("colors", ""),),
}
LEGENDARY_CREATURE = FactTest("type_line", lambda line: {"Legendary", "Creature"} <= _front_types(line))
