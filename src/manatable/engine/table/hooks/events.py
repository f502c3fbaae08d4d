"""What `Ruleset.after` tells a game. These are never queued or saved; cards' triggers listen for `GameEvent`."""

from collections.abc import Sequence

from msgspec import Struct

from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play


class ObjectMoved(Struct, frozen=True):
    """An object was made or changed zone. A token that leaves the battlefield goes `aside`."""

    before: GameObject | None
    after: GameObject


class ObjectDeleted(Struct, frozen=True):
    """An object has ceased to exist."""

    obj: GameObject


class AddedByHand(Struct, frozen=True):
    """A person, rather than a card, brought these objects into the game."""

    objects: Sequence[GameObject]


class RemovedByHand(Struct, frozen=True):
    """A person, rather than a card, took this object out of the game."""

    obj: GameObject


class ManaSpent(Struct, frozen=True):
    """A payment was made."""

    player: str
    amount: int


class PlayAnnounced(Struct, frozen=True):
    """A spell or activated ability is paid for and on the stack."""

    play: Play


class LandPlayed(Struct, frozen=True):
    """A land was played as the turn's land."""

    land: GameObject


class PlayResolved(Struct, frozen=True):
    """A spell or ability has left the stack by resolving, hit or miss."""

    play: Play


HookEvent = (
    ObjectMoved | ObjectDeleted | AddedByHand | RemovedByHand | ManaSpent | PlayAnnounced | LandPlayed | PlayResolved
)
