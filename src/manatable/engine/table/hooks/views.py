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
        """Return the game's part of the view, built only from what `table.seat` may see."""

    def offers(self, table: Table) -> Iterable[Offer]:
        """Return what `table.seat` may do now."""

    def awaited(self, table: Table) -> Iterable[str]:
        """Return the players whose move it is, apart from prompts; "" is the GM. It must not depend on the seat."""

    def conceals(self, table: Table, obj: GameObject) -> bool:
        """Return whether only the GM knows of an object that is not marked hidden, such as an enemy in NoR's fog."""

    def may_relay(
        self, table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[tuple[float, float]]
    ) -> bool:
        """Return whether the receiver may see the sender dragging `subject` or, with no subject, pinging the map."""

    def name_of(self, table: Table, id: str) -> str:
        """Return the name of a target that is neither an object nor a player, such as a door in NoR."""

    def name_of_target(self, table: Table, play: Play, target: ChosenTarget) -> str:
        """Return the public name of what a target stands for, such as "Enemy Health"; "" to use its own name."""

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        """Return an object's states and timers in plain words, for everyone who can read its card."""

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        """An object's or player's public numbers that can be set by hand, by label."""

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        """Set the number with this label from `numbers`. The caller logs the change."""
