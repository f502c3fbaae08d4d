"""The log as one seat may read it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from manatable.engine.entities import Seat
from manatable.engine.log import Event, Line
from manatable.server.wire import LogEntry
from manatable.store.campaign import Record

PAGE = 60


class Reader(Struct, frozen=True):
    """A seat, and the seat it is looking through. Looking through another's eyes never opens their whispers."""

    seat: Seat
    seeing: Seat

    def lines(self, events: Iterable[Event]) -> list[Line]:
        return [
            line
            for event in events
            if (line := event.for_seat(self.seeing)) and (line.kind != "whisper" or event.for_seat(self.seat))
        ]

    def entries(self, records: Iterable[Record]) -> Iterator[LogEntry]:
        for record in records:
            if lines := self.lines(record.told.events):
                yield LogEntry(record.told.id, record.at, lines, record.undone)

    def page(self, newest_first: Iterable[Record]) -> tuple[list[LogEntry], bool]:
        """Entries oldest first, and whether this reader has older ones."""
        found = list(islice(self.entries(newest_first), PAGE + 1))
        return found[:PAGE][::-1], len(found) > PAGE
