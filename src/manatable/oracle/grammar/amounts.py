"""Numbers that are worked out in play."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import others, stat
from manatable.oracle.grammar.references import single
from manatable.oracle.parser.combinators import Rule, listing, table
from manatable.oracle.parser.symbols import (
    Noun,
    amount,
    color,
    comparison,
    counter_kind,
    here,
    integer,
    its,
    number,
    per,
    player,
    pronoun,
    times,
    whose,
)

comparison.add("_ or (less|fewer)", number, lambda size: ("<=", size))
comparison.add("_ or (more|greater)", number, lambda size: (">=", size))
comparison.add("at least _", number, lambda size: (">=", size))
comparison.add("exactly _", number, lambda size: ("==", size))
comparison.add("(fewer|less) than _", number, lambda size: ("<", size))
comparison.add("more than _", number, lambda size: (">", size))
comparison.let("no", ("==", 0))


def count_of(kind: Noun) -> t.Amount | None:
    return t.Count(t.Each(kind.filter)) if kind.filter.zone else None


group: Rule[t.Ref] = Rule()
group.add("_", others, lambda kind: t.Each(kind.filter) if kind.plural and kind.filter.zone else None)
variety: Rule[t.Sort] = table(
    {
        "card types?": "card types",
        "colors?": "colors",
        "basic land types?": "basic land types",
        "[different] mana values?": "mana values",
    }
)

counted: Rule[t.Amount] = Rule()
"""Things that can be counted, in the singular or the plural."""
counted.add("_", others, count_of)
counted.add("_ counters? on _", counter_kind, single, lambda kind, thing: t.CountersOn(thing, kind))
counted.let("colors? of mana spent to cast (it|~)", t.ManaSpent())
PARTY = t.Variety(t.Each(t.Filter(("Creature",), controller=t.YOU)), "party roles")
counted.let("creatures? in your party", PARTY)
counted.let("players?", t.Count(t.EVERYONE))
counted.add("_ among _", variety, group, lambda sort, things: t.Variety(things, sort))
counted.let("opponents? [you have]", t.Count(t.OPPONENTS))
counted.let("creatures? that died this turn", t.Tally("creatures died", t.EVERYONE))
counted.let("cards? you've drawn this turn", t.Tally("cards drawn", t.YOU))
counted.let("spells? you've cast this turn", t.Tally("spells cast", t.YOU))
counted.let("times? (it|~) was kicked", t.TimesPaid("kicker"))
counted.let("experience counters? you have", t.CountersOn(t.YOU, "experience"))
counted.let("poison counters? your opponents have", t.CountersOn(t.OPPONENTS, "poison"))
per.include(counted)

term: Rule[t.Amount] = Rule()
term.add("the [total] number of _", counted, lambda size: size)
term.add("_ _", its, stat, t.StatOf)
term.add("_ life total", whose, lambda who: None if who.plural else t.StatOf(who, "life"))
term.add("the (greatest|highest) _ among _", stat, group, lambda name, things: t.StatOf(things, name, greatest=True))
term.add("the total _ of _", stat, group, lambda name, things: t.StatOf(things, name))
term.add("your devotion to _", listing(color, "and"), lambda letters: t.Devotion("".join(letters)))
term.add("the (amount of life|life) _ gained this turn", player, lambda who: t.Tally("life gained", who))
term.add("the _ of _", stat, single, lambda name, thing: None if thing.plural else t.StatOf(thing, name))
term.add("(that damage|the damage dealt) _", here, lambda at: t.Count(pronoun("that much", at)))
amount.include(term)
amount.add("_ minus _", integer, term, lambda base, size: t.Sum((base, times(-1, size))))
amount.add("twice _", term, lambda size: times(2, size))
amount.add("_ times _", integer, term, times)
amount.add("_ plus _", number, term, lambda base, size: t.Sum((base, size)))
amount.add("_ plus _", term, integer, lambda size, extra: t.Sum((size, extra)))
amount.add("_ plus _", term, term, lambda left, right: t.Sum((left, right)))
amount.add("_ minus _", term, integer, lambda size, less: t.Sum((size, -less)))
amount.add("half _ , rounded _", term, table({"up": True, "down": False}), t.Half)

multiplier: Rule[t.Amount] = Rule()
"""Nothing, or "for each ..."."""
multiplier.let("", 1)
multiplier.add("for each _", per, lambda size: size)


def scaled(size: t.Amount, factor: t.Amount) -> t.Amount:
    return size if factor == 1 else times(size, factor)
