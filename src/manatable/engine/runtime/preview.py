"""What an order would do, found by running the real rules on a fork."""

from collections.abc import Mapping
from contextlib import suppress

from manatable.cards.model import Card
from manatable.engine.actions import stack
from manatable.engine.model.data import Data
from manatable.engine.model.dice import RandomSource
from manatable.engine.model.entities import Seat
from manatable.engine.model.errors import PreviewEnds, Refused
from manatable.engine.model.log import Line
from manatable.engine.model.state import State
from manatable.engine.runtime import runner
from manatable.engine.runtime.execute import NO_CARDS, begin
from manatable.engine.table import secrecy
from manatable.engine.table.command import Order
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.questions import NeedsAnswer, Question
from manatable.engine.table.table import Panel, Table
from manatable.engine.table.tasks import Pause, StackItem, Task


class Asked(Data, frozen=True):
    """A question of the command's own. Its answer goes into `Order.answers` under `key`."""

    key: str
    question: Question


class Preview(Data, frozen=True):
    asked: Asked | None = None
    """The next thing to choose. While there is one, the rest is empty."""
    changeable: tuple[Asked, ...] = ()
    """Choices that were made for the player, such as the mana payment."""
    panels: tuple[Panel, ...] = ()
    lines: tuple[Line, ...] = ()
    """The log as it would read, up to the first roll, hidden card or prompt."""
    dice: tuple[int, ...] = ()
    """The sides of each die that it will roll, for `Order.rolls`."""


def preview(state: State, rules: Ruleset, seat: Seat, order: Order, cards: Mapping[str, Card] = NO_CARDS) -> Preview:
    """Raises `Refused` as `execute` would. The state is untouched."""
    table = Table(state.fork(), rules, seat)
    table.previewing = True
    # The ids of new objects must not come from the real key, nor from the real count, which includes hidden objects.
    table.random_source = RandomSource(b"preview", stamped=table.random_source.stamped)
    earlier: list[Task | StackItem | Pause] = [*table.all(Task), *table.all(StackItem), *table.all(Pause)]
    try:
        begin(table, order, cards)
    except NeedsAnswer as need:
        return Preview(Asked(need.key, need.question))
    except PreviewEnds:
        return _outcome(table, table.quiet_questions)
    changeable = dict(table.quiet_questions)
    with suppress(PreviewEnds, Refused):
        _play_out(table, earlier)
    return _outcome(table, changeable)


def _play_out(table: Table, earlier: list[Task | StackItem | Pause]) -> None:
    """Resolve only the previewed order, as if nobody responded and nothing lay in ambush."""
    for entity in earlier:
        if isinstance(entity, Task) and table.find(Task, entity.id) == entity:
            table.remove(entity)
    stack.lift_pauses(table)
    if not table.is_gm:
        for obj in [obj for obj in table.battlefield() if secrecy.concealed(table, obj)]:
            table.update(obj, hidden=True)
    for entity in earlier:
        if isinstance(entity, StackItem) and table.find(StackItem, entity.id):
            table.update(entity, held=True)
    old = {entity.id for entity in earlier}
    runner.carry_on(table, hold=True)
    for _ in range(10):
        item = stack.held(table.state)
        if item is None or item.id in old:
            return
        stack.resolve(table, item)
        runner.carry_on(table, hold=True)


def _outcome(table: Table, changeable: Mapping[str, Question]) -> Preview:
    lines = tuple(line for addressed in table.lines if (line := addressed.for_seat(table.seat)))
    asked = tuple(Asked(key, question) for key, question in changeable.items())
    return Preview(None, asked, tuple(table.panels), lines, tuple(table.dice_ahead))
