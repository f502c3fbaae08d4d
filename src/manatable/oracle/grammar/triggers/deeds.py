"""Events in which a player or a permanent does something, beyond the plainest."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar import abilities
from manatable.oracle.grammar.events import (
    Events,
    act,
    actor,
    event,
    happening,
    ordinal,
    spell,
    step,
    subject,
    trigger,
    watched,
    with_subject,
)
from manatable.oracle.grammar.filters import a_noun
from manatable.oracle.parser.combinators import Rule, joined, listing, maybe, table
from manatable.oracle.parser.symbols import (
    Mention,
    ability,
    condition,
    counter_kind,
    events,
    here,
    integer,
    noun,
    this,
)

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
any_counter: Rule[str] = maybe(counter_kind, "")


def _does(kind: t.EventKind, what: Mention) -> Events | None:
    return with_subject(what, (t.EventPattern(kind),))


# Counters

event.add(
    "one or more counters are put on _",
    subject,
    lambda what: None if what.plural else (t.EventPattern("counters put", what),),
)
event.add(
    "one or more _ counters are removed from _",
    any_counter,
    subject,
    lambda kind, what: None if what.plural else (t.EventPattern("counters removed", what, counter=kind),),
)
act.add(
    "puts? one or more _ counters on _",
    any_counter,
    subject,
    lambda kind, what: None if what.plural else (t.EventPattern("counters put", what, counter=kind),),
)
event.let("you get one or more {e}", (t.EventPattern("counters put", t.YOU, counter="energy"),))
# A Class starts at level 1, so it carries one counter fewer than its level.
happening.add(
    "becomes level _", integer, lambda level: (t.EventPattern("counters put", counter="level", reaching=level - 1),)
)

event.add(
    "the _ _ counter is put on _",
    table({word: n for n, word in enumerate(_ORDINALS.split(), 1)}),
    any_counter,
    this,
    lambda nth, kind, what: (t.EventPattern("counters put", what, counter=kind, reaching=nth),) if kind else None,
)

# Spells and abilities

act.add(
    "casts? (your|their) _ _ each turn _",
    ordinal,
    noun,
    here,
    lambda nth, kind, at: (
        (t.EventPattern("cast", replace(watched(kind.filter, at), loose=True), ordinal=nth),)
        if kind.filter.zone == "stack"
        else None
    ),
)
act.add("casts? (your|their) _ spell in a turn", ordinal, lambda nth: (t.EventPattern("cast", nth=nth),))
abilities.trigger.let(
    "whenever you cast your first spell during each opponent 's turn",
    ((t.EventPattern("cast", player=t.YOU, nth=1),), t.TurnOf(t.OPPONENTS)),
)
abilities.trigger.add(
    "_ during your main phase", events, lambda awaited: (awaited, t.TurnOf(t.YOU, ("main", "second main")))
)
act.add("(copy|copies) _", spell, lambda what: _does("copies", what))
act.add("kicks? a spell _", here, lambda at: _does("cast", watched(t.Filter(zone="stack", states=("kicked",)), at)))
act.add("expends? _", integer, lambda size: (t.EventPattern("expends", reaching=size),))
act.add("activates? an ability of _ that isn't a mana ability", subject, lambda what: _does("activates", what))
act.let("activates? an ability that isn't a mana ability", (t.EventPattern("activates"),))
act.add(
    "activates? (a|an) _ ability",
    table({name: name for name in ("boast", "exhaust")}),
    lambda name: (t.EventPattern("activates", counter=name),),
)
activation: Rule[Events] = Rule()
activation.add("an ability of _ is activated", subject, lambda what: _does("activates", what))
activation.add("_ activates? an ability", actor, lambda who: (t.EventPattern("activates", player=who),))
activation.add(
    "_ activates? an ability of _", actor, subject, lambda who, what: (t.EventPattern("activates", what, player=who),)
)
abilities.trigger.add("whenever _ , if it isn't a mana ability", activation, lambda awaited: (awaited, None))
act.add("casts or copies _", spell, lambda what: (t.EventPattern("cast", what), t.EventPattern("copies", what)))
abilities.trigger.let(
    "whenever you cast your first spell during each of your turns",
    ((t.EventPattern("cast", player=t.YOU, nth=1),), t.TurnOf(t.YOU)),
)
abilities.trigger.add(
    "_ during combat", events, lambda awaited: (awaited, t.TurnOf(t.EVERYONE, ("combat", "end of combat")))
)
ordinal.let("fourth", 4)
ordinal.let("fifth", 5)
event.add(
    "a spell or ability _ controls? counters _",
    actor,
    spell,
    lambda who, what: (t.EventPattern("countered", what, player=who),),
)

# Other actions

sole_target: Rule[Mention] = Rule()
sole_target.include(this)
sole_target.add("a single _ _", noun, here, lambda kind, at: watched(kind.filter, at))

_OF_PERMANENTS: dict[str, t.EventKind] = {
    "become tapped": "tapped",
    "become untapped": "untapped",
    "explores": "explores",
    "connives": "connives",
    "fights?": "fights",
    "transforms": "transforms",
    "(is|are) sacrificed": "sacrifices",
}
for phrasing, kind in _OF_PERMANENTS.items():
    happening.let(phrasing, (t.EventPattern(kind),))
_OF_PLAYERS: dict[str, t.EventKind] = {
    "proliferates?": "proliferates",
    "rolls? one or more dice": "rolls",
    "scries": "scries",
    "surveils": "surveils",
    "wins? a coin flip": "wins flip",
    "loses? a coin flip": "loses flip",
}
for phrasing, kind in _OF_PLAYERS.items():
    act.let(phrasing, (t.EventPattern(kind),))
act.let("gains? or loses? life", (t.EventPattern("gains life"), t.EventPattern("loses life")))
happening.add("(crews|saddles) _", subject, lambda what: (t.EventPattern("crews", other=what),))
event.add(
    "_ transforms into _",
    subject,
    a_noun,
    lambda what, kind: with_subject(what, (t.EventPattern("transforms", t.Each(kind)),)) if what.noun else None,
)
happening.let("becomes (crewed|saddled)", (t.EventPattern("crewed"),))
happening.add("becomes attached to _", subject, lambda host: (t.EventPattern("attached", other=host),))
happening.add("becomes unattached from _", subject, lambda host: (t.EventPattern("unattached", other=host),))
act.add(
    "casts? _ that targets only _",
    spell,
    sole_target,
    lambda what, aim: (t.EventPattern("cast", what, aim, sole=True),),
)
act.add("exerts? _", subject, lambda what: _does("exerted", what))
act.add("taps? _ for mana", subject, lambda what: _does("tapped for mana", what))
act.add("turns? _ face up", subject, lambda what: _does("turned face up", what))


def _tapping(what: Mention) -> Events | None:
    """Read "tap an untapped creature". Only untapped ones are reported, and they are tapped when triggers look."""
    if not isinstance(what.ref, t.Each) or what.ref.filter.not_states != ("tapped",):
        return None
    return _does("taps", replace(what, ref=t.Each(replace(what.ref.filter, not_states=()))))


def _creating(what: Mention) -> Events | None:
    return _does("enters", what) if what.noun and "token" in what.noun.states else None


act.add("taps? _", subject, _tapping)
act.add("creates? _", subject, _creating)
act.add(
    "creates? or sacrifices? _",
    subject,
    lambda what: (made := _creating(what)) and (*made, replace(made[0], kind="sacrifices")),
)
event.add("_ _ or _", actor, act, act, lambda who, one, two: tuple(replace(it, player=who) for it in one + two))
events.add(
    "when _ enters and whenever it _",
    this,
    listing(happening, "or"),
    lambda what, parts: with_subject(what, (t.EventPattern("enters"), *joined(parts))),
)

# Steps

trigger.let("at end of combat on your turn", (t.EventPattern("step", player=t.YOU, step="end of combat"),))
trigger.let(
    "at the beginning of each of your postcombat main phases",
    (t.EventPattern("step", player=t.YOU, step="second main"),),
)
trigger.let(
    "at the beginning of each of your main phases",
    (t.EventPattern("step", player=t.YOU, step="main"), t.EventPattern("step", player=t.YOU, step="second main")),
)
trigger.add(
    "at the beginning of each other player 's _ _",
    step,
    here,
    lambda name, at: (
        t.EventPattern("step", player=Mention(at=at, ref=t.Players("others"), sort="player"), step=name),
    ),
)

ability.add(
    "_ , _ this ability triggers only once .",
    abilities.trigger,
    abilities.body,
    lambda when, modes: (t.Triggered(when[0], when[1], limit="ever", modes=modes[0], choose=modes[1]),),
)

# States


def _whenever_true(test: t.Condition) -> abilities.Trigger | None:
    """Read "when you control no Islands". Events such as "when ~ is dealt damage" have their own readings."""
    is_lasting = isinstance(test, t.Compare) and isinstance(test.left, t.Count | t.CountersOn | t.StatOf)
    return ((t.EventPattern("state"),), test) if is_lasting else None


abilities.trigger.add("when _", condition, _whenever_true)
