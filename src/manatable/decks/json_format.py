"""The JSON decks of MTGJSON, Archidekt and Moxfield."""

import json
from collections.abc import Iterator

import msgspec
from msgspec import Struct, field

from manatable.decks.headings import section_named
from manatable.decks.limits import MAX_LINE_LENGTH, check_lines
from manatable.decks.model import LineReading, Listed, ParsedDecklist, Section
from manatable.errors import ManatableError

_Entries = Iterator[tuple[Section, LineReading]]


class _Camel(Struct, rename="camel"):
    pass


class _MtgjsonCard(_Camel):
    name: str
    count: int = 1
    set_code: str = ""
    number: str = ""


class _MtgjsonDeck(_Camel):
    main_board: list[_MtgjsonCard]
    side_board: list[_MtgjsonCard] = []
    commander: list[_MtgjsonCard] | None = None

    def entries(self) -> _Entries:
        boards: dict[Section, list[_MtgjsonCard]] = {
            "commander": self.commander or [],
            "main": self.main_board,
            "sideboard": self.side_board,
        }
        for section, cards in boards.items():
            for card in cards:
                yield section, LineReading(card.name, card.count, card.set_code, card.number)


class _ArchidektOracleCard(Struct):
    name: str


class _ArchidektEdition(Struct):
    editioncode: str = ""


class _ArchidektCard(_Camel):
    oracle_card: _ArchidektOracleCard
    edition: _ArchidektEdition = field(default_factory=_ArchidektEdition)
    collector_number: str | int | None = None


class _ArchidektEntry(Struct):
    card: _ArchidektCard
    quantity: int = 1
    categories: list[str] | None = None


class _ArchidektCategory(_Camel):
    name: str
    included_in_deck: bool = True
    is_premier: bool = False

    @property
    def section(self) -> Section:
        # The sideboard and a companion are flagged like the deck and a commander, so their names come first.
        named = section_named(self.name)
        if named == "sideboard" or named == "companion":
            return named
        if not self.included_in_deck:
            return "left out"
        return "commander" if self.is_premier else "main"


class _ArchidektDeck(Struct):
    cards: list[_ArchidektEntry]
    categories: list[_ArchidektCategory] = []

    def entries(self) -> _Entries:
        sections = {category.name: category.section for category in self.categories}
        for entry in self.cards:
            first, card = (entry.categories or [""])[0], entry.card
            number = str(card.collector_number or "")
            reading = LineReading(card.oracle_card.name, entry.quantity, card.edition.editioncode, number)
            yield sections.get(first) or section_named(first) or "main", reading


class _MoxfieldCard(Struct):
    name: str
    set: str = ""
    cn: str = ""


class _MoxfieldEntry(Struct):
    card: _MoxfieldCard
    quantity: int = 1


class _MoxfieldBoard(Struct):
    cards: dict[str, _MoxfieldEntry] = {}


class _MoxfieldDeck(Struct):
    """Older replies hold each board at the top, newer ones under `boards`."""

    boards: dict[str, _MoxfieldBoard] = {}
    commanders: dict[str, _MoxfieldEntry] = {}
    companions: dict[str, _MoxfieldEntry] = {}
    mainboard: dict[str, _MoxfieldEntry] = {}
    sideboard: dict[str, _MoxfieldEntry] = {}
    maybeboard: dict[str, _MoxfieldEntry] = {}

    def entries(self) -> _Entries:
        boards = {name: board.cards for name, board in self.boards.items()} or {
            "commanders": self.commanders,
            "companions": self.companions,
            "mainboard": self.mainboard,
            "sideboard": self.sideboard,
            "maybeboard": self.maybeboard,
        }
        for name, board in boards.items():
            for entry in board.values():
                reading = LineReading(entry.card.name, entry.quantity, entry.card.set, entry.card.cn)
                yield section_named(name) or "left out", reading


_SHAPES: dict[str, type[_MtgjsonDeck | _ArchidektDeck | _MoxfieldDeck]] = {
    "mainBoard": _MtgjsonDeck,
    "mainboard": _MoxfieldDeck,
    "boards": _MoxfieldDeck,
    "cards": _ArchidektDeck,
}
_NO_DECK = "This JSON is not a deck from MTGJSON, Archidekt or Moxfield"


def read_json(text: str) -> ParsedDecklist:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ManatableError(f"This JSON is damaged at line {error.lineno}: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise ManatableError(f"{_NO_DECK}.") from error
    if isinstance(document, dict):
        document = document.get("data", document)
    if not isinstance(document, dict) or not (key := next((key for key in _SHAPES if key in document), None)):
        raise ManatableError(f"{_NO_DECK}. A file of cards goes to `manatable cards import`.")
    try:
        deck = msgspec.convert(document, _SHAPES[key], strict=False)
    except msgspec.ValidationError as error:
        raise ManatableError(f"{_NO_DECK}: {error}.") from error
    listing = ParsedDecklist(name=_plain(str(document.get("name") or "")))
    for position, (section, reading) in enumerate(deck.entries(), 1):
        check_lines(position)
        name, count = _plain(reading.name), reading.count
        checked = LineReading(
            name, None if (count or 0) < 0 else count, _plain(reading.set_code), _plain(reading.number)
        )
        listing.cards.append(Listed(position, f"{count} {name}", section, (checked,)))
    return listing


def _plain(text: str) -> str:
    """Cut a text to length and replace lone surrogates, which JSON can spell but UTF-8 cannot encode."""
    return text[:MAX_LINE_LENGTH].encode(errors="replace").decode()
