"""The hooks for life and damage. `target` is a player's id or an object's; `by` is who is responsible."""

from collections.abc import Iterable
from typing import Protocol

from manatable.engine.model.damage import Damage
from manatable.engine.model.events import GameEvent
from manatable.engine.table.table import Table


class LifeHooks(Protocol):
    def life(self, table: Table, player: str) -> int:
        """The player's life total, as card text reads it."""

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Returns how much was gained. Call `verbs.gain_life`, not this."""

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Returns how much was lost. Call `verbs.lose_life`, not this."""

    def amplify(self, table: Table, damage: Damage) -> Damage:
        """The damage that is about to be dealt, before any is prevented."""

    def take_damage(self, table: Table, damage: Damage) -> None:
        """The game's formula. Call `damage.deal`, not this."""

    def players_hit(self, table: Table, damage: GameEvent) -> Iterable[str]:
        """The players who count as dealt this damage too, for "deals damage to a player". It only reads."""
