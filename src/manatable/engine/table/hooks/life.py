"""The hooks for life and damage. `target` is a player's id or an object's; `by` is who is responsible."""

from collections.abc import Iterable
from typing import Protocol

from manatable.engine.model.damage import Damage
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.oracle import tree


class LifeHooks(Protocol):
    def life(self, table: Table, player: str) -> int:
        """The player's life total, as card text reads it."""

    def life_totals(self, table: Table, play: Play, of: tree.Ref) -> list[int]:
        """The life total of each player that a reference yields, and of each creature that counts as one."""

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Add life and return the amount gained. Rules call `verbs.gain_life`, which calls this."""

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Take life and return the amount lost. Rules call `verbs.lose_life`, which calls this."""

    def amplify(self, table: Table, damage: Damage) -> Damage:
        """Return the damage with any bonus added, such as Rage in SPARKS, before any of it is prevented."""

    def excess_damage(self, table: Table, damage: Damage) -> int:
        """Return how much of this damage is more than enough to finish a permanent. Asked before it is dealt."""

    def take_damage(self, table: Table, damage: Damage) -> None:
        """Apply damage by the game's own formula. Rules call `damage.deal`, which calls this."""

    def players_hit(self, table: Table, damage: GameEvent) -> Iterable[str]:
        """Return the players who count as dealt this damage, for "deals damage to a player". Changes nothing."""
