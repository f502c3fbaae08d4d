"""Reads the starter set from the data files beside this module."""

import re
from functools import cache
from importlib.resources import files

import msgspec

from manatable.cards.mana import parse_cost
from manatable.cards.model import Card, Face, Printing, Rarity, split_type_line

SET_CODE = "MTS"
_CARD_FILES = ("white", "blue", "black", "red", "green", "gold", "artifacts", "lands", "monsters")
_DECK_FILES = ("lamplighter", "smuggler", "powder-monkey", "beast-shaper", "orchard-warden")


class _WrittenCard(msgspec.Struct, forbid_unknown_fields=True):
    type: str
    cost: str = ""
    stats: str = ""
    loyalty: int | None = None
    rarity: Rarity = "common"
    text: str = ""


class StarterDeck(msgspec.Struct, frozen=True):
    """A ready-made NoR character."""

    slug: str
    name: str
    pitch: str
    entries: tuple[tuple[Card, int], ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The deck's cards, with one item for each copy."""
        return tuple(card for card, count in self.entries for _ in range(count))


@cache
def starter_cards() -> tuple[Card, ...]:
    written: dict[str, _WrittenCard] = {}
    for stem in _CARD_FILES:
        written |= msgspec.toml.decode(_read(f"cards/{stem}.toml"), type=dict[str, _WrittenCard])
    return tuple(_card(name, card, number) for number, (name, card) in enumerate(written.items(), 1))


def starter_card(name: str) -> Card:
    """The starter card of exactly this name. Raises KeyError if there is none."""
    return _cards_by_name()[name]


@cache
def starter_decks() -> tuple[StarterDeck, ...]:
    return tuple(_deck(stem) for stem in _DECK_FILES)


@cache
def _cards_by_name() -> dict[str, Card]:
    return {card.name: card for card in starter_cards()}


def _read(path: str) -> str:
    return files("manatable.starter").joinpath(path).read_text(encoding="utf-8")


def _card(name: str, written: _WrittenCard, number: int) -> Card:
    supertypes, types, subtypes = split_type_line(written.type)
    power, _, toughness = written.stats.partition("/")
    face = Face(
        name=name,
        cost=written.cost,
        supertypes=supertypes,
        types=types,
        subtypes=subtypes,
        text=written.text,
        power=power or None,
        toughness=toughness or None,
        loyalty=None if written.loyalty is None else str(written.loyalty),
        colors=parse_cost(written.cost).colors,
    )
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", ""))
    printing = Printing(set_code=SET_CODE, number=str(number), rarity=written.rarity)
    return Card(key=f"starter:{slug}", name=name, faces=(face,), printing=printing, origin="starter")


def _deck(stem: str) -> StarterDeck:
    """A deck file is an ordinary decklist that opens with two comments: its name and its pitch."""
    title, pitch, *lines = _read(f"decks/{stem}.txt").splitlines()
    entries = tuple((starter_card(name), int(count)) for count, name in (line.split(" ", 1) for line in lines))
    return StarterDeck(stem, title.removeprefix("// "), pitch.removeprefix("// "), entries)
