"""The log as one seat may read it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from manatable.engine.model.entities import Seat
from manatable.engine.model.log import AddressedLine, Entry, Line
from manatable.server.sockets.wire import LogEntry
from manatable.store.campaign import CampaignFile, EntryLines, Record

PAGE = 60
MOST_MARKS = 400
"""The most marks sent in one update. It is more entries than a page keeps without asking for older ones."""


class Marks(Struct):
    """The entries that one reader sees struck through or restored, newest first."""

    undone: dict[str, bool] = {}
    log_from: str = ""
    """The id of the oldest entry in `undone`, if older ones were left out."""


def log_entry(entry: Entry | EntryLines, at: int, lines: list[Line], *, undone: bool = False) -> LogEntry:
    return LogEntry(
        entry.id, at, lines, undone, entry.kind if entry.kind in ("undo", "redo", "rewind", "return") else ""
    )


class Reader(Struct, frozen=True):
    """A seat, and the seat it is looking through. Looking through another's eyes never opens their whispers."""

    seat: Seat
    seeing: Seat

    @property
    def key(self) -> tuple[str, str]:
        return self.seat.id, self.seeing.id

    def lines(self, events: Iterable[AddressedLine]) -> list[Line]:
        return [
            line
            for event in events
            if (line := event.for_seat(self.seeing)) and (line.kind != "whisper" or event.for_seat(self.seat))
        ]

    def entries(self, records: Iterable[Record]) -> Iterator[LogEntry]:
        for record in records:
            if lines := self.lines(record.told.events):
                yield log_entry(record.told, record.at, lines, undone=record.undone)

    def page(self, newest_first: Iterable[Record]) -> tuple[list[LogEntry], bool]:
        """Return this reader's latest page of the log, oldest entry first, and whether there are older entries."""
        found = list(islice(self.entries(newest_first), PAGE + 1))
        return found[:PAGE][::-1], len(found) > PAGE


def marks_for(readers: Iterable[Reader], entry: Entry, file: CampaignFile) -> dict[tuple[str, str], Marks]:
    """Return the log entries that an undo, redo or rewind will strike through or restore, by `Reader.key`.

    Call it before `entry` is saved.
    """
    if not (entry.undoes or entry.restores):
        return {}
    wanting = {reader.key: reader for reader in readers}
    marks = {key: Marks() for key in wanting}
    for record in file.records_in(file.rows_of((*entry.undoes, *entry.restores))):
        for key in [key for key, reader in wanting.items() if reader.lines(record.told.events)]:
            known = marks[key]
            if len(known.undone) < MOST_MARKS:
                known.undone[record.told.id] = not record.undone
            else:
                known.log_from = next(reversed(known.undone))
                del wanting[key]
        if not wanting:
            break
    return marks
