"""The hooks for resolving a spell or an ability."""

from collections.abc import Sequence
from typing import Protocol

from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Rolled
from manatable.oracle import tree


class ResolvingHooks(Protocol):
    def aim(self, table: Table, play: Play) -> Play | None:
        """Its targets are still legal: roll to hit, and drop, replace or scale them. None cancels it."""

    def roll(self, table: Table, sides: int, player: str, why: str) -> Rolled:
        """A die that card text calls for."""

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        """Carry out an effect in the game's own way; None leaves it to the engine."""

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        """Who gets an untargeted effect on these players ("you", "each opponent"). Objects may stand in for them."""

    def within_reach(self, table: Table, play: Play, objects: Sequence[str]) -> list[str]:
        """Which of these permanents an untargeted effect can touch."""

    def count(self, table: Table, play: Play, of: tree.Ref) -> int | None:
        """How many there are, where the game does not count them as they lie. It may not read any stats."""

    def basic_land_types(self, table: Table) -> frozenset[str]:
        """Those that every player counts as having."""

    def summon(self, table: Table, play: Play, card: GameObject) -> None:
        """A permanent spell resolves."""

    def put_away(self, table: Table, card: GameObject) -> None:
        """A spell has resolved or failed."""
