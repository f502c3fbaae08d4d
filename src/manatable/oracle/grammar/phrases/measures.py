"""Amounts that survey a group, compare two numbers, or ask what mana was spent."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import count_of, counted, group, term, variety
from manatable.oracle.grammar.filters import bare, narrowed, others, stat
from manatable.oracle.grammar.phrases.descriptions import extreme, model
from manatable.oracle.grammar.player_actions import as_player, cards, life, payment
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.sentences import statement, whole, with_x
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.symbols import (
    Deed,
    Mention,
    Noun,
    Quantity,
    amount,
    color,
    count,
    counter_kind,
    deed,
    deeds,
    here,
    integer,
    its,
    mana,
    number,
    per,
    player,
    pronoun,
    quantity,
    times,
)

group.add("_", single, lambda some: some if some.plural and some.pronoun else None)
variety.let("different powers?", "powers")
variety.let("[different] creature types?", "creature types")
variety.let("different names?", "names")

counted.add("counters? on _", single, lambda thing: t.CountersOn(thing, ""))
counted.add("counters? _ had on it", model, lambda thing: t.CountersOn(thing, ""))
counted.add("_ counters? _ had on it", counter_kind, model, lambda kind, thing: t.CountersOn(thing, kind))
counted.add("counters? among _", group, lambda some: t.CountersOn(some, ""))
counted.add("_ counters? among _", counter_kind, group, lambda kind, some: t.CountersOn(some, kind))
counted.add("poison counters? _ (has|have)", player, lambda who: t.CountersOn(as_player(who), "poison"))
counted.add(
    "differently named _", others, lambda kind: t.Variety(t.Each(kind.filter), "names") if kind.filter.zone else None
)
counted.add("colors _ (is|was)", model, lambda thing: t.Variety(thing, "colors"))
counted.add("_ mana symbols? in the mana costs of _", color, group, lambda letter, some: t.ManaSymbols(some, letter))
counted.add("_ mana symbols? in _ mana cost", color, its, lambda letter, thing: t.ManaSymbols(thing, letter))
counted.add(
    "_ total in all graveyards",
    bare,
    lambda kind: (both := narrowed(kind, t.Filter(zone="graveyard"))) and count_of(both),
)
per.add("of _ colors", its, lambda thing: t.Variety(thing, "colors"))
per.add("of _", single, lambda some: t.Count(some) if some.plural and some.pronoun else None)
per.add("mana spent to cast _", model, lambda spell: t.ManaSpent(measure="total", on=spell))


def _both(first: Noun, second: Noun) -> t.Amount | None:
    """Add two counts. They must be of different zones, or an object that fits both would count twice."""
    left, right = count_of(first), count_of(second)
    return t.Sum((left, right)) if left and right and first.filter.zone != second.filter.zone else None


per.add("_ and each _", others, others, _both)

side: Rule[t.Ref] = table({"[all] players": t.EVERYONE, "(your opponents|opponents)": t.OPPONENTS})
term.add("the _ life total among _", extreme, side, lambda most, who: t.StatOf(who, "life", most, not most))
term.add("the (least|lowest) _ among _", stat, group, lambda name, some: t.StatOf(some, name, least=True))
term.add(
    "the greatest power and/or toughness among _",
    group,
    lambda some: t.Greatest((t.StatOf(some, "power", True), t.StatOf(some, "toughness", True))),
)
term.add("their total _ _", stat, here, lambda name, at: t.StatOf(Mention(at=at, pronoun="them", plural=True), name))
term.add("_ loyalty", its, lambda thing: t.CountersOn(thing, "loyalty"))
term.let("the amount of {e} you have", t.CountersOn(t.YOU, "energy"))
term.add("the amount of mana spent to cast _", model, lambda spell: t.ManaSpent(measure="total", on=spell))


def _most_held(kind: Noun, who: t.Ref) -> t.Amount | None:
    theirs = narrowed(kind, t.Filter(controller=t.CANDIDATE_PLAYER))
    size = theirs and count_of(theirs)
    return t.MostOf(who, size) if size else None


term.add(
    "the greatest number of _ _ controls", bare, table({"a player": t.EVERYONE, "an opponent": t.OPPONENTS}), _most_held
)
term.add(
    "the greatest number of _ that have a creature type in common", group, lambda some: t.Alike(some, "creature type")
)


def difference(first: t.Amount, second: t.Amount) -> t.Amount:
    return t.Greatest((t.Sum((first, times(-1, second))), t.Sum((second, times(-1, first)))))


operand: Rule[t.Amount] = Rule()
operand.include(term, integer)
rounding = table({"up": True, "down": False})
amount.add("_ or _ , whichever is greater", operand, term, lambda first, second: t.Greatest((first, second)))
amount.add("the difference between _ and _", term, term, difference)
amount.add(
    "the difference between _ power and [its] toughness",
    its,
    lambda thing: difference(t.StatOf(thing, "power"), t.StatOf(thing, "toughness")),
)
amount.add("_ minus _", term, term, lambda left, right: t.Sum((left, times(-1, right))))
amount.add("_ plus twice _", integer, term, lambda base, size: t.Sum((base, times(2, size))))

of_x: Rule[t.Amount] = Rule()
of_x.add("x plus _", integer, lambda extra: t.Sum((t.X(), extra)))
of_x.add("_ times x", integer, lambda factor: times(factor, t.X()))
count.include(of_x)
amount.include(of_x)
amount.let("twice x", t.Product(2, t.X()))
amount.add("half x , rounded _", rounding, lambda up: t.Half(t.X(), up))
quantity.add("up to that many _", here, lambda at: Quantity(0, t.Count(pronoun("that much", at))))


def _loses_a_third(up: bool) -> Deed:
    return lambda who: (t.LoseLife(t.Third(t.StatOf(who, "life"), up), who),)


for word, size in {"thirty": 30, "forty": 40, "fifty": 50}.items():
    number.let(word, size)


def _generic(symbols: str) -> int | None:
    return int(symbols[1:-1]) if symbols[1:-1].isdecimal() else None


def _due(size: t.Amount) -> Deed:
    return lambda _: (t.PayMana("{1}", size),)


generic: Rule[int] = Rule()
generic.add("_", mana, _generic)
payment.add(
    "_ plus an additional _ for each _",
    generic,
    generic,
    per,
    lambda base, extra, size: _due(t.Sum((base, times(extra, size)))),
)
payment.add("mana equal to _", amount, _due)
payment.let("twice {x}", _due(t.Product(2, t.X())))


statement.add("_ where x is _", whole, amount, with_x)

term.add("_ base power", its, lambda thing: t.StatOf(thing, "base power"))
amount.add("_ as you (cast ~|activate)", term, t.AsAnnounced)
cards.add("half x cards , rounded _", rounding, lambda up: t.Half(t.X(), up))
life.add("half x life , rounded _", rounding, lambda up: t.Half(t.X(), up))
quantity.let("up to twice x", Quantity(0, t.Product(2, t.X())))
for rule, verb in ((deed, "lose"), (deeds, "loses")):
    rule.add(f"{verb} a third of (your|their) life , rounded _", rounding, _loses_a_third)
