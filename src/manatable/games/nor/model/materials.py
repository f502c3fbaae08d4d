"""Materials: what it takes to break a door, a wall or an object (rulings N46 to N49)."""

import math
from typing import Literal, get_args

import msgspec

from manatable.errors import ManatableError

Material = Literal["wood", "plastic", "stone", "steel", "adamant"]
MATERIALS: tuple[Material, ...] = get_args(Material)

LAYER_INCHES = 24
MAX_INCHES = 100_000

# One step thicker or one material harder is one rung up, so these nine (HP, toughness) pairs fill all 25 cells.
_LADDER = ((2, 1), (3, 2), (6, 3), (10, 6), (20, 10), (40, 20), (75, 40), (120, 75), (200, 120))


class Substance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What an object is made of, and the damage its present layer has taken."""

    material: Material
    inches: float
    damage: int = 0

    @property
    def solid(self) -> bool:
        return self.inches > LAYER_INCHES

    @property
    def full_hp(self) -> int:
        return self._rung[0]

    @property
    def hp(self) -> int:
        return max(0, self.full_hp - self.damage)

    @property
    def toughness(self) -> int:
        return self._rung[1]

    @property
    def plate(self) -> str:
        return f"[{self.hp}|{self.toughness}]"

    @property
    def _rung(self) -> tuple[int, int]:
        band = sum((self.inches >= 2, self.inches >= 6, self.inches >= 11, self.solid))
        return _LADDER[band + MATERIALS.index(self.material)]


class Blow(msgspec.Struct, frozen=True):
    """One hit on an object. `after` is what is left: a fresh layer if the hit tunnelled, 0 HP if it destroyed."""

    after: Substance
    steps: tuple[str, ...]
    dealt: int = 0
    destroyed: bool = False
    tunnelled: bool = False

    @property
    def house(self) -> bool:
        """Whether a house ruling applies: the hit tunnelled, or the thickness lies between the printed bands."""
        return self.tunnelled or 5 < self.after.inches < 6 or 10 < self.after.inches < 11


def substance(material: str, inches: float) -> Substance:
    """An undamaged object, from a material's name in any case and a thickness."""
    known = next((name for name in MATERIALS if name == material.strip().lower()), None)
    if known is None:
        raise ManatableError(f"There is no material called {material!r}. Choose one of: {', '.join(MATERIALS)}.")
    if not 0 < inches <= MAX_INCHES:
        raise ManatableError(f"A thickness must be more than 0 and at most {MAX_INCHES:,} inches, not {inches:g}.")
    return Substance(known, float(inches))


def strike(target: Substance, power: int) -> Blow:
    """Hit an object once. Toughness is a threshold and subtracts nothing."""
    if power <= 0:
        return Blow(target, (f"Power {power} does nothing.",))
    if power >= target.toughness:
        return _break(target, target.hp, f"{power} reaches toughness {target.toughness}.")
    if power * 2 > target.toughness:
        dealt = math.ceil(power * 1.5)
        rounding = ", rounded up" if power % 2 else ""
        step = f"{power} is over half of {target.toughness}, so {power} × 1.5 = {dealt}{rounding}."
    else:
        dealt = power
        step = f"{power} is not over half of {target.toughness}, so it deals {power}."
    if dealt >= target.hp:
        return _break(target, dealt, step)
    after = msgspec.structs.replace(target, damage=target.damage + dealt)
    return Blow(after, (step, f"{target.plate} → {after.plate}"), dealt)


def _break(target: Substance, dealt: int, step: str) -> Blow:
    if target.solid:
        after = Substance(target.material, round(target.inches - LAYER_INCHES, 6))
        dug = f'Solid: {LAYER_INCHES}" dug out, {after.inches:g}" left. {target.plate} → {after.plate}'
        return Blow(after, (step, dug), dealt, tunnelled=True)
    after = msgspec.structs.replace(target, damage=target.full_hp)
    return Blow(after, (step, f"{target.plate} → destroyed"), dealt, destroyed=True)
