"""Words for parts of a group of cards: "one of them", "a land card from among them", "the rest"."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.cards import Sought, sought
from manatable.oracle.grammar.filters import bare, detail, merge
from manatable.oracle.grammar.references import single
from manatable.oracle.parser.combinators import Rule, flag, table
from manatable.oracle.parser.symbols import (
    Deed,
    Mention,
    Noun,
    Quantity,
    amount,
    count,
    deed,
    deeds,
    here,
    noun,
    picked,
    quantity,
    whose,
)

CARD = t.Filter(zone=None)


def either_person(phrasing: str, *parts: Rule[Any] | Callable[..., Deed | None]) -> None:
    """Add a deed as an order and in the third person. `{s}` and `{es}` stand for the verb's ending."""
    for rule, s in ((deed, ""), (deeds, "s")):
        add: Callable[..., None] = rule.add
        add(phrasing.replace("{s}", s).replace("{es}", s and "es"), *parts)


def group_word(at: float, verb: str = "", word: str = "any of") -> Mention:
    return Mention(at=at - 0.01, pronoun=word, verb=verb, plural=True)


def share(size: Quantity, kind: t.Filter | None, group: Mention, at: float, random: bool = False) -> Mention | None:
    """Some of a group, picked as the effect happens."""
    if size.least not in (0, size.most):
        return None
    choice = t.Chosen(replace(kind or CARD, zone=None, among=group), size.most, size.least == 0, random=random)
    return Mention(at=at, ref=choice, plural=size.most != 1, noun=kind, loose=True)


def all_of(kind: t.Filter | None, group: Mention, at: float, plural: bool = True) -> Mention:
    return Mention(
        at=at, ref=t.Each(replace(kind or CARD, zone=None, among=group)), plural=plural, noun=kind, loose=True
    )


shown_by = table({verb: verb for verb in ("revealed", "exiled", "milled")})
among: Rule[Mention] = Rule()
among.add("from among (them|those cards) _", here, group_word)
among.add("from among the _ cards _", shown_by, here, lambda verb, at: group_word(at, verb))
among.add(
    "[from among [the] cards] _ this way _", shown_by, here, lambda verb, at: replace(group_word(at, verb), loose=True)
)
of_them: Rule[Mention] = Rule()
of_them.add("(them|those cards|those creatures|those permanents) _", here, group_word)
of_them.add("the _ cards _", shown_by, here, lambda verb, at: group_word(at, verb))
how_many: Rule[Quantity] = Rule()
how_many.add("_ of", quantity, lambda size: size)
how_many.let("any [number] of", Quantity(0, None))


def _narrowed_share(wanted: Sought, group: Mention, extra: t.Filter, at: int) -> Mention | None:
    kind = merge(wanted[1], extra)
    return None if kind is None else share(wanted[0], kind, group, at)


picked.add(
    "_ _ _ _", how_many, of_them, flag("at random"), here, lambda n, of, random, at: share(n, None, of, at, random)
)
picked.add("_ _ _", sought, among, here, lambda wanted, group, at: share(wanted[0], wanted[1], group, at))
picked.add("_ _ _ _", sought, among, detail, here, _narrowed_share)
single.add(
    "(all|each) _ _ _",
    noun,
    among,
    here,
    lambda kind, group, at: None if kind.filter.zone else all_of(kind.filter, group, at),
)
single.add("the rest [of the cards] _", here, lambda at: all_of(None, group_word(at, word="rest"), at))
single.add("the other [card] _", here, lambda at: all_of(None, group_word(at, word="rest"), at, plural=False))
single.add(
    "(the rest of the _ cards|(all|the) other cards _ this way|the other _ cards) _",
    shown_by,
    here,
    lambda verb, at: all_of(None, group_word(at, verb, "rest"), at),
)
single.add(
    "the _ _ _",
    table({"revealed": "revealed", "chosen": "chosen"}),
    bare,
    here,
    lambda word, kind, at: Mention(at=at, pronoun=word, plural=kind.plural, noun=kind.filter, loose=True),
)


def in_hand(kind: t.Filter, at: int) -> t.Filter:
    return replace(kind, zone="hand", controller=Mention(at=at - 0.01, pronoun="hand", sort="player"))


def _from_hand(wanted: Sought, extra: t.Filter, at: int) -> Mention | None:
    size, kind = wanted[0], merge(wanted[1], extra)
    if kind is None or size.least not in (0, size.most):
        return None
    choice = t.Chosen(in_hand(kind, at), size.most, size.least == 0)
    return Mention(at=at, ref=choice, plural=size.most != 1, noun=choice.filter, loose=True)


picked.add("_ from it _", sought, here, lambda wanted, at: _from_hand(wanted, t.Filter(), at))
picked.add("_ from it _ _", sought, detail, here, _from_hand)


def _at_random(size: t.Amount, kind: Noun, who: Mention, zone: t.Zone, at: int) -> Mention | None:
    if kind.filter.zone or who.plural:
        return None
    choice = t.Chosen(replace(kind.filter, zone=zone, controller=who), size, random=True)
    return Mention(at=at, ref=choice, plural=kind.plural, noun=choice.filter, loose=True)


held: Rule[t.Zone] = table({"hand": "hand", "graveyard": "graveyard"})
picked.add("_ _ at random (from|in) _ _ _", count, noun, whose, held, here, _at_random)


def _whole_zones(who: Mention, zones: tuple[t.Zone, ...], at: int) -> Mention:
    first, *others = (t.Filter(zone=zone, controller=who) for zone in zones)
    kind = replace(first, or_else=tuple(others))
    return Mention(at=at, ref=t.Each(kind), plural=True, noun=first, loose=True)


whole_hand: Rule[Mention] = Rule()
whole_hand.add("[[all] the cards (in|from)] _ hand _", whose, here, lambda who, at: _whole_zones(who, ("hand",), at))
whole_hand.add("_ hand and graveyard _", whose, here, lambda who, at: _whole_zones(who, ("hand", "graveyard"), at))
single.add(
    "_ cards from the top of _ library _",
    count,
    whose,
    here,
    lambda size, who, at: Mention(at=at, ref=t.Top(who, size), plural=True, noun=t.Filter(zone="library")),
)
single.add(
    "[a number of] cards from the top of _ library equal to _ _",
    whose,
    amount,
    here,
    lambda who, size, at: Mention(at=at, ref=t.Top(who, size), plural=True, noun=t.Filter(zone="library")),
)
single.add(
    "[a number of] cards equal to _ from the top of _ library _",
    amount,
    whose,
    here,
    lambda size, who, at: Mention(at=at, ref=t.Top(who, size), plural=True, noun=t.Filter(zone="library")),
)


def _as_many(kind: Noun, size: t.Amount, at: int) -> Mention | None:
    if not (kind.plural and kind.filter.zone):
        return None
    return Mention(at=at, ref=t.Chosen(kind.filter, size), plural=True, noun=kind.filter, loose=True)


picked.add("a number of _ equal to _ _", noun, amount, here, _as_many)
