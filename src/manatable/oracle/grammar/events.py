"""What triggers wait for."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import damage
from manatable.oracle.grammar.filters import a_noun, merge, others
from manatable.oracle.grammar.references import attached
from manatable.oracle.parser.combinators import Rule, joined, listing, series, table
from manatable.oracle.parser.symbols import Mention, events, here, known_counter, this

Events = tuple[t.EventPattern, ...]


def watched(kind: t.Filter, at: int, plural: bool = False) -> Mention:
    return Mention(at=at, ref=t.Each(replace(kind, zone=kind.zone or "graveyard")), noun=kind, plural=plural)


def _this_or(source: Mention, kind: t.Filter, at: int) -> Mention:
    return Mention(at=at, ref=t.Together((t.THIS, t.Each(replace(kind, zone=kind.zone or "graveyard")))), noun=kind)


def _one_of(kinds: tuple[t.Filter, ...], at: int) -> Mention:
    return watched(kinds[0] if len(kinds) == 1 else t.Filter(zone=kinds[0].zone, any_of=kinds), at)


subject: Rule[Mention] = Rule()
"""The objects that a trigger watches, such as "~" or "another creature you control"."""
subject.include(this, attached)
subject.add("_ _", listing(a_noun, "or"), here, _one_of)
subject.add("_ or _ _", this, a_noun, here, _this_or)
subject.add(
    "~ or _ _", attached, here, lambda host, at: Mention(at=at, ref=t.Together((t.THIS, t.Attached())), noun=host.noun)
)
subject.add("one or more _ _", others, here, lambda kind, at: watched(kind.filter, at, True) if kind.plural else None)

actor: Rule[Mention] = Rule()
"""The players that a trigger watches, such as "you" or "an opponent"."""
actor.add(
    "_ _",
    table({"you": t.YOU, "(an opponent|one of your opponents)": t.OPPONENTS, "a player": t.EVERYONE}),
    here,
    lambda who, at: Mention(at=at, ref=who, sort="player"),
)
actor.add("enchanted player _", here, lambda at: Mention(at=at, ref=t.Attached(), sort="player"))
victim: Rule[t.Ref] = Rule()
victim.include(subject, actor)
victim.add(
    "_ or _ _",
    actor,
    table({"planeswalker": "Planeswalker", "battle": "Battle"}),
    here,
    lambda who, kind, at: Mention(
        at=at, ref=t.Together((who.ref or who, t.Each(t.Filter((kind,))))), sort="either", noun=t.Filter((kind,))
    ),
)

happening: Rule[Events] = Rule()
"""What the subject does; the subject is filled in later."""
_SIMPLE: dict[str, t.EventKind] = {
    "enters?": "enters",
    "(dies|die)": "dies",
    "leaves? the battlefield": "leaves",
    "attacks?": "attacks",
    "blocks": "blocks",
    "becomes blocked": "becomes blocked",
    "attacks and isn't blocked": "unblocked",
    "becomes tapped": "tapped",
    "becomes untapped": "untapped",
    "is turned face up": "turned face up",
    "becomes the target of a spell or ability": "targeted",
    "transforms into ~": "transforms",
}
for phrasing, kind in _SIMPLE.items():
    happening.let(phrasing, (t.EventPattern(kind),))
happening.add("blocks _", subject, lambda foe: None if foe.plural else (t.EventPattern("blocks", other=foe),))
happening.add(
    "becomes blocked by _", subject, lambda foe: None if foe.plural else (t.EventPattern("becomes blocked", other=foe),)
)
happening.add(
    "blocks or becomes blocked by _",
    subject,
    lambda foe: (
        None if foe.plural else (t.EventPattern("blocks", other=foe), t.EventPattern("becomes blocked", other=foe))
    ),
)
happening.add("deals? _", damage, lambda kind: (t.EventPattern("damage", combat=kind[0]),))
happening.add("deals? _ to _", damage, victim, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
happening.add(
    "becomes the target of a spell or ability _ controls?", actor, lambda who: (t.EventPattern("targeted", player=who),)
)
happening.let("becomes monstrous", (t.EventPattern("counters put", counter="monstrous"),))
happening.let("becomes renowned", (t.EventPattern("counters put", counter="renowned"),))


def _happens(what: Mention, parts: tuple[Events, ...]) -> Events | None:
    """Give events their subject. Refuses "blocks or becomes blocked by a creature", where both share the creature."""
    if len(parts) > 1 and parts[-1][0].kind == "becomes blocked" and parts[-1][0].other:
        return None
    return with_subject(what, joined(parts))


def with_subject(what: Mention, awaited: Events) -> Events | None:
    """Fill in the subject of events. An `Each` that stands there already narrows it, and a card is never a token."""
    named = []
    for one in awaited:
        own = _narrowed(what, one.subject.filter) if isinstance(one.subject, t.Each) else what
        if own and what.noun and what.noun.zone is None and one.kind in ("dies", "to graveyard", "leaves", "moves"):
            own = _narrowed(own, t.Filter(not_states=("token",)))
        if own is None:
            return None
        # "This is put into your graveyard" does not happen to a stolen permanent, which goes to its owner's.
        is_yours = isinstance(one.subject, t.Each) and one.subject.filter.owner == t.YOU
        player = t.OwnerOf(t.THIS) if is_yours and own.ref == t.THIS and one.kind in ("dies", "leaves") else one.player
        hits_several = one.kind == "damage" and isinstance(one.other, Mention) and one.other.plural
        named.append(replace(one, subject=own, player=player, batch=one.batch or what.plural or hits_several))
    return tuple(named)


def _narrowed(what: Mention, extra: t.Filter) -> Mention | None:
    def narrow(ref: t.Ref | None) -> t.Ref | None:
        if isinstance(ref, t.Each):
            return t.Each(both) if (both := merge(ref.filter, extra)) else None
        if isinstance(ref, t.Together):
            return (second := narrow(ref.parts[1])) and t.Together((ref.parts[0], second))
        return ref if ref == t.THIS and extra == t.Filter(owner=extra.owner, controller=extra.controller) else None

    ref = narrow(what.ref)
    return replace(what, ref=ref) if ref else None


def _only(kind: t.EventKind, what: Mention | None) -> Events | None:
    return (t.EventPattern(kind, what, batch=what.plural),) if what else None


event: Rule[Events] = Rule()
event.add("_ _", subject, listing(happening, "or"), _happens)
event.add(
    "_ enters? under _ control",
    subject,
    table({"your": t.YOU, "an opponent 's": t.OPPONENTS}),
    lambda what, who: _only("enters", _narrowed(what, t.Filter(controller=who))),
)
event.add(
    "_ is dealt _",
    subject,
    damage,
    lambda what, kind: None if what.plural else (t.EventPattern("damage", other=what, combat=kind[0]),),
)
event.add(
    "(a|one or more) _ counters? (is|are) put on _",
    known_counter,
    subject,
    lambda kind, what: (t.EventPattern("counters put", what, counter=kind),),
)

event.add("_ is dealt _", actor, damage, lambda who, kind: (t.EventPattern("damage", other=who, combat=kind[0]),))
event.add("you're dealt _", damage, lambda kind: (t.EventPattern("damage", other=t.YOU, combat=kind[0]),))
event.add("_ is put into a graveyard", attached, lambda what: _only("dies", what))
event.let("you sacrifice it", (t.EventPattern("sacrifices", t.THIS, player=t.YOU),))

spell: Rule[Mention] = Rule()
spell.add("_", subject, lambda what: what if what.ref == t.THIS or (what.noun and what.noun.zone == "stack") else None)
ordinal = table({"first": 1, "second": 2, "third": 3})
act: Rule[Events] = Rule()
"""What a player does; the player is filled in later."""
act.add("casts? _", spell, lambda what: (t.EventPattern("cast", what),))
act.add("casts? _ that targets _", spell, subject, lambda what, aim: (t.EventPattern("cast", what, aim),))
act.add("casts? (your|their) _ spell each turn", ordinal, lambda nth: (t.EventPattern("cast", nth=nth),))
act.add("draws? (your|their) _ card each turn", ordinal, lambda nth: (t.EventPattern("draws", nth=nth),))
act.let("draws? a card", (t.EventPattern("draws"),))
act.add("discards? _", subject, lambda what: _only("discards", what))
act.add("cycles? _", subject, lambda what: _only("cycles", what))
act.add("cycles? or discards? _", subject, lambda what: _only("discards", what))
act.add("sacrifices? _", subject, lambda what: _only("sacrifices", what))
act.let("gains? life", (t.EventPattern("gains life"),))
act.let("loses? life", (t.EventPattern("loses life"),))
act.add("cast or copy _", spell, lambda what: (t.EventPattern("cast", what), t.EventPattern("copies", what)))
act.let("commits? a crime", (t.EventPattern("commits a crime"),))
act.let("surveil", (t.EventPattern("surveils"),))
act.let("scry", (t.EventPattern("scries"),))
act.let("attacks?", (t.EventPattern("attacks", batch=True),))
act.add("attacks? with _", subject, lambda what: _only("attacks", what) if what.plural else None)
event.add("_ _", actor, act, lambda who, done: tuple(replace(one, player=who) for one in done))

step: Rule[t.Step] = table(
    {
        "upkeep": "upkeep",
        "draw step": "draw",
        "(precombat|first) main phase": "main",
        "(postcombat|second) main phase": "second main",
        "end step": "end",
        "combat": "combat",
    }
)
whose_turn: Rule[t.Ref] = table(
    {
        "your": t.YOU,
        "each opponent 's": t.OPPONENTS,
        "each player 's": t.EVERYONE,
        "enchanted player 's": t.Attached(),
    }
)
turn: Rule[Mention] = Rule()
turn.add("_ _", whose_turn, here, lambda who, at: Mention(at=at, ref=who, sort="player"))

trigger: Rule[Events] = Rule()
trigger.add("(when|whenever) _", series(event, "or"), joined)
trigger.add("at the beginning of _ _", turn, step, lambda who, name: (t.EventPattern("step", player=who, step=name),))
trigger.add(
    "at the beginning of combat on _ turn", turn, lambda who: (t.EventPattern("step", player=who, step="combat"),)
)
trigger.add(
    "at the beginning of the _ of _ 's controller _",
    step,
    attached,
    here,
    lambda name, host, at: (
        t.EventPattern("step", player=Mention(at=at, ref=t.ControllerOf(host), sort="player"), step=name),
    ),
)
trigger.add("at the beginning of (each|the) _", step, lambda name: (t.EventPattern("step", step=name),))
trigger.let("at the beginning of combat on each turn", (t.EventPattern("step", step="combat"),))
trigger.let("at end of combat", (t.EventPattern("step", step="end of combat"),))
events.add("_", series(trigger, "and"), joined)
