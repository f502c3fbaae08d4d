"""What the fights so far say about many line-ups, most of which have not been played.

A line-up's *ease* is the party's chance to win as a normal score: 0 is an even fight, and 2 is won 98% of the time.
Ease falls as muscle grows, but muscle is a poor guess, since it does not read a card's text. So the eases are a
Gaussian process, in which line-ups that share a creature share the error about that creature.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log, sqrt
from statistics import NormalDist

from msgspec.structs import replace

from manatable.sim.lineup import Lineup, muscle

_NORMAL = NormalDist()
_SLOPE = 4.0
"""How far ease falls when the logarithm of muscle grows by 1."""
# How wrong the guess may be about each of these, as a standard deviation of ease.
_PARTY, _STEEPNESS, _NUMBERS, _SPELLS, _CREATURE, _LINEUP = 1.6, 1.0, 0.7, 2.0, 1.4, 0.25
_USUAL_NUMBER = 4
_UPSETS = 0.002
_SCORES = [step / 10 for step in range(-40, 41)]


def ease_of(chance: float) -> float:
    return _NORMAL.inv_cdf(min(max(chance, 1e-9), 1 - 1e-9))


class Belief:
    """Line-ups are named by their place in `lineups`. `even` is the muscle that is guessed to make an even fight."""

    def __init__(self, lineups: Sequence[Lineup], even: float) -> None:
        self._doubts = [_doubts(lineup, even) | {f"line-up {place}": _LINEUP} for place, lineup in enumerate(lineups)]
        self._means = [-_SLOPE * log(muscle(lineup) / even) for lineup in lineups]
        self._variances = [sum(size**2 for size in doubts.values()) for doubts in self._doubts]
        self._learnt: list[list[float]] = []
        """For each trial, the vector whose outer product it took from the covariances."""

    def ease(self, place: int) -> NormalDist:
        return NormalDist(self._means[place], sqrt(self._variances[place]))

    def chance(self, place: int) -> float:
        return _NORMAL.cdf(self._means[place] / sqrt(1 + self._variances[place]))

    def learn(self, place: int, wins: int, fights: int) -> None:
        before = self.ease(place)
        mean, variance = _after(before, wins, fights)
        slopes = [it / before.variance for it in self._covariances(place)]
        narrowed = sqrt(max(0, before.variance - variance))
        self._learnt.append([slope * narrowed for slope in slopes])
        self._means = [it + slope * (mean - before.mean) for it, slope in zip(self._means, slopes, strict=True)]
        self._variances = [it - less**2 for it, less in zip(self._variances, self._learnt[-1], strict=True)]

    def _covariances(self, place: int) -> list[float]:
        own = self._doubts[place].items()
        found = [sum(size * doubts.get(name, 0) for name, size in own) for doubts in self._doubts]
        for learnt in self._learnt:
            found = [it - learnt[place] * other for it, other in zip(found, learnt, strict=True)]
        return found


def _doubts(lineup: Lineup, even: float) -> dict[str, float]:
    """Return how far each unknown could move this line-up's ease."""
    whole, doubts = muscle(lineup), defaultdict[str, float](float)
    for foe in lineup:
        body = muscle((replace(foe, spells=()),))
        doubts[f"creature {foe.card.key}"] += _CREATURE * body / whole
        doubts["spells"] += _SPELLS * (muscle((foe,)) - body) / whole
    number = sum(foe.count for foe in lineup) / _USUAL_NUMBER
    return {**doubts, "party": _PARTY, "steepness": _STEEPNESS * log(whole / even), "numbers": _NUMBERS * log(number)}


def _after(before: NormalDist, wins: int, fights: int) -> tuple[float, float]:
    """Return the mean and variance of one line-up's ease, given these fights against it."""
    weights = {}
    for score in _SCORES:
        ease = before.mean + score * before.stdev
        chance = _UPSETS + (1 - 2 * _UPSETS) * _NORMAL.cdf(ease)
        weights[ease] = _NORMAL.pdf(score) * chance**wins * (1 - chance) ** (fights - wins)
    total = sum(weights.values())
    mean = sum(ease * weight for ease, weight in weights.items()) / total
    return mean, sum((ease - mean) ** 2 * weight for ease, weight in weights.items()) / total
