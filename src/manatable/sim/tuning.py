""" "Build me a fight": drawing encounters on a theme, and tuning them by simulation."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Protocol

from msgspec import Struct

from manatable.cards.model import Card
from manatable.engine.effects.support import explain
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.errors import ManatableError
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup
from manatable.sim.report import Report

PROBES = 12
PROPOSALS = 3
_FINALISTS = 4
_ENOUGH_CREATURES = 120


class Designer(Protocol):
    probe_fights: int
    """How many fights give a rough idea of an encounter. A finalist gets five times as many."""

    def draw(self, strength: float, chance: Random) -> Lineup:
        """Return a random line-up. `strength` runs from 0, the weakest, to 1."""

    def set_up(self, lineup: Lineup) -> FightSetup: ...


class Proposal(Struct, frozen=True):
    enemies: Lineup
    cost: int
    """The enemies' mana values together."""
    report: Report


class Tuning(Struct, frozen=True):
    share_done: float
    proposals: tuple[Proposal, ...]
    """Nearest to the wanted chance first."""


def tune(
    designer: Designer, wanted: float, seed: int, play: Callable[[FightSetup, int, int], Report]
) -> Iterator[Tuning]:
    """Search for encounters that the party wins with chance `wanted`, yielding the best so far after each try.

    `play(setup, fights, seed)` is the simulator. The finalists are played again with a new seed, since an encounter
    chosen for landing near `wanted` would look nearer than it is.
    """
    chance, strength = Random(seed), 0.5
    probes: dict[Lineup, Proposal] = {}
    steps = PROBES + 5 * _FINALISTS

    def measure(lineup: Lineup, fights: int, dice: int) -> Proposal:
        cost = sum(foe.card.mana_value * foe.count for foe in lineup)
        return Proposal(lineup, cost, play(designer.set_up(lineup), fights, dice))

    def nearest(proposals: Iterable[Proposal], count: int) -> tuple[Proposal, ...]:
        return tuple(sorted(proposals, key=lambda it: abs(_chance(it) - wanted))[:count])

    for step in range(PROBES):
        lineup = designer.draw(strength, chance)
        if lineup not in probes:
            probes[lineup] = measure(lineup, designer.probe_fights, seed)
        strength = min(1, max(0, strength + (_chance(probes[lineup]) - wanted) * 1.5 / (step + 3)))
        yield Tuning((step + 1) / steps, nearest(probes.values(), PROPOSALS))
    finalists = list(nearest(probes.values(), _FINALISTS))
    for index, finalist in enumerate(finalists):
        finalists[index] = measure(finalist.enemies, 5 * designer.probe_fights, seed + 1)
        done = PROBES + 5 * _FINALISTS * (index + 1) / len(finalists)
        yield Tuning(done / steps, nearest(finalists, PROPOSALS))


def _chance(proposal: Proposal) -> float:
    return proposal.report.party_wins / proposal.report.fights


def automatic(cards: Iterable[Card], rules: Ruleset) -> Iterator[Card]:
    return (card for card in cards if explain(card, rules).status == "automatic")


def fighting_creatures(theme: Iterable[Card], rules: Ruleset) -> list[Card]:
    """Return the theme's creatures that bots can play in full, or any of its creatures if there are none.

    Pass the theme shuffled, since only the start of a large one is used.
    """
    creatures = [
        card
        for card in theme
        if "Creature" in card.front.types and not card.token and card.mana_value and _has_numbers(card)
    ]
    if not creatures:
        raise ManatableError("No creature with a cost, a power and a toughness matches that theme.")
    return list(islice(automatic(creatures, rules), _ENOUGH_CREATURES)) or creatures[:_ENOUGH_CREATURES]


def _has_numbers(card: Card) -> bool:
    power, toughness = card.front.power or "", card.front.toughness or ""
    return power.isdecimal() and toughness.isdecimal() and int(power) > 0 and int(toughness) > 0


def fill(creatures: list[Card], budget: int, most: int, chance: Random) -> dict[Card, int]:
    """Pick up to `most` creatures, of up to three different cards, within a total mana value. Returns card: count."""
    counts: dict[Card, int] = {}
    for _ in range(most):
        known = [card for card in counts if card.mana_value <= budget and "Legendary" not in card.front.supertypes]
        new = (
            [card for card in creatures if card.mana_value <= budget and card not in counts] if len(counts) < 3 else []
        )
        if not (known or new):
            break
        card = chance.choice(known if known and (not new or chance.random() < 0.45) else new)
        counts[card] = counts.get(card, 0) + 1
        budget -= card.mana_value
    return counts
