"""Making a document, with its history, out of what a format 1 campaign kept in its state and log."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence

import msgspec

from manatable.binder.document import GMS, Text
from manatable.binder.kinds import title_in
from manatable.cards.model import Card
from manatable.store import binder_tables
from manatable.store.migrations import raw
from manatable.store.migrations.raw import Json, Version
from manatable.story.cards import keys_in


def cards_ever_kept(db: sqlite3.Connection) -> dict[str, Json]:
    """Return the last version of every card that the campaign has ever held, by key.

    The log is read too, since a rewind may have removed the cards of a scene that can still be recovered.
    """
    return {key: versions[-1].data["card"] for key, versions in raw.versions(db, "card").items()}


def add_document(
    db: sqlite3.Connection,
    id: str,
    versions: Sequence[Version],
    body_of: Callable[[Json], Json],
    title_at: tuple[str | int, ...],
    cards: Mapping[str, Json],
    *,
    trashed: bool,
) -> None:
    """Add a document owned by the GMs, with a revision for each version whose body differs from the one before."""
    previous = None
    for version in versions:
        body = body_of(version.data)
        if previous is None:
            binder_tables.add_document(db, id, body["type"], GMS)
        if body != previous:
            named = {key: msgspec.convert(cards[key], Card) for key in keys_in(body) if key in cards}
            text = Text(body["type"], msgspec.json.encode(body), title_in(body, title_at), cards=named)
            binder_tables.add_revision(db, id, text, version.at, version.seat)
        previous = body
    if trashed:
        db.execute("UPDATE documents SET trashed = ? WHERE id = ?", (max(versions[-1].at, 1), id))
