"""What every stop is drawn with: the run's cast, its own dice, and its rewards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from manatable.cards.mana import COLORS
from manatable.cards.model import Card
from manatable.generator.cast import Ensemble, Locale
from manatable.generator.strength import numbers
from manatable.generator.templates import Happening, Words, filled
from manatable.generator.world import CardWorld
from manatable.story.loot.model import Item, Loot
from manatable.story.model import Recipe

PICK_OF = 3
_COLORLESS = 0.2


def coins(count: int) -> Item:
    return Item("Coins", count)


def purse(count: int) -> tuple[Loot, ...]:
    return (Loot(items=(coins(count),), to="each"),) if count else ()


def _is_dull(card: Card) -> bool:
    """Return whether a card is a creature that is small, or that has nothing to say for its cost."""
    size = sum(numbers(card))
    return "Creature" in card.types and (size < 4 or (not card.front.text and size <= 2 * card.mana_value))


@dataclass
class Run:
    recipe: Recipe
    world: CardWorld
    words: Words
    cast: Ensemble
    used: set[str] = field(default_factory=set)
    """The titles, lines and enemies' keys that stops have had, so that the others can differ."""
    described: set[str] = field(default_factory=set)
    """The lines of scenery that stops have opened with."""
    cards: dict[str, Card] = field(default_factory=dict)
    """All that the stops name, by key."""
    offered: Counter[str] = field(default_factory=Counter)
    """How many rewards each card is in, so that the same few do not come up again and again."""

    def keep(self, cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple(self.cards.setdefault(card.key, card).key for card in cards)


class Drawing:
    """The drawing of one stop."""

    def __init__(self, run: Run, place: Locale, depth: int, attempt: int = 0) -> None:
        self.run, self.place, self.depth = run, place, depth
        self.chance = Random(f"{run.recipe.seed} {place.name} {attempt}")
        self.blanks = run.cast.blanks | {"place": place.said, "name": self.fresh(run.words.names)}
        self._pools: dict[bool, Loot] = {}

    def say(self, template: str) -> str:
        return filled(template, self.blanks)

    def tell(self, template: str) -> str:
        """Fill in a part of the plot, where {name} is the same person from start to end."""
        return filled(template, self.run.cast.blanks)

    def fresh(self, lines: Iterable[str]) -> str:
        """Return one of these that the run has not had yet, if there is one."""
        lines = list(lines)
        line = self.chance.choice([it for it in lines if it not in self.run.used] or lines)
        self.run.used.add(line)
        return line

    def suits(self, template: Happening) -> bool:
        """Return whether it fits the country that the place's name speaks of, or else that of its colours."""
        countries, colors = self.run.words.country, tuple(self.place.colors)
        here = [it for it in countries if self.place.is_a(it.named)] or [it for it in countries if it.color in colors]
        return template.can_happen_in([it.kind for it in here if it.kind])

    def scenery(self) -> str:
        """Return a line about the country that the place's name speaks of, or else about that of its colours."""
        run, colors = self.run, tuple(self.place.colors or "C")
        of_its_colors = [line for it in run.words.country if it.color in colors for line in it.scenery]
        fitting = [line for it in run.words.country if self.place.is_a(it.named) for line in it.scenery]
        fitting, line = fitting or of_its_colors, self.fresh(of_its_colors)
        if line not in fitting or line in run.described:
            anywhere = [line for it in run.words.country if it.color == "C" for line in it.scenery]
            unread = [it for it in fitting if it not in run.described]
            unread = unread or [it for it in anywhere if it not in run.described]
            # These dice are apart from the stop's, so that scenery added for a name changes no enemy or reward.
            line = Random(f"{run.recipe.seed} {self.place.name} scenery").choice(unread or fitting)
        run.described.add(line)
        return self.say(line)

    def reward(self, *, rare: bool) -> Loot:
        """Return a pick of three for each character. It holds three cards of each colour, so it suits whoever comes."""
        if rare not in self._pools:
            prizes = self.chance.sample(self.run.world.prizes, len(self.run.world.prizes))
            offered = self.run.offered
            prizes.sort(key=lambda it: (_is_dull(it), offered[it.key] + 2 * (rare == (it.rarity == "common"))))
            plain = [it for it in prizes if not it.cost_colors][:PICK_OF]
            pool = [it for it in prizes if len(it.cost_colors) > 1][:1]
            # A colourless card suits everyone, so it would be in every character's pick.
            pool += [plain.pop(0)] if plain and self.chance.random() < _COLORLESS else []
            for color in COLORS:
                pool += [it for it in prizes if it.cost_colors == color][:PICK_OF]
            keys = self.run.keep([*self.chance.sample(pool, len(pool)), *plain])
            offered.update(keys)
            to_deck = self.run.recipe.game == "nor"
            self._pools[rare] = Loot(keys, pick=1, to="each", at_once=True, to_deck=to_deck, suited=PICK_OF)
        return self._pools[rare]
