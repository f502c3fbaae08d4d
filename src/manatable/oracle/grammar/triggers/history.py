"""What objects did or suffered this turn: as a condition, an amount or a description."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import damage
from manatable.oracle.grammar.amounts import counted, term
from manatable.oracle.grammar.conditions import Limit, fact, one
from manatable.oracle.grammar.events import Events, with_subject
from manatable.oracle.grammar.filters import a_noun, detail, narrowed, others
from manatable.oracle.grammar.references import attached
from manatable.oracle.grammar.triggers.deeds import any_counter
from manatable.oracle.grammar.triggers.moves import ANYWHERE, Zones, cast_from, moving, one_zone, zones
from manatable.oracle.parser.combinators import Rule, joined, listing, table
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    at_least,
    comparison,
    here,
    player,
    pronoun,
    this,
)

SOME: Limit = (">=", 1)


def unnamed(ref: t.Ref, at: int, noun: t.Filter | None = None) -> Mention:
    """A reference that no pronoun can mean, in a reading that gives way to a counted idiom."""
    return Mention(at=at, ref=ref, noun=noun, verb="unnamed", loose=True)


def any_of_kind(kind: t.Filter, at: int) -> Mention:
    if kind.zone == "stack":
        # "Another spell" is other than this one, though a spell's text has no other use for the word.
        kind = replace(kind, other_than=t.THIS) if kind.other_than else kind
    return unnamed(t.Each(replace(kind, zone=kind.zone or "graveyard")), at, kind)


def only(kind: t.EventKind, *, controller: t.Ref | None = None) -> Events:
    return (t.EventPattern(kind, t.Each(t.Filter(controller=controller)) if controller else None),)


def count_of_events(events: Events | None, *, greatest: bool = False) -> t.Amount | None:
    return t.Happened(events, greatest=greatest) if events else None


def compared(events: Events | None, limit: Limit, *, greatest: bool = False) -> t.Condition | None:
    return t.Compare(t.Happened(events, greatest=greatest), *limit) if events else None


past_noun: Rule[Noun] = Rule()
past_noun.include(others)
past_noun.add(
    "_ _ controlled",
    others,
    table({"you": t.YOU, "an opponent": t.OPPONENTS}),
    lambda kind, who: narrowed(kind, t.Filter(controller=who)),
)
so_many: Rule[tuple[Mention, Limit]] = Rule()
"""Objects, and how many of them: "a Food", "two or more nonland permanents"."""
so_many.add(
    "(a|an) _ _", past_noun, here, lambda kind, at: None if kind.plural else (any_of_kind(kind.filter, at), SOME)
)
so_many.add("_ _", a_noun, here, lambda kind, at: (any_of_kind(kind, at), SOME) if kind.other_than else None)
so_many.add("_ _ _", comparison, past_noun, here, lambda limit, kind, at: (any_of_kind(kind.filter, at), limit))

# What befell objects

under: Rule[t.Ref] = table({"under your control": t.YOU, "under an opponent 's control": t.OPPONENTS})
passage: Rule[t.EventKind] = table({"died": "dies", "entered": "enters", "left the battlefield": "leaves"})
moved: Rule[Events] = Rule()
moved.add("_", passage, only)
moved.add("_ _", passage, under, lambda kind, who: only(kind, controller=who))
moved.add("left _", one_zone, lambda origin: moving(origin, ANYWHERE) if origin.zones == ("graveyard",) else None)
moved.add("[was|were] put into _ from _", zones, zones, lambda to, origin: moving(origin, to))
moved.let("[was|were] put into exile", (t.EventPattern("moves", destinations=("exile",)),))
moved.let("[was|were] cast", only("cast"))
moved.let("[was|were] sacrificed", only("sacrifices"))

party: Rule[t.Ref] = table({"you": t.YOU, "an opponent": t.OPPONENTS, "a player": t.EVERYONE})
"""The other one in a past event."""
party.include(this, attached)
party.let("a permanent under your control", t.Each(t.Filter(controller=t.YOU)))
party.add("_", a_noun, lambda kind: t.Each(replace(kind, zone=kind.zone or "graveyard")))
party.add("it _", here, lambda at: pronoun("it", at))
acted: Rule[Events] = Rule()
acted.let("attacked", only("attacks"))
acted.add("attacked _", party, lambda foe: (t.EventPattern("attacks", other=foe),))
acted.let("blocked", only("blocks"))
acted.add("blocked _", party, lambda foe: (t.EventPattern("blocks", other=foe),))
acted.add("(was|were) blocked by _", party, lambda foe: (t.EventPattern("becomes blocked", other=foe),))
acted.add("dealt _", damage, lambda kind: (t.EventPattern("damage", combat=kind[0]),))
acted.add("dealt _ to _", damage, party, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
acted.add("(crewed|saddled) _", party, lambda what: (t.EventPattern("crews", other=what),))
acts: Rule[Events] = Rule()
acts.include(acted)
acts.let("attacked or blocked", only("attacks") + only("blocks"))
acts.add(
    "blocked or (was|were) blocked by _",
    party,
    lambda foe: (t.EventPattern("blocks", other=foe), t.EventPattern("becomes blocked", other=foe)),
)
acts.add(
    "(was|were) put there from _", cast_from, lambda origin: moving(origin._replace(owner=None), Zones(("graveyard",)))
)
acts.let("(was|were) milled", only("milled"))
acts.let("(was|were) discarded", only("discards"))
acts.let("you [cycled or] discarded", (t.EventPattern("discards", player=t.YOU),))
omitted: Rule[Events] = Rule()
omitted.add(
    "_", listing(table({"attack": only("attacks"), "block": only("blocks"), "enter": only("enters")}), "or"), joined
)
omitted.add("deal _ to _", damage, party, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
hurt: Rule[t.EventPattern] = Rule()
hurt.add("dealt _", damage, lambda kind: t.EventPattern("damage", combat=kind[0]))
hurt.let("dealt excess damage", t.EventPattern("damage", excess=True))
hurt.add("dealt _ by _", damage, party, lambda kind, source: t.EventPattern("damage", source, combat=kind[0]))


def _among(events: Events, at: int) -> t.Filter:
    anything = unnamed(t.Each(t.Filter()), at)
    return t.Filter(among=t.Involved(tuple(replace(it, subject=anything) for it in events)))


def _hurt(blow: t.EventPattern, at: int) -> t.Filter:
    return t.Filter(among=t.Involved((replace(blow, other=unnamed(t.Each(t.Filter()), at)),), "other"))


def _but(kind: t.Filter) -> t.Filter:
    return t.Filter(other_than=kind.among)


record: Rule[t.Filter] = Rule()
"""What an object did or suffered this turn."""
record.add("[has] _ this turn _", acts, here, _among)
record.add("didn't _ this turn _", omitted, here, lambda events, at: _but(_among(events, at)))
record.add("(was|were|has been) _ this turn _", hurt, here, _hurt)
record.add("(wasn't|weren't) _ this turn _", hurt, here, lambda blow, at: _but(_hurt(blow, at)))
detail.add("that _", record, lambda kind: kind)
detail.add("_ this turn _", hurt, here, lambda blow, at: _hurt(blow, at) if blow.subject else None)
fact.add("_ _", one, record, t.Matches)
fact.add("_ _ this turn", so_many, moved, lambda things, events: compared(with_subject(things[0], events), things[1]))
fact.add(
    "_ _ this turn",
    so_many,
    acted,
    lambda things, events: (
        t.Compare(t.Count(t.Involved(found)), *things[1]) if (found := with_subject(things[0], events)) else None
    ),
)
fact.add(
    "(a|an|one or more) _ counters? (was|were) put on _ this turn",
    any_counter,
    party,
    lambda kind, what: at_least(t.Happened((t.EventPattern("counters put", what, counter=kind),))),
)
counted.add(
    "_ [that] _ this turn _",
    past_noun,
    moved,
    here,
    lambda kind, events, at: count_of_events(with_subject(any_of_kind(kind.filter, at), events)),
)


fact.add(
    "_ (was|were) _ this turn",
    so_many,
    hurt,
    lambda things, blow: compared((replace(blow, other=things[0]),), SOME) if things[1] == SOME else None,
)


def _damage_to(what: t.Ref) -> t.Amount:
    return t.Happened((t.EventPattern("damage", other=what),), total=True)


fact.add("_ damage was dealt to _ this turn", comparison, one, lambda limit, what: t.Compare(_damage_to(what), *limit))
term.add("the [amount of] damage dealt to _ this turn", one, _damage_to)
term.add("the [amount of] damage [already] dealt to _ this turn", player, lambda who: t.Tally("damage taken", who))

detail.add(
    "_ blocked this turn _",
    party,
    here,
    lambda blocker, at: t.Filter(
        among=t.Involved((t.EventPattern("blocks", blocker, unnamed(t.Each(t.Filter()), at)),), "other")
    ),
)
detail.add("dealt damage this turn _", here, lambda at: _hurt(t.EventPattern("damage"), at))
