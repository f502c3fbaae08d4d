"""Events in which a card changes zone."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.events import Events, act, event, happening, spell, subject, with_subject
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.symbols import Mention, this


class Zones(NamedTuple):
    zones: tuple[t.Zone, ...]
    """Empty is anywhere."""
    owner: t.Ref | None = None


def _all_but(zone: t.Zone) -> Zones:
    return Zones(tuple(other for other in get_args(t.Zone) if other != zone))


def _either(first: Zones, second: Zones) -> Zones | None:
    both = first.zones and second.zones and first.owner == second.owner
    return Zones(first.zones + second.zones, first.owner) if both else None


pile: Rule[t.Zone] = table({"graveyards?": "graveyard", "hands?": "hand", "(library|libraries)": "library"})
one_zone: Rule[Zones] = Rule()
one_zone.add("your _", pile, lambda zone: Zones((zone,), t.YOU))
one_zone.add("an opponent 's _", pile, lambda zone: Zones((zone,), t.OPPONENTS))
one_zone.add("[a|a player 's|its owner 's|their owners '] _", pile, lambda zone: Zones((zone,)))
one_zone.let("exile", Zones(("exile",)))
one_zone.let("the battlefield", Zones(("battlefield",)))
zones: Rule[Zones] = Rule()
zones.include(one_zone)
zones.add("_ (or|and/or) _", one_zone, one_zone, _either)
zones.add("your _ (or|and/or) _", pile, pile, lambda first, second: Zones((first, second), t.YOU))
zones.let("anywhere", Zones(()))
zones.let("anywhere other than the battlefield", _all_but("battlefield"))
zones.let("anywhere other than (your|their) hand", _all_but("hand"))
cast_from: Rule[Zones] = Rule()
cast_from.include(zones)
cast_from.add("their _", pile, lambda zone: Zones((zone,)))
ANYWHERE = Zones(())
BATTLEFIELD = Zones(("battlefield",))
_NO_COPY = t.Filter(not_states=("token",))
"""A copy can be cast, but it is not a card."""


def moving(origin: Zones, destination: Zones) -> Events | None:
    """A move whose subject so far says only whose card it must be."""
    if origin.owner and destination.owner and origin.owner != destination.owner:
        return None
    owner = origin.owner or destination.owner
    whose = t.Each(t.Filter(owner=owner)) if owner else None
    match origin.zones, destination.zones:
        case ("battlefield",), ("graveyard",):
            return (t.EventPattern("dies", whose),)
        case ("battlefield",), _:
            return (t.EventPattern("leaves", whose, destinations=destination.zones),)
        case _, ("graveyard",):
            return (t.EventPattern("to graveyard", whose, origins=origin.zones),)
        case _, ("battlefield",):
            return (t.EventPattern("enters", whose, origins=origin.zones),)
        case (("graveyard",) | ("exile",), _) | (_, ("exile",)):
            return (t.EventPattern("moves", whose, origins=origin.zones, destinations=destination.zones),)
    # Moves between hidden zones are not reported.
    return None


def _entering_as(what: Mention, tapped: bool) -> Events:
    state = t.Filter(states=("tapped",)) if tapped else t.Filter(not_states=("tapped",))
    return (t.EventPattern("enters", t.Each(replace(state, among=what))),)


def _used_from(kind: t.EventKind, what: Mention, origin: Zones, only: t.Filter | None = None) -> Events | None:
    whose = t.Each(replace(only or t.Filter(), owner=origin.owner)) if origin.owner or only else None
    return with_subject(what, (t.EventPattern(kind, whose, origins=origin.zones),))


def _played(what: Mention, origin: Zones = ANYWHERE) -> Events | None:
    """Read "play a land", or "play a card", which may be a land or a spell."""
    if what.noun is None or what.plural:
        return None
    land = _used_from("plays land", what, origin)
    cast = _used_from("cast", what, origin, _NO_COPY) if what.noun.zone is None else ()
    return None if land is None or cast is None else land + cast


happening.add("(is|are) put into _ from _", zones, zones, lambda to, origin: moving(origin, to))
happening.let("(is|are) put into exile", (t.EventPattern("moves", destinations=("exile",)),))
happening.add("(is|are) exiled from _", zones, lambda origin: moving(origin, Zones(("exile",))))
happening.add(
    "(is|are) returned to _ [from the battlefield]",
    one_zone,
    lambda to: moving(BATTLEFIELD, to) if to.zones == ("hand",) else None,
)
happening.add("leaves? _", one_zone, lambda origin: None if origin == BATTLEFIELD else moving(origin, ANYWHERE))
happening.let(
    "leaves? the battlefield without dying", (t.EventPattern("leaves", destinations=_all_but("graveyard").zones),)
)
happening.add("enters? from _", zones, lambda origin: moving(origin, BATTLEFIELD))
happening.let("(is|are) milled", (t.EventPattern("milled"),))
event.add("_ enters _", this, table({"tapped": True, "untapped": False}), _entering_as)
event.add(
    "_ enters? tapped",
    subject,
    lambda what: (
        with_subject(what, (t.EventPattern("enters", t.Each(t.Filter(states=("tapped",)))),)) if what.noun else None
    ),
)
act.add("casts? _ from _", spell, cast_from, lambda what, origin: _used_from("cast", what, origin))
act.add("plays? _", subject, _played)
act.add("plays? _ from _", subject, cast_from, _played)
act.add("mills? _", subject, lambda what: with_subject(what, (t.EventPattern("milled"),)))
