"""Who and where an expedition is about, drawn from the world's cards, and the words that name them in prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from statistics import median
from typing import TypeVar

from manatable.cards.mana import COLORS, sorted_colors
from manatable.cards.model import Card
from manatable.games.sparks.model.world import CLASSES, HUMANOID
from manatable.generator.strength import full_grown, muscle, numbers
from manatable.generator.templates import BLANKS, Nature, Scheme, Words, filled
from manatable.generator.world import CardWorld
from manatable.oracle.parser.vocabulary import plural_of
from manatable.story.model import Terrain

T = TypeVar("T")

_DEAD = ("Zombie", "Skeleton", "Spirit", "Wraith", "Specter", "Shade")
_SPEAKING = (*HUMANOID, "Demon", "God", "Sphinx", "Imp", "Praetor")
_ANIMALS = "Wolf Boar Bear Elk Ox Cat Dog Fox Goat Horse Lizard Ape Rhino Otter Badger Dinosaur Griffin Hyena Jackal"
_NEIGHBOURS = (
    "Kor Elf Dwarf Merfolk Kithkin Centaur Satyr Vedalken Moonfolk Halfling Gnome Cleric Monk Druid Scout Soldier"
)
_PROPER = ("Eldrazi", "Phyrexian")
_VAGUE = ("Human", "Ally", "Minion", "Elder", "Avatar", "Mutant")
_SETTLED = re.compile(r"\b(village|town(ship)?|harbou?r|retreat|refuge|market|landing|wharf|common|city|inn)\b", re.I)
_BASICS = dict(zip(("Plains", "Island", "Swamp", "Mountain", "Forest"), COLORS, strict=True))
_GROUND: dict[str, Terrain] = {"W": "plains", "U": "coast", "B": "swamp", "R": "mountain", "G": "forest"}
_SPOKEN_OF: dict[Terrain, str] = {
    "crypt": "crypt|tomb|cemetery|catacomb|grave|vault",
    "cave": "cave|grotto|mine\\b",
    "town": "village|town|market|city|quarter|guildgate|wharf",
    "ruin": "ruin|temple|chapel",
    "plains": "desert|dune|barren|waste|sand",
}
NAMES_KEPT = 7
"""The first names that a seed deals go to the six heroes, and to whoever the plot is about."""
_FEWEST_KIN = 4
_FEWEST_VILLAINS = 12
_VILLAINS = {"nor": ((4, 6), (4, 6)), "sparks": ((3, 4), (3, 5))}
"""The least and the most power, and then toughness, that suit a villain."""


@dataclass(frozen=True)
class Locale:
    name: str
    colors: str
    article: bool = False

    @property
    def said(self) -> str:
        """Its name as it stands in a sentence."""
        return f"the {self.name}" if self.article else re.sub("^The ", "the ", self.name)

    def is_a(self, kinds: str) -> bool:
        """Return whether its name says that it is one of these: "Cave of the Bear" a cave, "Wildwoods" a wood."""
        head = self.name.lower().partition(" of ")[0]
        # A short word must stand alone, or a garden would be a den.
        words = (it if len(it) > 3 else f" {it}" for it in kinds.lower().replace(",", " ").split())
        return any(f" {head}".endswith((it, f"{it}s")) for it in words)

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        """What its backdrop shows: what the name speaks of, or else the land of its colours."""
        named = (terrain for terrain, words in _SPOKEN_OF.items() if re.search(rf"\b({words})", self.name, re.I))
        return tuple(dict.fromkeys((*named, *map(_GROUND.__getitem__, self.colors))))[:2] or ("ruin",)


@dataclass(frozen=True)
class Ensemble:
    plot: Scheme
    villain: Card
    followers: tuple[Card, ...]
    home: Locale
    lair: Locale
    places: tuple[Locale, ...]
    blanks: dict[str, str]
    """A word for each of the templates' blanks."""


def dealt(items: Sequence[T], seed: int, hand: int = 1) -> list[T]:
    """Return all the items in a fixed order, from where this seed's hand begins. The next seed's begins after it."""
    order = Random(len(items)).sample(items, len(items))
    start = seed * hand % len(order) if order else 0
    return order[start:] + order[:start]


def nature_of(card: Card) -> Nature:
    kinds = set(card.front.subtypes)
    return "dead" if kinds.intersection(_DEAD) else "person" if kinds.intersection(_SPEAKING) else "beast"


def kind_of(card: Card) -> str:
    """Return the creature type that says most of a creature: a Human Werewolf is a Werewolf, a Human Monk a Monk."""
    telling = [it for it in card.front.subtypes if it not in _VAGUE]
    plain = "Stranger" if "Human" in card.front.subtypes else "Creature"
    return next((it for it in telling if it not in CLASSES), next(iter(telling), plain))


def noun(blank: str, kind: str) -> dict[str, str]:
    """Return a creature type's three forms: {foe}, {a_foe} and {foes}."""
    one, many = (it if kind.startswith(_PROPER) else it.lower() for it in (kind, plural_of(kind)))
    article = "an" if re.match("[aeio]|u(?!ni)", one.lower()) else "a"
    return {blank: one, f"a_{blank}": f"{article} {one}", f"{blank}s": many}


def noun_for(blank: str, card: Card) -> dict[str, str]:
    """Return the noun for one creature. A person whose type alone suggests an animal gets a trade: "a cat soldier"."""
    kind = kind_of(card)
    trades = [it.lower() for it in card.front.subtypes if it in CLASSES and it not in _VAGUE]
    is_clear = kind in CLASSES or (kind in _SPEAKING and plural_of(kind) != kind)
    return noun(blank, f"{kind} {trades[0]}" if nature_of(card) == "person" and trades and not is_clear else kind)


def as_said(card: Card) -> str:
    """Return a creature's name as it stands in a sentence: "the Mire Abbot", but "Ferryman's Hound"."""
    name = card.front.name
    return name if is_legend(card) or re.search("^The |'s |s' ", name) else f"the {name}"


def affinity(card: Card, other: Card) -> int:
    """Return how well two creatures belong together: by type, then by nature and colour."""
    shares_color = bool(set(card.colors) & set(other.colors)) or card.colors == other.colors
    return 3 * (kind_of(card) == kind_of(other)) + (nature_of(card) == nature_of(other)) + 2 * shares_color


def draw_cast(world: CardWorld, words: Words, seed: int, places: int) -> Ensemble:
    chance = Random(f"{seed} cast")
    plot, villain = _plot_and_villain(world, words, seed)
    others = [it for it in world.enemies if it is not villain and not is_legend(it)] or list(world.enemies)
    kin = [it for it in others if kind_of(villain) in it.front.subtypes]
    closest = sorted(others, key=lambda it: -affinity(it, villain))
    middling = median(map(muscle, others))
    lesser = [it for it in closest if muscle(it) <= middling][: 2 * _FEWEST_KIN]
    followers = list(dict.fromkeys((*kin, *closest[: 2 * _FEWEST_KIN], *lesser)))
    kinds = [kind_of(it) for it in followers if muscle(it) <= muscle(villain)] or [kind_of(villain)]
    foe = kind_of(villain) if len(kin) >= _FEWEST_KIN else max(kinds, key=kinds.count)
    if max(kinds.count(foe), len(kin)) < _FEWEST_KIN - 1 or foe in ("Stranger", "Creature"):
        foe = "Minion"
    home, lair, *stops = _places(world, words, villain, chance, places)
    blanks = dict.fromkeys(BLANKS, "") | noun("foe", foe) | noun("kind", foe)
    blanks |= noun("beast", _local(world, _ANIMALS, "Boar", foe, chance))
    blanks |= noun("folk", _local(world, _NEIGHBOURS, "Pilgrim", foe, chance))
    blanks |= {"villain": _name_of(villain, words, seed), "a_villain": noun_for("it", villain)["a_it"]}
    blanks["followers"] = "other " * (foe == kind_of(villain)) + blanks["foes"]
    blanks |= {"home": home.said, "lair": lair.said, "place": home.said, "prize": _prize(world, chance)}
    blanks["name"] = dealt(words.names, seed, NAMES_KEPT)[NAMES_KEPT - 1]
    blanks["secret"] = filled(plot.secret, blanks)
    return Ensemble(plot, villain, tuple(followers), home, lair, tuple(stops), blanks)


def is_legend(card: Card) -> bool:
    return "Legendary" in card.front.supertypes


def _plot_and_villain(world: CardWorld, words: Words, seed: int) -> tuple[Scheme, Card]:
    ranked = sorted(world.enemies, key=lambda it: _stature(it, world.game), reverse=True)
    greatest = ranked[: max(len(ranked) // 7, min(_FEWEST_VILLAINS, len(ranked) // 3), 3)]
    pairs = ((plot, [it for it in greatest if nature_of(it) in plot.who]) for plot in dealt(words.plot, seed))
    plot, fitting = next(pair for pair in pairs if pair[1])
    return plot, dealt(fitting, seed)[0]


def _stature(card: Card, game: str) -> int:
    """Return how well a creature would do as the villain: large and rare, but not more than new heroes can beat."""
    sizes = zip(numbers(card), full_grown(card), _VILLAINS[game], strict=True)
    misfit = sum(2 * max(0, least - it) + 6 * max(0, grown - most) for it, grown, (least, most) in sizes)
    return 3 * is_legend(card) + {"uncommon": 1, "rare": 2, "mythic": 3}.get(card.rarity, 0) - misfit


def _short(card: Card) -> str:
    return card.front.name.partition(",")[0]


def _name_of(villain: Card, words: Words, seed: int) -> str:
    if is_legend(villain):
        return re.sub("^The ", "the ", _short(villain))
    return dealt(words.beast_names if nature_of(villain) == "beast" else words.villain_names, seed)[0]


def _local(world: CardWorld, kinds: str, fallback: str, foe: str, chance: Random) -> str:
    found = [kind for kind in kinds.split() if world.kinds[kind] and kind != foe]
    return chance.choices(found, [world.kinds[it] for it in found])[0] if found else fallback


def _prize(world: CardWorld, chance: Random) -> str:
    """Return an artifact's name as it stands in a sentence. A plural one would not agree with its verb."""
    gear = (it for it in world.cards if it.front.types == ("Artifact",) and "Equipment" in it.front.subtypes)
    card = chance.choice([it for it in gear if re.fullmatch(r"[\w' -]*[^s]", _short(it))] or [None])
    if card is None:
        return "the Founder's Key"
    name = _short(card)
    return name if is_legend(card) and "," in card.front.name else "the " + name.removeprefix("The ")


def _takes_the(land: Card) -> bool:
    """It is "the Sunken Grotto" and "the Eye of Storms", but "Miller's Landing", and a legend's own name is bare."""
    name = _short(land)
    return (
        " " in name
        and not re.search("^The |'s |s' |(Township|Village|Harbou?r|Wharf|Landing)$", name)
        and (" of " in name or not is_legend(land))
    )


def _colors_of(land: Card) -> str:
    text = f"{land.front.type_line} {land.front.text}"
    return sorted_colors(color for basic, color in _BASICS.items() if basic in text or f"{{{color}}}" in text)[:2]


def _places(world: CardWorld, words: Words, villain: Card, chance: Random, stops: int) -> list[Locale]:
    """Return the home, the lair and a place for each stop: the world's own lands while they last."""
    named = {_short(land): Locale(_short(land), _colors_of(land), _takes_the(land)) for land in world.lands}
    lands = chance.sample(list(named.values()), len(named))
    towns = [it for it in lands if _SETTLED.search(it.name) and not set(it.colors) & set(villain.colors)]
    home = chance.choice([*towns, Locale(chance.choice(words.homes), "W")])
    wilds = [it for it in lands if it != home][: stops * 2 // 3 + 1]
    invented = _invented(world, words, chance, {home.name, *named})
    has_many = len(named) >= stops // 2
    lairs = (it for it in (*(next(invented) for _ in range(6)), *wilds) if not _SETTLED.search(it.name))
    lair = max(
        lairs, key=lambda it: (bool(set(it.colors) & set(villain.colors)), it.name in named and has_many), default=None
    )
    lair = lair or next(invented)
    rest = [it for it in wilds if it != lair][:stops]
    rest += [next(invented) for _ in range(stops - len(rest))]
    # The home is spoken of as a village, which takes no article: "Eel Market Steps has had enough".
    home = replace(home, article=home.article and " of " in home.name)
    return [home, lair, *chance.sample(rest, len(rest))]


def _invented(world: CardWorld, words: Words, chance: Random, taken: set[str]) -> Iterator[Locale]:
    """Yield places that are named after the creatures that live there."""
    patterns = [(it.color or "C", name) for it in words.country for name in it.places]
    for lap in count():
        for color, pattern in chance.sample(patterns, len(patterns)):
            dwellers = [it for it in world.enemies if color in (it.colors or "C")] or world.enemies
            kinds = [kind for it in dwellers if (kind := kind_of(it)) not in (*CLASSES, "Stranger", "Creature")]
            kind = chance.choice(kinds or ["Pilgrim"])
            name = filled(pattern, dict.fromkeys(BLANKS, "") | noun("kind", kind)) + f" {lap + 1}" * bool(lap)
            if name not in taken:
                taken.add(name)
                yield Locale(name, color.replace("C", ""))
