"""Materials: what it takes to break a door, a wall or an object (rulings N46 to N49)."""

import math

import msgspec

from manatable.maps.substance import MATERIALS, Substance

LAYER_INCHES = 24

# One step thicker or one material harder is one rung up, so these nine (HP, toughness) pairs fill all 25 cells.
_LADDER = ((2, 1), (3, 2), (6, 3), (10, 6), (20, 10), (40, 20), (75, 40), (120, 75), (200, 120))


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


def is_solid(made_of: Substance) -> bool:
    return made_of.inches > LAYER_INCHES


def _rung(made_of: Substance) -> tuple[int, int]:
    band = sum((made_of.inches >= 2, made_of.inches >= 6, made_of.inches >= 11, is_solid(made_of)))
    return _LADDER[band + MATERIALS.index(made_of.material)]


def full_hp(made_of: Substance) -> int:
    return _rung(made_of)[0]


def hp(made_of: Substance) -> int:
    return max(0, full_hp(made_of) - made_of.damage)


def toughness(made_of: Substance) -> int:
    return _rung(made_of)[1]


def plate(made_of: Substance) -> str:
    return f"[{hp(made_of)}|{toughness(made_of)}]"


def strike(target: Substance, power: int) -> Blow:
    """Hit an object once. Toughness is a threshold and subtracts nothing."""
    if power <= 0:
        return Blow(target, (f"Power {power} does nothing.",))
    if power >= toughness(target):
        return _break(target, hp(target), f"{power} reaches toughness {toughness(target)}.")
    if power * 2 > toughness(target):
        dealt = math.ceil(power * 1.5)
        rounding = ", rounded up" if power % 2 else ""
        step = f"{power} is over half of {toughness(target)}, so {power} × 1.5 = {dealt}{rounding}."
    else:
        dealt = power
        step = f"{power} is not over half of {toughness(target)}, so it deals {power}."
    if dealt >= hp(target):
        return _break(target, dealt, step)
    after = msgspec.structs.replace(target, damage=target.damage + dealt)
    return Blow(after, (step, f"{plate(target)} → {plate(after)}"), dealt)


def _break(target: Substance, dealt: int, step: str) -> Blow:
    if is_solid(target):
        after = Substance(target.material, round(target.inches - LAYER_INCHES, 6))
        dug = f'Solid: {LAYER_INCHES}" dug out, {after.inches:g}" left. {plate(target)} → {plate(after)}'
        return Blow(after, (step, dug), dealt, tunnelled=True)
    after = msgspec.structs.replace(target, damage=full_hp(target))
    return Blow(after, (step, f"{plate(target)} → destroyed"), dealt, destroyed=True)
