"""Announce, hold, resolve. Nobody passes priority: an item waits a moment, and anyone may stop the clock."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.actions import zones
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Refused
from manatable.engine.model.state import State
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause, StackItem, Task


def push(table: Table, item: StackItem) -> StackItem:
    """Put an item on the stack, along with any rolls typed for it.

    If the sender had paused the table in order to respond, this is their response, so the pause ends.
    """
    item = table.add(replace(item, chain=table.chain, typed=tuple(table.typed)))
    table.typed.clear()
    if item.held and (pause := table.find(Pause, f"pause:{table.seat.id}")):
        table.remove(pause)
    return item


def spells(table: Table, card: str) -> list[StackItem]:
    """Return the stack item for this card if it is being cast, as a list of one or none."""
    return [item for item in table.all(StackItem) if item.kind == "spell" and item.source == card]


def top(state: State) -> StackItem | None:
    items = state.all(StackItem)
    return tuple(items)[-1] if items else None


def is_resolving(state: State) -> bool:
    return any(task.blocks_stack for task in state.all(Task))


def is_empty(state: State) -> bool:
    """Return whether the stack is empty and nothing is partway through resolving."""
    return not state.all(StackItem) and not is_resolving(state)


def held(state: State) -> StackItem | None:
    """Return the top item if its wait for responses is running. The server ends that wait by sending `Resolve`."""
    return None if state.all(Pause) or is_resolving(state) else top(state)


def resolve(table: Table, item: StackItem) -> None:
    table.remove(item)
    table.add(Task(item.steps, item.chain, blocks_stack=True, typed=item.typed))


def counter(table: Table, item: StackItem) -> None:
    """Take an item off the stack unresolved. A spell's card is spent."""
    table.remove(item)
    card = table.find(GameObject, item.source)
    if item.kind == "spell" and card and card.zone == "stack":
        if marks.EXILE_AFTER.on(card):
            zones.move(table, card, "exile")
        else:
            table.rules.put_away(table, card)


def lift_pauses(table: Table) -> None:
    for pause in list(table.all(Pause)):
        table.remove(pause)


class Wait(Command, frozen=True, tag="wait"):
    """The "Wait, I respond" button: stop the clock. With `on` false, let it run again."""

    on: bool = True

    def run(self, table: Table) -> None:
        pause = Pause(table.seat.id, id=f"pause:{table.seat.id}")
        if self.on:
            table.put(pause)
        else:
            table.remove(pause)


class Resolve(Command, frozen=True, tag="resolve"):
    """End the hold on the top item. The GM may do so at any time, whoever is waiting."""

    item: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        item = table.get(StackItem, self.item)
        if item != top(table.state):
            raise Refused("Something has been put on top of it.")
        if is_resolving(table.state):
            raise Refused("Something is still resolving: answer or cancel its prompt first.")
        table.chain = item.chain
        lift_pauses(table)
        resolve(table, item)


class Counter(Command, frozen=True, tag="counter-spell"):
    """Counter an item by hand."""

    item: str

    def run(self, table: Table) -> None:
        item = table.get(StackItem, self.item)
        counter(table, item)
        table.say(table.seat.name, " counters ", table.find(GameObject, item.source) or item.label, ".")
