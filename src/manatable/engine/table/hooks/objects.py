"""The hooks for permanents: what they are, and how they tap, leave and are saved."""

from typing import Literal, Protocol

from manatable.cards.model import Face
from manatable.engine.model.entities import GameObject, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.table.table import Table


class ObjectHooks(Protocol):
    def printed_face(self, table: Table, obj: GameObject) -> Face:
        """Return the face that a permanent has before any effect modifies it. It may not read any stats."""

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        """Return the card to move in place of this permanent, or the reason it stays. Changes nothing.

        In NoR, destroying a Player Token removes its Aspect instead.
        """

    def destination(self, table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
        """Return the zone in which a card really ends up when it is sent to `zone`."""

    def may_change_control(self, table: Table, obj: GameObject) -> bool:
        """Return whether an effect may take control of this permanent. If not, the GM decides what the effect does."""

    def may_lie_unattached(self, table: Table, aura: GameObject) -> bool:
        """Whether an Aura may stay on the battlefield with nothing to enchant. It may read only the Aura's card."""

    def counts_as_tapped(self, table: Table, obj: GameObject) -> bool:
        """Return whether this permanent counts as tapped, for card text and for costs such as convoke."""

    def tap(self, table: Table, obj: GameObject) -> None:
        """Tap a permanent because an effect says to, and log it."""

    def untap(self, table: Table, obj: GameObject) -> None:
        """Untap a permanent because an effect says to."""

    def destroy(self, table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
        """Destroy a permanent, and return whether anything was destroyed."""

    def restore(self, table: Table, obj: GameObject, by: Literal["regeneration", "totem armor"]) -> None:
        """Heal a permanent that regeneration or totem armor has just saved."""
