"""The library in columns, for searching. A column is read when first asked for, so memory follows use."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter

from msgspec.structs import replace

from manatable.cards.facts import with_tilde
from manatable.cards.shelf import CardSet, Shelf


class _Spread:
    """Repeats a byte for each distinct thing into a byte for each row, without a Python loop."""

    def __init__(self, thing_of_row: Sequence[int]) -> None:
        self._rows = len(thing_of_row)
        # With fewer than two indices, itemgetter gives no tuple.
        self._pick = itemgetter(*thing_of_row, 0, 0)

    def __call__(self, verdicts: Sequence[int]) -> bytes:
        return bytes(self._pick(verdicts))[: self._rows] if self._rows else b""


class Column:
    """One text for each row. Its answers are one byte for each row: 1 where the row matches."""

    def __init__(self, values: Sequence[str]) -> None:
        shared: dict[str, str] = {}
        self.values = [shared.setdefault(value, value) for value in values]
        # Testing each distinct value once pays only where values repeat, as costs and type lines do.
        self._distinct = list(shared) if len(shared) < len(values) / 2 else self.values

    @cached_property
    def _spread(self) -> Callable[[Sequence[int]], bytes]:
        if self._distinct is self.values:
            return bytes
        places = {value: place for place, value in enumerate(self._distinct)}
        return _Spread([places[value] for value in self.values])

    def where(self, test: Callable[[str], bool]) -> bytes:
        return self._spread([1 if test(value) else 0 for value in self._distinct])

    def containing(self, needle: str) -> bytes:
        return self._spread([1 if needle in value else 0 for value in self._distinct])


class Printings:
    """Every printing, in the cards' order and then best first. A card with no known printing has a blank one."""

    def __init__(self, shelves: Sequence[Shelf], keys: Sequence[str]) -> None:
        shared: dict[str, str] = {}
        place_of = {key: place for place, key in enumerate(keys)}
        owners: list[int] = []
        cells: list[str] = []
        for key, *fields in chain.from_iterable(shelf.printing_rows() for shelf in shelves):
            owners.append(place_of[key])
            cells += map(shared.setdefault, fields, fields)
        order = array("I", sorted(range(len(owners)), key=owners.__getitem__))
        self.owners = [owners[row] for row in order]
        self.set_code, self.number, self.rarity, self.artist = (
            Column([cells[4 * row + field] for row in order]) for field in range(4)
        )
        self.of_cards = _Spread(self.owners)

    def first_of(self, place: int) -> int:
        return bisect_left(self.owners, place)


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
    def text_with_tilde(self) -> Column:
        return Column(list(map(with_tilde, self.column("text").values, self.column("title").values)))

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
