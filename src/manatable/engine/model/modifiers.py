"""Effects that last: on objects and players, against damage, and for later."""

from typing import Literal

from manatable.engine.model.data import Entity
from manatable.engine.model.entities import ZoneKind
from manatable.engine.model.play import Play
from manatable.oracle.tree import Change, Delay, Duration, Prevent, Step

Until = Duration | Literal["end of scene"]


class Lasting(Entity, frozen=True, kw_only=True):
    until: Until
    player: str = ""
    """Whose effect it is, which "your next turn" goes by."""
    anchor: str = ""
    """It ends when this object leaves the battlefield."""


class Modifier(Lasting, frozen=True, tag="modifier"):
    """Its amounts are plain numbers by now. It ends at the latest when its target changes zone."""

    target: str
    changes: tuple[Change, ...]
    source: str = ""
    label: str = ""


class Shield(Lasting, frozen=True, tag="shield"):
    prevent: Prevent
    play: Play
    target: str = ""
    """Set if it shields one thing, from so much damage in all."""
    left: int | None = None


class Permission(Lasting, frozen=True, tag="permission"):
    """`player` may play this card from where it lies."""

    target: str
    moves: int
    free: bool = False
    spells_only: bool = False


class Delayed(Lasting, frozen=True, tag="delayed"):
    delay: Delay
    play: Play


class Banished(Entity, frozen=True, tag="banished"):
    """A card that a permanent exiled."""

    target: str
    moves: int
    source: str
    source_moves: int
    returns_to: ZoneKind | None = None
    """Where it goes when the source leaves, if it does."""


class CurrentStep(Entity, frozen=True, tag="moment"):
    """Whose turn it is, and which step, as card text sees it."""

    players: tuple[str, ...] = ()
    step: Step = "main"


class TurnHistory(Entity, frozen=True, tag="deeds"):
    """What a player has done this turn, by `Deed`. Its id is "deeds:" and the player's."""

    counts: dict[str, int] = {}


LASTING: tuple[type[Lasting], ...] = (Modifier, Shield, Permission, Delayed)
