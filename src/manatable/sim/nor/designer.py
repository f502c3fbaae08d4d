"""Drawing random NoR rosters. The game has no encounter budget, so strength is the enemies' total mana value."""

from collections.abc import Sequence
from random import Random

from manatable.cards.model import Card
from manatable.engine.model.state import State
from manatable.games.nor.model.entities import Character
from manatable.games.nor.ruleset import RULES
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup, SimulatedEnemy, cards_of
from manatable.sim.nor import setup
from manatable.sim.tuning import fighting_creatures, fill

_LEAST_COST, _MOST_COST = 2, 16
"""The enemies' total mana value for each character in the party, at the lowest and the highest strength."""
_MOST_ENEMIES = 5
"""The most enemies for each character in the party."""


class NorDesigner:
    probe_fights = 10

    def __init__(self, state: State, theme: Sequence[Card]) -> None:
        self._state = state
        self._party = max(1, len(state.all(Character)))
        self._creatures = fighting_creatures(theme, RULES)

    def draw(self, strength: float, chance: Random) -> Lineup:
        cheapest = min(card.mana_value for card in self._creatures)
        budget = max(cheapest, round(self._party * _LEAST_COST * (_MOST_COST / _LEAST_COST) ** strength))
        counts = fill(self._creatures, budget, _MOST_ENEMIES * self._party, chance)
        return tuple(
            SimulatedEnemy(card, count) for card, count in sorted(counts.items(), key=lambda it: -it[0].mana_value)
        )

    def set_up(self, lineup: Lineup) -> FightSetup:
        return setup.against(self._state, setup.roster_of(lineup), cards_of(lineup))
