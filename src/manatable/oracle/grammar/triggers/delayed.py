"""Triggers that an effect sets up for later."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import damage
from manatable.oracle.grammar.events import Events, act, happening, step, watched
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.sentences import has_target, next_step, sentence, statement, whole
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    clause,
    condition,
    events,
    here,
    noun,
    pronoun,
    this,
    whose,
)

_WITH_AN_AMOUNT = ("damage", "gains life", "loses life", "counters put")


def _that_much(node: t.Node) -> t.Amount | None:
    is_it = isinstance(node, t.Count) and isinstance(node.of, Mention) and node.of.pronoun == "that much"
    return t.EventAmount() if is_it else None


def _later(awaited: Events, effects: Effects, *, repeats: bool, until: t.Duration | None = None) -> Effects | None:
    is_batch = awaited[0].batch and awaited[0].subject and not awaited[0].combat
    if len(awaited) > 1 or is_batch:
        return None
    if awaited[0].kind in _WITH_AN_AMOUNT:
        effects = (rewritten(effects[0], _that_much), *effects[1:])
    return (t.Delay(awaited[0], t.Mode(effects), this_turn=until is None, repeats=repeats, until=until),)


def _watching(repeats: bool, what: Mention, awaited: Events, effects: Effects) -> Effects | None:
    """Read "whenever that creature attacks this turn". A target is chosen at once, and a pronoun then stands for it."""
    if not (what.pronoun or what.target) or any(event.subject for event in awaited) or what.plural:
        return None
    one = pronoun("that", what.at + 0.25, what.noun) if what.target else what
    named = tuple(replace(it, subject=one) for it in awaited)
    delay = _later(named, effects, repeats=repeats)
    return delay and (t.Remember(what), *delay) if what.target else delay


def _wounded(repeats: bool, what: Mention, kind: tuple[bool | None], effects: Effects) -> Effects | None:
    awaited = (t.EventPattern("damage", other=what, combat=kind[0]),)
    return _later(awaited, effects, repeats=repeats) if what.pronoun and not what.plural else None


often = table({"when": False, "whenever": True})
beyond_this_turn: Rule[t.Duration] = table(
    {"your next turn": "your next turn", "the end of your next turn": "end of your next turn"}
)
departure: Rule[t.EventKind] = table({"dies": "dies", "leaves the battlefield": "leaves"})
later: Rule[Effects] = Rule()
later.include(statement)
later.add("if _ , _", condition, statement, lambda test, effects: (t.If(test, effects),))
watched_doing: Rule[Events] = Rule()
watched_doing.include(happening)
watched_doing.let("dies under your control", (t.EventPattern("dies", player=t.YOU),))

sentence.add("_ this turn , _", events, later, lambda awaited, effects: _later(awaited, effects, repeats=True))
sentence.add(
    "until end of turn , _ , _", events, later, lambda awaited, effects: _later(awaited, effects, repeats=True)
)
sentence.add(
    "until _ , _ , _",
    beyond_this_turn,
    events,
    later,
    lambda until, awaited, effects: _later(awaited, effects, repeats=True, until=until),
)
sentence.add("_ _ _ this turn , _", often, single, watched_doing, later, _watching)
sentence.add("until end of turn , _ _ _ , _", often, single, watched_doing, later, _watching)
sentence.add("_ _ is dealt _ this turn , _", often, single, damage, later, _wounded)

sentence.add(
    "when _ _ , _",
    single,
    departure,
    later,
    lambda what, kind, effects: (
        (t.Delay(t.EventPattern(kind, what), t.Mode(effects)),) if what.pronoun == "that" else None
    ),
)

whole.add(
    "_ when _ leaves the battlefield",
    clause,
    this,
    lambda effects, what: None if has_target(effects) else (t.Delay(t.EventPattern("leaves", what), t.Mode(effects)),),
)

next_act: Rule[Events] = Rule()
next_act.add("next _", act, lambda awaited: awaited)
next_act.add(
    "cast your next _ _",
    noun,
    here,
    lambda kind, at: (t.EventPattern("cast", watched(kind.filter, at)),) if kind.filter.zone == "stack" else None,
)
statement.add(
    "when you _ this turn , _",
    next_act,
    later,
    lambda awaited, effects: _later(tuple(replace(it, player=t.YOU) for it in awaited), effects, repeats=False),
)

next_step.add(
    "at the beginning of _ next _",
    whose,
    step,
    lambda who, name: (
        None
        if who.plural or who.target or (who.ref == t.YOU and name in ("end", "upkeep"))
        else t.EventPattern("step", player=t.YOU if who.ref == t.YOU else who, step=name)
    ),
)
next_step.let("at the beginning of the next combat", t.EventPattern("step", step="combat"))
next_step.let("at (the end of combat|this turn 's next end of combat)", t.EventPattern("step", step="end of combat"))
