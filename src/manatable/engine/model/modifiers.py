"""Effects that last: on objects and players, against damage, and for later."""

from typing import Literal

from manatable.engine.model.data import Entity
from manatable.engine.model.entities import ZoneKind
from manatable.engine.model.play import Play
from manatable.oracle import tree
from manatable.oracle.tree import Change, Condition, Delay, Duration, Prevent, Step, Terms

Until = Duration | Literal["end of scene", "end of fight"]
"""A prepared fight ends what lasts until "end of fight". That outlasts the change of scene as the fight begins."""


class Lasting(Entity, frozen=True, kw_only=True):
    until: Until
    player: str = ""
    """The effect's controller, whose turn "until your next turn" means."""
    anchor: str = ""
    """It ends when this object leaves the battlefield."""


class Modifier(Lasting, frozen=True, tag="modifier"):
    """A lasting change to an object or player, with its amounts fixed. It also ends if its target changes zone."""

    target: str
    changes: tuple[Change, ...]
    source: str = ""
    label: str = ""
    lasts_while: Condition | None = None


class Shield(Lasting, frozen=True, tag="shield"):
    prevent: Prevent
    play: Play
    target: str = ""
    """The one object or player that is shielded, if there is just one. `left` is the damage still to prevent."""
    left: int | None = None


class LastingReplacement(Lasting, frozen=True, tag="replacing"):
    rule: tree.Replace
    play: Play
    left: int | None = None
    """The damage that it can still take off."""


class Permission(Lasting, frozen=True, tag="permission"):
    """`player` may play this card from where it lies."""

    target: str
    moves: int
    free: bool = False
    spells_only: bool = False
    terms: Terms | None = None
    one_of: str = ""
    """Using it ends every permission that has the same value here."""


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


class Designations(Entity, frozen=True, tag="designations"):
    daytime: Literal["", "day", "night"] = ""
    turn_of: tuple[str, ...] = ()
    """Whose spells this turn decide whether day or night comes next."""
    sped_up: tuple[str, ...] = ()
    """The players whose speed has risen this turn."""
    shown: tuple[str, ...] = ()
    """The cards that are seen because they are on top of a library."""


class TurnHistory(Entity, frozen=True, tag="deeds"):
    """What a player has done this turn, by `Deed`. Its id is "deeds:" and the player's."""

    counts: dict[str, int] = {}


LASTING: tuple[type[Lasting], ...] = (Modifier, Shield, LastingReplacement, Permission, Delayed)
LAST_TURN = "last turn"
"""The id of an empty `TurnHistory`, which is there if this scene or fight has had an earlier turn."""
