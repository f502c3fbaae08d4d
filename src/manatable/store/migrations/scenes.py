"""Format 1 to 2: scenes, ready-made characters and saved encounters become documents.

One that was deleted, or that a rewind took away, goes into the trash.
"""

import sqlite3
from collections.abc import Iterable, Mapping

from manatable.store.migrations import raw
from manatable.store.migrations.documents import add_document, cards_ever_kept
from manatable.store.migrations.raw import Json
from manatable.story.cards import keys_in


def move_scenes(db: sqlite3.Connection) -> None:
    cards = cards_ever_kept(db)
    order = raw.entities(db, "programme").get("", {}).get("order", [])
    _file(db, "prepared-scene", "scene", "scene", "title", cards, order)
    _file(db, "ready-made", "hero", "hero", "name", cards)
    _file(db, "sparks.encounter", "sparks.encounter", "encounter", "name", cards)
    if titled := [it for it in raw.versions(db, "programme").get("", ()) if it.data.get("title")]:
        add_document(db, "adventure", titled, _cover, ("title",), cards, trashed=not order)

    started = {version.data.get("scene") for version in raw.versions(db, "progress").get("", ())}
    wanted = started | set(order if raw.entities(db, "solo") else ())
    scenes = [versions[-1].data for id, versions in raw.versions(db, "prepared-scene").items() if id in wanted]
    heroes = raw.entities(db, "ready-made").values()
    raw.rewrite_tag(db, "solo", lambda solo: solo | {"scenes": order})
    raw.replace_entities(db, "ready-made", _who_took_it)
    for tag in ("prepared-scene", "programme", "sparks.encounter"):
        raw.replace_entities(db, tag, lambda _: [])
    for entity in (*scenes, *heroes):
        copy = {field: value for field, value in entity.items() if field != "player"}
        raw.put_entity(db, copy | {"cards": [cards[key] for key in keys_in(copy) if key in cards]})


def _file(
    db: sqlite3.Connection,
    tag: str,
    kind: str,
    field: str,
    title: str,
    cards: Mapping[str, Json],
    order: Iterable[str] = (),
) -> None:
    versions, present = raw.versions(db, tag), raw.entities(db, tag)

    def body_of(entity: Json) -> Json:
        return {"type": kind, field: entity[field]}

    for id in dict.fromkeys((*order, *present, *versions)):
        add_document(db, id, versions[id], body_of, (field, title), cards, trashed=id not in present)


def _cover(programme: Json) -> Json:
    return {"type": "adventure", **{field: programme[field] for field in ("title", "pitch", "solo_party")}}


def _who_took_it(ready: Json) -> list[Json]:
    taken = {"type": "hero-taken", "player": ready.get("player"), "id": ready["id"], "seq": ready["seq"]}
    return [taken] if taken["player"] else []
