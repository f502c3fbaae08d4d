"""Derived values that outlive most changes.

The *layout* is what lies on the battlefield, whose it is, what it is attached to, and its counters and modifiers. Most
writes (a tap, a wound, mana, a card drawn) leave it alone. While every lasting effect in play reads the layout and
nothing else, so do all stats, and the state keeps them, with whatever is marked `rests_on_layout`, through such writes.
"""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from manatable.engine.model.data import Entity
from manatable.engine.model.entities import CampaignCard, Player, Thing, Zone
from manatable.engine.model.modifiers import Modifier

Derivation = TypeVar("Derivation", bound=Callable[..., object])

RESTS_ON_LAYOUT: set[object] = set()
IGNORES_TAPPING: set[object] = set()

_THING = attrgetter(
    "zone",
    "card",
    "face",
    "face_down",
    "owner",
    "controller",
    "returns_to",
    "hidden",
    "attached_to",
    "counters",
    "token",
)
_PLAYER = attrgetter("side", "body", "hidden")


def rests_on_layout(work_out: Derivation) -> Derivation:
    """Marks a function for `Table.derive` that reads only the layout and stats in play, and returns no entity."""
    RESTS_ON_LAYOUT.add(work_out)
    return ignores_tapping(work_out)


def ignores_tapping(work_out: Derivation) -> Derivation:
    """Marks a piece of a view that never asks whether a thing is tapped, which every payment and every turn changes."""
    IGNORES_TAPPING.add(work_out)
    return work_out


def unaffected_by(old: object, new: object) -> Collection[object]:
    """The marked functions for which having read this entity does not make the change matter."""
    if not (isinstance(old, Thing) and isinstance(new, Thing)) or changes_layout(old, new):
        return ()
    return IGNORES_TAPPING if replace(old, tapped=new.tapped) == new else RESTS_ON_LAYOUT


def changes_layout(old: Entity | None, new: Entity | None) -> bool:
    entity = new or old
    if isinstance(entity, Thing):
        in_play = entity.zone == "battlefield" or (isinstance(old, Thing) and old.zone == "battlefield")
        return in_play and (old is None or new is None or _THING(old) != _THING(new))
    if isinstance(entity, Player):
        return old is None or new is None or _PLAYER(old) != _PLAYER(new)
    if isinstance(entity, Zone):
        return entity.id.endswith(":battlefield")
    return isinstance(entity, Modifier | CampaignCard)
