"""Building encounters: the budgets, and what each enemy is due (S36, S37)."""

from collections.abc import Sequence
from typing import Literal

from manatable.cards.model import Card
from manatable.games.sparks.model.world import World, grade

Challenge = Literal["standard", "hard"]

ENEMY_HEALTH: dict[Challenge, int] = {"standard": 10, "hard": 15}
ENCOUNTER_XP: dict[Challenge, int] = {"standard": 1, "hard": 2}
LEADER_SPELLS = 2


def budget(party_costs: Sequence[int], challenge: Challenge) -> tuple[int, int]:
    """The least and the most that the enemies should cost together."""
    total = sum(party_costs)
    if challenge == "hard":
        return total, total
    least = (total + 1) // 2
    return least, max(least, total * 3 // 4)


def spell_slots(world: World, card: Card, leader: bool) -> int:
    """Return how many spells an enemy gets: if humanoid, one for each grade of rarity and two more for a leader."""
    if not world.is_humanoid(card):
        return 0
    return grade(card) + (LEADER_SPELLS if leader else 0)
