"""The line-ups that a fight's enemies can come in, from the weakest to the strongest.

Each is one step from the last, so a trial of one says something of its neighbours. Followers grow in number and in
size, and a card's numbers change only at the two ends, where nothing else is left.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from manatable.cards.model import Card
from manatable.generator import strength
from manatable.generator.cast import nature_of
from manatable.story.model import StoryEnemyLine, Twist

_MOST_FOLLOWERS = 10
_MOST_WEAKENED = _MOST_HEART = 2
_BOOSTS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))
_VENOM = 1.2
_HEART = 1.5
"""How many times stronger +1/+1 for each character makes a party."""
_FOR_A_TWIST = 0.1
"""How much nearer to the wanted strength, as a logarithm, a line-up must be to be worth a change of numbers."""
_STRENGTHENED = {"person": "Armed to the teeth", "beast": "The pick of the pack", "dead": "Past feeling pain"}
_VENOMOUS = {"person": "A poisoned blade", "beast": "Venom", "dead": "The touch of the grave"}
_WEAKENED = {"person": "Nursing an old wound", "beast": "Half starved", "dead": "Coming apart"}
_HEARTENED = "The better ground"


class Muster(NamedTuple):
    strength: float
    counts: tuple[int, ...]
    twists: tuple[Twist, ...]
    armed: bool


def nearest(ladder: Sequence[Muster], wanted: float) -> Muster:
    return min(ladder, key=lambda it: abs(log(it.strength / wanted)) + _FOR_A_TWIST * bool(it.twists))


def ladder_of(
    game: str, lines: Sequence[StoryEnemyLine], cards: Mapping[str, Card], party: int, most_power: float = inf
) -> list[Muster]:
    """Return the line-ups. In those with followers, the enemies' power together stays within `most_power`.

    The first line leads and keeps its count. So does a line with a condition, which is not weighed, or with a name.
    """
    creatures = [cards[it.card or it.line] for it in lines]
    nature, (power, toughness) = nature_of(creatures[0]), strength.numbers(creatures[0])
    free = [place for place, it in enumerate(lines) if place and not (it.when or it.name or it.party > 1)]
    free.sort(key=lambda place: strength.of_enemy(game, creatures[place], len(lines[place].cards)))
    fixed = tuple(0 if place in free or (place and it.reserve) else it.count for place, it in enumerate(lines))

    def weighed(counts: Sequence[int]) -> Iterator[tuple[int, int]]:
        return ((place, count) for place, count in enumerate(counts) if not lines[place].when)

    def muster(
        counts: tuple[int, ...], boost: tuple[int, int] = (0, 0), less: int = 0, heart: int = 0, *, armed: bool = True
    ) -> Muster:
        changes = [boost if place or not less else (-less, -less) for place in range(len(lines))]
        total = sum(
            count * strength.of_enemy(game, creatures[place], armed * len(lines[place].cards), changes[place])
            for place, count in weighed(counts)
        )
        twists = (
            *[Twist(_STRENGTHENED[nature], "+{}/+{}".format(*boost), "enemies")] * any(boost),
            *[Twist(_WEAKENED[nature], f"-{less}/-{less}", "leader")] * bool(less),
            *[Twist(_HEARTENED, f"+{heart}/+{heart}", "party")] * bool(heart),
        )
        return Muster(max(1, total) / _HEART**heart, counts, twists, armed)

    def is_bearable(counts: Sequence[int], more: int = 0) -> bool:
        return sum(count * (strength.numbers(creatures[at])[0] + more) for at, count in weighed(counts)) <= most_power

    slack = max(0, min(power - 2, toughness - 1, _MOST_WEAKENED))
    ladder = [muster(fixed, less=slack, heart=heart, armed=False) for heart in range(_MOST_HEART, 0, -1)]
    ladder += [muster(fixed, less=less, armed=False) for less in range(slack, -1, -1)]
    ladder.append(muster(fixed))
    for sizes in _followers(len(free), *_crowds(game, party)):
        counts = tuple(sizes.count(free.index(place)) if place in free else it for place, it in enumerate(fixed))
        if not is_bearable(counts):
            break
        ladder.append(muster(counts))
    most = ladder[-1].counts
    # Deathtouch gets through any armour, which is what a party that has outgrown every creature relies on.
    venom = Twist(_VENOMOUS[nature], "deathtouch", "leader")
    strongest = (muster(most, boost) for boost in _BOOSTS if is_bearable(most, boost[0]))
    return ladder + [it._replace(strength=it.strength * _VENOM, twists=(venom, *it.twists)) for it in strongest]


def _crowds(game: str, party: int) -> tuple[int, int]:
    """Return how many followers come before any grows, and the most. SPARKS's shared Health cannot bear a crowd."""
    return (party, min(_MOST_FOLLOWERS, 2 * party + 4)) if game == "nor" else (max(1, party - 1), party + 1)


def _followers(sizes: int, few: int, most: int) -> Iterator[list[int]]:
    """Yield the followers' sizes, counting from 0, as one after another joins or gives way to a larger.

    Every second one is a size up, so that there are two kinds. They are not many more than `few` until the largest
    have come, since a crowd is slow to play.
    """
    top, most = max(0, sizes - 2), most if sizes else 0
    ranks: list[int] = []
    while len(ranks) < most or min(ranks, default=top) < top:
        lowest = min(ranks, default=0)
        if len(ranks) < most and (lowest == top or len(ranks) < few + (lowest + 1) * (few + 2) // 4):
            ranks.append(max(0, lowest - 1))
        else:
            ranks[ranks.index(lowest)] += 1
        yield [min(sizes - 1, rank + place % 2) for place, rank in enumerate(ranks)]
