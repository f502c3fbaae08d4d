"""Invented cards, written as MTGJSON and Scryfall write theirs."""

import json
import uuid
from contextlib import closing

from manatable.cards.importer import import_files
from manatable.cards.library import CardLibrary
from manatable.store.shelved_cards import ShelvedCards


def id_of(*parts):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(parts)))


def mtgjson_card(name, cost="{1}{G}", type="Creature — Elf", set_code="AAA", number="1", oracle=None, **fields):
    stats = {"power": "2", "toughness": "2"} if "Creature" in type else {}
    return {
        "name": name,
        "manaCost": cost,
        "type": type,
        "colors": [color for color in "BGRUW" if color in cost],
        "layout": "normal",
        "setCode": set_code,
        "number": number,
        "rarity": "common",
        "identifiers": {"scryfallOracleId": id_of(oracle or name), "scryfallId": id_of(name, set_code, number)},
        **stats,
        **fields,
    }


def mtgjson_faces(layout, *faces, **shared):
    """One record for each face, given as dicts with at least a "faceName"."""
    name = " // ".join(face["faceName"] for face in faces)
    return [mtgjson_card(name, layout=layout, side="abc"[at], **shared, **face) for at, face in enumerate(faces)]


def mtgjson_set(code, cards, **fields):
    cards = [{**card, "setCode": code} for card in cards]
    return {"cards": cards, "code": code, "name": f"Set {code}", "releaseDate": "2020-01-01", "type": "core", **fields}


def all_printings(*sets, date="2026-01-01"):
    return {"meta": {"date": date}, "data": {each["code"]: each for each in sets}}


def scryfall_card(name, cost="{1}{G}", type_line="Creature — Elf", set_code="aaa", number="1", **fields):
    stats = {"power": "2", "toughness": "2"} if "Creature" in type_line else {}
    return {
        "object": "card",
        "id": id_of(name, set_code.upper(), number),
        "oracle_id": id_of(name),
        "name": name,
        "lang": "en",
        "released_at": "2020-01-01",
        "layout": "normal",
        "mana_cost": cost,
        "type_line": type_line,
        "colors": [color for color in "BGRUW" if color in cost],
        "set": set_code,
        "set_name": f"Set {set_code.upper()}",
        "collector_number": number,
        "rarity": "common",
        **stats,
        **fields,
    }


def as_json(document):
    return json.dumps(document, ensure_ascii=False).encode()


def as_lines(objects):
    return b"".join(as_json(each) + b"\n" for each in objects)


def import_documents(folder, *documents):
    """Import each document (bytes, or anything JSON can hold) as a file of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"file{number}" for number in range(1, len(documents) + 1)]
    for path, document in zip(paths, documents, strict=True):
        path.write_bytes(document if isinstance(document, bytes) else as_json(document))
    with closing(ShelvedCards(folder)) as custom:
        return import_files(folder, paths, custom=custom)


def library_of(folder, *documents):
    import_documents(folder, *documents)
    return library_in(folder)


def library_in(folder):
    """Without the starter set."""
    return CardLibrary(folder, custom=ShelvedCards(folder))
