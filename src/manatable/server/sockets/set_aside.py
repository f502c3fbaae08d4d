"""The play that undos, rewinds and returns have set aside, or are about to, summed up for the GM."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, islice

from msgspec import Struct

from manatable.engine.model.entities import Seat
from manatable.engine.runtime import undo
from manatable.engine.runtime.execute import TABLE
from manatable.server.sockets import wire
from manatable.server.sockets.history import Reader
from manatable.sim.driver import BOTS
from manatable.store.campaign import CampaignFile, Outline

PAGE = 20


class _Found(Struct):
    by: Outline
    """The undo, rewind or return that set the stretch aside. Returning to just before it restores the stretch."""
    entries: list[str]


class SetAsideReader:
    """Answers the GM's questions about undone play. Its methods block, but need no turn in the room's queue."""

    def __init__(self, file: CampaignFile, reader: Reader, seats: Mapping[str, Seat]) -> None:
        undo.require_gm(reader.seat)
        self._file, self._reader = file, reader
        self._names = {seat.id: seat.name for seat in (TABLE, BOTS, *seats.values())}

    def answer(self, request: wire.AskAboutLog) -> wire.SetAside | wire.WhatGoes:
        if isinstance(request, wire.AskSetAside):
            return self._list(request)
        if request.by == "undo":
            action = undo.action_to_undo(self._reader.seat, self._file.entries())
            return wire.WhatGoes(request.id, self._sum_up([entry.id for entry in action]), None)
        plan = undo.plan_rewind if request.by == "rewind" else undo.plan_return
        reversal = plan(self._reader.seat, self._file.entries(), request.to)
        return wire.WhatGoes(request.id, self._sum_up(reversal.undoes), self._sum_up(reversal.restores))

    def _list(self, request: wire.AskSetAside) -> wire.SetAside:
        found = (it for it in _stretches(self._file.outlines()) if request.undos or it.by.kind != "undo")
        rest = islice(dropwhile(lambda it: it.by.id != request.before, found), 1, None) if request.before else found
        page = list(islice(rest, PAGE + 1))
        stretches = [
            wire.Stretch(it.by.id, it.by.kind, self._name(it.by.seat), it.by.at, play)
            for it in page[:PAGE]
            if (play := self._sum_up(it.entries))
        ]
        return wire.SetAside(request.id, stretches, len(page) > PAGE)

    def _sum_up(self, entries: Sequence[str]) -> wire.PlaySummary | None:
        rows = self._file.rows_of(entries)
        if not rows:
            return None
        # An action's answers and its resolution count with it, and it belongs to whoever began it.
        begun_by: dict[str, str] = {}
        times = []
        for outline in self._file.outlines_in(rows):
            begun_by[outline.chain] = outline.seat
            times.append(outline.at)
        actors = [wire.Actor(self._name(seat), count) for seat, count in Counter(begun_by.values()).most_common()]
        first, last = self._line(rows[::-1], 0), self._line(rows, -1)
        return wire.PlaySummary(len(begun_by), actors, times[-1], times[0], first, last)

    def _line(self, rows: Sequence[int], index: int) -> str:
        """Return line `index` of the first of these log rows that has lines for this reader, or ""."""
        entry = next(self._reader.entries(self._file.records_in(rows)), None)
        return entry.lines[index].text if entry else ""

    def _name(self, seat: str) -> str:
        return self._names.get(seat, "Someone who has left")


def _stretches(newest_first: Iterable[Outline]) -> Iterator[_Found]:
    """Group the undone entries into stretches, each under the last undo, rewind or return that set it aside.

    Undos in a row make one stretch.
    """
    settled: set[str] = set()
    run: _Found | None = None
    for outline in newest_first:
        entries = [id for id in outline.undoes if id not in settled]
        settled.update(outline.undoes, outline.restores)
        if run and outline.kind != "undo":
            yield run
            run = None
        if entries and run:
            run.by = outline
            run.entries += entries
        elif entries and outline.kind == "undo":
            run = _Found(outline, entries)
        elif entries:
            yield _Found(outline, entries)
    if run:
        yield run
