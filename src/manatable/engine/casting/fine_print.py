"""What a keyword does beyond the choice that it offers, in words, so that nobody chooses without knowing the cost."""

from collections.abc import Sequence

from msgspec.structs import replace

from manatable.oracle import tree
from manatable.oracle.describe import describe
from manatable.oracle.parser.symbols import at_least
from manatable.oracle.tree.walk import walk


def of_offer(abilities: Sequence[tree.Ability], offer: tree.May) -> list[str]:
    """Return the lasting terms of the keyword that makes this offer, such as unleash's "can't block"."""
    keywords = {it.text for it in abilities if isinstance(it, tree.Keyword) and it.shorthand and it.text}
    asking = {it.text for it in abilities if it.text in keywords and offer in walk(it)}
    return [describe(it) for it in abilities if isinstance(it, tree.Static) and it.text in asking]


def of_paying(abilities: Sequence[tree.Ability], name: str) -> list[str]:
    """Return what follows from paying the cost of this name, such as evoke's sacrifice."""
    if_paid, terms = at_least(tree.TimesPaid(name)), []
    for it in abilities:
        if isinstance(it, tree.AlternativeCost) and it.name == name and it.then_exile:
            terms.append("Then it is exiled.")
        elif isinstance(it, tree.Triggered | tree.Static) and it.condition == if_paid:
            terms.append(describe(replace(it, condition=None)))
    return terms
