""" "Build me a fight": finding, by simulation, the line-up that a party beats as often as the GM wants."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Set
from math import inf
from random import Random
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from manatable.sim.belief import Belief, ease_of
from manatable.sim.bots.bot import Party
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup, cost_of
from manatable.sim.report import Report, wilson_interval
from manatable.story.model import AnyPart

_LADDERS = 6
_NEAR = 0.3
"""How far from the wanted ease a line-up may be. That is 12 points in an even fight, and 8 at 80%."""
_HOPELESS = 0.04
"""With no line-up this likely to be near the wish, the search settles for the nearest."""
_GOOD_ENOUGH = 0.8
"""A measured line-up is kept if it has this share of the promise of the best."""
_REPEATED = 0.25
"""The appeal of a line-up whose creatures have all been proposed already."""
_CROWD = 7
"""More enemies than this are slow to play, and appeal less."""
_DRAGS = 0.25
"""Enemies that draw this share of their fights, as the indestructible do, are given up."""
_FAIR_TRIAL = 8
"""A spell that has been held for this many fights, and never cast, is of no use."""
_FEWEST_AT_ONCE, _MOST_AT_ONCE = 2, 12


class Effort(Struct, frozen=True):
    searching: int
    """After so many fights, the search settles for the nearest line-up."""
    measuring: int
    """The fights that a line-up must have had before it is proposed."""


THOROUGH = Effort(searching=130, measuring=60)


class Designer(Protocol):
    even: float
    """The muscle against which a party like this one tends to win half its fights."""

    def ladder(self, chance: Random) -> list[Lineup]:
        """Return line-ups to choose among, without their spells."""

    def armed(self, lineup: Lineup, idle: Set[str] = frozenset()) -> Lineup:
        """Give a line-up its spells and its leader. `idle` names spells that are not to be given."""

    def set_up(self, lineup: Lineup) -> FightSetup:
        """Return the fight against this line-up at the table as it stands."""

    def written_into(self, fight: AnyPart, lineup: Lineup) -> AnyPart:
        """Return a prepared fight with this line-up in place of its enemies."""


class Measured(Struct, frozen=True):
    fights: int
    party_wins: int
    interval: tuple[float, float]
    party: Party


class Proposal(Struct, frozen=True):
    enemies: Lineup
    cost: int
    """The enemies' mana values together."""
    chance: float
    """The party's chance to win."""
    measured: Measured | None = None
    """The fights that gave `chance`. With none, it is an estimate from the search."""
    missed: Literal["easier", "harder"] | None = None
    """Set if the wanted chance is outside the measured interval."""
    fight: AnyPart | None = None
    """The scene's fight with these enemies, exactly as it was simulated."""


class Tuning(Struct, frozen=True):
    share_done: float
    proposals: tuple[Proposal, ...]
    """Nearest to the wanted chance first, and last the one that is still being sought."""


Play = Callable[[Lineup, int, int], Report]
"""The simulator: it takes a line-up, a number of fights and a seed."""


def tune(
    designer: Designer, wanted: float, seed: int, play: Play, count: int = 3, effort: Effort = THOROUGH
) -> Iterator[Tuning]:
    """Search for `count` line-ups that the party beats with chance `wanted`, yielding the best so far at each step."""
    search, found = LineupSearch(designer, seed), list[Proposal]()
    count = min(count, search.choices)
    for number in range(count):
        for share, proposal in search.find(wanted, play, effort):
            yield Tuning((number + share) / count, (*found, proposal))
        found = sorted([*found, proposal], key=lambda it: abs(it.chance - wanted))
    yield Tuning(1, tuple(found))


class _Trials:
    """All the fights against one line-up."""

    def __init__(self) -> None:
        self.fights = self.wins = self.draws = 0
        self.cast: set[str] = set()
        self.party: Party = "casual"


class LineupSearch:
    """Finds line-ups for one party, each unlike the last. What it learns in finding one helps with the next.

    Each step plays the line-up that is likeliest to be near the wish. One that turns out otherwise is dropped after a
    few fights, so most fights go to the one that is proposed, and they are its measurement.
    """

    def __init__(self, designer: Designer, seed: int, most_enemies: float = inf) -> None:
        self._designer, self._dice = designer, Random(seed)
        rungs = (rung for _ in range(_LADDERS) for rung in designer.ladder(self._dice))
        self._rungs = list({_creatures(rung): rung for rung in rungs if _number(rung) <= most_enemies}.values())
        self._belief = Belief([designer.armed(rung) for rung in self._rungs], designer.even)
        self._proposed: list[int] = []
        self._held: Counter[str] = Counter()
        self._cast: set[str] = set()
        self._dragging: set[str] = set()
        self.choices = len(self._rungs)

    def find(
        self, wanted: float, play: Play, effort: Effort, *, again: bool = False
    ) -> Iterator[tuple[float, Proposal]]:
        """Yield the share of the work that is done, and the best so far. The last is measured.

        It is not one that has been found before, unless `again` allows that.
        """
        target, appeals = ease_of(wanted), self._appeals(again=again)
        trials = defaultdict[Lineup, _Trials](_Trials)
        spent, share, most = 0, 0.0, effort.searching + effort.measuring
        rung = self._choose(target, appeals, searching=True)
        while (tried := trials[lineup := self._armed(rung)]).fights < effort.measuring:
            fights = min(max(_FEWEST_AT_ONCE, tried.fights // 2), _MOST_AT_ONCE, effort.measuring - tried.fights)
            self._learn(rung, lineup, tried, play(lineup, fights, self._dice.getrandbits(31)))
            spent += fights
            share = max(share, 0.95 * min(1, max(spent / most, tried.fights / effort.measuring)))
            yield share, Proposal(_only(lineup, self._cast), cost_of(lineup), self._belief.chance(rung))
            measured = tried.fights == effort.measuring
            if measured and spent < effort.searching and _proposal(lineup, tried, wanted).missed:
                appeals[rung] = 0
            if spent < most:
                best = self._choose(target, appeals, searching=spent < effort.searching)
                own, rival = (appeals[it] * self._hope(it, target) for it in (rung, best))
                if not measured or self._drags(rung) or own < _GOOD_ENOUGH * rival:
                    rung = best
        self._proposed.append(rung)
        yield 1, _proposal(lineup, tried, wanted)

    def _appeals(self, *, again: bool) -> dict[int, float]:
        """Return how well each line-up that may be proposed would please, apart from its difficulty."""
        uses = Counter(foe.card.key for place in self._proposed for foe in self._rungs[place])
        appeals = {}
        for place, rung in enumerate(self._rungs):
            if again or place not in self._proposed:
                number = _number(rung)
                repeats = sum(foe.count * uses[foe.card.key] for foe in rung) / number + self._proposed.count(place)
                appeals[place] = min(1, _CROWD / number) / (1 + repeats * (1 / _REPEATED - 1))
        return appeals

    def _choose(self, target: float, appeals: dict[int, float], *, searching: bool) -> int:
        rungs = [rung for rung in appeals if not self._drags(rung)] or list(appeals)
        hopes = {rung: self._hope(rung, target) for rung in rungs}
        if searching and (hopeful := [rung for rung in rungs if appeals[rung] and hopes[rung] >= _HOPELESS]):
            return max(hopeful, key=lambda rung: appeals[rung] * hopes[rung])
        return min(rungs, key=lambda rung: self._likely_miss(rung, target))

    def _drags(self, rung: int) -> bool:
        return any(foe.card.key in self._dragging for foe in self._rungs[rung])

    def _hope(self, rung: int, target: float) -> float:
        ease = self._belief.ease(rung)
        return ease.cdf(target + _NEAR) - ease.cdf(target - _NEAR)

    def _likely_miss(self, rung: int, target: float) -> float:
        ease = self._belief.ease(rung)
        return (ease.mean - target) ** 2 + ease.variance

    def _learn(self, rung: int, lineup: Lineup, tried: _Trials, report: Report) -> None:
        held = {spell.name for foe in lineup for spell in foe.spells}
        tried.fights, tried.wins = tried.fights + report.fights, tried.wins + report.party_wins
        tried.cast |= held.difference(report.unused)
        tried.party, tried.draws = report.party, tried.draws + report.draws
        if tried.draws >= _DRAGS * tried.fights:
            self._dragging.update(foe.card.key for foe in lineup)
        self._belief.learn(rung, report.party_wins, report.fights)
        self._held.update(dict.fromkeys(held, report.fights))
        self._cast |= tried.cast

    def _armed(self, rung: int) -> Lineup:
        idle = {name for name, fights in self._held.items() if fights >= _FAIR_TRIAL} - self._cast
        return self._designer.armed(self._rungs[rung], idle)


def _proposal(lineup: Lineup, tried: _Trials, wanted: float) -> Proposal:
    low, high = wilson_interval(tried.wins, tried.fights)
    return Proposal(
        _only(lineup, tried.cast),
        cost_of(lineup),
        tried.wins / tried.fights,
        Measured(tried.fights, tried.wins, (low, high), tried.party),
        "easier" if wanted < low else "harder" if wanted > high else None,
    )


def _number(lineup: Lineup) -> int:
    return sum(foe.count for foe in lineup)


def _creatures(lineup: Lineup) -> frozenset[tuple[str, int]]:
    return frozenset((foe.card.key, foe.count) for foe in lineup)


def _only(lineup: Lineup, cast: Set[str]) -> Lineup:
    """Take away the spells that were never cast."""
    return tuple(replace(foe, spells=tuple(it for it in foe.spells if it.name in cast)) for foe in lineup)
