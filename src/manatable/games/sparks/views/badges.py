"""A card's states and timers, in words short enough to stand beside a figure."""

from collections.abc import Iterator

from manatable.engine.model.entities import Thing
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import aiming, defence
from manatable.games.sparks.model.entities import Fight, Sheet, Spent
from manatable.games.sparks.table import discards, figures, tapping


def badges(table: Table, thing: Thing) -> Iterator[str]:
    sheet = table.find(Sheet, thing.owner)
    if thing.zone in discards.AWAY and sheet:
        yield discards.timer(table, thing)
    elif thing.zone == "battlefield":
        yield from _states(table, thing)
        if sheet and sheet.rage and figures.is_character(table, thing):
            yield f"Rage: +{sheet.rage} on next damage"


def _states(table: Table, thing: Thing) -> Iterator[str]:
    if figures.DOWNED in thing.marks:
        yield "Down until life gain"
    elif figures.is_downed(table, thing):
        yield "Down while it has no toughness"
    elif thing.tapped:
        yield tapping.timer(table, thing)
    if figures.is_character(table, thing) and figures.is_surprised(table, thing.controller):
        yield "Surprised"
    if figures.is_sick(table, thing):
        yield "Just arrived"
    if defence.has_blocked(thing):
        yield "Has blocked"
    if tapping.TAP_USED in thing.marks:
        yield f"{{T}} used this {'round' if table.find(Fight) else 'scene'}"
    if table.find(Spent, aiming.hexproof_use(thing).id):
        yield "Hexproof used this scene"
