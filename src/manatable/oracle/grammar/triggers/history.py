"""What has happened this turn: as a condition, an amount or a description."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import damage
from manatable.oracle.grammar.amounts import counted, term
from manatable.oracle.grammar.conditions import Limit, fact, life_change, one
from manatable.oracle.grammar.events import Events, ordinal, with_subject
from manatable.oracle.grammar.filters import a_noun, detail, narrowed, others
from manatable.oracle.grammar.passages import sequel
from manatable.oracle.grammar.references import attached
from manatable.oracle.grammar.triggers.deeds import any_counter
from manatable.oracle.grammar.triggers.moves import ANYWHERE, Zones, cast_from, moving, one_zone, zones
from manatable.oracle.parser.combinators import Rule, joined, listing, maybe, several, table
from manatable.oracle.parser.looking_back import RESOLVED
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    Noun,
    at_least,
    comparison,
    here,
    per,
    player,
    pronoun,
    this,
)

Deed = Callable[[t.Ref], Events | None]
"""What a player did, once it is known who."""

_SOME: Limit = (">=", 1)
_NONE: Limit = ("==", 0)
_PERMANENT_CARD = t.Filter(not_types=("Instant", "Sorcery"), not_states=("token",), owner=t.YOU)


def _unnamed(ref: t.Ref, at: int, noun: t.Filter | None = None) -> Mention:
    """A reference that no pronoun can mean, in a reading that gives way to a counted idiom."""
    return Mention(at=at, ref=ref, noun=noun, verb="unnamed", loose=True)


def _any(kind: t.Filter, at: int) -> Mention:
    if kind.zone == "stack":
        # "Another spell" is other than this one, though a spell's text has no other use for the word.
        kind = replace(kind, other_than=t.THIS) if kind.other_than else kind
    return _unnamed(t.Each(replace(kind, zone=kind.zone or "graveyard")), at, kind)


def _only(kind: t.EventKind, *, controller: t.Ref | None = None) -> Events:
    return (t.EventPattern(kind, t.Each(t.Filter(controller=controller)) if controller else None),)


def _compared(events: Events | None, limit: Limit, *, greatest: bool = False) -> t.Condition | None:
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
so_many.add("(a|an) _ _", past_noun, here, lambda kind, at: None if kind.plural else (_any(kind.filter, at), _SOME))
so_many.add("_ _", a_noun, here, lambda kind, at: (_any(kind, at), _SOME) if kind.other_than else None)
so_many.add("_ _ _", comparison, past_noun, here, lambda limit, kind, at: (_any(kind.filter, at), limit))

# What befell objects

under: Rule[t.Ref] = table({"under your control": t.YOU, "under an opponent 's control": t.OPPONENTS})
passage: Rule[t.EventKind] = table({"died": "dies", "entered": "enters", "left the battlefield": "leaves"})
moved: Rule[Events] = Rule()
moved.add("_", passage, _only)
moved.add("_ _", passage, under, lambda kind, who: _only(kind, controller=who))
moved.add("left _", one_zone, lambda origin: moving(origin, ANYWHERE) if origin.zones == ("graveyard",) else None)
moved.add("[was|were] put into _ from _", zones, zones, lambda to, origin: moving(origin, to))
moved.let("[was|were] put into exile", (t.EventPattern("moves", destinations=("exile",)),))
moved.let("[was|were] cast", _only("cast"))
moved.let("[was|were] sacrificed", _only("sacrifices"))

party: Rule[t.Ref] = table({"you": t.YOU, "an opponent": t.OPPONENTS, "a player": t.EVERYONE})
"""The other one in a past event."""
party.include(this, attached)
party.let("a permanent under your control", t.Each(t.Filter(controller=t.YOU)))
party.add("_", a_noun, lambda kind: t.Each(replace(kind, zone=kind.zone or "graveyard")))
party.add("it _", here, lambda at: pronoun("it", at))
acted: Rule[Events] = Rule()
acted.let("attacked", _only("attacks"))
acted.add("attacked _", party, lambda foe: (t.EventPattern("attacks", other=foe),))
acted.let("blocked", _only("blocks"))
acted.add("blocked _", party, lambda foe: (t.EventPattern("blocks", other=foe),))
acted.add("(was|were) blocked by _", party, lambda foe: (t.EventPattern("becomes blocked", other=foe),))
acted.add("dealt _", damage, lambda kind: (t.EventPattern("damage", combat=kind[0]),))
acted.add("dealt _ to _", damage, party, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
acted.add("(crewed|saddled) _", party, lambda what: (t.EventPattern("crews", other=what),))
acts: Rule[Events] = Rule()
acts.include(acted)
acts.let("attacked or blocked", _only("attacks") + _only("blocks"))
acts.add(
    "blocked or (was|were) blocked by _",
    party,
    lambda foe: (t.EventPattern("blocks", other=foe), t.EventPattern("becomes blocked", other=foe)),
)
acts.add(
    "(was|were) put there from _", cast_from, lambda origin: moving(origin._replace(owner=None), Zones(("graveyard",)))
)
acts.let("(was|were) milled", _only("milled"))
acts.let("(was|were) discarded", _only("discards"))
acts.let("you [cycled or] discarded", (t.EventPattern("discards", player=t.YOU),))
omitted: Rule[Events] = Rule()
omitted.add(
    "_", listing(table({"attack": _only("attacks"), "block": _only("blocks"), "enter": _only("enters")}), "or"), joined
)
omitted.add("deal _ to _", damage, party, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
hurt: Rule[t.EventPattern] = Rule()
hurt.add("dealt _", damage, lambda kind: t.EventPattern("damage", combat=kind[0]))
hurt.add("dealt _ by _", damage, party, lambda kind, source: t.EventPattern("damage", source, combat=kind[0]))


def _among(events: Events, at: int) -> t.Filter:
    anything = _unnamed(t.Each(t.Filter()), at)
    return t.Filter(among=t.Involved(tuple(replace(it, subject=anything) for it in events)))


def _hurt(blow: t.EventPattern, at: int) -> t.Filter:
    return t.Filter(among=t.Involved((replace(blow, other=_unnamed(t.Each(t.Filter()), at)),), "other"))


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
fact.add("_ _ this turn", so_many, moved, lambda things, events: _compared(with_subject(things[0], events), things[1]))
fact.add(
    "_ _ this turn",
    so_many,
    acted,
    lambda things, events: (
        (found := with_subject(things[0], events)) and t.Compare(t.Count(t.Involved(found)), *things[1])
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
    lambda kind, events, at: (found := with_subject(_any(kind.filter, at), events)) and t.Happened(found),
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
        among=t.Involved((t.EventPattern("blocks", blocker, _unnamed(t.Each(t.Filter()), at)),), "other")
    ),
)
detail.add("dealt damage this turn _", here, lambda at: _hurt(t.EventPattern("damage"), at))

# What players did

doer: Rule[t.Ref] = Rule()
doer.add("_ [has|have]", player, lambda who: None if who.plural else who)
doer.let("you've", t.YOU)
doer.add("they've _", here, lambda at: Mention(at=at, pronoun="they", sort="player"))
doer.let("an opponent [has]", t.OPPONENTS)
doer.let("a player [has]", t.EVERYONE)
doer.let("a player other than you", t.Players("others"))
doers: Rule[t.Ref] = Rule()
doers.include(doer)
doers.let("your opponents [have]", t.OPPONENTS)
abstainer: Rule[t.Ref] = Rule()
abstainer.add("_ (didn't|haven't|hasn't)", player, lambda who: None if who.plural else who)

verb: Rule[t.EventKind] = table(
    {
        "cast": "cast",
        "(sacrificed|sacrifice)": "sacrifices",
        "(discarded|discard|cycled or discarded)": "discards",
        "cycled": "cycles",
        "(attacked|attack) with": "attacks",
        "(created|create)": "enters",
        "(played|play)": "plays land",
        "(drew|drawn|draw)": "draws",
        "milled": "milled",
    }
)


def _done_to(kind: t.EventKind, what: Mention, origin: Zones = ANYWHERE) -> Deed | None:
    noun = what.noun or t.Filter()
    if (kind == "enters" and "token" not in noun.states) or (kind == "plays land" and noun.zone is None):
        return None
    if origin.zones and kind not in ("cast", "plays land"):
        return None
    if kind == "draws":
        # What was drawn is not kept, so only "a card" can be asked about.
        is_plain = noun == t.Filter(zone=None)
        return (lambda who: (t.EventPattern(kind, player=_unnamed(who, int(what.at))),)) if is_plain else None
    return lambda who: (t.EventPattern(kind, what, player=who, origins=origin.zones),)


def _had(what: Mention, events: Events) -> Deed:
    """Read "had a land enter under their control", or "had cards put into their graveyard"."""
    is_entry = events[0].kind == "enters"
    return lambda who: with_subject(
        what, (replace(events[0], subject=t.Each(t.Filter(controller=who) if is_entry else t.Filter(owner=who))),)
    )


def _crime(who: t.Ref) -> Events:
    return (
        t.EventPattern("targeted", t.Together((t.OPPONENTS, t.Each(t.Filter(controller=t.OPPONENTS)))), player=who),
    )


source_zone: Rule[Zones] = Rule()
source_zone.let("", ANYWHERE)
source_zone.add("from _", cast_from, lambda origin: origin)
arrival: Rule[Events] = table(
    {
        "enter under (your|their) control": _only("enters"),
        "put into (your|their) graveyard from anywhere": _only("to graveyard"),
    }
)
deed: Rule[tuple[Deed, Limit]] = Rule()
deed.add(
    "_ _ _",
    verb,
    so_many,
    source_zone,
    lambda kind, things, origin: (do := _done_to(kind, things[0], origin)) and (do, things[1]),
)
deed.add("had _ _", so_many, arrival, lambda things, events: (_had(things[0], events), things[1]))
_PLAIN_DEEDS: dict[str, t.EventKind] = {"(scried|scry)": "scries", "(surveilled|surveil)": "surveils"}
for phrasing, kind in _PLAIN_DEEDS.items():
    deed.let(phrasing, (lambda who, kind=kind: (t.EventPattern(kind, player=who),), _SOME))  # type: ignore[misc]

fact.add("_ _ this turn", doer, deed, lambda who, did: _compared(did[0](who), did[1], greatest=did[1] != _SOME))
fact.add("_ _ this turn", abstainer, deed, lambda who, did: _compared(did[0](who), _NONE) if did[1] == _SOME else None)
fact.add(
    "_ _ [both] _ this turn",
    doer,
    verb,
    several(so_many, "and"),
    lambda who, kind, groups: (
        t.AllOf(tuple(filter(None, parts)))
        if all(parts := [(do := _done_to(kind, what)) and _compared(do(who), limit) for what, limit in groups])
        else None
    ),
)
fact.let("(you|you've) committed a crime this turn", at_least(t.Happened(_crime(t.YOU))))
fact.let(
    "a spell was warped this turn",
    at_least(t.Happened((t.EventPattern("cast", t.Each(t.Filter(zone="stack", states=("warped",)))),))),
)
fact.add(
    "(you|you've) put (a|an|one or more) _ counters? on _ this turn",
    any_counter,
    party,
    lambda kind, what: at_least(t.Happened((t.EventPattern("counters put", what, player=t.YOU, counter=kind),))),
)
nth_spell: Rule[t.Filter] = Rule()
nth_spell.add(
    "the _ _ _ cast this turn _",
    ordinal,
    others,
    table({"you": (t.YOU,), "": (None,)}),
    here,
    lambda nth, kind, who, at: t.Filter(
        among=t.Involved((t.EventPattern("cast", _any(kind.filter, at), player=who[0], ordinal=nth),))
    ),
)
fact.add("_ (is|was|'s) _", one, nth_spell, t.Matches)
detail.add("that 's _", nth_spell, lambda kind: kind)
# Attacks are made one at a time, so those of a combat are those of the turn.
_ATTACKERS = t.Involved((t.EventPattern("attacks", player=t.YOU),))
fact.add(
    "you attacked with creatures with total power _ this combat",
    comparison,
    lambda limit: t.Compare(t.StatOf(_ATTACKERS, "power"), *limit),
)
DESCENTS = t.Happened((t.EventPattern("to graveyard", t.Each(_PERMANENT_CARD)),))
fact.let("(you|you've) descended this turn", at_least(DESCENTS))
counted.let("times? you descended this turn", DESCENTS)
counted.add(
    "_ _ _ _ this turn _",
    others,
    doers,
    verb,
    source_zone,
    here,
    lambda kind, who, did, origin, at: (
        (do := _done_to(did, _any(kind.filter, at), origin)) and (events := do(who)) and t.Happened(events)
    ),
)
counted.add(
    "_ _ had _ this turn _",
    others,
    doer,
    arrival,
    here,
    lambda kind, who, events, at: (found := _had(_any(kind.filter, at), events)(who)) and t.Happened(found),
)

term.add(
    "the greatest number of _ _ _ this turn _",
    others,
    doer,
    verb,
    here,
    lambda kind, who, did, at: (
        (do := _done_to(did, _any(kind.filter, at))) and (events := do(who)) and t.Happened(events, greatest=True)
    ),
)

# Life and damage, which are counted for each player

total_life: Rule[t.Amount] = Rule()
total_life.add(
    "life _ _ this turn _", doers, life_change, here, lambda who, change, at: t.Tally(change, _unnamed(who, at))
)
total_life.add(
    "life _ by _ this turn",
    life_change,
    table({"your opponents": t.OPPONENTS, "all players": t.EVERYONE}),
    t.Tally,
)
term.add("the [total] [amount of] _", total_life, lambda size: size)
per.add("1 _", total_life, lambda size: size)
suffered: Rule[tuple[t.Deed, Limit]] = Rule()
suffered.add("_ _ life", life_change, maybe(comparison, _SOME), lambda change, limit: (change, limit))
suffered.add("(was|were|been) dealt _ damage", maybe(comparison, _SOME), lambda limit: ("damage taken", limit))
fact.add(
    "_ _ this turn _",
    doer,
    suffered,
    here,
    lambda who, what, at: t.Compare(t.Tally(what[0], _unnamed(who, at), True), *what[1]),
)
fact.add(
    "_ (was|were|been) _ this turn",
    doer,
    hurt,
    lambda who, blow: (
        at_least(t.Happened((replace(blow, other=who),))) if blow.subject or blow.combat is not None else None
    ),
)
fact.let(
    "you gained and lost life this turn",
    t.AllOf((at_least(t.Tally("life gained", t.YOU)), at_least(t.Tally("life lost", t.YOU)))),
)

side: Rule[t.Ref] = table({"(opponents?|your opponents)": t.OPPONENTS, "players?": t.EVERYONE})
test_of_player: Rule[t.Condition] = Rule()
test_of_player.add("_", suffered, lambda what: t.Compare(t.Tally(what[0], t.CANDIDATE_PLAYER), *what[1]))
test_of_player.add("_", deed, lambda did: _compared(did[0](t.CANDIDATE_PLAYER), did[1]))
test_of_player.add(
    "(was|were) _",
    hurt,
    lambda blow: at_least(t.Happened((replace(blow, other=t.CANDIDATE_PLAYER),))) if blow.combat else None,
)
counted.add(
    "_ (who|that) _ this turn _",
    side,
    test_of_player,
    here,
    lambda who, test, at: t.Count(t.PlayersWho(_unnamed(who, at), test)),
)

# The ability's own resolutions

fact.add(
    "(this is|it 's) the _ time [this ability has resolved this turn]",
    listing(ordinal, "or"),
    lambda nths: (
        t.AnyOf(tuple(t.Compare(RESOLVED, "==", n) for n in nths)) if nths[1:] else t.Compare(RESOLVED, "==", nths[0])
    ),
)
fact.add("this ability has been activated _ times this turn", comparison, lambda limit: t.Compare(RESOLVED, *limit))
counted.let("times? this ability has resolved this turn", RESOLVED)


def _once_a_turn(effects: Effects) -> Effects | None:
    offer = effects[-1]
    if not isinstance(offer, t.May) or offer.forced or offer.otherwise:
        return None
    once = replace(offer, do=(*offer.do, t.Report("resolves")))
    return (*effects[:-1], t.If(t.Compare(RESOLVED, "==", 0), (once,)))


sequel.let("do this only once each turn", _once_a_turn)
