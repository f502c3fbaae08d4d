"""Cached values that survive most changes to the state.

The *board* is what lies on the battlefield, who controls it, what it is attached to, and its counters and modifiers.
Most writes (a tap, a wound, mana, a card drawn) leave it alone. As long as every lasting effect in play reads only the
board, stats depend only on the board too. The state then keeps the stats, and the results of functions marked
`reads_only_board`, until the board changes.
"""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from manatable.engine.model.data import Entity
from manatable.engine.model.entities import CampaignCard, GameObject, Player, Zone
from manatable.engine.model.modifiers import Modifier

Derivation = TypeVar("Derivation", bound=Callable[..., object])

READS_ONLY_BOARD: set[object] = set()
IGNORES_TAPPING: set[object] = set()

_OBJECT = attrgetter(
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


def reads_only_board(work_out: Derivation) -> Derivation:
    """Marks a function for `Table.derive` that reads only the board and stats in play, and returns no entity."""
    READS_ONLY_BOARD.add(work_out)
    return ignores_tapping(work_out)


def ignores_tapping(work_out: Derivation) -> Derivation:
    """Mark a view function that never reads `tapped`, so that its result survives every tap and untap."""
    IGNORES_TAPPING.add(work_out)
    return work_out


def unaffected_by(old: object, new: object) -> Collection[object]:
    """Return the marked functions whose results stay valid when this entity changes from `old` to `new`."""
    if not (isinstance(old, GameObject) and isinstance(new, GameObject)) or changes_board(old, new):
        return ()
    return IGNORES_TAPPING if replace(old, tapped=new.tapped) == new else READS_ONLY_BOARD


def changes_board(old: Entity | None, new: Entity | None) -> bool:
    entity = new or old
    if isinstance(entity, GameObject):
        in_play = entity.zone == "battlefield" or (isinstance(old, GameObject) and old.zone == "battlefield")
        return in_play and (old is None or new is None or _OBJECT(old) != _OBJECT(new))
    if isinstance(entity, Player):
        return old is None or new is None or _PLAYER(old) != _PLAYER(new)
    if isinstance(entity, Zone):
        return entity.id.endswith(":battlefield")
    return isinstance(entity, Modifier | CampaignCard)
