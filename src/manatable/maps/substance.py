"""What a wall, a door or an object is made of."""

from typing import Literal, get_args

import msgspec

from manatable.errors import ManatableError

Material = Literal["wood", "plastic", "stone", "steel", "adamant"]

MATERIALS: tuple[Material, ...] = get_args(Material)

MAX_INCHES = 100_000


class Substance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What an object is made of, and the damage its present layer has taken."""

    material: Material
    inches: float
    damage: int = 0


def substance(material: str, inches: float) -> Substance:
    """An undamaged object, from a material's name in any case and a thickness."""
    known = next((name for name in MATERIALS if name == material.strip().lower()), None)
    if known is None:
        raise ManatableError(f"There is no material called {material!r}. Choose one of: {', '.join(MATERIALS)}.")
    if not 0 < inches <= MAX_INCHES:
        raise ManatableError(f"A thickness must be more than 0 and at most {MAX_INCHES:,} inches, not {inches:g}.")
    return Substance(known, float(inches))
