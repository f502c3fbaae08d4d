"""Engine code that lower layers reach through the ruleset, because they may not import it. Games leave these alone."""

from typing import Protocol

from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table


class Upcalls(Protocol):
    def entering(self, table: Table, obj: GameObject) -> None:
        """Apply a permanent's own "enters tapped" and "enters with" text."""

    def reflex(self, table: Table, play: Play) -> None:
        """Put a "when you do" ability on the stack."""
