"""What one command changes in a campaign file, as one SQL statement.

Python's sqlite3 gives up and retakes the interpreter lock for each statement, and several times if values are bound,
each time waiting for the event loop. So a save is one INSERT into a temporary view, whose trigger sorts the rows into
the tables. Every value is spelled in hexadecimal, so nothing that a user types can be read as SQL.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NewType, TypeVar

from manatable.engine.model import codec
from manatable.engine.model.data import tag_of
from manatable.engine.model.log import AddressedLine, Entry
from manatable.engine.model.state import Change
from manatable.store.keys import Key

T = TypeVar("T")

Script = NewType("Script", str)

_LINES = tuple[AddressedLine, ...]
_MARKS_AT_ONCE = 1000
_SAVING = """
PRAGMA temp_store = MEMORY;
CREATE TEMP VIEW saving (what, id, detail, data) AS SELECT NULL, NULL, NULL, NULL;
CREATE TEMP TRIGGER save INSTEAD OF INSERT ON saving BEGIN
    INSERT INTO log (id, at, entry) SELECT new.id, new.detail, new.data WHERE new.what = 'log';
    INSERT INTO entities SELECT new.detail, new.id, new.data WHERE new.what = 'put'
        ON CONFLICT DO UPDATE SET data = excluded.data;
    DELETE FROM entities WHERE new.what = 'drop' AND kind = new.detail AND id = new.id;
    DELETE FROM keys WHERE new.what IN ('put key', 'drop key') AND secret = new.id;
    INSERT INTO keys SELECT new.id, new.data WHERE new.what = 'put key';
END;
"""


def prepare(db: sqlite3.Connection) -> None:
    """Once for each connection that will run these scripts. It changes nothing in the file."""
    db.executescript(_SAVING)


def for_entry(entry: Entry, at: int, keys: Sequence[Key] = ()) -> Script:
    """Its log row, its changed entities and any keys that come with it."""
    _readable(entry.lines, _LINES)
    logged = f"('log', {_text(entry.id)}, {at:d}, {_blob(codec.encode(entry))})"
    saving = _as_one(logged, *map(_change, entry.patch), *map(_put_key, keys))
    marks = [*_marks(entry.undoes, undone=True), *_marks(entry.restores, undone=False)]
    return Script(";".join(["BEGIN IMMEDIATE", saving, *marks, "COMMIT"])) if marks else saving


def _marks(ids: Sequence[str], *, undone: bool) -> Iterator[str]:
    """A rewind may mark the whole log, and as one statement that would take a kilobyte of memory for each entry."""
    for start in range(0, len(ids), _MARKS_AT_ONCE):
        listed = ",".join(map(_text, ids[start : start + _MARKS_AT_ONCE]))
        yield f"UPDATE log SET undone = {undone:d} WHERE id IN ({listed})"


def for_changes(changes: Iterable[Change] = (), keys: Sequence[Key] = (), dropped: Sequence[Key] = ()) -> Script:
    """With no log row."""
    drops = [f"('drop key', {_text(key.secret)}, NULL, NULL)" for key in dropped]
    return _as_one(*map(_change, changes), *drops, *map(_put_key, keys))


def _as_one(*rows: str) -> Script:
    return Script(f"INSERT INTO saving VALUES {','.join(rows)}" if rows else "")


def _change(change: Change) -> str:
    entity = change.entity
    kind, id = _text(tag_of(type(entity))), _text(entity.id)
    if change.after is None:
        return f"('drop', {id}, {kind}, NULL)"
    return f"('put', {id}, {kind}, {_blob(_readable(entity, type(entity)))})"


def _put_key(key: Key) -> str:
    return f"('put key', {_text(key.secret)}, NULL, {_blob(codec.encode(key))})"


def _readable(value: T, kind: type[T]) -> bytes:
    """Encoding checks no type or limit, so a slip in the rules could save something that never loads again."""
    data = codec.encode(value)
    codec.decode(data, kind)
    return data


def _blob(data: bytes) -> str:
    return f"x'{data.hex()}'"


def _text(text: str) -> str:
    return f"CAST(x'{text.encode().hex()}' AS TEXT)"
