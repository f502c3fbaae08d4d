"""Keeps count of what each player has done this turn, for text that asks."""

from msgspec.structs import replace

from manatable.engine.model.entities import Player, Thing
from manatable.engine.model.events import Happening
from manatable.engine.model.modifiers import Deeds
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


def record(table: Table, happening: Happening) -> Happening:
    """Count it, unless that has been done, and return it with its `nth`."""
    return replace(happening, nth=_record(table, happening)) if happening.nth is None else happening


def _record(table: Table, happening: Happening) -> int:
    if happening.kind == "damage":
        for victim in dict.fromkeys((happening.other, *happening.players_hit)):
            _count(table, victim, ["damage taken"], happening.amount)
    return _count(table, happening.player, _done(table, happening), happening.amount or 1)


def _count(table: Table, player: str, done: list[Deed], amount: int) -> int:
    if not (done and table.find(Player, player)):
        return 0
    deeds = table.find(Deeds, f"deeds:{player}") or Deeds(id=f"deeds:{player}")
    counts = deeds.counts | {deed: deeds.counts.get(deed, 0) + amount for deed in done}
    table.put(Deeds(counts, id=deeds.id))
    return counts[done[0]]


def _done(table: Table, happening: Happening) -> list[Deed]:
    if happening.kind != "moves":
        return [_DEEDS[happening.kind]] if happening.kind in _DEEDS else []
    if happening.stats:
        died = happening.stats.is_creature and happening.destination == "graveyard"
        return ["permanents left", "creatures died"] if died else ["permanents left"]
    thing = table.find(Thing, happening.subject)
    entered = thing and happening.destination == "battlefield" and "Land" in table.stats(thing).types
    return ["lands entered"] if entered else []
