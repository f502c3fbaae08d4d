"""Who is at the table once an earlier backup is restored. As with a rewind, nobody loses their seat or their link."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import cast

from manatable.engine.commands.campaign import AddSeat, RemoveSeat
from manatable.engine.model.entities import MAX_SEATS, Role
from manatable.engine.runtime.execute import TABLE, execute
from manatable.engine.table.command import Command, Order
from manatable.server.names import new_id
from manatable.server.rooms.room import Room
from manatable.store.campaign import Glance, glance
from manatable.store.errors import StorageError


def latest_readable(copies: Iterable[Path]) -> Glance | None:
    """Return the `glance` of the first of these campaign files that is readable."""
    for path in copies:
        with suppress(StorageError):
            return glance(path)
    return None


def seat_latecomers(room: Room, latest: Glance) -> None:
    """Add to a restored room the seats that were made since its backup. Call it before the room starts.

    Seats that were removed since the backup return too, unless the table would then be too full.
    """
    missing = [AddSeat(id, name, cast(Role, role)) for id, (name, role) in latest.seats.items() if id not in room.seats]
    removed = [RemoveSeat(id) for id in room.seats if id not in latest.seats]
    too_many = max(0, len(room.seats) + len(missing) - MAX_SEATS)
    commands: list[Command] = [*removed[:too_many], *missing]
    for command in commands:
        room.file.commit(execute(room.state, room.rules, TABLE, Order(new_id(), command)), int(time.time()))
