"""Damage on its way to being dealt."""

from manatable.engine.model.data import Data

UNPREVENTABLE = "unpreventable"
"""The one note that the engine itself reads."""


class Damage(Data, frozen=True):
    target: str
    """An object, a player, or anything else that the game can name."""
    amount: int
    source: str = ""
    player: str = ""
    """The player responsible for the damage."""
    combat: bool = False
    notes: tuple[str, ...] = ()
    """Notes that the game attaches for its own `take_damage` hook, such as "trample"."""
    more_to_come: bool = False
    """It lands together with a later hit on the same target, and the two use up one counter between them."""
