"""Views that redo only what a command touched.

Views are built by the ordinary rules, on a table that notes what each `Table.derive` and `Table.piece` reads. Each
is a `Result`, kept until something it read changes.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar, TypeVarTuple

from manatable.engine.entities import Seat, Thing
from manatable.engine.errors import Refused, gone
from manatable.engine.layers import untouched_stats
from manatable.engine.results import Result, Results
from manatable.engine.ruleset import Ruleset
from manatable.engine.state import Change, E, State
from manatable.engine.stats import Stats
from manatable.engine.table import Table
from manatable.engine.view import ONLOOKER, View, view_of

T = TypeVar("T")
Args = TypeVarTuple("Args")

_NONE: dict[str, Any] = {}
_SWEEP_EVERY = 200


class ViewCache:
    """Call `note` after every change to the state. `view` then equals `build_view`."""

    def __init__(self, state: State, rules: Ruleset) -> None:
        self._state = state
        self._rules = rules
        self._plain = Table(state, rules, ONLOOKER)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._notes = 0
        self._needed = 0
        self.results = Results()
        self._noting = _NotingState(self._state, self.results)
        self._stats: dict[str, Stats] = {}
        self._board: dict[str, Stats] | None = None
        # What seats share is worked out as an onlooker, so that it cannot come to hold one seat's secrets.
        self.shared = _NotingTable(self._noting, self._rules, ONLOOKER, self)
        self._tables: dict[str, _NotingTable] = {}

    def view(self, seat: Seat) -> View:
        table = self._tables.get(seat.id)
        if table is None:
            table = self._tables[seat.id] = _NotingTable(self._noting, self._rules, seat, self)
        self.results.catch_up()
        return table.piece(view_of)

    def note(self, patch: Iterable[Change]) -> None:
        self._notes += 1
        bears_on_rules = False
        for change in patch:
            entity = change.entity
            if isinstance(entity, Seat):
                self._start_afresh()
            bears_on_rules |= entity.bears_on_rules
            self._spoil(type(entity), entity.id)
            self._spoil(type(entity), None)
        if bears_on_rules:
            self._compare_stats()
        # Results about things that have gone are never asked for again, so now and then all are dropped.
        if self._notes % _SWEEP_EVERY == 0:
            size = sum(table.size() for table in (self.shared, *self._tables.values()))
            self._needed = self._needed or size
            if size > 2 * self._needed:
                self._start_afresh()

    def _spoil(self, kind: type, id: str | None) -> None:
        if readers := self._noting.readers[kind].pop(id, None):
            self.results.spoil(readers)

    def _compare_stats(self) -> None:
        """Layers work on the whole board at once, and the command has just done that, so stats count as inputs."""
        board = self._state.steady_board
        unchanged = board if board is self._board else None
        for id in self._stats.keys() - (unchanged or ()):
            before = self._stats[id]
            try:
                after = self._plain.stats(id)
            except Refused:
                after = None
            if after is not before and after != before:
                del self._stats[id]
                self._spoil(Stats, id)
        self._board = self._state.steady_board

    def stats(self, id: str) -> Stats:
        stats = self._stats.get(id)
        if stats is None:
            stats = untouched_stats(self.shared, id)
            if stats is not None:
                return stats
            stats = self._stats[id] = self._plain.stats(id)
        self._noting.readers[Stats][id][self.results.reading] = None
        return stats


class _NotingState(State):
    """The same entities, with no memo: a value from there would hide what it was worked out from."""

    __slots__ = ("_results", "readers")

    def __init__(self, state: State, results: Results) -> None:
        self.kinds = state.kinds
        self.readers: defaultdict[type, defaultdict[str | None, dict[Result, None]]]
        """By kind and id. The id None stands for every entity of the kind."""
        self.readers = defaultdict(lambda: defaultdict(dict))
        self._results = results

    def find(self, kind: type[E], id: str = "") -> E | None:
        self.readers[kind][id][self._results.reading] = None
        return self.kinds.get(kind, _NONE).get(id)

    def get(self, kind: type[E], id: str = "") -> E:
        self.readers[kind][id][self._results.reading] = None
        entity: E | None = self.kinds.get(kind, _NONE).get(id)
        if entity is None:
            raise gone()
        return entity

    def all(self, kind: type[E]) -> Collection[E]:
        self.readers[kind][None][self._results.reading] = None
        return self.kinds.get(kind, _NONE).values()


class _NotingTable(Table):
    def __init__(self, state: State, rules: Ruleset, seat: Seat, cache: ViewCache) -> None:
        super().__init__(state, rules, seat)
        self._kept: defaultdict[object, dict[object, Result]] = defaultdict(dict)
        self._results = cache.results
        self._cache = cache

    def size(self) -> int:
        return sum(map(len, self._kept.values()))

    def piece(self, work_out: Callable[[Table, *Args], T], *args: *Args) -> T:
        result = self._kept[work_out].get(args)
        if result is None:
            result = self._kept[work_out][args] = Result(work_out, self, args)
        self._results.using.append(result)
        if result.unsure:
            self._results.refresh(result)
        value: T = result.value
        return value

    def derive(self, work_out: Callable[[Table, *Args], T], *args: *Args) -> T:
        return self._cache.shared.piece(work_out, *args)

    def stats(self, thing: Thing | str) -> Stats:
        return self._cache.stats(thing if isinstance(thing, str) else thing.id)
