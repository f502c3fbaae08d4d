"""Phasing. A permanent that phases out lies aside with all that it has, and neither leaves nor enters."""

from manatable.engine.actions import zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.modifiers import LASTING
from manatable.engine.table.table import Table


def phase_out(table: Table, obj: GameObject) -> None:
    if table.player(obj.owner).body == obj.id:
        table.say(obj, " stays: a character cannot phase out.", house=True)
        return
    table.say(obj, " phases out.")
    _set_aside(table, obj)


def _set_aside(table: Table, obj: GameObject) -> None:
    for worn in zones.attachments(table, obj.id):
        _set_aside(table, worn)
    marks.END_OF_COMBAT.clear(table, table.obj(obj.id))
    zones.slide(table, marks.PHASED_OUT.set(table, obj), "aside")
    for kind in LASTING:
        for lasting in [it for it in table.all(kind) if it.anchor == obj.id and it.until.startswith("source")]:
            table.remove(lasting)


def phase_in(table: Table, player: str = "") -> None:
    """Bring back this player's permanents, or everyone's. What was attached to one comes back with it."""
    away = {obj.id: obj for obj in table.everyones("aside") if marks.PHASED_OUT.on(obj)}
    for obj in away.values():
        host = obj
        while host.attached_to in away:
            host = away[host.attached_to]
        if player in ("", host.controller):
            table.say(zones.slide(table, marks.PHASED_OUT.clear(table, obj), "battlefield"), " phases in.")
