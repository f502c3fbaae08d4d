"""Reading and changing saved JSON by its tags, in the entities and in the log's patches alike."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

Json = dict[str, Any]
Rewrite = Callable[[Json], Json]


class Version(Struct, frozen=True):
    """An entity as one log entry left it."""

    at: int
    seat: str
    data: Json


def visited(data: Any, tag: str, rewrite: Rewrite) -> Any:
    """Plain data with each object of that tag rewritten, at any depth and from the inside out."""
    if isinstance(data, list):
        return [visited(item, tag, rewrite) for item in data]
    if not isinstance(data, dict):
        return data
    inner = {field: visited(value, tag, rewrite) for field, value in data.items()}
    return rewrite(inner) if inner.get("type") == tag else inner


def rewrite_tag(db: sqlite3.Connection, tag: str, rewrite: Rewrite) -> None:
    """Rewrite every object with this tag, in the entities and in the log.

    Two types may share a tag: "sparks.fight" is both an entity and a scene's part. `rewrite` must tell them apart by
    their fields.
    """
    for rowid, data in _mentioning(db, "entities", "data", tag):
        entity = visited(data, tag, rewrite)
        query = "UPDATE entities SET kind = ?, data = ? WHERE rowid = ?"
        db.execute(query, (entity["type"], msgspec.json.encode(entity), rowid))
    for rowid, entry in _mentioning(db, "log", "entry", tag):
        db.execute(
            "UPDATE log SET entry = ? WHERE rowid = ?", (msgspec.json.encode(visited(entry, tag, rewrite)), rowid)
        )


def replace_entities(db: sqlite3.Connection, tag: str, successors: Callable[[Json], list[Json]]) -> None:
    """Turn each entity of a kind into any number of others, or none, now and at every point of the log."""
    for entity in entities(db, tag).values():
        db.execute("DELETE FROM entities WHERE kind = ? AND id = ?", (tag, entity.get("id", "")))
        for successor in successors(entity):
            put_entity(db, successor)

    def changes(change: Json) -> list[Json]:
        if (change["before"] or change["after"])["type"] != tag:
            return [change]
        before, after = (
            {(it["type"], it.get("id", "")): it for it in (successors(side) if side else [])}
            for side in (change["before"], change["after"])
        )
        sides = ({"before": before.get(key), "after": after.get(key)} for key in before | after)
        return [change for change in sides if change["before"] != change["after"]]

    for rowid, entry in _mentioning(db, "log", "entry", tag):
        entry["patch"] = [new for change in entry.get("patch", ()) for new in changes(change)]
        db.execute("UPDATE log SET entry = ? WHERE rowid = ?", (msgspec.json.encode(entry), rowid))


def entities(db: sqlite3.Connection, tag: str) -> dict[str, Json]:
    """Return the entities with this tag by id, in the order in which they were created."""
    found = (msgspec.json.decode(data) for (data,) in db.execute("SELECT data FROM entities WHERE kind = ?", (tag,)))
    return {it.get("id", ""): it for it in sorted(found, key=lambda it: it.get("seq", 0))}


def put_entity(db: sqlite3.Connection, entity: Json) -> None:
    values = (entity["type"], entity.get("id", ""), msgspec.json.encode(entity))
    db.execute("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", values)


def versions(db: sqlite3.Connection, tag: str) -> dict[str, list[Version]]:
    """Return every version of each entity with this tag, by id and oldest first.

    If an entity still exists, its last version is its present one.
    """
    found: dict[str, list[Version]] = defaultdict(list)

    def note(version: Version) -> None:
        known = found[version.data.get("id", "")]
        if not known or known[-1].data != version.data:
            known.append(version)

    for rowid, entry in _mentioning(db, "log", "entry", tag):
        (at,) = db.execute("SELECT at FROM log WHERE rowid = ?", (rowid,)).fetchone()
        for change in entry.get("patch", ()):
            for side in (change["before"], change["after"]):
                if side and side["type"] == tag:
                    note(Version(at, entry["seat"], side))
    (last_played,) = db.execute("SELECT coalesce(max(at), 1) FROM log").fetchone()
    for entity in entities(db, tag).values():
        note(Version(last_played, "", entity))
    return dict(found)


def _mentioning(db: sqlite3.Connection, table: str, column: str, tag: str) -> Iterator[tuple[int, Json]]:
    """Yield the rowid and JSON of each row that mentions the tag.

    Rows are read one at a time, so that a long log is never in memory, and the caller may write meanwhile.
    """
    query = f"SELECT rowid FROM {table} WHERE instr({column}, ?) ORDER BY rowid"
    for (rowid,) in db.execute(query, (msgspec.json.encode(tag),)).fetchall():
        (data,) = db.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (rowid,)).fetchone()
        yield rowid, msgspec.json.decode(data)
