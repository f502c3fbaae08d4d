"""Scryfall's card and set objects, from a bulk file or a reply."""

from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from manatable.cards.database import CardSet
from manatable.cards.mana import parse_cost, sorted_colors
from manatable.cards.model import Card, Face, split_type_line
from manatable.cards.sources.intake import EXTRA_LAYOUTS, Intake, key_for


class _Images(Struct, gc=False):
    small: str = ""


class _Side(Struct, gc=False):
    name: str
    oracle_id: str | None = None
    layout: str = "normal"
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: str | int | None = None
    toughness: str | int | None = None
    loyalty: str | int | None = None
    defense: str | int | None = None
    colors: list[str] | None = None
    printed_name: str | None = None
    flavor_name: str | None = None


class _Object(_Side, gc=False):
    """A card, or a set. The entries of MTGJSON's SetList fit too."""

    object: str = ""
    id: str = ""
    lang: str = "en"
    card_faces: list[_Side] | None = None
    keywords: list[str] | None = None
    set: str = ""
    set_name: str | None = None
    set_type: str = ""
    released_at: str | None = None
    collector_number: str | int = ""
    rarity: str = ""
    artist: str | None = None
    promo: bool = False
    digital: bool = False
    content_warning: bool | None = None
    image_uris: _Images | None = None
    code: str = ""
    block: str | None = None
    mtgjson_released: str = msgspec.field(default="", name="releaseDate")
    mtgjson_kind: str = msgspec.field(default="", name="type")


_OBJECT = msgspec.json.Decoder(_Object)


def stat(value: str | int | None) -> str | None:
    return None if value is None else str(value)


class ScryfallReader:
    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        self._sets: set[str] = set()
        self._newest_picture = 0
        self._newest_release = ""

    def read(self, objects: Iterable[bytes]) -> None:
        for raw in objects:
            found = self._intake.decode(_OBJECT, raw)
            if found is None:
                continue
            if found.object == "set" or (found.code and found.mtgjson_released and b'"fileName"' not in raw):
                released, kind = found.released_at or found.mtgjson_released, found.set_type or found.mtgjson_kind
                self._intake.add_set(CardSet(found.code, found.name, released, kind, found.block or ""))
            elif found.name.strip() and (found.type_line or found.card_faces):
                self._read_card(found)
            else:
                self._intake.skip(found.name, "it is not a card with a name and a type line")
        # These files carry no date. A picture's address ends in the time of its scan; a release may lie ahead.
        scanned = datetime.fromtimestamp(self._newest_picture, UTC).date().isoformat()
        self._intake.written_since(scanned if self._newest_picture else self._newest_release)

    def _read_card(self, found: _Object) -> None:
        sides: list[_Side] = found.card_faces or [found]
        if found.layout == "reversible_card":
            # Each side is a printing of an ordinary card.
            for oracle_id in dict.fromkeys(side.oracle_id for side in sides):
                own = list({side.name: side for side in sides if side.oracle_id == oracle_id}.values())
                self._add(found, own, oracle_id, " // ".join(side.name for side in own), own[0].layout)
        else:
            aftermath = found.layout == "split" and "Aftermath" in (found.keywords or ())
            self._add(found, sides, found.oracle_id, found.name, "aftermath" if aftermath else found.layout)
        if found.set and found.set not in self._sets:
            self._sets.add(found.set)
            guess = CardSet(found.set, found.set_name or found.set.upper(), found.released_at or "", found.set_type)
            self._intake.add_set(guess, guessed=True)
        self._newest_release = max(self._newest_release, found.released_at or "")
        scanned = found.image_uris.small.rpartition("?")[2] if found.image_uris else ""
        if len(scanned) == 10 and scanned.isdecimal():
            self._newest_picture = max(self._newest_picture, int(scanned))

    def _add(self, found: _Object, sides: list[_Side], oracle_id: str | None, name: str, layout: str) -> None:
        intake = self._intake
        token = layout in EXTRA_LAYOUTS or (sides[0].type_line or "").startswith(("Token", "Emblem"))
        key = key_for(oracle_id, name, token)
        reversible = found.layout == "reversible_card"
        completeness = 0 if reversible else len(sides)
        if intake.wants(key, completeness):
            card = Card(key, name, tuple(_face(side, found) for side in sides), layout, token=token)
            intake.add_card(card, found.keywords or None, completeness)
        aliases = {found.name, found.printed_name, found.flavor_name, sides[0].printed_name, sides[0].flavor_name}
        if len(sides) > 1 and all(side.printed_name for side in sides):
            aliases.add(" // ".join(side.printed_name or "" for side in sides))
        for alias in filter(None, aliases - {name}):
            intake.add_alias(key, alias)
        if found.set:
            oddness = 2 * (found.lang != "en") + bool(
                found.promo or found.digital or found.content_warning or reversible
            )
            number = str(found.collector_number)
            intake.add_printing(key, found.set, number, found.rarity, found.id, found.artist or "", oddness)


def _mended(text: str) -> str:
    """Repair UTF-8 text that a Windows tool has read as Windows-1252, which turns a dash into three characters."""
    if "â" not in text:
        return text
    try:
        return text.encode("cp1252").decode()
    except UnicodeError:
        return text


def _face(side: _Side, whole: _Object) -> Face:
    cost = side.mana_cost or ""
    if side.colors is not None:
        colors = sorted_colors(side.colors)
    elif cost and whole.colors != []:
        # Faces that share one side of the card have no colours of their own in the data.
        colors = parse_cost(cost).colors
    else:
        colors = sorted_colors(whole.colors or ())
    return Face(
        side.name,
        cost,
        *split_type_line(_mended(side.type_line or "")),
        text=_mended(side.oracle_text or ""),
        power=stat(side.power),
        toughness=stat(side.toughness),
        loyalty=stat(side.loyalty),
        defense=stat(side.defense),
        colors=colors,
    )
