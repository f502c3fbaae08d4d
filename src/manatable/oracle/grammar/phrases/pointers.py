"""Shorter ways of pointing back, and comparisons with the whole battlefield."""

from msgspec.structs import replace

from manatable.cards.mana import COLORS
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted
from manatable.oracle.grammar.conditions import fact, one
from manatable.oracle.grammar.filters import CREATURE, bare, detail, detailed, narrowed, stat
from manatable.oracle.grammar.phrases.descriptions import extreme, foremost
from manatable.oracle.grammar.references import named, single
from manatable.oracle.parser.combinators import Rule, series, table
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    amount,
    at_least,
    color,
    here,
    integer,
    its,
    objects,
    picked,
    pronoun,
)

back: Rule[Mention] = Rule()
back.add("the _ that died _", bare, here, lambda kind, at: None if kind.plural else pronoun("died", at, kind.filter))
back.add(
    "the _ (you|they) exiled _",
    bare,
    here,
    lambda kind, at: Mention(at=at, pronoun="done", verb="exiled", plural=kind.plural, noun=kind.filter, loose=True),
)
back.add(
    "the _ _ _",
    bare,
    table({"you control": t.YOU, "you don't control": t.Players("others"), "an opponent controls": t.OPPONENTS}),
    here,
    lambda kind, who, at: None if kind.plural else pronoun("that", at, replace(kind.filter, controller=who)),
)
single.include(back)
named.add(
    "the _ _ _",
    table({"revealed": "revealed", "chosen": "chosen"}),
    bare,
    here,
    lambda word, kind, at: None if kind.plural else Mention(at=at, pronoun=word, noun=kind.filter, loose=True),
)
amount.add("the difference _", here, lambda at: t.Count(pronoun("difference", at)))


def _some_of_those(kind: Noun, at: int, details: tuple[t.Filter, ...], end: int) -> Mention | None:
    those = Mention(at=at, pronoun="them", plural=True, noun=kind.filter)
    some = detailed(Noun(replace(kind.filter, among=those), True), details)
    if some is None or not kind.plural or some.filter.zone != "battlefield":
        return None
    return Mention(at=end, ref=t.Each(some.filter), plural=True, noun=some.filter, loose=True)


single.add("each of those _ _ _ _", bare, here, series(detail, ""), here, _some_of_those)
objects.add("each of _", picked, lambda some: replace(some, loose=True) if some.plural else None)

_PERMANENTS = t.Each(t.Filter())


def _is_commonest(letter: str) -> t.Condition:
    return at_least(t.Count(t.Each(t.Filter(colors=letter))), t.Alike(_PERMANENTS, "color"))


fact.add("_ is the most common color among all permanents or is tied for most common", color, _is_commonest)
fact.add(
    "_ shares a color with the most common color among all permanents or a color tied for most common",
    one,
    lambda thing: t.AnyOf(
        tuple(t.AllOf((t.Matches(thing, t.Filter(colors=letter)), _is_commonest(letter))) for letter in COLORS)
    ),
)
fact.add(
    "_ has the _ _ or is tied for _ _ among creatures on the battlefield",
    one,
    extreme,
    stat,
    extreme,
    stat,
    lambda thing, most, name, again, same: (
        t.Matches(thing, foremost(most, name, t.Each(CREATURE))) if (most, name) == (again, same) else None
    ),
)
fact.add(
    "_ power is greater than each other creature 's power",
    its,
    lambda thing: t.Compare(
        t.Count(t.Each(replace(CREATURE, bounds=(t.Bound("power", ">=", t.StatOf(thing, "power")),)))), "==", 1
    ),
)
fact.add(
    "there are _ _", integer, counted, lambda size, of: at_least(of, size) if size == 5 and _has_five(of) else None
)


def _has_five(size: t.Amount) -> bool:
    return isinstance(size, t.Variety) and size.sort in ("colors", "basic land types")


def _of_each(kind: Noun, sort: t.Sort) -> t.Condition | None:
    yours = narrowed(kind, t.Filter(controller=t.YOU))
    return yours and at_least(t.Variety(t.Each(yours.filter), sort), len(COLORS))


five: Rule[t.Sort] = table({"color": "colors", "basic land type": "basic land types"})
full_set: Rule[t.Condition] = Rule()
full_set.add("(a|an) _ of each _", bare, five, _of_each)
fact.add("you control _", series(full_set, "and"), t.AllOf)
