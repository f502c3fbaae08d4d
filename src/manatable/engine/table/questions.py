"""The six kinds of question. People and bots answer the same ones.

Rules ask in a straight line: `targets = Pick(...).ask(table, "target")`. With no answer yet, the command or step is
rolled back, and runs again from its start once there is one. So ask first and act afterwards, give each question of a
step its own key, and never offer an object that the same step made.
"""

from collections import Counter
from typing import TYPE_CHECKING

from manatable.engine.model.data import Data
from manatable.engine.model.entities import MAX_NUMBER
from manatable.engine.model.errors import Refused

if TYPE_CHECKING:
    from manatable.engine.table.table import Table


class Answer(Data, frozen=True):
    """An answer to any question. Each kind of question reads one field; `Manual` reads `picks` and `text`."""

    picks: tuple[str, ...] = ()
    piles: dict[str, tuple[str, ...]] = {}
    number: int = 0
    amounts: dict[str, int] = {}
    yes: bool = False
    text: str = ""


class Option(Data, frozen=True):
    id: str
    label: str
    ref: str = ""
    """The object or player it stands for, which lights up. Offering a hidden card shows it to whoever answers."""
    note: str = ""
    why_not: str = ""
    """Shown dimmed; only the GM's override picks it."""


class Asking(Data, frozen=True, kw_only=True, tag_field="kind"):
    player: str
    """Who answers. Empty for the GM, who may also answer for anyone."""
    title: str
    text: tuple[str, ...] = ()
    topic: str = ""
    """What it is about ("target", "payment", "nor.reroll"), for bots and for screens with a sheet of their own."""
    subject: str = ""
    """The object it is about."""
    rule: str = ""
    house: bool = False
    """It rests on a house ruling."""
    die: int | None = None
    """A roll to show with it."""
    default: Answer | None = None
    """A sensible answer, which a `quiet` question takes without asking."""
    quiet: bool = False
    """Take the default without asking. A preview lists it as something that can be changed."""
    secret: bool = False
    """Nobody else is told that the table waits for this."""


class Pick(Asking, frozen=True, tag="pick"):
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1

    def check(self, answer: Answer, table: "Table") -> None:
        offered = {option.id: option for option in self.options}
        if len(set(answer.picks)) != len(answer.picks) or not offered.keys() >= set(answer.picks):
            raise Refused("That is not one of the choices.")
        if not self.least <= len(answer.picks) <= self.most:
            wanted = str(self.most) if self.least == self.most else f"from {self.least} to {self.most}"
            raise Refused(f"Choose {wanted}.")
        for pick in answer.picks:
            table.require(not offered[pick].why_not, offered[pick].why_not, self.rule)

    def ask(self, table: "Table", key: str) -> tuple[str, ...]:
        return table.answer_to(key, self).picks

    def one(self, table: "Table", key: str) -> str:
        """The single pick, or "" for none."""
        return next(iter(self.ask(table, key)), "")


class Pile(Data, frozen=True):
    id: str
    label: str
    most: int = MAX_NUMBER
    accepts: tuple[str, ...] | None = None
    """The options that fit here; None for all."""


class Arrange(Asking, frozen=True, tag="order"):
    """Put every option into one of the piles, in order."""

    options: tuple[Option, ...]
    piles: tuple[Pile, ...]

    def check(self, answer: Answer, table: "Table") -> None:
        placed = Counter(id for pile in self.piles for id in answer.piles.get(pile.id, ()))
        if placed != Counter(option.id for option in self.options):
            raise Refused("Place each card exactly once.")
        for pile in self.piles:
            held = answer.piles.get(pile.id, ())
            table.require(len(held) <= pile.most, f"{pile.label} holds at most {pile.most}.", self.rule)
            fits = pile.accepts is None or set(held) <= set(pile.accepts)
            table.require(fits, f"A card in {pile.label} does not fit there.", self.rule)

    def ask(self, table: "Table", key: str) -> dict[str, tuple[str, ...]]:
        answer = table.answer_to(key, self)
        return {pile.id: answer.piles.get(pile.id, ()) for pile in self.piles}


class Number(Asking, frozen=True, tag="number"):
    least: int = 0
    most: int = MAX_NUMBER

    def check(self, answer: Answer, table: "Table") -> None:
        if not self.least <= answer.number <= self.most:
            raise Refused(f"Give a number from {self.least} to {self.most}.")

    def ask(self, table: "Table", key: str) -> int:
        return table.answer_to(key, self).number


class Distribute(Asking, frozen=True, tag="distribute"):
    options: tuple[Option, ...]
    total: int
    least_each: int = 0

    def check(self, answer: Answer, table: "Table") -> None:
        shares = [answer.amounts.get(option.id, 0) for option in self.options]
        if sum(shares) != self.total or any(share < self.least_each for share in shares):
            each = f", at least {self.least_each} each" if self.least_each else ""
            raise Refused(f"Share out exactly {self.total}{each}.")

    def ask(self, table: "Table", key: str) -> dict[str, int]:
        answer = table.answer_to(key, self)
        return {option.id: answer.amounts.get(option.id, 0) for option in self.options}


class Confirm(Asking, frozen=True, tag="confirm"):
    yes: str = "Yes"
    no: str = "No"

    def check(self, answer: Answer, table: "Table") -> None:
        """Either answer will do."""

    def ask(self, table: "Table", key: str) -> bool:
        return table.answer_to(key, self).yes


class Manual(Asking, frozen=True, tag="manual"):
    """People carry out the text with the manual verbs, and say when they are done, with an empty answer.

    For card text, the answer may instead pick one of `steps`, or give the `text` of a step, and is asked for again.
    """

    steps: tuple[Option, ...] = ()
    taken: tuple[str, ...] = ()
    """The steps taken so far, in words."""

    def check(self, answer: Answer, table: "Table") -> None:
        if len(answer.picks) > 1 or not {step.id for step in self.steps}.issuperset(answer.picks):
            raise Refused("That is not one of the choices.")

    def ask(self, table: "Table", key: str) -> Answer:
        return table.answer_to(key, self)


Question = Pick | Arrange | Number | Distribute | Confirm | Manual


class NeedsAnswer(Exception):
    """A question has no answer yet. The command or step runs again from its start once it has."""

    def __init__(self, key: str, question: Question) -> None:
        self.key = key
        self.question = question
