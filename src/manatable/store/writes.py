"""What one command changes in a campaign file, as one SQL script.

With bound values, Python's sqlite3 gives up and retakes the interpreter lock about twenty times a save, each time
waiting for the event loop. A script does so once a statement. Every value in it is spelled in hexadecimal, so nothing
that a user types can be read as SQL.
"""

from collections.abc import Iterable, Sequence
from typing import NewType, TypeVar

from manatable.engine import codec
from manatable.engine.data import tag_of
from manatable.engine.log import Entry, Event
from manatable.engine.state import Change
from manatable.store.keys import Key

T = TypeVar("T")

Script = NewType("Script", str)

_EVENTS = tuple[Event, ...]


def for_entry(entry: Entry, at: int, keys: Sequence[Key] = ()) -> Script:
    """Its log row, its changed entities and any keys that come with it."""
    _readable(entry.events, _EVENTS)
    logged = f"INSERT INTO log (id, at, entry) VALUES ({_text(entry.id)}, {at:d}, {_blob(codec.encode(entry))});"
    undone = [f"UPDATE log SET undone = 1 WHERE id = {_text(id)};" for id in entry.undoes]
    restored = [f"UPDATE log SET undone = 0 WHERE id = {_text(id)};" for id in entry.restores]
    return _as_one(logged, *map(_change, entry.patch), *undone, *restored, *map(_put_key, keys))


def for_changes(changes: Iterable[Change] = (), keys: Sequence[Key] = (), dropped: Sequence[Key] = ()) -> Script:
    """With no log row."""
    drops = [f"DELETE FROM keys WHERE secret = {_text(key.secret)};" for key in dropped]
    return _as_one(*map(_change, changes), *drops, *map(_put_key, keys))


def _as_one(*statements: str) -> Script:
    return Script("".join(("BEGIN IMMEDIATE;", *statements, "COMMIT")))


def _change(change: Change) -> str:
    entity = change.entity
    kind, id = _text(tag_of(type(entity))), _text(entity.id)
    if change.after is None:
        return f"DELETE FROM entities WHERE kind = {kind} AND id = {id};"
    data = _blob(_readable(entity, type(entity)))
    return f"INSERT INTO entities VALUES ({kind}, {id}, {data}) ON CONFLICT DO UPDATE SET data = excluded.data;"


def _put_key(key: Key) -> str:
    return f"INSERT OR REPLACE INTO keys VALUES ({_text(key.secret)}, {_blob(codec.encode(key))});"


def _readable(value: T, kind: type[T]) -> bytes:
    """Encoding checks no type or limit, so a slip in the rules could save something that never loads again."""
    data = codec.encode(value)
    codec.decode(data, kind)
    return data


def _blob(data: bytes) -> str:
    return f"x'{data.hex()}'"


def _text(text: str) -> str:
    return f"CAST(x'{text.encode().hex()}' AS TEXT)"
