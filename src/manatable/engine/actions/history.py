"""Keeps what has happened this turn, for text that asks: each player's counts, and the events themselves."""

from collections.abc import Sequence

from msgspec.structs import replace

from manatable.engine.actions import designations
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.events import GameEvent, PastEvent, PastEvents, kinds_of
from manatable.engine.model.modifiers import TurnHistory
from manatable.engine.model.play import LastKnown
from manatable.engine.table import selectors
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.oracle.tree import Deed

_DEEDS: dict[str, Deed] = {
    "cast": "spells cast",
    "drawn": "cards drawn",
    "life-gained": "life gained",
    "life-lost": "life lost",
    "attacks": "attackers declared",
    "landfall": "lands entered",
    "dies": "creatures died",
    "expends": "mana spent",
}
_NOT_KEPT = frozenset({"step", "tapped", "untapped", "tapped for mana", "expends", "unblocked"})
"""Frequent events that no text looks back on."""


def record(table: Table, events: Sequence[GameEvent]) -> list[GameEvent]:
    """Add events to the turn's history, but for those already there, and return them with `nth` and `serial` set."""
    if all(event.nth is not None for event in events):
        return list(events)
    lots = table.all(PastEvents)
    latest = table.find(PastEvents, f"past:{len(lots) - 1}")
    before = latest.before + len(latest.events) if latest else 0
    kept: list[PastEvent] = []
    recorded = []
    for event in events:
        if event.nth is None:
            if event.kind not in _NOT_KEPT and (past := _as_past(table, event)):
                kept.append(past)
            event = replace(event, nth=_record(table, event), serial=before + len(kept))
        recorded.append(event)
    if kept:
        table.put(PastEvents(tuple(kept), before, id=f"past:{len(lots)}"))
    return recorded


def credit_counters(table: Table, mark: int, player: str) -> None:
    """Name `player` as the one who put on any counters since `table.events` had the length `mark`."""
    for index, event in enumerate(table.events[mark:], mark):
        if event.kind == "counters" and not event.player:
            table.events[index] = replace(event, player=player)


def _as_past(table: Table, event: GameEvent) -> PastEvent | None:
    if not (kinds := kinds_of(event)):
        return None
    subject = None if event.kind == "drawn" else subject_as_it_was(table, event)
    if subject and subject.obj.hidden:
        return None
    players = (event.other,) if table.find(Player, event.other) else ()
    return PastEvent(
        kinds,
        subject,
        _as_it_is(table, event.other),
        tuple(dict.fromkeys((*players, *event.players_hit))),
        event.player,
        event.amount,
        event.combat,
        "landfall" if event.kind == "landfall" else event.detail,
        event.origin,
        event.destination,
        event.excess,
    )


def subject_as_it_was(table: Table, event: GameEvent) -> LastKnown | None:
    if event.was and event.stats:
        return selectors.last_known(event.was, event.stats)
    now = _as_it_is(table, event.subject)
    # A card that is shuffled away gets a new id.
    return now or (selectors.last_known(event.was, printed_stats(table, event.was)) if event.was else None)


def _as_it_is(table: Table, id: str) -> LastKnown | None:
    obj = table.find(GameObject, id) if id else None
    return selectors.last_known(obj, table.stats(id)) if obj else None


def _record(table: Table, event: GameEvent) -> int:
    if event.kind == "life-lost" or (event.kind == "damage" and event.players_hit):
        for loser in event.players_hit if event.kind == "damage" else (event.player,):
            designations.hurt(table, loser)
    if event.kind == "damage":
        for victim in dict.fromkeys((event.other, *event.players_hit)):
            _count(table, victim, ["damage taken"], event.amount)
    return _count(table, event.player, _done(table, event), event.amount or 1)


def _count(table: Table, player: str, done: list[Deed], amount: int) -> int:
    if not (done and table.find(Player, player)):
        return 0
    history = table.find(TurnHistory, f"deeds:{player}") or TurnHistory(id=f"deeds:{player}")
    counts = history.counts | {deed: history.counts.get(deed, 0) + amount for deed in done}
    table.put(TurnHistory(counts, id=history.id))
    return counts[done[0]]


def _done(table: Table, event: GameEvent) -> list[Deed]:
    if event.kind != "moves":
        return [_DEEDS[event.kind]] if event.kind in _DEEDS else []
    if event.stats:
        died = event.stats.is_creature and event.destination == "graveyard"
        return ["permanents left", "creatures died"] if died else ["permanents left"]
    obj = table.find(GameObject, event.subject)
    entered = obj and event.destination == "battlefield" and "Land" in table.stats(obj).types
    return ["lands entered"] if entered else []
