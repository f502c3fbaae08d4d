"""A guess, from the numbers on their cards, at how strong enemies are and at how strong they should be."""

from functools import lru_cache
from typing import NamedTuple

from manatable.cards.model import Card, printed_number
from manatable.games.sparks.story.preparation import PreparedFight
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree.walk import walk
from manatable.story.model import Battle

_KEYWORDS = {"double strike": 6, "first strike": 3, "deathtouch": 2, "flying": 2, "lifelink": 2}
_X = 3
_IF_HARD = 0.7
"""A hard SPARKS encounter has a tougher leader, so it needs only this share of the strength."""


class _Weights(NamedTuple):
    body: float
    power: float
    toughness: float
    both: float
    """For power times toughness. In NoR toughness is both armour and Health, so size counts for more than numbers."""
    spell: float
    alone: float
    """The strength that costs one typical character half their life."""
    growth: float
    """The exponent by which that grows with the party."""


_WEIGHTS = {"nor": _Weights(2, 1, 1, 1, 6, 44, 1.2), "sparks": _Weights(3, 3, 1, 0.5, 4, 24, 0.75)}


@lru_cache(maxsize=4096)
def _abilities(card: Card) -> int:
    return sum(_KEYWORDS.get(it.name, 0) if isinstance(it, tree.Keyword) else 1 for it in compile_face(card.front))


def numbers(card: Card) -> tuple[int, int]:
    return printed_number(card.front.power), printed_number(card.front.toughness)


@lru_cache(maxsize=4096)
def full_grown(card: Card) -> tuple[int, int]:
    """Return a creature's numbers after one use of any ability of its own that makes it grow."""
    nodes = list(walk(tuple(it for it in compile_face(card.front) if isinstance(it, tree.Activated))))
    counts = [it.count for it in nodes if isinstance(it, tree.PutCounters) and (it.on, it.kind) == (tree.THIS, "+1/+1")]
    counts += [0, *(it.toughness for it in nodes if isinstance(it, tree.Boost) and it.power == it.toughness)]
    growth, (power, toughness) = max(it if isinstance(it, int) else _X for it in counts), numbers(card)
    return power + growth, toughness + growth


def muscle(card: Card) -> int:
    """Return how imposing a creature is, in either game."""
    return 2 + 3 * sum(full_grown(card)) + _abilities(card)


def of_enemy(game: str, card: Card, spells: int = 0, change: tuple[int, int] = (0, 0)) -> float:
    """Return what one enemy adds to a fight's strength, with so many spells and this change to its numbers."""
    it, (power, toughness) = _WEIGHTS[game], (max(0, a + b) for a, b in zip(full_grown(card), change, strict=True))
    body = it.body + it.power * power + it.toughness * toughness + it.both * power * toughness
    return body + _abilities(card) + it.spell * spells


def first_guess(game: str, party: int, fight: Battle) -> float:
    """Return the strength at which this fight would cost a typical party of this size its toll."""
    it, is_hard = _WEIGHTS[game], isinstance(fight, PreparedFight) and fight.challenge == "hard"
    return float(it.alone * party**it.growth * (0.6 + 0.8 * fight.toll / 100) * (_IF_HARD if is_hard else 1))
