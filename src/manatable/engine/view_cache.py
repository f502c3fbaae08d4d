"""Views that redo only what a command touched.

Views are built by the ordinary rules, on a table that notes what each `Table.derive` and `Table.piece` reads. A result
is kept until something it read changes. If it then comes out the same, whatever was built on it is kept too.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar, TypeVarTuple

from manatable.engine.entities import Seat, Thing
from manatable.engine.errors import Refused, gone
from manatable.engine.layers import untouched_stats
from manatable.engine.ruleset import Ruleset
from manatable.engine.state import Change, E, State
from manatable.engine.stats import Stats
from manatable.engine.table import Table
from manatable.engine.view import ONLOOKER, View, view_of

T = TypeVar("T")
Args = TypeVarTuple("Args")

_FAILED, _FRESH, _DOUBTFUL, _STALE = range(-1, 3)
_NOTHING: Any = object()
_NONE: dict[str, Any] = {}
_SWEEP_EVERY = 200


class _Result:
    """Stale if something it read has changed; doubtful if only a result that it used may have."""

    __slots__ = ("args", "changed", "checked", "condition", "table", "used", "users", "value", "work_out")

    def __init__(self, work_out: Callable[..., Any], table: Table, args: tuple[object, ...]) -> None:
        self.work_out = work_out
        self.table = table
        self.args = args
        self.value: Any = _NOTHING
        self.condition = _STALE
        self.changed = self.checked = 0
        self.used: tuple[_Result, ...] = ()
        self.users: list[_Result] = []

    def now_uses(self, results: "list[_Result]") -> None:
        used = tuple(dict.fromkeys(results)) if results else ()
        if used != self.used:
            for dropped in set(self.used).difference(used):
                dropped.users.remove(self)
            for added in set(used).difference(self.used):
                added.users.append(self)
            self.used = used

    def spoil(self, condition: int) -> None:
        was = self.condition
        if was < condition:
            self.condition = condition
            if was <= _FRESH:
                for user in self.users:
                    user.spoil(_DOUBTFUL)


class ViewCache:
    """Call `note` after every change to the state. `view` then equals `build_view`."""

    def __init__(self, state: State, rules: Ruleset) -> None:
        self._state = state
        self._rules = rules
        self._plain = Table(state, rules, ONLOOKER)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._moment = 0
        self._needed = 0
        self.reading = _Result(view_of, self._plain, ())
        self.using: list[_Result] = []
        """The result now being worked out, and those that it has used so far."""
        self.readers: defaultdict[type, defaultdict[str | None, dict[_Result, None]]]
        """By kind and id. The id None stands for every entity of the kind."""
        self.readers = defaultdict(lambda: defaultdict(dict))
        self._stats: dict[str, Stats] = {}
        self._noting = _NotingState(self._state, self)
        # What seats share is worked out as an onlooker, so that it cannot come to hold one seat's secrets.
        self.shared = _NotingTable(self._noting, self._rules, ONLOOKER, self)
        self._tables: dict[str, _NotingTable] = {}

    def view(self, seat: Seat) -> View:
        table = self._tables.get(seat.id)
        if table is None:
            table = self._tables[seat.id] = _NotingTable(self._noting, self._rules, seat, self)
        self.using.clear()
        return table.piece(view_of)

    def note(self, patch: Iterable[Change]) -> None:
        self._moment += 1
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
        if self._moment % _SWEEP_EVERY == 0:
            size = sum(table.size() for table in (self.shared, *self._tables.values()))
            self._needed = self._needed or size
            if size > 2 * self._needed:
                self._start_afresh()

    def _spoil(self, kind: type, id: str | None) -> None:
        if readers := self.readers[kind].pop(id, None):
            for result in readers:
                result.spoil(_STALE)

    def _compare_stats(self) -> None:
        """Layers work on the whole board at once, and the command has just done that, so stats count as inputs."""
        for id, before in list(self._stats.items()):
            try:
                after = self._plain.stats(id)
            except Refused:
                after = None
            if after is not before and after != before:
                del self._stats[id]
                self._spoil(Stats, id)

    def stats(self, id: str) -> Stats:
        stats = self._stats.get(id)
        if stats is None:
            stats = untouched_stats(self.shared, id)
            if stats is not None:
                return stats
            stats = self._stats[id] = self._plain.stats(id)
        self.readers[Stats][id][self.reading] = None
        return stats

    def refresh(self, result: _Result) -> None:
        if result.condition == _DOUBTFUL and self._still_holds(result):
            result.condition, result.checked = _FRESH, self._moment
        else:
            self._run(result)

    def _still_holds(self, result: _Result) -> bool:
        """In the order they were used, so that nothing is worked out which the result would no longer ask for."""
        for used in result.used:
            if used.condition:
                try:
                    self.refresh(used)
                except Refused:
                    return False
            if used.changed > result.checked:
                return False
        return True

    def _run(self, result: _Result) -> None:
        outer = self.reading, self.using
        self.reading, self.using = result, []
        try:
            value = result.work_out(result.table, *result.args)
        except BaseException:
            result.value, result.condition = _NOTHING, _FAILED
            raise
        finally:
            result.now_uses(self.using)
            self.reading, self.using = outer
        if not _same(value, result.value):
            result.value, result.changed = value, self._moment
        result.condition, result.checked = _FRESH, self._moment


def _same(new: object, old: object) -> bool:
    if isinstance(new, dict) and isinstance(old, dict):
        return new == old and list(new) == list(old)
    return new == old


class _NotingState(State):
    """The same entities, with no memo: a value from there would hide what it was worked out from."""

    __slots__ = ("_cache",)

    def __init__(self, state: State, cache: ViewCache) -> None:
        self.kinds = state.kinds
        self._cache = cache

    def find(self, kind: type[E], id: str = "") -> E | None:
        cache = self._cache
        cache.readers[kind][id][cache.reading] = None
        return self.kinds.get(kind, _NONE).get(id)

    def get(self, kind: type[E], id: str = "") -> E:
        cache = self._cache
        cache.readers[kind][id][cache.reading] = None
        entity: E | None = self.kinds.get(kind, _NONE).get(id)
        if entity is None:
            raise gone()
        return entity

    def all(self, kind: type[E]) -> Collection[E]:
        cache = self._cache
        cache.readers[kind][None][cache.reading] = None
        return self.kinds.get(kind, _NONE).values()


class _NotingTable(Table):
    def __init__(self, state: State, rules: Ruleset, seat: Seat, cache: ViewCache) -> None:
        super().__init__(state, rules, seat)
        self.results: defaultdict[object, dict[object, _Result]] = defaultdict(dict)
        self._cache = cache

    def size(self) -> int:
        return sum(map(len, self.results.values()))

    def piece(self, work_out: Callable[[Table, *Args], T], *args: *Args) -> T:
        result = self.results[work_out].get(args)
        if result is None:
            result = self.results[work_out][args] = _Result(work_out, self, args)
        self._cache.using.append(result)
        if result.condition:
            self._cache.refresh(result)
        value: T = result.value
        return value

    def derive(self, work_out: Callable[[Table, *Args], T], *args: *Args) -> T:
        return self._cache.shared.piece(work_out, *args)

    def stats(self, thing: Thing | str) -> Stats:
        return self._cache.stats(thing if isinstance(thing, str) else thing.id)
