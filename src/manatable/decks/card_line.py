"""The ways to read one line of a text list.

A name may start like a count or end like a set code, so a line has several readings, from the one that strips
least to the one that strips most. The library decides between them.
"""

import csv
import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from manatable.decks.headings import section_named
from manatable.decks.model import LineReading, Section

_BULLET = re.compile(r"^(?:[-–*•·]\s+|•)")
_COUNT_FIRST = re.compile(
    r"""(?: [x×]\s?(?P<after_x>\d{1,9})\s | \((?P<bracketed>\d{1,9})\) | "?(?P<plain>\d{1,9})(?:\.0+)?"?
            (?: \s?[x×](?=[\s,;]) | (?-i:[x×](?=[A-Z])) | (?=[\s,;:|]) | (?-i:(?=[A-Z][a-z])) ) )
        \s*(?:[,;:|]|[-–](?=\s))?\s*(?P<rest>\S.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    r"""(?P<rest>.*?\S)
        (?: [\s,;]+(?:[x×*]\s?(?P<after_x>\d{1,4}) | (?P<before_x>\d{1,4})\s?[x×])
          | \s*[(\[][x×]?(?P<bracketed>\d{1,2})[x×]?[)\]]
          | (?:\s*[,;:|=\t]\s*|\s[-–]\s|\s+)"?(?P<plain>\d{1,2})"? )""",
    re.VERBOSE | re.IGNORECASE,
)
_SET_FIRST = re.compile(r"\[(?P<set>\w{0,8})(?:[:#](?P<number>[^\]]*))?\]\s*(?P<rest>\S.*)")
_FORGE_PRINTING = re.compile(r"(?P<rest>[^|]+?)\+?\|(?P<set>\w*)(?:\|\[(?P<number>[^\]]*)\])?(?:\|.*)?")
_PRINTING = re.compile(
    r"""(?: \((?P<set>\w{0,8})\) | \[(?P<boxed_set>\w{2,6})\](?=\s) )
        (?: \s+(?P<number>[^\s()\[\]]+) (?:\s+[A-Za-z]+)* )?$  # words after the number are the owner's remark""",
    re.VERBOSE,
)
_BOXED_PRINTING = re.compile(r"(?P<set>\w{2,6})(?::(?P<number>\S+))?")
_TAGS = re.compile(r"\s#.*$")
_DECORATION = re.compile(r"(?:\^[^^]*\^|\*\w[^*]*\*|\*+|<[^<>]*>|\[[^\[\]]*\]|\((?:F|foil|commander)\))$", re.I)
_COMMANDER_MARK = re.compile(r"\*CMDR\*|\(commander\)|#\s*!commander\b(?!\s+\w)", re.IGNORECASE)
_COLLECTOR_NUMBER_LAST = re.compile(r"\(\w{2,8}\)\s+\d+$")
_MOST_MARKS = 8


class CardLine(Struct, frozen=True):
    readings: tuple[LineReading, ...]
    counted: bool
    """Whether the line gives a count, which suggests that it is a card and not a title."""
    section: Section | None
    """The section named by a mark on the line, such as *CMDR*."""


def read_card_line(text: str) -> CardLine:
    text = _BULLET.sub("", text)
    whole = LineReading(text)
    counted = list(_counted(text))
    # A number of four digits is more likely a year in a card's name than a count.
    likeliest = next((reading for reading in counted if (reading.count or 0) < 1000), whole)
    stripped = [reading for start in (*counted, whole) for reading, _ in _stripped(start)]
    last, section = list(_stripped(likeliest))[-1]
    readings = dict.fromkeys([whole, *stripped, *_from_cells(text)])
    return CardLine((*readings, last), bool(counted), section)


def read_count(text: str) -> int | None:
    """The whole number in a count column or attribute: "4", "4x", or "4.0" as a spreadsheet writes it."""
    count = re.fullmatch(r"x?\s*(\d{1,9})(?:[.,]0{1,2})?\s*x?", text.strip(), re.IGNORECASE)
    return int(count[1]) if count else None


def _counted(text: str) -> Iterator[LineReading]:
    count_last = None if _COLLECTOR_NUMBER_LAST.search(text) else _COUNT_LAST.fullmatch(text)
    for match in filter(None, (_COUNT_FIRST.fullmatch(text), count_last)):
        digits = next(value for group, value in match.groupdict().items() if value and group != "rest")
        yield LineReading(match["rest"], int(digits))


def _stripped(reading: LineReading) -> Iterator[tuple[LineReading, Section | None]]:
    """The reading, then the same with one more mark taken off each time, and the section those marks name."""
    section: Section | None = "commander" if _COMMANDER_MARK.search(reading.name) else None
    yield reading, section
    for _ in range(_MOST_MARKS):
        if (step := _strip_one(reading)) is None:
            return
        reading, marked = step
        section = section or marked
        yield reading, section


def _strip_one(reading: LineReading) -> tuple[LineReading, Section | None] | None:
    name = reading.name
    if match := _SET_FIRST.fullmatch(name) or _FORGE_PRINTING.fullmatch(name):
        return LineReading(match["rest"].strip(), reading.count, match["set"], match["number"] or ""), None
    mark = _DECORATION.search(name)
    # An Archidekt label holds a colour such as "#ff0000", which is not a tag.
    if not (mark and mark[0].startswith("^")):
        mark = _TAGS.search(name) or mark
    printing = _PRINTING.search(name)
    if printing and printing.start() and (mark is None or mark[0] == "*"):
        set_code = printing["set"] or printing["boxed_set"] or ""
        return LineReading(name[: printing.start()].strip(), reading.count, set_code, printing["number"] or ""), None
    if mark and mark.start():
        rest = replace(reading, name=name[: mark.start()].strip())
        return _boxed(rest, mark[0][1:-1]) if mark[0].startswith("[") else (rest, None)
    if len(name) > 2 and name[0] == name[-1] == '"':
        return replace(reading, name=name[1:-1].replace('""', '"').strip()), None
    return None


def _boxed(reading: LineReading, content: str) -> tuple[LineReading, Section | None]:
    """Apply the square brackets after a name: a printing, a finish, or categories, of which the
    first picks the board.
    """
    category = content.split(",")[0]
    if "{nodeck}" in category.lower() and section_named(category.partition("{")[0]) != "sideboard":
        return reading, "left out"
    if content == "token":
        return reading, "left out"
    printing = _BOXED_PRINTING.fullmatch(content)
    if printing and printing["set"].isupper():
        return replace(reading, set_code=printing["set"], number=printing["number"] or ""), None
    return reading, section_named(category.partition("{")[0])


def _from_cells(text: str) -> Iterator[LineReading]:
    """A spreadsheet's row without a header, whose first two cells are the count and the name in either order."""
    for delimiter in "\t;,":
        cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter)) if cell.strip()]
        if len(cells) > 2:
            for count, name in ((cells[0], cells[1]), (cells[1], cells[0])):
                if read_count(count) is not None:
                    yield LineReading(name, read_count(count))
