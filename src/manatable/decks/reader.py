"""From any decklist to a deck: tell the format by its content, then look the names up."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.decks.csv_format import find_header, read_csv
from manatable.decks.encoding import deck_text
from manatable.decks.json_format import read_json
from manatable.decks.limits import MAX_CARDS, check_cards
from manatable.decks.links import link_advice
from manatable.decks.lookup import Lookup
from manatable.decks.model import Board, Deck, DeckEntry, DeckNote, DeckProblem, LineReading, Listed, ParsedDecklist
from manatable.decks.text_format import read_text
from manatable.decks.xml_format import read_xml
from manatable.errors import ManatableError

_JSON_START = re.compile(r'\s*+(?://.*\s*+)*+(?:\{\s*["}]|\[\s*[{\["])')
_XML_START = re.compile(r"\s*<[?!A-Za-z](?!ttps?:)")
_MAX_NAME_LENGTH = 100


def read_deck(data: bytes | str, library: CardLibrary) -> Deck:
    """Every line becomes cards, a problem or a note, unless it is a heading or a comment.

    Raises ManatableError for a link, for a file that is no decklist or lists nothing, and past a limit.
    """
    text = deck_text(data)
    lookup = Lookup(library)
    listing = _read_listing(text, lookup)
    if not listing.cards:
        advice = next(filter(None, map(link_advice, text.split("\n"))), None)
        raise ManatableError(advice or "This list has no cards. Write one a line, such as “4 Cinder Jab”.")
    return _within_limit(_build(listing, lookup))


def read_precon(data: bytes, library: CardLibrary) -> Deck:
    """Read one of MTGJSON's own deck files. They hold whole cards in every language, so `MAX_BYTES` does not apply."""
    return _within_limit(_build(read_json(data.decode(errors="replace")), Lookup(library)))


def read_again(lines: Iterable[Listed], library: CardLibrary) -> Deck:
    """Look up lines that named no card when the deck was read, in case the library has gained their cards since."""
    return keeping_printings(_build(ParsedDecklist(cards=list(lines)), Lookup(library)), library)


def keeping_printings(deck: Deck, library: CardLibrary) -> Deck:
    """Return the deck with keys that name each card's printing, so that saving only the keys keeps the printings."""

    def kept(entries: tuple[DeckEntry, ...]) -> tuple[DeckEntry, ...]:
        return tuple(DeckEntry(library.keeping_printing(entry.card), entry.count) for entry in entries)

    return replace(deck, main=kept(deck.main), sideboard=kept(deck.sideboard), commander=kept(deck.commander))


def merged(entries: Iterable[DeckEntry]) -> tuple[DeckEntry, ...]:
    """One entry for each card, in the printing that came first."""
    by_key: dict[str, DeckEntry] = {}
    for entry in entries:
        earlier = by_key.get(entry.card.key)
        by_key[entry.card.key] = DeckEntry(earlier.card, earlier.count + entry.count) if earlier else entry
    return tuple(by_key.values())


def _within_limit(deck: Deck) -> Deck:
    check_cards(deck.size)
    return deck


def _read_listing(text: str, lookup: Lookup) -> ParsedDecklist:
    if _JSON_START.match(text):
        return read_json(text)
    if _XML_START.match(text):
        return read_xml(text)
    header = find_header(text)
    return read_csv(text, header) if header else read_text(text, lookup)


def _build(listing: ParsedDecklist, lookup: Lookup) -> Deck:
    boards: dict[Board, list[DeckEntry]] = {"main": [], "sideboard": [], "commander": []}
    companions: list[DeckEntry] = []
    problems = []
    left_out = []
    for listed in listing.cards:
        if listed.section == "left out" or listed.readings[-1].count == 0:
            left_out.append(listed)
            continue
        board: Board = "sideboard" if listed.section == "companion" else listed.section
        card, reading = lookup.first(listed.readings) or (None, listed.readings[-1])
        if reason := _fault(listed, reading, card):
            matches = (card,) if card else lookup.close_matches(reading.name)
            count = reading.count or 1
            asked = listed.readings, listed.doubt
            problems.append(DeckProblem(listed.line, listed.text, reason, reading.name, count, board, matches, *asked))
        elif card and reading.count:
            (companions if listed.section == "companion" else boards[board]).append(DeckEntry(card, reading.count))
    # Arena lists a companion twice: under its own heading, and in the sideboard.
    aside = {entry.card.key for entry in boards["sideboard"]}
    boards["sideboard"] += [entry for entry in companions if entry.card.key not in aside]
    notes = [*listing.notes, *(DeckNote(listed.line, f"Not in the deck: {listed.text}") for listed in left_out)]
    return Deck(
        name=listing.name[:_MAX_NAME_LENGTH],
        main=merged(boards["main"]),
        sideboard=merged(boards["sideboard"]),
        commander=merged(boards["commander"]),
        problems=tuple(problems),
        notes=tuple(sorted(notes, key=lambda note: note.line)),
    )


def _fault(listed: Listed, reading: LineReading, card: Card | None) -> str:
    if not reading.name:
        return "This line has no card name."
    if card is None:
        return f"No card is named “{reading.name}”."
    if card.token:
        return f"“{card.name}” is a token, which does not go in a deck."
    if reading.count is None:
        return "The count is missing, or is not a whole number."
    if reading.count > MAX_CARDS and listed.section not in ("main", "commander"):
        return f"The count is over the limit of {MAX_CARDS:,}."
    return listed.doubt
