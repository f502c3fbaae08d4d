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
        """Return a resolving play with its targets dropped, replaced or scaled, as by a ToHit roll. None cancels it."""

    def roll(self, table: Table, sides: int, player: str, why: str) -> Rolled:
        """Roll a die that card text calls for."""

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        """Carry out an effect in the game's own way; None leaves it to the engine."""

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        """Return whom an untargeted effect on `players` ("you", "each opponent") reaches. Objects may stand in for
        them.
        """

    def within_reach(self, table: Table, play: Play, objects: Sequence[str]) -> list[str]:
        """Which of these permanents an untargeted effect can touch."""

    def count(self, table: Table, play: Play, of: tree.Ref) -> int | None:
        """Return the game's own count for `of`, or None to count normally. It may not read any stats.

        SPARKS has no lands, so it answers "for each land you control" with the character's starting mana.
        """

    def compare(self, table: Table, play: Play, condition: tree.Compare) -> bool | None:
        """Return the game's own answer to a condition, such as raid in SPARKS, or None to compare the numbers."""

    def basic_land_types(self, table: Table) -> frozenset[str]:
        """Return the basic land types that every player counts as controlling."""

    def summon(self, table: Table, play: Play, card: GameObject) -> None:
        """Put a resolving permanent spell onto the battlefield."""

    def put_away(self, table: Table, card: GameObject) -> None:
        """Put away the card of a spell that has resolved or failed."""
