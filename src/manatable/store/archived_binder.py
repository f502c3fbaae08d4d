"""A binder as lines of JSON in an archive: each document, followed by its revisions."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from manatable.binder.document import LARGEST_BODY, Audience, DocumentId, Text
from manatable.cards.model import Card
from manatable.store import binder_tables

Number = Annotated[int, Meta(ge=0, le=2**35)]


class _Document(Struct, tag="document", forbid_unknown_fields=True):
    id: DocumentId
    kind: str
    owner: str
    audience: Audience
    place: float
    trashed: Number
    revision: Number
    finished: Number
    rival: Number
    cards: dict[str, Card]


class _Revision(Struct, tag="revision", forbid_unknown_fields=True, omit_defaults=True):
    """One revision of a document. Those in use are written as JSON in `body`.

    Earlier ones stay compressed in `packed`, so that a long history fits the archive's size limit.
    """

    number: Number
    at: Number
    seat: str
    title: str
    draft: bool
    refused: bool
    writer: str
    serial: Annotated[int, Meta(ge=0, le=2**53)]
    body: Raw = Raw()
    packed: bytes = b""


_decoder: msgspec.json.Decoder[_Document | _Revision] = msgspec.json.Decoder(_Document | _Revision)


def binder_lines(db: sqlite3.Connection, owners: Collection[str] | None) -> Iterator[bytes]:
    """Yield the archive's lines for the documents of `owners`, or for all documents if `owners` is None."""
    query = "SELECT id, kind, owner, audience, place, trashed, revision, finished, rival FROM documents ORDER BY rowid"
    for id, kind, owner, audience, place, trashed, revision, finished, rival in db.execute(query):
        if owners is not None and owner not in owners:
            continue
        kept = db.execute("SELECT key, data FROM document_cards WHERE document = ? ORDER BY key", (id,))
        cards = {key: msgspec.json.decode(data, type=Card) for key, data in kept}
        readers = msgspec.json.decode(audience, type=tuple[str, ...])
        yield msgspec.json.encode(_Document(id, kind, owner, readers, place, trashed, revision, finished, rival, cards))
        query = """SELECT number, at, seat, title, draft, refused, writer, serial, body
            FROM revisions WHERE document = ? ORDER BY number"""
        for number, at, seat, title, draft, refused, writer, serial, packed in db.execute(query, (id,)):
            line = _Revision(number, at, seat, title, bool(draft), bool(refused), writer, serial, packed=packed)
            if number in (revision, finished, rival):
                line.body, line.packed = Raw(binder_tables.unpacked(packed)), b""
            yield msgspec.json.encode(line)


def fill_binder(db: sqlite3.Connection, lines: Iterable[tuple[str, bytes]]) -> None:
    """Insert an archive's documents and revisions. Raises `ValueError` if they do not fit together.

    Each of `lines` is a label for error messages and the line's JSON.
    """
    document: _Document | None = None
    for place, data in lines:
        try:
            line = _decoder.decode(data)
            if isinstance(line, _Document):
                _add_document(db, document := line)
            elif document:
                _add_revision(db, document, line)
            else:
                raise ValueError("a revision comes before its document")
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{place}: {error}") from error
    has = "EXISTS (SELECT 1 FROM revisions WHERE document = id AND number = {})"
    lacking = f"NOT {has.format('revision')} OR finished AND NOT {has.format('finished')}"
    if db.execute(f"SELECT 1 FROM documents WHERE {lacking}").fetchone():
        raise ValueError("a document lacks its text")


def _add_document(db: sqlite3.Connection, it: _Document) -> None:
    columns = "id, kind, owner, audience, place, trashed, revision, finished, rival"
    audience = msgspec.json.encode(it.audience).decode()
    values = (it.id, it.kind, it.owner, audience, it.place, it.trashed, it.revision, it.finished, it.rival)
    db.execute(f"INSERT INTO documents ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    binder_tables.keep_cards(db, it.id, it.cards)


def _add_revision(db: sqlite3.Connection, document: _Document, it: _Revision) -> None:
    json = bytes(it.body)
    if len(json) > LARGEST_BODY:
        raise ValueError(f"a document is over {LARGEST_BODY // 2**20} MB")
    values = (document.id, it.number, it.at, it.seat, it.title, it.draft, it.refused, it.writer, it.serial)
    db.execute(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*values, it.packed or zlib.compress(json))
    )
    if it.number in (document.finished, document.revision):
        text = Text(document.kind, json, it.title, it.number != document.finished, document.cards)
        binder_tables.make_present(db, document.id, it.number, text)
