"""The layout of a campaign file, its format number, and the steps from each format to the next."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from manatable.store.errors import Damaged, StorageError

APPLICATION_ID = int.from_bytes(b"Mana")

TABLES = """
CREATE TABLE entities (kind TEXT NOT NULL, id TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (kind, id));
CREATE TABLE log (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    entry BLOB NOT NULL
);
CREATE TABLE keys (secret TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE assets (id TEXT PRIMARY KEY, data BLOB NOT NULL);
"""

Migration = Callable[[sqlite3.Connection], None]

MIGRATIONS: list[Migration] = []
"""The first takes format 1 to 2, and so on. Each works on raw JSON, in `entities` and in `log`, and stays for good."""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    """In autocommit mode. Never makes an empty file where a campaign was expected."""
    address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False, timeout=2)


def lay_out(db: sqlite3.Connection, save_format: int) -> None:
    db.executescript(
        f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {save_format}; {TABLES} COMMIT;"
    )


def format_of(db: sqlite3.Connection, what: str) -> int:
    """Refuses what is not a campaign, and a format that this release does not know."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or found < 1:
        raise Damaged(what)
    refuse_newer(found, what)
    return found


def refuse_newer(found: int, what: str) -> None:
    if found > current_format():
        raise StorageError(
            f"{what} was saved by a newer Manatable (format {found}; this one reads up to {current_format()}). "
            "Upgrade Manatable to open it. Nothing in it was changed."
        )


def migrate(db: sqlite3.Connection, found: int) -> None:
    """All the way or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[found - 1 :]:
            step(db)
        db.execute(f"PRAGMA user_version = {current_format()}")
