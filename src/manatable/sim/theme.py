"""Which creatures and spells suit a theme, and are of use to an enemy."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import log
from random import Random

from manatable.cards.model import Card
from manatable.engine.effects.support import explain
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.errors import ManatableError
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree.walk import walk
from manatable.sim.lineup import Lineup, ladder_of, lineup_of, muscle

_ENOUGH_CREATURES = 120
_BANDS = 6
_KINDS = 3
"""The most different creatures in one fight."""
_FIGHTING = (tree.Boost, tree.CreateToken, tree.Damage, tree.Destroy, tree.Fight, tree.LoseLife, tree.PutCounters)
_ALWAYS_THERE = frozenset(("Creature", "Planeswalker", "Battle"))


class Theme:
    """The cards of a theme, in a seeded order.

    `nearby(creature)` gives the other cards of that creature's world or set. Most themes, such as Zombies, hold no
    spells, and then a creature's spells come from there.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        rules: Ruleset,
        seed: int = 0,
        nearby: Callable[[Card], Sequence[Card]] | None = None,
    ) -> None:
        mixed = sorted({card.key: card for card in cards if not card.token}.values(), key=lambda card: card.key)
        Random(seed).shuffle(mixed)
        self._rules, self._seed, self._nearby = rules, seed, nearby
        self._creatures = [card for card in mixed if "Creature" in card.front.types]
        self._spells = list(filter(_is_a_spell, mixed))
        self.spells_for = cache(self._spells_for)

    def fighters(self, suits: Callable[[Card], bool] = lambda _: True) -> list[Card]:
        """Return creatures that can attack: those that suit and that bots play in full, if there are any."""
        able = [card for card in self._creatures if card.mana_value and has_numbers(card)]
        for candidates in (filter(self._is_automatic, filter(suits, able)), filter(suits, able), able):
            if found := list(islice(filter(attacks, candidates), _ENOUGH_CREATURES)):
                return found
        raise ManatableError("No creature that has a cost and can attack matches that theme.")

    def _spells_for(self, caster: Card) -> list[Card]:
        """Return the spells in a creature's colours that suit it, with those that name its kind first."""
        nearby = list(self._nearby(caster)) if self._nearby else []
        Random(f"{self._seed}:{caster.key}").shuffle(nearby)
        kin = frozenset(caster.front.subtypes)
        kinds = {
            kind
            for card in (*self._creatures, *nearby)
            if "Creature" in card.front.types
            for kind in card.front.subtypes
        }
        own, strangers = _naming(kin), _naming(kinds - kin)

        def suiting(spells: Iterable[Card]) -> Iterator[Card]:
            in_colours = (it for it in spells if it.cost_colors and set(it.cost_colors) <= set(caster.cost_colors))
            return (it for it in in_colours if not strangers(it) and is_of_use(it, kin) and self._is_automatic(it))

        themed = Random(f"{self._seed}:{caster.key}").sample(self._spells, len(self._spells))
        others = list(filter(_is_a_spell, nearby))
        found = [*suiting(filter(own, (*themed, *others))), *suiting(themed or others)]
        return list({card.name: card for card in found}.values())

    def _is_automatic(self, card: Card) -> bool:
        return explain(card, self._rules).status == "automatic"


def band(creatures: Sequence[Card], chance: Random) -> list[Card]:
    """Pick a dear, a middling and a cheap creature that belong together: of one kind, or else of one colour."""
    first = chance.choice(creatures)
    kindred = [card for card in creatures if set(card.front.subtypes[:1]) & set(first.front.subtypes)]
    alike = [card for card in creatures if set(card.colors) & set(first.colors) or card.colors == first.colors]
    fellows = next((it for it in (kindred, alike) if len(it) >= _KINDS), creatures)
    ranked = sorted(fellows, key=lambda card: -card.mana_value)
    thirds = (ranked[len(ranked) * n // _KINDS : len(ranked) * (n + 1) // _KINDS] for n in range(_KINDS))
    return [chance.choice(third) for third in thirds if third]


def ladder_on(creatures: Sequence[Card], party: int, even: float, chance: Random) -> list[Lineup]:
    """Return line-ups of one band, from weak to strong. `even` is the muscle that would be an even fight.

    Of a few bands, it takes the one that makes such a fight without a horde, since a horde is slow to play.
    """

    def misfit(band: list[Card]) -> float:
        needed = even * len(band) / muscle(lineup_of(dict.fromkeys(band, 1)))
        return abs(log(needed / (party + 1)))

    return ladder_of(min((band(creatures, chance) for _ in range(_BANDS)), key=misfit), party)


def _is_a_spell(card: Card) -> bool:
    return len(card.faces) == 1 and not card.types.isdisjoint(("Instant", "Sorcery"))


def has_numbers(card: Card) -> bool:
    power, toughness = card.front.power or "", card.front.toughness or ""
    return power.isdecimal() and toughness.isdecimal() and int(power) > 0 and int(toughness) > 0


def attacks(card: Card) -> bool:
    for ability in compile_face(card.front):
        match ability:
            case tree.Keyword("defender"):
                return False
            case tree.Static(tree.This(), changes):
                if any(isinstance(it, tree.Rule) and it.name.startswith("can't attack") for it in changes):
                    return False
    return True


def _naming(kinds: Iterable[str]) -> Callable[[Card], bool]:
    """Return a test of whether a card's name or text speaks of one of these kinds: "Vampiric" does of Vampires."""
    words = [
        re.escape(it[:-1]) if len(it) > 5 else rf"{re.escape(it.removesuffix('f'))}(?:f|ves|vish|s)?\b" for it in kinds
    ]
    pattern = re.compile(rf"\b(?:{'|'.join(words)})")
    return lambda card: bool(words and pattern.search(f"{card.name} {card.front.text}"))


def is_of_use(spell: Card, kin: frozenset[str]) -> bool:
    """Return whether a spell helps in any fight: it needs no rare target, no other cards and no cost but its mana."""
    abilities = compile_face(spell.front)
    if "X" in spell.front.cost or not all(isinstance(it, tree.Spell) for it in abilities):
        return False
    nodes = list(walk(abilities))
    for node in nodes:
        match node:
            case (
                tree.Sacrifice()
                | tree.Discard(player=tree.YOU)
                | tree.LoseLife(player=tree.YOU)
                | tree.CreateToken(tree.TokenSpec(power=None))
            ):
                return False
            case tree.Each(filter) if filter.controller is None:
                return False
            case tree.Filter() if node.keywords or node.colors or node.counter or node.zone != "battlefield":
                return False
            case tree.Filter(types, barred) if "Creature" in barred or not _ALWAYS_THERE.union(kin).issuperset(types):
                return False
    return any(isinstance(node, _FIGHTING) for node in nodes)
