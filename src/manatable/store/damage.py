"""Damage inside a binder's rows, which SQLite's own check does not see."""

import sqlite3
import zlib

import msgspec

from manatable.store.binder_tables import unpacked

BINDER_TABLES = ("documents", "revisions", "document_cards", "assets")

_NEWEST = "SELECT coalesce(max(number), 0) FROM revisions WHERE document = id AND NOT refused"
_REPOINT = f"""
UPDATE documents SET revision = ({_NEWEST}), finished = ({_NEWEST} AND NOT draft);
UPDATE documents SET rival = 0 WHERE NOT EXISTS (SELECT 1 FROM revisions WHERE document = id AND number = rival);
DELETE FROM revisions WHERE document IN (SELECT id FROM documents WHERE revision = 0);
DELETE FROM documents WHERE revision = 0;
"""


def is_damaged(db: sqlite3.Connection) -> bool:
    """Whether any revision or card in the binder is unreadable. A format 1 file has no binder, so it passes."""
    has_binder = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'revisions'").fetchone()
    return bool(has_binder and (_damaged_revisions(db) or _damaged_cards(db)))


def drop_damaged(db: sqlite3.Connection) -> None:
    """Delete the unreadable revisions and cards. Use it only on a scratch copy, then call `point_at_what_is_left`."""
    with db:
        db.execute("BEGIN")
        db.executemany("DELETE FROM revisions WHERE rowid = ?", _damaged_revisions(db))
        db.executemany("DELETE FROM document_cards WHERE rowid = ?", _damaged_cards(db))


def point_at_what_is_left(db: sqlite3.Connection) -> None:
    """Point each document at its newest remaining revision, and delete the documents that have none."""
    db.executescript(f"BEGIN; {_REPOINT} COMMIT;")


def _damaged_revisions(db: sqlite3.Connection) -> list[tuple[int]]:
    damaged = []
    for rowid, body in db.execute("SELECT rowid, CAST(body AS BLOB) FROM revisions"):
        try:
            unpacked(body)
        except zlib.error:
            damaged.append((rowid,))
    return damaged


def _damaged_cards(db: sqlite3.Connection) -> list[tuple[int]]:
    damaged = []
    for rowid, data in db.execute("SELECT rowid, CAST(data AS BLOB) FROM document_cards"):
        try:
            msgspec.json.decode(data)
        except (msgspec.DecodeError, UnicodeError):
            damaged.append((rowid,))
    return damaged
