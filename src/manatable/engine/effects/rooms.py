"""Rooms. A Room in play has only the ways to unlock its doors, and is granted each door's abilities as it opens."""

from msgspec.structs import replace

from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Modifier
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.oracle import tree

_FIRST_DOOR = tree.EventPattern("unlocks a door", tree.THIS)


def enter_by(table: Table, id: str, door: int) -> None:
    """Unlock the door that was cast, if the permanent that has just resolved is a Room."""
    room = table.find(GameObject, id)
    if (
        room
        and room.zone == "battlefield"
        and "Room" in table.stats(room).subtypes
        and len(table.card(room).faces) == 2
    ):
        unlock(table, room, door)


def unlock(table: Table, room: GameObject, door: int) -> None:
    room = table.obj(room.id)
    if marks.UNLOCKED(door).on(room) or door >= len(table.card(room).faces):
        return
    half = printed_stats(table, replace(room, zone="stack", face=door))
    abilities = tuple(_of_the_second_door(it) if door else it for it in half.abilities)
    room = marks.UNLOCKED(door).set(table, room)
    table.add(Modifier(room.id, (tree.Grant(abilities),), room.id, half.name, until="forever", player=room.controller))
    table.say(table.player(room.controller), f" unlocks {half.name}.")
    table.emit(GameEvent("unlocks its second door" if door else "unlocks a door", room.id, player=room.controller))
    if marks.UNLOCKED(1 - door).on(room):
        table.emit(GameEvent("fully unlocks", room.id, player=room.controller))


def _of_the_second_door(ability: tree.Ability) -> tree.Ability:
    """Make "when you unlock this door" wait for the second door, so that each half hears only of its own."""
    if not isinstance(ability, tree.Triggered | tree.Unread):
        return ability
    second = replace(_FIRST_DOOR, kind="unlocks its second door")
    return replace(ability, events=tuple(second if it == _FIRST_DOOR else it for it in ability.events))
