"""The hooks for what a seat is shown and offered."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from manatable.engine.model.data import Data
from manatable.engine.model.entities import GameObject, Seat
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table


class GameView(Data, frozen=True, tag_field="game"):
    """A game's part of a view. Subclass it, tagged with the game's name."""


class ViewHooks(Protocol):
    def view(self, table: Table) -> GameView:
        """Build it up from what `table.seat` may see."""

    def offers(self, table: Table) -> Iterable[Offer]:
        """What `table.seat` may do."""

    def awaited(self, table: Table) -> Iterable[str]:
        """The players whose move it is, beside those with a prompt; "" for the GM. It is the same for every seat."""

    def conceals(self, table: Table, obj: GameObject) -> bool:
        """Only the GM knows of it, though it is not marked hidden."""

    def may_relay(
        self, table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[tuple[float, float]]
    ) -> bool:
        """Whether a drag of `subject`, or a ping if there is none, may be passed on."""

    def name_of(self, table: Table, id: str) -> str:
        """The name of something of the game's own that can be targeted."""

    def name_of_target(self, table: Table, play: Play, target: ChosenTarget) -> str:
        """What to call a target that stands for something else; "" for its own name. Everyone reads it."""

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        """States and timers in plain words. Whoever can read the card reads them."""

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        """An object's or player's public numbers that can be set by hand, by label."""

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        """`label` is one of `numbers`. The caller logs it."""
