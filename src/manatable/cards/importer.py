"""Adding card files to the library. One import is one transaction: readers see all of it or none of it."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from msgspec import Struct

from manatable.cards.custom import CustomSource
from manatable.cards.database import LIBRARY_FILE, SCHEMA, UnusableLibrary, connect, format_of
from manatable.cards.sources.cockatrice import read_cockatrice
from manatable.cards.sources.files import FileProblem, documents, naming_file
from manatable.cards.sources.intake import NAME_KEY, Intake, Skipped
from manatable.cards.sources.json_stream import JsonStream
from manatable.cards.sources.mtgjson import MtgjsonReader
from manatable.cards.sources.scryfall import ScryfallReader
from manatable.errors import ManatableError

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the bytes done, and the bytes in all (0 if unknown). It may raise, to stop."""

_SCRYFALL_OBJECT = re.compile(rb'"object"\s*:\s*"(card|set)"|"(oracle_id|type_line)"')
_WRAPPER = re.compile(rb'"(data|cards)"\s*:')
_NO_CARDS = "it holds no cards. Manatable reads card files from MTGJSON and Scryfall, and Cockatrice XML"


class ImportReport(Struct, frozen=True):
    """What the files held, whether or not the library had it already."""

    cards: int
    printings: int
    tokens: int
    """The number of tokens, emblems and art cards."""
    skipped: list[Skipped]


def no_progress(_doing: str, _done: int, _total: int) -> None:
    """A `Progress` callback that does nothing."""


def import_files(
    folder: Path,
    paths: Sequence[Path],
    progress: Progress = no_progress,
    names: Sequence[str] = (),
    *,
    custom: CustomSource | None = None,
) -> ImportReport:
    """Add the cards in these files to the library in `folder`. If any file fails, the library stays as it was.

    Messages call the files by `names`, if given. The cards of a Cockatrice set go to `custom`.
    """
    sizes = []
    for path in paths:
        with naming_file(str(path)):
            sizes.append(path.stat().st_size)
    with _transaction(folder) as database:
        intake = Intake(database)
        for place, path in enumerate(paths):
            intake.file = names[place] if names else path.name

            def on_position(position: int, before: int = sum(sizes[:place])) -> None:
                progress(f"Reading {intake.file}", before + position, sum(sizes))

            with naming_file(intake.file):
                _import_file(path, intake, on_position)
        _merge_namesakes(database)
        if intake.custom.cards:
            if custom is None:
                raise ManatableError("That is a custom set, where real cards were expected.")
            custom.add(intake.custom)
    return ImportReport(len(intake.cards), len(intake.printings), len(intake.tokens), intake.skipped)


@contextmanager
def _transaction(folder: Path) -> Iterator[sqlite3.Connection]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(connect(folder / LIBRARY_FILE)) as database:
            # Write-ahead logging lets tables go on reading the old cards until the commit.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA cache_size = -32000")
            database.execute("BEGIN IMMEDIATE")
            if not format_of(database):
                for statement in SCHEMA:
                    database.execute(statement)
            yield database
            database.execute("COMMIT")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if "locked" in str(error):
            raise ManatableError("Another import is running. Try again when it has ended.") from error
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT:
            raise UnusableLibrary(f"cannot be read ({error})") from error
        raise ManatableError(f"The card library in {folder} cannot be written: {error}.") from error


def _import_file(path: Path, intake: Intake, on_position: Callable[[int], None]) -> None:
    records, skipped = intake.records, len(intake.skipped)
    for chunks in documents(path, on_position):
        first = next(chunks, b"")
        if first.lstrip().startswith(b"<"):
            intake.add_custom(read_cockatrice(chain([first], chunks), intake.skip))
        else:
            _read_json(JsonStream(chain([first], chunks)), intake)
            intake.end_document()
    if intake.records == records:
        first_problem = f" (first entry: {intake.skipped[skipped].reason})" if len(intake.skipped) > skipped else ""
        raise FileProblem(_NO_CARDS + first_problem)


def _read_json(stream: JsonStream, intake: Intake) -> None:
    if stream.peek() not in (b"{", b"["):
        raise FileProblem(f"it does not begin as JSON or XML does, so {_NO_CARDS}" if stream.peek() else "it is empty")
    head = stream.preview()
    card, wrapper = _SCRYFALL_OBJECT.search(head), _WRAPPER.search(head)
    if head.startswith(b"{") and card and not (wrapper and wrapper.start() < card.start()):
        ScryfallReader(intake).read(_lines(stream))
    while opening := stream.peek():
        if opening == b"[":
            ScryfallReader(intake).read(stream.items())
        else:
            MtgjsonReader(stream, intake).read_object()


def _lines(stream: JsonStream) -> Iterator[bytes]:
    while stream.peek():
        yield stream.value()


def _merge_namesakes(database: sqlite3.Connection) -> None:
    """Merge each card that is keyed only by name into the card of that name that has an Oracle id."""
    pairs = database.execute(
        """SELECT known.key, unknown.key FROM cards AS unknown
        JOIN names ON names.folded = unknown.folded AND names.kind = 0 AND names.key NOT GLOB :pattern
        JOIN cards AS known ON known.key = names.key AND known.token = unknown.token
        WHERE unknown.key >= :prefix AND unknown.key < :prefix || char(1114111)""",
        {"prefix": NAME_KEY, "pattern": NAME_KEY + "*"},
    ).fetchall()
    if pairs:
        database.executemany("UPDATE OR IGNORE printings SET key = ? WHERE key = ?", pairs)
        database.executemany("DELETE FROM printings WHERE key = ?2", pairs)
        database.executemany("DELETE FROM cards WHERE key = ?2", pairs)
        database.execute("DELETE FROM names WHERE key NOT IN (SELECT key FROM cards)")
