"""Tables with a header row: the deck sites' CSV, collection managers, and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec import Struct

from manatable.decks.card_line import read_card_line, read_count
from manatable.decks.headings import heading_of, section_named
from manatable.decks.limits import MAX_LINE_LENGTH, check_lines
from manatable.decks.model import DeckNote, LineReading, Listed, ParsedDecklist, Section
from manatable.errors import ManatableError

_COLUMNS = {
    "name": ("cardname", "name", "card", "cards", "cardtitle", "title"),
    "count": ("quantity", "count", "qty", "amount", "copies", "totalqty", "quantityx", "qnt", "#", "n", "number"),
    "set": (
        "setcode",
        "editioncode",
        "expansioncode",
        "setid",
        "setabbreviation",
        "set",
        "edition",
        "expansion",
        "setname",
        "editionname",
        "expansionname",
        "printing",
    ),
    "number": ("collectornumber", "cardnumber", "collector#", "collectorsnumber", "collectorno", "cardno", "cn"),
    "board": ("board", "section", "zone", "category", "categories"),
    "sideboard": ("sideboarded", "sideboard"),
    "maybeboard": ("maybeboard",),
    "commander": ("commander",),
}
"""For each column that we read, the headers that it may have, the likeliest first."""
_YES = frozenset({"true", "yes", "y", "1", "x"})
_HEADER_WITHIN = 12


class Header(Struct, frozen=True):
    line: int
    delimiter: str
    width: int
    columns: dict[str, int]


def find_header(text: str) -> Header | None:
    """The header row, which may stand below a title."""
    for number, line in enumerate(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True), [])
            titles = [re.sub(r"[^a-z0-9#]", "", cell.lower()) for cell in cells]
            columns = {
                meaning: titles.index(title)
                for meaning, names in _COLUMNS.items()
                for title in reversed(names)
                if title in titles
            }
            if "name" in columns and len(columns) > 1:
                return Header(number, delimiter, len(cells), columns)
    return None


def read_csv(text: str, header: Header) -> ParsedDecklist:
    lines = text.split("\n")
    listing = ParsedDecklist()
    for number, line in enumerate(lines[: header.line - 1], 1):
        if (title := line.strip(' ",;\t|')) and not title.lower().startswith("sep="):
            listing.notes.append(DeckNote(number, f"“{title[:80]}” stands above the header, and was skipped."))
    if "count" not in header.columns:
        listing.notes.append(DeckNote(header.line, "No column is headed Quantity or Count, so each row is one card."))
    section: Section = "main"
    for number, cells in _rows(lines, header):
        filled = [cell for cell in cells if cell.strip(" -:")]
        is_total = any(heading_of(cell) == "remark" for cell in filled[:2]) and len(filled) <= 2
        if not filled or is_total or lines[number - 1] == lines[header.line - 1]:
            continue
        if len(filled) == 1 and not filled[0].strip().isdecimal() and heading_of(filled[0]):
            section = section_named(filled[0]) or section
            continue
        listing.cards.append(_listed(number, lines[number - 1], cells, header, section))
        check_lines(len(listing.cards))
    return listing


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    body = io.StringIO("\n".join(lines[header.line :]))
    # Strict, or a quotation mark left open would swallow every later row.
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=header.delimiter != "\t", strict=True)
    start = header.line + 1
    while True:
        try:
            yield start, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if header.line + reader.line_num > start or len(lines[start - 1]) > csv.field_size_limit():
                raise ManatableError(f"Line {start} opens a quotation mark and does not close it.") from error
            yield start, next(csv.reader([lines[start - 1]], delimiter=header.delimiter, skipinitialspace=True))
        start = header.line + reader.line_num + 1


def _listed(number: int, text: str, cells: list[str], header: Header, section: Section) -> Listed:
    # A name typed with a comma and no quotation marks spills into the next cells.
    at, spill = header.columns["name"], len(cells) - header.width
    rejoined = [*cells[:at], ", ".join(cells[at : at + spill + 1]), *cells[at + spill + 1 :]]
    candidates = [rejoined, cells] if spill > 0 and cells[-1].strip() else [cells]
    rows = [
        {meaning: row[column].strip() if column < len(row) else "" for meaning, column in header.columns.items()}
        for row in candidates
    ]
    readings = [reading for row in rows for reading in _readings(row)]
    return Listed(number, text[:MAX_LINE_LENGTH], _section(rows[0]) or section, (*readings, readings[0]))


def _readings(row: dict[str, str]) -> Iterator[LineReading]:
    name = row["name"][:MAX_LINE_LENGTH]
    count = read_count(row.get("count", "1"))
    yield LineReading(name, count, row.get("set", ""), row.get("number", "").partition("/")[0])
    if name.endswith((")", "]", "*")):
        yield from (LineReading(plainer.name, count) for plainer in read_card_line(name).readings if plainer.count == 1)


def _section(row: dict[str, str]) -> Section | None:
    flags: tuple[tuple[str, Section], ...] = (
        ("commander", "commander"),
        ("maybeboard", "left out"),
        ("sideboard", "sideboard"),
    )
    flagged = (section for column, section in flags if row.get(column, "").lower() in _YES)
    return next(flagged, None) or section_named(row.get("board", "").split(",")[0])
