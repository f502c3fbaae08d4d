"""Format 1 kept each map whole in the state of play. Format 2 has its drawing in the binder, and the rest beside it.

The log is walked twice from its beginning: to find how each map was drawn, then to rewrite each entry as what it did
to that drawing in play.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from manatable.store.migrations import documents, raw
from manatable.store.migrations.raw import Json, Version

_MAP, _FOG, _FEATURE = "nor.map", "nor.fog", "nor.feature"
_FLAGS = ("open", "locked", "hidden")
_DRAWING = {
    "nor.add-map",
    "nor.edit-map",
    "nor.build",
    "nor.erase",
    "nor.edit-feature",
    "nor.set-fog",
    "load-adventure",
}
_PATCH = 16

_Key = tuple[str, str]
_Entities = dict[_Key, Json]
"""The entities of one map, by tag and id."""


def move_maps(db: sqlite3.Connection) -> None:
    now: dict[str, _Entities] = defaultdict(dict)
    for tag in (_MAP, _FOG, _FEATURE):
        for entity in raw.entities(db, tag).values():
            if map_id := _map_of(entity):
                now[map_id][_key(entity)] = entity
                db.execute("DELETE FROM entities WHERE kind = ? AND id = ?", _key(entity))
    first = _before_the_log(db, now)
    history = _drawings(db, first)
    bodies = {id: versions[-1].data for id, versions in history.items()}
    _rewrite_log(db, first, bodies)
    for id, versions in history.items():
        copy = now[id].get((_MAP, id))
        documents.add_document(db, id, versions, lambda body: body, ("name",), {}, trashed=copy is None)
        if not copy:
            continue
        for entity in (*_copies(now[id], id, bodies[id]), *_in_play(now[id], id, bodies[id]).values()):
            raw.put_entity(db, entity)
    raw.replace_entities(db, "nor.atlas", lambda atlas: [{key: atlas[key] for key in atlas if key != "prepared"}])


def _key(entity: Json) -> _Key:
    return entity["type"], entity.get("id", "")


def _map_of(entity: Json) -> str:
    """Return the id of the map that an entity belongs to, or "" if it is on none."""
    if entity["type"] in (_MAP, _FOG):
        return str(entity["id"]).removeprefix("fog:")
    return str(entity["map"]) if entity["type"] == _FEATURE else ""


def _entries(db: sqlite3.Connection, order: str = "") -> Iterator[tuple[int, int, Json, dict[str, list[Json]]]]:
    """Each entry that changed a map, with its row, its time and its changes by map."""
    query = f"SELECT rowid FROM log WHERE instr(entry, ?) OR instr(entry, ?) OR instr(entry, ?) ORDER BY rowid {order}"
    for (rowid,) in db.execute(query, [msgspec.json.encode(tag) for tag in (_MAP, _FOG, _FEATURE)]).fetchall():
        at, data = db.execute("SELECT at, entry FROM log WHERE rowid = ?", (rowid,)).fetchone()
        entry, by_map = msgspec.json.decode(data), defaultdict(list)
        for change in entry.get("patch", ()):
            if map_id := _map_of(change["before"] or change["after"]):
                by_map[map_id].append(change)
        if by_map:
            yield rowid, at, entry, by_map


def _apply(entities: _Entities, changes: list[Json], side: str) -> None:
    for change in changes:
        key = _key(change["before"] or change["after"])
        if change[side]:
            entities[key] = change[side]
        else:
            entities.pop(key, None)


def _copy(maps: dict[str, _Entities]) -> dict[str, _Entities]:
    return defaultdict(dict, {id: dict(entities) for id, entities in maps.items()})


def _before_the_log(db: sqlite3.Connection, now: dict[str, _Entities]) -> dict[str, _Entities]:
    maps = _copy(now)
    for *_, by_map in _entries(db, "DESC"):
        for id, changes in by_map.items():
            _apply(maps[id], changes, "before")
    return maps


def _drawings(db: sqlite3.Connection, first: dict[str, _Entities]) -> dict[str, list[Version]]:
    """Return each map's drawing after every log entry that changed it, so that rewound work stays in its history."""
    maps, pieces = _copy(first), dict[str, Json]()
    history: dict[str, list[Version]] = defaultdict(list)

    def note(id: str, at: int, seat: str) -> None:
        if (_MAP, id) in maps[id]:
            body = _body(maps[id], id, pieces)
            if not history[id] or history[id][-1].data != body:
                history[id].append(Version(at, seat, body))

    for id in list(maps):
        note(id, 1, "")
    for _, at, entry, by_map in _entries(db):
        for id, changes in by_map.items():
            _apply(maps[id], changes, "after")
            if entry["kind"] in _DRAWING:
                for change in changes:
                    if change["before"] and change["after"] and change["after"]["type"] == _FEATURE:
                        _redraw(pieces[change["after"]["id"]], change["before"], change["after"])
            note(id, at, entry["seat"])
    return dict(history)


def _redraw(piece: Json, before: Json, after: Json) -> None:
    """Copy the GM's edits of a feature into its drawing: a new material, locking it or hiding it.

    Opening, finding and breaking a feature are play, and leave the drawing alone.
    """
    if _made_of(after) != _made_of(before):
        piece |= _made_of(after)
    piece |= {flag: True for flag in ("locked", "hidden") if after.get(flag) and not before.get(flag)}
    if piece.get("hidden"):
        piece.pop("open", None)


def _made_of(feature: Json) -> Json:
    return {field: feature["substance"][field] for field in ("material", "inches")}


def _features(entities: _Entities) -> list[Json]:
    return sorted((it for it in entities.values() if it["type"] == _FEATURE), key=lambda it: it.get("seq", 0))


def _body(entities: _Entities, id: str, pieces: dict[str, Json]) -> Json:
    """Build a map's document. `pieces` holds how each feature is drawn, and gains the features new to it."""
    drawn = {}
    for feature in _features(entities):
        first = {**_made_of(feature), **{flag: True for flag in _FLAGS if feature.get(flag)}}
        shape = {field: feature[field] for field in ("kind", "points", "name") if feature.get(field)}
        drawn[feature["id"]] = shape | pieces.setdefault(feature["id"], first)
    fog = entities.get((_FOG, f"fog:{id}"))
    own = {field: value for field, value in entities[_MAP, id].items() if field not in ("id", "seq")}
    return own | {"fog": fog is not None, "lifts": (fog or {}).get("lifts", True), "pieces": drawn}


def _copies(entities: _Entities, id: str, body: Json) -> Iterator[Json]:
    yield entities[_MAP, id] | {"fog": body["fog"], "lifts": body["lifts"]}
    for feature in _features(entities):
        piece = body["pieces"][feature["id"]]
        yield {"type": "nor.drawn", "map": id, "piece": piece, "id": feature["id"], "seq": feature.get("seq", 0)}


def _in_play(entities: _Entities, id: str, body: Json) -> _Entities:
    """The entities of format 2 that rewind: the visit, its fog, and how each feature differs from its drawing."""
    shown, fog = entities.get((_MAP, id)), entities.get((_FOG, f"fog:{id}"))
    if shown is None:
        return {}
    lifts = (fog or {}).get("lifts", True)
    found = [{"type": "nor.visit", "grid": shown["grid"], "fog": fog is not None, "lifts": lifts, "id": id}]
    if fog:
        for patch in _patches(fog["mask"]):
            found.append({"type": "nor.fog-patch", "map": id, "patch": patch, "id": f"{id}:{patch[0]}:{patch[1]}"})
    for feature in _features(entities):
        piece = body["pieces"].get(feature["id"])
        if piece and (changed := _changed(feature, piece)):
            found.append({"type": "nor.feature-state", **changed, "id": feature["id"]})
    return {_key(entity): entity for entity in found}


def _changed(feature: Json, piece: Json) -> Json:
    changed: Json = {flag: bool(feature.get(flag)) for flag in _FLAGS if bool(feature.get(flag)) != (flag in piece)}
    made_of = {field: piece[field] for field in ("material", "inches")}
    if _made_of(feature) != made_of or feature["substance"].get("damage"):
        changed |= {"substance": feature["substance"], "made_of": made_of}
    return changed


def _patches(mask: list[str]) -> Iterator[list[int | str]]:
    for top in range(0, len(mask), _PATCH):
        for left in range(0, len(mask[0]), _PATCH):
            bits = "".join(row[left : left + _PATCH].ljust(_PATCH, "0") for row in mask[top : top + _PATCH])
            if "1" in bits:
                yield [left // _PATCH, top // _PATCH, f"{int(bits.ljust(_PATCH**2, '0'), 2):064x}"]


def _rewrite_log(db: sqlite3.Connection, first: dict[str, _Entities], bodies: dict[str, Json]) -> None:
    maps = _copy(first)
    for rowid, _, entry, by_map in _entries(db):
        patch = [change for change in entry["patch"] if not _map_of(change["before"] or change["after"])]
        for id, changes in by_map.items():
            before = _in_play(maps[id], id, bodies[id])
            _apply(maps[id], changes, "after")
            after = _in_play(maps[id], id, bodies[id])
            sides = ({"before": before.get(key), "after": after.get(key)} for key in before | after)
            patch += [change for change in sides if change["before"] != change["after"]]
        db.execute("UPDATE log SET entry = ? WHERE rowid = ?", (msgspec.json.encode(entry | {"patch": patch}), rowid))
