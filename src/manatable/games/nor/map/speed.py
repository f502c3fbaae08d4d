"""SPD: how many units a figure moves in a turn (ruling N37)."""

from collections.abc import Collection

MOVEMENT_ABILITIES = (
    "double strike",
    "flanking",
    "flash",
    "flying",
    "haste",
    "horsemanship",
    "ninjutsu",
    "split second",
)
TOP_SPEED = 4
CAPPED = f", at most {TOP_SPEED}"
CREATURE_SPEED = 2
PLAYER_SPEED = 3


def speed(base: int, power: int, toughness: int, keywords: Collection[str]) -> tuple[int, str]:
    """A figure's SPD and its sum, from its current power, toughness and lower-case keywords."""
    total, terms = base, [f"{base} base"]
    if power > toughness:
        total += 1
        terms.append("+ 1 power over toughness")
    elif power < toughness:
        total -= 1
        terms.append("− 1 power under toughness")
    ability = next((name for name in MOVEMENT_ABILITIES if name in keywords), None)
    if ability:
        total += 1
        terms.append(f"+ 1 {ability}")
    if len(terms) == 1:
        return total, str(total)
    return min(total, TOP_SPEED), f"{' '.join(terms)} = {total}{CAPPED if total > TOP_SPEED else ''}"
