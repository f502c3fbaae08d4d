"""Abilities that simply hold: static effects, ways of entering, and the terms of casting."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import counters, damage, route
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.changes import STILL, foes, keeping_types, permanents, player_rule
from manatable.oracle.grammar.filters import merge
from manatable.oracle.grammar.references import attached, single
from manatable.oracle.parser.combinators import Rule, joined, series, several, table
from manatable.oracle.parser.rewriting import defining_x, rewritten
from manatable.oracle.parser.symbols import (
    OWN_COST,
    Abilities,
    Changes,
    Effects,
    Mention,
    Noun,
    ability,
    amount,
    at_least,
    changes,
    condition,
    cost,
    costs,
    counter_kind,
    granted,
    instructions,
    integer,
    mana,
    noun,
    player,
    this,
)

_Conditional = t.Static | t.Prevention | t.Replacement | t.CostChange


def is_it(node: t.Node) -> bool:
    return isinstance(node, Mention) and node.pronoun == "it"


def provided(test: t.Condition, abilities: Abilities) -> Abilities | None:
    """The abilities, holding only while the condition does."""
    held: list[t.Ability] = []
    for one in abilities:
        if not isinstance(one, _Conditional):
            return None
        held.append(replace(one, condition=t.AllOf((one.condition, test)) if one.condition else test))
    return tuple(held)


def _static(what: Mention, made: Changes) -> Abilities | None:
    return None if what.target else (t.Static(what, made),)


holds: Rule[Abilities] = Rule()
holds.add("_ _", permanents, changes, _static)
holds.add("you control _", attached, lambda what: (t.Static(what, (t.Control(),)),))
holds.add("_ _", player, player_rule, lambda who, name: _static(who, (t.Rule(name),)))
holds.add("you have _", granted, lambda abilities: (t.Static(t.YOU, (t.Grant(abilities),)),))
holds.let("~ can't be countered", (t.Static(t.THIS, (t.Rule("can't be countered"),)),))
holds.add("all creatures able to block _ do so", single, lambda what: _static(what, (t.Rule("all must block"),)))
holds.add(
    "_ 's activated abilities can't be activated", attached, lambda what: _static(what, (t.Rule("can't activate"),))
)
holds.add("if _ would die , exile it instead", this, lambda what: _static(what, (t.Rule("exiled if it dies"),)))
holds.add(
    "prevent all _ that would be dealt _",
    damage,
    route,
    lambda kind, routes: tuple(t.Prevention(t.Prevent(to, source, None, kind[0])) for to, source in routes),
)


def _defined(power: t.Amount | None, toughness: t.Amount | None) -> Abilities:
    size = rewritten(t.SetStats(power, toughness), lambda node: t.THIS if is_it(node) else None)
    return (t.Static(t.THIS, (size,), defining=True),)


ability.add("_ 's power and toughness are each equal to _ .", this, amount, lambda _, size: _defined(size, size))
ability.add("_ 's power is equal to _ .", this, amount, lambda _, size: _defined(size, None))
ability.add("_ 's toughness is equal to _ .", this, amount, lambda _, size: _defined(None, size))
ability.add(
    "~ 's power is equal to _ and its toughness is equal to that number plus _ .",
    amount,
    integer,
    lambda size, extra: _defined(size, t.Sum((size, extra))),
)


def _generic(symbols: str, sign: int, factor: t.Amount) -> t.Amount | None:
    price = parse_cost(symbols)
    if price.pips or price.xs > 1 or (price.xs and price.generic):
        return None
    return scaled(t.Product(sign, t.X()) if price.xs else sign * price.generic, factor)


def _spells_cost(kind: Noun, caster: t.Filter, size: t.Amount) -> Abilities | None:
    spells = merge(kind.filter, caster)
    return (t.CostChange(size, spells),) if spells and spells.zone == "stack" and kind.plural else None


surcharge: Rule[t.Amount] = Rule()
surcharge.add("_ _ to cast _", mana, table({"less": -1, "more": 1}), multiplier, _generic)
caster = table(
    {"": t.Filter(), "you cast": t.Filter(controller=t.YOU), "your opponents cast": t.Filter(controller=t.OPPONENTS)}
)
holds.add("~ costs _", surcharge, lambda size: (t.CostChange(size),))
holds.add("_ _ cost _", noun, caster, surcharge, _spells_cost)


def _about_one_thing(sentences: tuple[Abilities, ...]) -> Abilities:
    """Join the sentences of a static ability.

    Each becomes its own ability, so a later "it" gets the first's subject.
    """
    first = sentences[0][0]
    subject = first.affects if isinstance(first, t.Static) else None
    if not isinstance(subject, Mention) or subject.ref not in (t.THIS, t.Attached()):
        return joined(sentences)
    named = {node.ref for node in t.walk(sentences) if isinstance(node, Mention) and node.sort == "object"}
    if named - {None, subject.ref}:
        return joined(sentences)
    later = joined(sentences[1:])
    return sentences[0] + rewritten(
        later, lambda node: subject if isinstance(node, Mention) and node.pronoun == "it" else None
    )


def _either_way(then: Abilities, test: t.Condition, otherwise: Abilities) -> Abilities | None:
    first, second = provided(test, then), provided(t.Not(test), otherwise)
    return _about_one_thing((first, second)) if first and second else None


holds.add(
    "_ can't block it",
    foes,
    lambda kind: (t.Static(t.THIS, (t.Rule("can't be blocked", kind),)),) if kind.bounds else None,
)
ability.let("a deck can have any number of cards named ~ .", (t.Keyword("any number", shorthand=True),))

standing: Rule[Abilities] = Rule()
standing.include(holds)
standing.add("_ , where x is _", holds, amount, defining_x)
standing.add("_ [,] and _", holds, holds, lambda first, second: first + second)
while_: Rule[t.Condition] = Rule()
while_.add("(as long as|if) _", condition, lambda test: test)
while_.add("unless _", condition, t.Not)
while_.let("during your turn", t.TurnOf(t.YOU))
while_.let("during turns other than yours", t.Not(t.TurnOf(t.YOU)))
static: Rule[Abilities] = Rule()
static.add("_ .", standing, lambda abilities: abilities)
static.add("_ _ .", holds, while_, lambda abilities, test: provided(test, abilities))
static.add("_ , _ .", while_, standing, provided)
static.add("_ _ . otherwise , _ .", holds, while_, holds, _either_way)
static.add(f"_ . {STILL} .", holds, lambda abilities: rewritten(abilities, keeping_types))
ability.add("_", series(static, ""), _about_one_thing)

Entering = Callable[[t.Ref], Effects]
entering: Rule[Entering] = Rule()
entering.let("tapped", lambda what: (t.Tap(what),))
entering.add(
    "with _ on (it|them|him|her) _",
    counters,
    multiplier,
    lambda placed, factor: lambda what: (t.PutCounters(what, placed[0], scaled(placed[1], factor)),),
)
entering.add(
    "with a number of _ counters on it equal to _",
    counter_kind,
    amount,
    lambda kind, size: lambda what: (t.PutCounters(what, kind, size),),
)
entering.add(
    "with x _ counters on it , where x is _",
    counter_kind,
    amount,
    lambda kind, size: lambda what: (t.PutCounters(what, kind, size),),
)
entering.add("with _", granted, lambda abilities: lambda what: (t.Modify(what, (t.Grant(abilities),), "forever"),))


def _enters(what: Mention, ways: tuple[Entering, ...]) -> t.AsEnters | None:
    if what.ref == t.THIS or what.pronoun == "it":
        return t.AsEnters(joined(tuple(way(t.THIS) for way in ways)))
    if isinstance(what.ref, t.Each):
        return t.AsEnters(joined(tuple(way(t.Context("subject")) for way in ways)), what)
    return None


def _enters_if(entry: t.AsEnters, test: t.Condition) -> Abilities:
    return (replace(entry, effects=(t.If(test, entry.effects),)),)


entry: Rule[t.AsEnters] = Rule()
entry.add("_ enters? _", single, series(entering, "[and]"), _enters)
ability.add("_ .", entry, lambda way: (way,))
ability.add("_ if _ .", entry, condition, _enters_if)
ability.add("_ unless _ .", entry, condition, lambda way, test: _enters_if(way, t.Not(test)))
ability.add("if _ , _ .", condition, entry, lambda test, way: _enters_if(way, test))
ability.add("as _ enters , _", this, instructions, lambda _, effects: (t.AsEnters(effects),))
ability.add(
    "as ~ enters , you may _ . if you don't , (it|~) enters tapped .",
    cost,
    lambda price: (t.AsEnters((t.May(price, otherwise=(t.Tap(t.THIS),)),)),),
)
ability.add("_ . as it enters , _", entry, instructions, lambda way, effects: (way, t.AsEnters(effects)))

ADDITIONAL = "as an additional cost to cast ~ ,"
ability.add(f"{ADDITIONAL} _ .", costs, lambda price: (t.AdditionalCost(price),))
ability.add(f"{ADDITIONAL} _ .", several(cost, "or"), lambda options: (t.AdditionalCost((t.OneOf(options),)),))
ability.add(f"{ADDITIONAL} you may _ .", cost, lambda price: (t.AdditionalCost(price, "additional", optional=True),))
_BEYOND_THE_FIRST = t.Sum((t.Count(t.Target()), -1))
ability.add(
    "strive — ~ costs _ more to cast for each target beyond the first .",
    mana,
    lambda symbols: (t.AdditionalCost((t.PayMana(symbols, _BEYOND_THE_FIRST),)),),
)
INSTEAD = "rather than pay ~ 's mana cost ."
ability.add(f"you may _ {INSTEAD}", costs, lambda price: (t.AlternativeCost(price),))
ability.add(
    f"if _ , you may _ {INSTEAD}", condition, costs, lambda test, price: (t.AlternativeCost(price, condition=test),)
)
ability.add(
    "if _ , you may cast ~ without paying its mana cost .",
    condition,
    lambda test: (t.AlternativeCost((), condition=test),),
)
ability.add("cast ~ only if _ .", condition, lambda test: (t.CastOnly(test),))
FROM_GRAVEYARD = "you may cast ~ from your graveyard"
ability.let(f"{FROM_GRAVEYARD} .", (t.AlternativeCost((OWN_COST,), zone="graveyard"),))
ability.add(
    f"{FROM_GRAVEYARD} (as long as|if) _ .",
    condition,
    lambda test: (t.AlternativeCost((OWN_COST,), zone="graveyard", condition=test),),
)
ability.add(
    "~ escapes with _ on it .",
    counters,
    lambda placed: _enters_if(
        t.AsEnters((t.PutCounters(t.THIS, placed[0], placed[1]),)), at_least(t.TimesPaid("escape"))
    ),
)
