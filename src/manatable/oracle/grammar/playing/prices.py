"""Spells and abilities that cost more or less, and the kinds of cost that are keywords."""

from typing import Literal

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import Limit, limits
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.conditions import fact
from manatable.oracle.grammar.filters import a_noun, aimed_at, detail, merge, others
from manatable.oracle.grammar.references import attached
from manatable.oracle.grammar.statics import ADDITIONAL, caster, holds, static, surcharge, while_
from manatable.oracle.parser.combinators import Rule, flag, table
from manatable.oracle.parser.rewriting import defining_x
from manatable.oracle.parser.symbols import (
    Abilities,
    Noun,
    ability,
    action,
    amount,
    at_least,
    cost,
    integer,
    mana,
    noun,
    plain,
)

sign = table({"less": -1, "more": 1})
aim: Rule[t.Ref] = Rule()
aim.include(aimed_at)
aim.let("~", t.THIS)
aim.let("you", t.YOU)
aim.add("one or more _", noun, lambda kind: t.Each(kind.filter) if kind.plural else None)
aim.add("_", attached, plain)


def _colored(symbols: str, way: int, factor: t.Amount) -> t.CostChange | None:
    price = parse_cost(symbols)
    return (
        t.CostChange(scaled(way, factor), symbols=symbols) if price.pips and not (price.generic or price.xs) else None
    )


change: Rule[t.CostChange] = Rule()
change.add("_", surcharge, t.CostChange)
change.add("_ _ to cast _", mana, sign, multiplier, _colored)

own: Rule[t.CostChange] = Rule()
own.include(change)
own.add("_ during your end step", change, lambda one: replace(one, condition=t.TurnOf(t.YOU, ("end",))))
own.add("_ if it targets _", change, aim, lambda one, pattern: replace(one, aimed_at=pattern))
holds.add("~ costs _", own, lambda one: (one,))
static.add(
    "~ costs _ _ (and|. it also costs) _ _ .",
    change,
    while_,
    change,
    while_,
    lambda first, test, second, other: (replace(first, condition=test), replace(second, condition=other)),
)
fact.let("it 's bargained", at_least(t.TimesPaid("bargain")))

narrowing: Rule[t.CostChange] = Rule()
"""What follows "spells you cast", as a `CostChange` of nothing."""
narrowing.let("", t.CostChange(0, t.Filter()))
narrowing.add("_", detail, lambda kind: t.CostChange(0, kind) if kind.zone == "battlefield" else None)
narrowing.add("that targets? _", aim, lambda pattern: t.CostChange(0, t.Filter(), aimed_at=pattern))
narrowing.let("from (your graveyard|graveyards)", t.CostChange(0, t.Filter(), cast_from="graveyard"))
narrowing.let("from your hand", t.CostChange(0, t.Filter(), cast_from="hand"))
narrowing.let("from exile", t.CostChange(0, t.Filter(), cast_from="exile"))


def _those_spells(kind: Noun, who: t.Filter, how: t.CostChange) -> t.CostChange | None:
    if kind.filter.zone != "stack" or kind.filter.targeting or (how.spells != t.Filter() and who == t.Filter()):
        return None
    spells = merge(kind.filter, who)
    spells = spells and how.spells and merge(spells, how.spells)
    return replace(how, spells=spells) if spells else None


def _nth(place: int, kind: Noun, how: t.CostChange, yours: bool) -> t.CostChange | None:
    one = _those_spells(kind, t.Filter(controller=t.YOU), how)
    if one is None or one.spells is None or one.aimed_at or one.cast_from or kind.plural:
        return None
    before = t.Compare(t.Happened((t.EventPattern("cast", t.Each(one.spells), player=t.YOU),)), "==", place - 1)
    return replace(one, condition=t.AllOf((before, t.TurnOf(t.YOU))) if yours else before)


spells: Rule[t.CostChange] = Rule()
spells.add("_ _ _ cost", noun, caster, narrowing, lambda a, b, c: _those_spells(a, b, c) if a.plural else None)
spells.add("each _ _ _ costs", noun, caster, narrowing, lambda a, b, c: None if a.plural else _those_spells(a, b, c))
spells.add(
    "the _ _ you cast _ _ costs",
    table({"first": 1, "second": 2}),
    noun,
    narrowing,
    table({"each turn": False, "during each of your turns": True}),
    _nth,
)
holds.add("_ _", spells, change, lambda which, one: (replace(which, amount=one.amount, symbols=one.symbols),))
static.add(
    "_ _ . this effect reduces only the amount of colored mana you pay .",
    spells,
    change,
    lambda which, one: (replace(which, amount=one.amount, symbols=one.symbols, colored_only=True),),
)


def _this_turn(once: bool, kind: Noun, size: t.Amount) -> t.Effect | None:
    if kind.filter.zone != "stack" or kind.filter.targeting or kind.plural == once or not isinstance(size, int):
        return None
    rule = t.Rule("pays differently", kind.filter, terms=t.Terms(costs=(t.Discount(-size),), once=once))
    return t.Modify(t.YOU, (rule,))


action.add("_ _ you cast this turn costs? _", flag("the next"), noun, surcharge, _this_turn)


def _per_use(symbols: str, way: int, factor: t.Amount) -> t.Amount | None:
    price = parse_cost(symbols)
    if price.pips or price.xs > 1 or (price.xs and price.generic):
        return None
    return scaled(t.Product(way, t.X()) if price.xs else way * price.generic, factor)


toll: Rule[t.Amount] = Rule()
toll.add("_ _ to activate _", mana, sign, multiplier, lambda a, b, c: None if "X" in a else _per_use(a, b, c))
toll.add("{x} _ to activate , where x is _", sign, amount, lambda way, size: defining_x(t.Product(way, t.X()), size))
_YOURS = t.Filter(zone=None, controller=t.YOU)
kind_of_ability = table({name: name for name in ("equip", "cycling", "ninjutsu")})
abilities: Rule[t.CostChange] = Rule()
abilities.add(
    "activated abilities of _", others, lambda kind: t.CostChange(0, abilities=kind.filter) if kind.plural else None
)
abilities.let("abilities your opponents activate", t.CostChange(0, abilities=replace(_YOURS, controller=t.OPPONENTS)))
abilities.add(
    "equip abilities you activate of _",
    others,
    lambda kind: t.CostChange(0, abilities=replace(kind.filter, controller=t.YOU), keyword="equip"),
)
abilities.let("activated abilities", t.CostChange(0, abilities=t.Filter(zone=None)))
abilities.add(
    "_ (abilities you activate|costs you pay)",
    kind_of_ability,
    lambda it: t.CostChange(0, abilities=_YOURS, keyword=it),
)
abilities.add("_ 's activated abilities", attached, lambda it: t.CostChange(0, abilities=t.Filter(among=plain(it))))
aimed: Rule[t.CostChange] = Rule()
aimed.include(abilities)
aimed.add("_ that target _", abilities, aim, lambda one, pattern: replace(one, aimed_at=pattern))
tolled: Rule[t.CostChange] = Rule()
tolled.add(
    "_ cost _ _",
    aimed,
    toll,
    flag("unless they're mana abilities"),
    lambda one, size, spared: replace(one, amount=size, spares_mana=spared),
)
tolled.add(
    "_ cost _ _", aimed, mana, sign, lambda one, a, b: ((n := _per_use(a, b, 1)) and replace(one, amount=n)) or None
)


def _reducing(one: t.CostChange) -> Abilities | None:
    """Refuse to raise the cost of mana abilities, since a payment taps for mana without asking what that costs."""
    is_less = str(one.amount).startswith("-") or (isinstance(one.amount, t.Product) and str(one.amount.left)[0] == "-")
    return (one,) if is_less or one.spares_mana or one.keyword or one.aimed_at else None


holds.add("_", tolled, _reducing)
static.add(
    "_ . this effect can't reduce the mana in (that cost|that ability 's activation cost) to less than one mana .",
    tolled,
    lambda one: _reducing(replace(one, at_least_one=True)),
)

discount: Rule[t.Discount] = Rule()
discount.add("_", toll, lambda size: t.Discount(scaled(-1, size) if not isinstance(size, int) else -size))
discounted: Rule[t.Discount] = Rule()
discounted.include(discount)
discounted.add("_ _", discount, while_, lambda one, test: replace(one, condition=test))
discounted.add("_ if it targets _", discount, aim, lambda one, pattern: replace(one, aimed_at=pattern))


def _cheaper(one: t.Discount) -> Limit:
    return lambda activated: replace(activated, costs=(*activated.costs, one))


limits.add("this ability costs _ . _", discounted, limits, lambda one, rest: (_cheaper(one), *rest))


def _behold(kind: t.Filter) -> tuple[t.Cost, ...] | None:
    if kind.zone != "battlefield" or kind.controller:
        return None
    in_hand = replace(kind, zone="hand", controller=t.YOU, other_than=t.THIS)
    return (t.Reveal(t.Chosen(replace(kind, controller=t.YOU, or_else=(in_hand,)))),)


cost.let("exert ~", (t.Exert(),))
cost.add("behold _", a_noun, _behold)
cost.add("waterbend _", mana, lambda symbols: (t.PayMana(symbols, waterbend=True),))
action.add("collect evidence _", integer, t.CollectEvidence)
fact.let("evidence was collected", at_least(t.TimesPaid("additional")))
fact.add("_ was beheld", a_noun, lambda _: at_least(t.TimesPaid("additional")))


Giving = Literal["sacrifice", "tap", "exile"]
giving: Rule[Giving] = table({"sacrifice": "sacrifice", "tap": "tap", "exile": "exile"})
given: Rule[Giving] = table({"sacrificed": "sacrifice", "tapped": "tap", "exiled": "exile"})


def _offerings(verb: Giving, kind: Noun, size: t.Amount, done: Giving) -> Abilities | None:
    """Read "you may sacrifice any number of creatures. This spell costs {2} less to cast for each"."""
    if (
        verb != done
        or not isinstance(size, int)
        or size > 0
        or (kind.filter.zone == "battlefield") == (verb == "exile")
    ):
        return None
    return (t.AdditionalCost((t.Offering(replace(kind.filter, controller=t.YOU), verb, -size),)),)


ability.add(
    f"{ADDITIONAL} you may _ any number of _ . ~ costs _ for each (card|creature|permanent) _ this way .",
    giving,
    noun,
    surcharge,
    given,
    _offerings,
)
ability.add(
    "~ costs _ more to cast for each target beyond the first .",
    mana,
    lambda symbols: (t.AdditionalCost((t.PayMana(symbols, t.Sum((t.Count(t.Target()), -1))),)),),
)
