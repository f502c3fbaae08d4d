"""A card's states and timers, in words short enough to stand beside a figure."""

from collections.abc import Iterator

from manatable.engine.model.entities import GameObject
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import aiming, defence
from manatable.games.sparks.model.entities import Fight, Sheet, Spent
from manatable.games.sparks.table import discards, figures, tapping


def badges(table: Table, obj: GameObject) -> Iterator[str]:
    sheet = table.find(Sheet, obj.owner)
    if obj.zone in discards.AWAY and sheet:
        yield discards.timer(table, obj)
    elif obj.zone == "battlefield":
        yield from _states(table, obj)
        if sheet and sheet.rage and figures.is_character(table, obj):
            yield f"Rage: +{sheet.rage} on next damage"


def _states(table: Table, obj: GameObject) -> Iterator[str]:
    if figures.DOWNED.on(obj):
        yield "Down until life gain"
    elif figures.is_downed(table, obj):
        yield "Down while it has no toughness"
    elif obj.tapped:
        yield tapping.timer(table, obj)
    if figures.is_character(table, obj) and figures.is_surprised(table, obj.controller):
        yield "Surprised"
    if figures.is_sick(table, obj):
        yield "Just arrived"
    if defence.has_blocked(obj):
        yield "Has blocked"
    if tapping.TAP_USED.on(obj):
        yield f"{{T}} used this {'round' if table.find(Fight) else 'scene'}"
    if table.find(Spent, aiming.hexproof_use(obj).id):
        yield "Hexproof used this scene"
