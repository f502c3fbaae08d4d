"""The library in columns, for searching. A column is read when first asked for, so memory follows use."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from manatable.cards.shelf import CardSet, Shelf


class Column:
    """One text for each row. Its answers are one byte for each row: 1 where the row matches."""

    def __init__(self, values: Sequence[str]) -> None:
        shared: dict[str, str] = {}
        self.values = [shared.setdefault(value, value) for value in values]
        self._distinct = list(shared)

    def where(self, test: Callable[[str], bool]) -> bytes:
        verdicts = {value: test(value) for value in self._distinct}
        return bytes(map(verdicts.__getitem__, self.values))

    def containing(self, needle: str) -> bytes:
        return bytes([needle in value for value in self.values])


class Printings:
    """Every printing, in the cards' order and then best first. A card with no known printing has a blank one."""

    def __init__(self, shelves: Sequence[Shelf], keys: Sequence[str]) -> None:
        shared: dict[str, str] = {}
        by_card: dict[str, list[str]] = {key: [] for key in keys}
        for key, *fields in chain.from_iterable(shelf.printing_rows() for shelf in shelves):
            by_card[key] += map(shared.setdefault, fields, fields)
        cells: list[str] = []
        self.owners = array("I")
        for place, key in enumerate(keys):
            fields = by_card[key] or ["", "", "", ""]
            cells += fields
            self.owners.extend([place] * (len(fields) // 4))
        self.set_code, self.number, self.rarity, self.artist = (Column(cells[start::4]) for start in range(4))

    def first_of(self, place: int) -> int:
        return bisect_left(self.owners, place)

    def of_cards(self, chosen: bytes) -> bytes:
        """From a byte for each card to the same byte for each of its printings."""
        return bytes([chosen[owner] for owner in self.owners])


class Index:
    """Cards are in order of name. It is valid until a shelf changes."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self._columns: dict[str, Column] = {}
        names = self._read("folded")
        self._order = array("I", sorted(range(len(names)), key=names.__getitem__))
        self._columns["folded"] = Column([names[row] for row in self._order])
        self.names = self._columns["folded"].values
        self.keys = self.column("key").values

    def _read(self, name: str) -> list[str]:
        return list(chain.from_iterable(shelf.card_column(name) for shelf in self.shelves))

    def column(self, name: str) -> Column:
        """`name` is "key" or one of the fields of `Facts`."""
        if name not in self._columns:
            values = self._read(name)
            self._columns[name] = Column([values[row] for row in self._order])
        return self._columns[name]

    @cached_property
    def playable(self) -> bytes:
        """1 for each card that is no token, emblem or art card."""
        return self.column("token").containing("0")

    @cached_property
    def printings(self) -> Printings:
        return Printings(self.shelves, self.keys)

    @cached_property
    def places_of_word(self) -> dict[str, list[int]]:
        """For each word in a name, the cards that have it."""
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            for word in name.split():
                places.setdefault(word, []).append(place)
        return places

    @cached_property
    def words(self) -> list[str]:
        return list(self.places_of_word)

    @cached_property
    def sets(self) -> list[CardSet]:
        """The sets that have a playable card, newest first."""
        pairs = set(zip(self.printings.set_code.values, self.printings.owners, strict=True))
        sizes = Counter(code for code, owner in pairs if code and self.playable[owner])
        known = {each.code: each for shelf in reversed(self.shelves) for each in shelf.sets()}
        sets = [replace(known.get(code) or CardSet(code, code), cards=size) for code, size in sorted(sizes.items())]
        return sorted(sets, key=lambda each: each.released, reverse=True)
