"""In format 1, two seats could share a name, and a player could be called "GM"."""

import sqlite3

from manatable.engine.commands.seat_names import told_apart
from manatable.store.migrations import raw


def tell_seats_apart(db: sqlite3.Connection) -> None:
    """Rename seats whose names clash. The GM keeps their name, and so does whoever sat down first.

    Seats do not rewind, so the log needs no change.
    """
    seats = sorted(raw.entities(db, "seat").values(), key=lambda seat: seat["role"] != "gm")
    names: list[str] = []
    for seat in seats:
        names.append(told_apart(seat["name"], seat["role"], names))
        if names[-1] != seat["name"]:
            raw.put_entity(db, seat | {"name": names[-1]})
