"""The hooks for permanents: what they are, and how they tap, leave and are saved."""

from typing import Literal, Protocol

from manatable.cards.model import Face
from manatable.engine.model.entities import GameObject, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.table.table import Table


class ObjectHooks(Protocol):
    def printed_face(self, table: Table, obj: GameObject) -> Face:
        """What a permanent is before anything modifies it. It may not read any stats."""

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        """What leaves the battlefield when this permanent is told to, or why nothing does. It only reads."""

    def destination(self, table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
        """Where a card that is sent to a zone ends up."""

    def may_change_control(self, table: Table, obj: GameObject) -> bool:
        """If not, the effect goes to the GM."""

    def may_lie_unattached(self, table: Table, aura: GameObject) -> bool:
        """Whether an Aura may stay on the battlefield with nothing to enchant."""

    def counts_as_tapped(self, table: Table, obj: GameObject) -> bool:
        """Whether card text that says "tapped" means it."""

    def tap(self, table: Table, obj: GameObject) -> None:
        """An effect taps it."""

    def untap(self, table: Table, obj: GameObject) -> None:
        """An effect untaps it."""

    def destroy(self, table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
        """Returns whether anything was destroyed."""

    def restore(self, table: Table, obj: GameObject, by: Literal["regeneration", "totem armor"]) -> None:
        """Undo its wounds, now that it has been saved."""
