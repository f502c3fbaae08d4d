"""What one effect of card text did, for the effects that follow it."""

from msgspec import Struct

from manatable.oracle import tree


class EffectResult(Struct, frozen=True):
    result: tuple[str, ...] = ()
    """The ids of the objects that the effect moved or made."""
    then: tuple[tree.Effect, ...] = ()
    """Effects to carry out next."""
    each: tuple[str, ...] | None = None
    """If set, `then` is carried out once for each of these."""
    context: dict[str, tuple[str, ...]] = {}
    x: int | None = None
    life_lost: int = 0
    stand_ins: dict[str, str] = {}
    """Each permanent for which another card left instead, mapped to that card. Later effects refer to the card."""
