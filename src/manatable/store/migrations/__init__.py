"""The steps from each save format to the next. They work on raw JSON, never on today's types, and stay for good.

It imports the binder's tables, and borrows a few helpers from `binder`, `story`, `engine` and `cards`.
"""

import sqlite3
from collections.abc import Callable

from manatable.store import binder_tables
from manatable.store.migrations import loot, seats
from manatable.store.migrations.maps import move_maps
from manatable.store.migrations.scenes import move_scenes

Migration = Callable[[sqlite3.Connection], None]


def _to_format_2(db: sqlite3.Connection) -> None:
    """Move maps, scenes and other authored content from the state of play into the binder."""
    binder_tables.create_tables(db)
    seats.tell_seats_apart(db)
    move_maps(db)
    move_scenes(db)
    loot.keep_gifts(db)


MIGRATIONS: list[Migration] = [_to_format_2]
"""The first takes format 1 to 2, and so on."""
