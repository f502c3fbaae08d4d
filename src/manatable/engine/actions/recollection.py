"""Answers card text that asks what has happened this turn, from what `history` kept."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent, PastEvent, PastEvents
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree

_ANY_CARD = tree.Each(tree.Filter(zone="graveyard"))
_THEN = "then"
"""No object has this id, so a filter that is asked about it sees only the last known information."""


def circumstances_fit(pattern: tree.EventPattern, event: GameEvent | PastEvent) -> bool:
    """Whether an event is as the pattern asks, apart from its kind and who took part."""
    return (
        pattern.combat in (None, event.combat)
        and event.amount >= pattern.least
        and event.excess >= pattern.excess
        and pattern.counter in ("", event.detail)
        and (not pattern.origins or event.origin in pattern.origins)
        and (not pattern.destinations or event.destination in pattern.destinations)
    )


def happened(table: Table, play: Play, amount: tree.Happened) -> int:
    by_player: Counter[str] = Counter()
    for event in _matching(table, play, amount.events):
        by_player[event.player] += event.amount if amount.total else 1
    return max(by_player.values(), default=0) if amount.greatest else by_player.total()


def involved(table: Table, play: Play, ref: tree.Involved) -> list[str]:
    found: list[str] = []
    nth = ref.events[0].ordinal
    for event in islice(_matching(table, play, ref.events), nth - 1 if nth else 0, nth):
        if ref.part == "player":
            found.append(event.player)
        elif ref.part == "subject":
            found.append(_id_now(table, event.subject))
        else:
            players = (id for id in event.players_hit for it in ref.events if selectors.fits(table, play, it.other, id))
            is_object = any(_took_part(table, play, it.other, event.other) for it in ref.events)
            found += [_id_now(table, event.other)] if is_object else players
    return [id for id in dict.fromkeys(found) if id]


def ordinal(table: Table, play: Play, pattern: tree.EventPattern, event: GameEvent) -> int:
    """Which of the turn's events that match the pattern this one is, counting from 1."""
    earlier = _matching(table, play, (pattern,), event.serial)
    return sum(pattern.player is None or it.player == event.player for it in earlier)


def _matching(
    table: Table, play: Play, patterns: Sequence[tree.EventPattern], limit: int | None = None
) -> Iterator[PastEvent]:
    events = islice((event for lot in table.all(PastEvents) for event in lot.events), limit)
    return (
        event for event in events if any(it.kind in event.kinds and _fits(table, play, it, event) for it in patterns)
    )


def _fits(table: Table, play: Play, pattern: tree.EventPattern, event: PastEvent) -> bool:
    if not (circumstances_fit(pattern, event) and selectors.fits(table, play, pattern.player, event.player)):
        return False
    if event.detail == "landfall":
        return is_landfall(table, play, pattern, event.player)
    return (needs_no_card(pattern) or _took_part(table, play, pattern.subject, event.subject)) and (
        _took_part(table, play, pattern.other, event.other)
        or any(selectors.fits(table, play, pattern.other, id) for id in event.players_hit)
    )


def is_landfall(table: Table, play: Play, pattern: tree.EventPattern, player: str) -> bool:
    """Whether the pattern waits for any land of this player's, so that one with no card will do."""
    if not (isinstance(pattern.subject, tree.Each) and pattern.subject.filter.types == ("Land",)):
        return False
    return selectors.fits(table, play, pattern.subject.filter.controller, player)


def needs_no_card(pattern: tree.EventPattern) -> bool:
    """Whether it waits for the discard of any card, so that one by a creature with no real hand will do."""
    return pattern.kind == "discards" and pattern.subject == _ANY_CARD


def _took_part(table: Table, play: Play, ref: tree.Ref | None, then: LastKnown | None) -> bool:
    if ref is None or then is None:
        return ref is None
    if isinstance(ref, tree.Together):
        return any(_took_part(table, play, part, then) for part in ref.parts)
    id = _id_now(table, then)
    if not isinstance(ref, tree.Each):
        return id in selectors.refs(table, play, ref)
    known = play.last_known | {_THEN: replace(then, obj=replace(then.obj, id=id))}
    return selectors.matches(table, replace(play, last_known=known), ref.filter, _THEN)


def _id_now(table: Table, then: LastKnown | None) -> str:
    """Return an object's id, or "" if it has become a new object since the event.

    Text can still speak of a permanent that has just left, and of the permanent that a spell became.
    """
    if then is None:
        return ""
    now = table.find(GameObject, then.obj.id)
    if now is None or now.moves == then.obj.moves:
        return then.obj.id
    has_left = then.obj.zone == "battlefield" and now.zone != "battlefield"
    has_resolved = then.obj.zone == "stack" and now.zone == "battlefield"
    return now.id if now.moves == then.obj.moves + 1 and (has_left or has_resolved) else ""
