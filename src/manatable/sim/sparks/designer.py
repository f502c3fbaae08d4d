"""Drawing SPARKS encounters that keep to the rulebook's budget (S36, S37)."""

from collections.abc import Sequence
from random import Random

from manatable.cards.model import Card, printed_number
from manatable.engine.model.enemy_line import MAX_ENEMIES
from manatable.engine.model.state import State
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.games.sparks.commands import encounters
from manatable.games.sparks.model import advice, budget, creation
from manatable.games.sparks.ruleset import RULES
from manatable.games.sparks.table import figures
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree.walk import walk
from manatable.sim.driver import BOTS
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup, SimulatedEnemy, cards_of
from manatable.sim.sparks import setup
from manatable.sim.tuning import automatic, fighting_creatures, fill

_ATTEMPTS = 200
_COMPARED = 25
_DEAREST_SPELL = 4
_FIGHTING = (tree.Boost, tree.CreateToken, tree.Damage, tree.Fight, tree.GainLife, tree.LoseLife, tree.PutCounters)


class SparksDesigner:
    """Draws random encounters, with creatures from the cards in `theme` and their spells from `world`."""

    probe_fights = 20

    def __init__(
        self, state: State, theme: Sequence[Card], world: Sequence[Card], challenge: budget.Challenge, terrain: str = ""
    ) -> None:
        table = Table(state, RULES, BOTS)
        costs = encounters.party_budget(table).party_costs
        if not costs:
            raise ManatableError("The party has no characters yet, so there is no budget.")
        self._state = state
        self._challenge = challenge
        self._terrain = terrain
        self._world = figures.world_of(table)
        self._least, self._most = budget.budget(costs, challenge)
        self._creatures = fighting_creatures([card for card in theme if card.mana_value <= self._most] or theme, RULES)
        self._spells = list(automatic(filter(self._is_a_good_spell, world), RULES))

    def _is_a_good_spell(self, card: Card) -> bool:
        plain = card.types.isdisjoint(("Creature", "Land", "Planeswalker")) and card.mana_value <= _DEAREST_SPELL
        fights = plain and any(isinstance(node, _FIGHTING) for node in walk(compile_face(card.front)))
        return fights and not any(note.warning for note in advice.advise(self._world, card))

    def draw(self, strength: float, chance: Random) -> Lineup:
        """Draw several line-ups within the budget and pick one: the weakest at strength 0, the strongest at 1."""
        drawn = sorted((self.any_within_budget(chance) for _ in range(_COMPARED)), key=_muscle)
        return drawn[round(strength * (_COMPARED - 1))]

    def any_within_budget(self, chance: Random) -> Lineup:
        for _ in range(_ATTEMPTS):
            counts = fill(self._creatures, chance.randint(self._least, self._most), MAX_ENEMIES, chance)
            if counts and sum(card.mana_value * count for card, count in counts.items()) >= self._least:
                return self._armed(counts, chance)
        span = f"{self._least} to {self._most}" if self._least < self._most else f"exactly {self._most}"
        raise ManatableError(f"The creatures of that theme cannot be made to cost {span} together. Widen the theme.")

    def _armed(self, counts: dict[Card, int], chance: Random) -> Lineup:
        ranks = [(card, count, False) for card, count in sorted(counts.items(), key=lambda it: -it[0].mana_value)]
        if self._challenge == "hard":
            dearest, count, _ = ranks[0]
            ranks[:1] = [(dearest, 1, True), (dearest, count - 1, False)]
        return tuple(
            SimulatedEnemy(card, n, self._spells_for(card, leader, chance), leader) for card, n, leader in ranks if n
        )

    def _spells_for(self, card: Card, leader: bool, chance: Random) -> tuple[Card, ...]:
        slots = budget.spell_slots(self._world, card, leader)
        fitting = [it for it in self._spells if creation.fits_identity(it, card.cost_colors)] if slots else []
        return tuple(chance.sample(fitting, min(slots, len(fitting))))

    def set_up(self, lineup: Lineup) -> FightSetup:
        return setup.against(self._state, setup.encounter_of(lineup, self._challenge, self._terrain), cards_of(lineup))


def _muscle(lineup: Lineup) -> int:
    """Estimate a line-up's strength. Each enemy has one action a round, so numbers count for more than size."""
    stats = ((foe, printed_number(foe.card.front.power), printed_number(foe.card.front.toughness)) for foe in lineup)
    return sum(foe.count * (2 + 3 * power + 2 * toughness + len(foe.spells)) for foe, power, toughness in stats)
