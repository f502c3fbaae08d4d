"""More ways of entering: a choice of counters, several kinds at once, and entering after a choice or a cost."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import counters
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.changes import change
from manatable.oracle.grammar.passages import Sequel, on_last, sequel
from manatable.oracle.grammar.sentences import chain
from manatable.oracle.grammar.statics import entering, entry
from manatable.oracle.parser.combinators import Rule, several
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Abilities,
    Changes,
    Effects,
    ability,
    action,
    amount,
    condition,
    counter_kind,
    granted,
    instructions,
    size_pair,
)

ON_IT = "on (it|them|him|her)"
entering.add(
    f"with your choice of _ {ON_IT}",
    several(counters, "or"),
    lambda kinds: lambda what: (t.OneOf(tuple((t.PutCounters(what, *kind),) for kind in kinds)),),
)
entering.add(
    f"with _ {ON_IT}",
    several(counters, "and"),
    lambda kinds: lambda what: tuple(t.PutCounters(what, *it) for it in kinds),
)
entering.add(
    f"with a number of additional _ counters {ON_IT} equal to _",
    counter_kind,
    amount,
    lambda kind, size: lambda what: (t.PutCounters(what, kind, size),),
)
entering.add(
    f"with (an additional x|x additional) _ counters {ON_IT} , where x is _",
    counter_kind,
    amount,
    lambda kind, size: lambda what: (t.PutCounters(what, kind, size),),
)
entering.add(
    f"with an additional x _ counters {ON_IT}",
    counter_kind,
    lambda kind: lambda what: (t.PutCounters(what, kind, t.X()),),
)
entering.add(
    f"(plus|and) _ {ON_IT} _",
    counters,
    multiplier,
    lambda placed, factor: (
        None if factor == 1 else lambda what: (t.PutCounters(what, placed[0], scaled(placed[1], factor)),)
    ),
)

own_entry: Rule[Effects] = Rule()
own_entry.add("_", entry, lambda way: way.effects if way.what == t.THIS else None)


def _as_enters(*effects: t.Effect) -> Abilities:
    return (t.AsEnters(effects),)


ability.add("as ~ enters , _ _ .", instructions, own_entry, lambda first, way: _as_enters(*first, *way))
ability.add(
    "as ~ enters , you may _ . if you do , _ .", chain, own_entry, lambda price, way: _as_enters(t.May(price, way))
)
ability.add(
    "as ~ enters , you may _ . if you do or if _ , _ .",
    chain,
    condition,
    own_entry,
    lambda price, test, way: _as_enters(t.May(price, way, (t.If(test, way),))),
)
ability.add(
    "_ . if _ , _ .", own_entry, condition, own_entry, lambda first, test, more: _as_enters(*first, t.If(test, more))
)
ability.add(
    "as long as _ , _ .", condition, entry, lambda test, way: (replace(way, effects=(t.If(test, way.effects),)),)
)
ability.add("_ and _ .", own_entry, change, lambda way, changes: (t.AsEnters(way), t.Static(t.THIS, changes)))

extras: Rule[Changes] = Rule()
extras.let("", ())
extras.add("with _", granted, lambda abilities: (t.Grant(abilities),))
shape: Rule[Changes] = Rule()
shape.add("[a] _ [creature|artifact creature] _", size_pair, extras, lambda size, more: (t.SetStats(*size), *more))
ability.add(
    "as ~ enters , it becomes your choice of _ .",
    several(shape, "or"),
    lambda shapes: _as_enters(t.OneOf(tuple((t.Modify(t.THIS, one, "forever"),) for one in shapes))),
)


def _arrives_with(test: t.Condition | None, placed: tuple[str, t.Amount]) -> Sequel:
    def change(move: t.Effect) -> t.Effect | None:
        if not isinstance(move, t.Move) or move.to != "battlefield":
            return None
        better = replace(move, counters=(*move.counters, placed))
        return t.If(test, (better,), (move,)) if test else better

    return on_last(change)


ENTERS = f"(it|that creature) enters with _ {ON_IT}"
sequel.add(ENTERS, counters, lambda placed: _arrives_with(None, placed))
sequel.add(f"if _ , {ENTERS}", condition, counters, _arrives_with)


def _entering_this_turn(way: t.AsEnters) -> t.Effect | None:
    if way.what == t.THIS:
        return None
    effects = rewritten(way.effects, lambda node: t.Context("affected") if node == t.Context("subject") else None)
    return t.Replace("enters", way.what, effects=effects)


action.add("(_ this turn|this turn , _)", entry, _entering_this_turn)
