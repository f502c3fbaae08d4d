"""Keeps count of what each player has done this turn, for text that asks."""

from msgspec.structs import replace

from manatable.engine.actions import designations
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import TurnHistory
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
}


def record(table: Table, event: GameEvent) -> GameEvent:
    """Add an event to the turn's history, unless it is already there, and return it with `nth` set."""
    return replace(event, nth=_record(table, event)) if event.nth is None else event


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
