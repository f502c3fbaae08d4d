"""The hooks for the library and the hand. `target` is a player's id or an object's; `by` is who is responsible."""

from collections.abc import Sequence
from typing import Protocol

from manatable.engine.model.entities import GameObject
from manatable.engine.table.table import Table


class CardHooks(Protocol):
    def library(self, table: Table, player: str) -> Sequence[str]:
        """Return the ids of the cards that serve as this player's library, top card first."""

    def draw(self, table: Table, target: str, count: int, by: str, source: str) -> tuple[str, ...]:
        """Draw cards and return their ids. Rules call `verbs.draw`, which calls this.

        `source` is the card whose spell or ability draws, or "".
        """

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        """Mill cards and return their ids."""

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        """Discard `count` cards, or the whole hand for None, and return their ids. Call it only from a step."""

    def is_commander(self, table: Table, obj: GameObject) -> bool:
        """Return whether card text counts this object as its owner's commander."""

    def identity(self, table: Table, player: str) -> str:
        """Return the colours that "your commander's color identity" means for this player."""
