"""The damage formula: what is dealt, what is taken, and the sum that shows it."""

from msgspec import Struct


class Worked(Struct, frozen=True):
    """A number and how it came about."""

    value: int
    sum: str
    spelled: str = ""
    """The same sum with its terms named, where they need it."""


def half(amount: int) -> int:
    """Halve an amount, rounding up as the rulebook always does."""
    return -(-amount // 2)


def damage_taken(dealt: int, toughness: int, *, deathtouch: bool = False, halved_by: str = "") -> Worked:
    """The Health that `dealt` damage costs a creature. `halved_by` names the keyword that halves Recoil."""
    if dealt <= 0:
        return Worked(0, "no damage")
    taken = _past_toughness(dealt, toughness, deathtouch)
    if not halved_by:
        return taken
    halving = f", {halved_by} halves to {half(taken.value)}"
    return Worked(half(taken.value), taken.sum + halving, taken.spelled and taken.spelled + halving)


def _past_toughness(dealt: int, toughness: int, deathtouch: bool) -> Worked:
    if deathtouch:
        return Worked(dealt, f"Deathtouch ignores toughness: {dealt}")
    if toughness <= 0:
        return Worked(dealt, f"No toughness: all {dealt}")
    result = dealt - toughness + 1
    rest = f" + 1 = {signed(result)}{'' if result >= 1 else ', minimum 1'}"
    return Worked(max(1, result), f"{dealt} − {toughness}{rest}", f"{dealt} dealt − {toughness} toughness{rest}")


def signed(number: int) -> str:
    """Format a number with a typographic minus sign: "−2"."""
    return str(number).replace("-", "−")
