"""Unfinished work, kept as data so that it survives a restart."""

from typing import TYPE_CHECKING, ClassVar

from manatable.engine.model.data import Data, Entity
from manatable.engine.table.command import AnyStep, Step
from manatable.engine.table.questions import Answer, Question

if TYPE_CHECKING:
    from manatable.engine.table.table import Table


class Rolled(Data, frozen=True):
    value: int
    typed: bool = False


class Task(Entity, frozen=True, tag="task"):
    steps: tuple[AnyStep, ...]
    chain: str
    blocks_stack: bool = False
    """Nothing on the stack resolves until it is done."""
    waits_for: tuple[str, ...] = ()
    """The ids of the tasks that must finish first."""
    answers: dict[str, Answer] = {}
    rolled: dict[str, Rolled] = {}
    """Answers and rolls of the first step, which runs again after each answer."""
    typed: tuple[int, ...] = ()

    bears_on_rules: ClassVar[bool] = False


class Prompt(Entity, frozen=True, tag="prompt"):
    task: str
    key: str
    question: Question

    bears_on_rules: ClassVar[bool] = False


class StackEmpties(Step, frozen=True, tag="stack-empties"):
    """Holds the rest of its task back until triggers have fired and the stack has resolved."""

    def run(self, table: "Table") -> None:
        """The runner does the waiting."""


class StackItem(Entity, frozen=True, tag="stack-item"):
    """An announced spell, ability or attack. Its steps become a task when it resolves."""

    kind: str
    """One of "spell", "ability", "trigger" and "attack"."""
    player: str
    source: str
    label: str
    steps: tuple[AnyStep, ...]
    targets: tuple[str, ...] = ()
    held: bool = True
    """False to resolve at once, unless somebody has asked the table to wait."""
    chain: str = ""
    typed: tuple[int, ...] = ()


class Pause(Entity, frozen=True, tag="pause"):
    """A seat said "Wait, I respond". Its id is "pause:" and the seat's."""

    seat: str

    bears_on_rules: ClassVar[bool] = False
