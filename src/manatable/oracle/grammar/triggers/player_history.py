"""What players did or suffered this turn, and how often an ability has resolved."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted, term
from manatable.oracle.grammar.conditions import Limit, fact, life_change, one
from manatable.oracle.grammar.events import Events, ordinal, with_subject
from manatable.oracle.grammar.filters import detail, others
from manatable.oracle.grammar.passages import sequel
from manatable.oracle.grammar.triggers.deeds import any_counter
from manatable.oracle.grammar.triggers.history import (
    SOME,
    any_of_kind,
    compared,
    count_of_events,
    hurt,
    only,
    party,
    so_many,
    unnamed,
)
from manatable.oracle.grammar.triggers.moves import ANYWHERE, Zones, cast_from
from manatable.oracle.parser.combinators import Rule, listing, maybe, several, table
from manatable.oracle.parser.looking_back import RESOLVED
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    at_least,
    comparison,
    here,
    per,
    player,
)

Deed = Callable[[t.Ref], Events | None]
"""What a player did, once it is known who."""

_NONE: Limit = ("==", 0)
_PERMANENT_CARD = t.Filter(not_types=("Instant", "Sorcery"), not_states=("token",), owner=t.YOU)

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
        return (lambda who: (t.EventPattern(kind, player=unnamed(who, int(what.at))),)) if is_plain else None
    return lambda who: (t.EventPattern(kind, what, player=who, origins=origin.zones),)


def _had(what: Mention, events: Events) -> Deed:
    """Read "had a land enter under their control", or "had cards put into their graveyard"."""
    is_entry = events[0].kind == "enters"
    return lambda who: with_subject(
        what, (replace(events[0], subject=t.Each(t.Filter(controller=who) if is_entry else t.Filter(owner=who))),)
    )


def _crime(who: t.Ref) -> Events:
    return (t.EventPattern("commits a crime", player=who),)


source_zone: Rule[Zones] = Rule()
source_zone.let("", ANYWHERE)
source_zone.add("from _", cast_from, lambda origin: origin)
arrival: Rule[Events] = table(
    {
        "enter under (your|their) control": only("enters"),
        "put into (your|their) graveyard from anywhere": only("to graveyard"),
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
    deed.let(phrasing, (lambda who, kind=kind: (t.EventPattern(kind, player=who),), SOME))  # type: ignore[misc]

fact.add("_ _ this turn", doer, deed, lambda who, did: compared(did[0](who), did[1], greatest=did[1] != SOME))
fact.add("_ _ this turn", abstainer, deed, lambda who, did: compared(did[0](who), _NONE) if did[1] == SOME else None)
fact.add(
    "_ _ [both] _ this turn",
    doer,
    verb,
    several(so_many, "and"),
    lambda who, kind, groups: (
        t.AllOf(tuple(filter(None, parts)))
        if all(parts := [(do := _done_to(kind, what)) and compared(do(who), limit) for what, limit in groups])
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
        among=t.Involved((t.EventPattern("cast", any_of_kind(kind.filter, at), player=who[0], ordinal=nth),))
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
        count_of_events(do(who)) if (do := _done_to(did, any_of_kind(kind.filter, at), origin)) else None
    ),
)
counted.add(
    "_ _ had _ this turn _",
    others,
    doer,
    arrival,
    here,
    lambda kind, who, events, at: count_of_events(_had(any_of_kind(kind.filter, at), events)(who)),
)

term.add(
    "the greatest number of _ _ _ this turn _",
    others,
    doer,
    verb,
    here,
    lambda kind, who, did, at: (
        count_of_events(do(who), greatest=True) if (do := _done_to(did, any_of_kind(kind.filter, at))) else None
    ),
)

# Life and damage, which are counted for each player

total_life: Rule[t.Amount] = Rule()
total_life.add(
    "life _ _ this turn _", doers, life_change, here, lambda who, change, at: t.Tally(change, unnamed(who, at))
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
suffered.add("_ _ life", life_change, maybe(comparison, SOME), lambda change, limit: (change, limit))
suffered.add("(was|were|been) dealt _ damage", maybe(comparison, SOME), lambda limit: ("damage taken", limit))
fact.add(
    "_ _ this turn _",
    doer,
    suffered,
    here,
    lambda who, what, at: t.Compare(t.Tally(what[0], unnamed(who, at), True), *what[1]),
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

side: Rule[t.Players] = table({"(opponents?|your opponents)": t.OPPONENTS, "players?": t.EVERYONE})
test_of_player: Rule[t.Condition] = Rule()
test_of_player.add("_", suffered, lambda what: t.Compare(t.Tally(what[0], t.CANDIDATE_PLAYER), *what[1]))
test_of_player.add("_", deed, lambda did: compared(did[0](t.CANDIDATE_PLAYER), did[1]))
test_of_player.add(
    "(was|were) _",
    hurt,
    lambda blow: at_least(t.Happened((replace(blow, other=t.CANDIDATE_PLAYER),))) if blow.combat else None,
)
counted.add(
    "_ (who|that) _ this turn",
    side,
    test_of_player,
    lambda who, test: t.Count(t.PlayersWho(who, test)),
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
