"""The hooks for the library and the hand. `target` is a player's id or an object's; `by` is who is responsible."""

from collections.abc import Sequence
from typing import Protocol

from manatable.engine.table.table import Table


class CardHooks(Protocol):
    def library(self, table: Table, player: str) -> Sequence[str]:
        """Top card first."""

    def draw(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        """Returns the cards drawn. Call `verbs.draw`, not this."""

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        """Returns the cards milled."""

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        """None is the whole hand. Only a step calls it."""
