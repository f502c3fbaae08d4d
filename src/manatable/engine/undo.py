"""Undo restores recorded values, and never works backwards through the rules.

Each function reads the log newest first, no further than it needs, applies its result to the state in place and
returns the entry to save. The log itself only grows.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from manatable.engine.data import Entity
from manatable.engine.entities import Seat
from manatable.engine.errors import Refused
from manatable.engine.log import Entry, Event, Line, Span
from manatable.engine.state import Change, State

UNDO_DEPTH = 500
"""How many entries back `undo` looks. A rewind has no limit."""

_Key = tuple[type[Entity], str]


def undo(state: State, seat: Seat, id: str, log: Iterable[Entry]) -> Entry:
    """Take back the seat's own last action, with its answers and its resolution, and nobody else's.

    The GM's last action is the last one at the table, whoever took it.
    """
    since, action = _last_action(seat, _standing(islice(log, UNDO_DEPTH)))
    if seat.role != "gm":
        if any(entry.revealing for entry in action):
            raise Refused("Your last action rolled a die or showed a card, so only the GM can undo it.")
        if any(entry.kind == "answer" and entry.seat != seat.id for entry in action):
            raise Refused("Somebody else has already answered your last action, so only the GM can undo it.")
    if _relied_on(since, {entry.id for entry in action}):
        fix = "Rewind from the log instead." if seat.role == "gm" else "Ask the GM to rewind."
        raise Refused(f"Something that happened since depends on that action. {fix}")
    return _reverse(state, seat, id, "undo", action)


def _last_action(seat: Seat, standing: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries back to the start of the action, and those among them that make it up."""
    since: list[Entry] = []
    last: Entry | None = None
    for entry in standing:
        since.append(entry)
        if last is None and entry.kind != "wait" and (seat.role == "gm" or entry.seat == seat.id):
            last = entry
        if last and entry.id == last.chain:
            if seat.role == "gm" or entry.seat == seat.id:
                return since, [it for it in since if it.chain == last.chain]
            break
    if last is None:
        raise Refused("There is nothing to undo.")
    # It answered another's action, or one too far back, so the answer alone is taken back.
    return since[: since.index(last) + 1], [last]


def rewind(state: State, seat: Seat, id: str, log: Iterable[Entry], to_before: str) -> Entry:
    """Take back one entry and all that came after it."""
    _gm_only(seat)
    entries: list[Entry] = []
    for entry in _standing(log, keep=to_before):
        entries.append(entry)
        if entry.id == to_before:
            entries = [entry for entry in entries if _changes(entry)]
            if entries:
                return _reverse(state, seat, id, "rewind", entries)
            break
    raise Refused("There is nothing to take back at that point of the log.")


def redo(state: State, seat: Seat, id: str, log: Iterable[Entry]) -> Entry:
    """Reverse the latest undo or rewind, if nothing has been played since."""
    redone: set[str] = set()
    for entry in islice(log, UNDO_DEPTH):
        if entry.kind == "redo":
            redone.update(entry.needs)
        elif entry.undoes and entry.id not in redone and (seat.role == "gm" or entry.seat == seat.id):
            patch = tuple(change.reversed() for change in entry.patch)
            state.apply(patch)
            told = _announce(f"{seat.name} puts back what was undone.", entry.events)
            return Entry(id, seat.id, "redo", id, patch, told, needs=(entry.id,), restores=entry.undoes)
        elif entry.id not in redone and _changes(entry):
            break
    raise Refused("There is nothing to redo.")


def _gm_only(seat: Seat) -> None:
    if seat.role != "gm":
        raise Refused("Only the GM can rewind.")


def _changes(entry: Entry) -> list[Change]:
    return [change for change in entry.patch if change.entity.rewinds]


def _standing(log: Iterable[Entry], keep: str = "") -> Iterator[Entry]:
    """The entries that changed the game and have not been taken back."""
    undone: dict[str, bool] = {}
    for entry in log:
        for id in entry.undoes:
            undone.setdefault(id, True)
        for id in entry.restores:
            undone.setdefault(id, False)
        if not (entry.undoes or entry.restores or undone.get(entry.id)) and (entry.id == keep or _changes(entry)):
            yield entry


def _relied_on(newest_first: Sequence[Entry], action: set[str]) -> bool:
    written: set[_Key] = set()
    for entry in reversed(newest_first):
        keys = {(type(change.entity), change.entity.id) for change in _changes(entry)}
        if entry.id in action:
            written |= keys
        elif entry.barrier or keys & written or any(id in entry.needs for _, id in written):
            return True
    return False


def _reverse(state: State, seat: Seat, id: str, kind: str, newest_first: Sequence[Entry]) -> Entry:
    oldest: dict[_Key, Change] = {}
    for entry in newest_first:
        for change in _changes(entry):
            oldest[type(change.entity), change.entity.id] = change
    changes = (Change(state.find(*key), change.before) for key, change in oldest.items())
    patch = tuple(change for change in changes if change.before != change.after)
    state.apply(patch)
    events = [event for entry in newest_first for event in entry.events]
    told = _announce(f"{seat.name} {_undoes(newest_first[-1]) if kind == 'undo' else 'rewinds the table.'}", events)
    return Entry(id, seat.id, kind, id, patch, told, undoes=tuple(entry.id for entry in newest_first))


def _undoes(first: Entry) -> str:
    """Name the action by its first line, as everyone read it."""
    public = (event.others or event.line for event in first.events if event.reaches_everyone)
    return next((f"undoes: {line.text}" for line in public if line.kind == "play"), "undoes an action.")


def _announce(text: str, events: Sequence[Event]) -> tuple[Event, ...]:
    """Only those who heard of an action hear that it was taken back."""
    line = Line((Span(text),), "undo")
    if any(event.reaches_everyone for event in events):
        return (Event(line),)
    return (Event(line, tuple(sorted({seat for event in events for seat in event.seats or ()}))),)
