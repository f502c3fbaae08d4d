"""Engine code that lower layers reach through the ruleset, because they may not import it. Games leave these alone."""

from typing import Protocol

from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.oracle import tree


class Upcalls(Protocol):
    def entering(self, table: Table, obj: GameObject) -> None:
        """Apply a permanent's own "enters tapped" and "enters with" text."""

    def reflex(self, table: Table, play: Play) -> None:
        """Put a "when you do" ability on the stack."""

    def happened(self, table: Table, play: Play, amount: tree.Happened) -> int:
        """Count events in the turn's history."""

    def involved(self, table: Table, play: Play, ref: tree.Involved) -> list[str]:
        """Return who took part in events in the turn's history."""

    def instead(self, table: Table, play: Play, effects: tuple[tree.Effect, ...]) -> None:
        """Carry out, at once, what happens in place of a replaced event."""
