"""Looking into another player's hand, and taking a card from it."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import a_noun, detail, merge
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.symbols import Effects, Mention, clause, player, whose

Look = tuple[Mention, bool]
"""Whose hand is seen, and whether by you alone."""
Fate = Callable[[t.Ref, t.Filter], t.Effect]


def _taken(who: t.Ref, kind: t.Filter) -> t.Chosen:
    return t.Chosen(replace(kind, controller=who))


look: Rule[Look] = Rule()
look.add("_ reveals their hand", player, lambda who: (who, False))
look.add("look at _ hand", whose, lambda who: (who, True))
wanted: Rule[t.Filter] = Rule()
wanted.add("_ [from it]", a_noun, lambda kind: kind)
wanted.add("_ from it _", a_noun, detail, merge)
fate: Rule[Fate] = Rule()
fate.let(". that player discards (that card|it)", lambda who, kind: t.Discard(1, who, kind, chooser=t.YOU))
fate.let("(.|and) exile (that card|it)", lambda who, kind: t.Move(_taken(who, kind), "exile"))
fate.let(
    "(.|and) exile (that card|it) until ~ leaves the battlefield",
    lambda who, kind: t.Move(_taken(who, kind), "exile", until_source_leaves=True),
)
fate.let(". that player shuffles that card into their library", lambda who, kind: t.Move(_taken(who, kind), "shuffled"))


def _raid(seen: Look, optional: bool, kind: t.Filter, end: Fate) -> Effects | None:
    who, private = seen
    if who.plural or kind.zone:
        return None
    take = end(who, replace(kind, zone="hand"))
    return t.Reveal(t.Each(t.Filter(zone="hand", controller=who)), private), t.May((take,)) if optional else take


clause.add("_ (.|and) _ _ _", look, table({"[you] choose": False, "you may choose": True}), wanted, fate, _raid)
