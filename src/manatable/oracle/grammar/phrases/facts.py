"""Conditions about objects, X and the mana that was spent."""

from collections import Counter

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import count_of
from manatable.oracle.grammar.conditions import SADDLED, Limit, fact, one
from manatable.oracle.grammar.filters import (
    ANY,
    a_noun,
    aimed_at,
    detail,
    feature,
    likeness,
    narrowed,
    others,
    relation,
    stat,
    state,
)
from manatable.oracle.grammar.phrases.descriptions import shared
from manatable.oracle.grammar.player_actions import pure_mana
from manatable.oracle.grammar.references import named
from manatable.oracle.parser.combinators import Rule, several
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    at_least,
    comparison,
    condition,
    counter_kind,
    integer,
    its,
)

fact.add("x is _", comparison, lambda limit: t.Compare(t.X(), *limit))
fact.add("x is _", integer, lambda size: t.Compare(t.X(), "==", size))
fact.add(
    "_ _ is _ _ 's",
    its,
    stat,
    relation,
    named,
    lambda thing, name, op, other: t.Compare(t.StatOf(thing, name), op, t.StatOf(other, name)),
)

placed: Rule[t.Filter] = Rule()
"""A detail that can follow "is": "attached to a creature", "attacking you", "blocking it"."""
placed.add("_", detail, lambda it: it if it.attached_to or it.attacking or it.in_combat_with else None)
placed.let("on the battlefield", t.Filter(states=("in play",)))
fact.add("_ (is|'s|was) _", one, placed, t.Matches)
fact.add("_ (isn't|'s not|is not|wasn't) _", one, placed, lambda thing, kind: t.Not(t.Matches(thing, kind)))
fact.add(
    "_ shares a _ with _",
    one,
    likeness,
    shared,
    lambda thing, sort, other: t.Matches(thing, t.Filter(shares=(sort, other))),
)
fact.add(
    "_ targets _",
    one,
    aimed_at,
    lambda spell, aim: None if spell.ref == t.THIS else t.Matches(spell, t.Filter(targeting=aim)),
)
fact.add(
    "an opponent (controls|controlled) _",
    one,
    lambda thing: None if thing.target else t.Matches(thing, t.Filter(controller=t.OPPONENTS)),
)
fact.add(
    "you don't control _",
    one,
    lambda thing: None if thing.target else t.Not(t.Matches(thing, t.Filter(controller=t.YOU))),
)
fact.add(
    "_ (has|had) _ _ counters? on (him|her)",
    one,
    comparison,
    counter_kind,
    lambda thing, limit, kind: t.Compare(t.CountersOn(thing, kind), *limit),
)


def _exist(limit: Limit, kind: Noun, extra: t.Filter) -> t.Condition | None:
    both = narrowed(kind, extra)
    size = both and count_of(both)
    return t.Compare(size, *limit) if size and "in play" not in extra.states else None


so: Rule[t.Filter] = Rule()
so.add("(is|are) _", state, lambda kind: kind)
so.add("(is|are) _", placed, lambda kind: kind)
so.add("(has|have) _", feature, lambda kind: kind)
fact.add("_ _ _", comparison, others, so, _exist)
fact.add("_ _", a_noun, so, lambda kind, extra: _exist((">=", 1), Noun(kind), extra))
fact.add("_ is on the battlefield", a_noun, lambda kind: _exist((">=", 1), Noun(kind), ANY))
fact.add("_ _ are on the battlefield", comparison, others, lambda limit, kind: _exist(limit, kind, ANY))
fact.add("you own _ in exile", a_noun, lambda kind: _exist((">=", 1), Noun(kind), t.Filter(zone="exile", owner=t.YOU)))

# How it was cast


def _controlled_then(kind: t.Filter) -> t.Condition | None:
    yours = narrowed(Noun(kind), t.Filter(controller=t.YOU))
    size = yours and count_of(yours)
    return at_least(t.AsAnnounced(size)) if size else None


def _revealed_or_controlled(card: t.Filter, kind: t.Filter) -> t.Condition | None:
    """The card is the one that the spell's optional additional cost reveals."""
    held = _controlled_then(kind) if card.types == kind.types else None
    return held and t.AnyOf((at_least(t.TimesPaid("additional")), held))


fact.add("you controlled _ as you cast ~", a_noun, _controlled_then)
fact.add("you revealed _ or controlled _ as you cast ~", a_noun, a_noun, _revealed_or_controlled)

fact.let("(~|it) escaped", at_least(t.TimesPaid("escape")))
fact.let("(~ is|it 's) bargained", at_least(t.TimesPaid("bargain")))
fact.let("~ isn't saddled", t.Not(SADDLED))
fact.let("you didn't cast (it|~) from your hand", t.Not(t.Matches(t.THIS, t.Filter(states=("cast from hand",)))))


def _spent(letters: str, spell: Mention) -> t.Condition | None:
    parts = tuple(at_least(t.ManaSpent(letter, on=spell), size) for letter, size in Counter(letters).items())
    return t.AllOf(parts) if len(letters) > 1 else None


SPENT = "(was|were) spent to cast _"
fact.add(f"_ {SPENT}", pure_mana, one, _spent)
fact.add(
    f"_ mana {SPENT}", comparison, one, lambda limit, spell: t.Compare(t.ManaSpent(measure="total", on=spell), *limit)
)
fact.add(
    f"at least _ mana of the same color {SPENT}",
    integer,
    one,
    lambda size, spell: at_least(t.ManaSpent(measure="most", on=spell), size),
)
fact.add(f"_ colors of mana {SPENT}", comparison, one, lambda limit, spell: t.Compare(t.ManaSpent(on=spell), *limit))

condition.add("_", several(fact, "and"), lambda parts: t.AllOf(parts) if len(parts) > 2 else None)
