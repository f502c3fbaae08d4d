"""Every card the table knows: imported, built in and custom, behind one set of methods."""

import sqlite3
import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, compress, count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from manatable.cards.custom import CustomCards
from manatable.cards.index import Index
from manatable.cards.model import PRINTING_MARK, Card, plain_key
from manatable.cards.names import fold_name
from manatable.cards.search.matching import matches
from manatable.cards.shelf import LIBRARY_FILE, CardSet, Shelf, connect, format_of
from manatable.errors import ManatableError

_ARENA_SET_CODES = {"DAR": "DOM", "CONF": "CON"}
_ORIGINS = ("real", "starter", "custom")
_LONGEST_NAME = 200
_CLOSE_ENOUGH = 65


class LibraryCounts(Struct, frozen=True):
    """Tokens are left out."""

    real: int
    starter: int
    custom: int


class CardLibrary:
    """Safe to share between threads. Opening reads nothing, and what any process imports shows at the next call."""

    def __init__(self, folder: Path, builtin: Sequence[Card] = (), *, with_secrets: bool = True) -> None:
        self.folder = folder
        self.custom = CustomCards(folder)
        self._builtin = builtin
        self._with_secrets = with_secrets
        self._has_secrets = False
        self._for_players: CardLibrary | None = None
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._imported_version: int | None = None
        self._local: Shelf | None = None
        self._local_version: object = None
        self._shelves: list[Shelf] = []
        self._cached_index: Index | None = None

    def get(self, key: str, sets: Iterable[str] = ()) -> Card | None:
        """The card with this key: at its lowest rarity in `sets` if it is in one, else in its usual printing.

        A key from `keeping_printing` gives that printing.
        """
        with self._reading():
            if card := self._card(key, _set_codes(sets)):
                return card
            set_code, _, number = key.rpartition(PRINTING_MARK)[2].partition(":")
            card = self._card(plain_key(key), [set_code], number.lower())
            return card and replace(card, key=key)

    def keeping_printing(self, card: Card) -> Card:
        """The card under a key that brings back this very printing, if that is not the usual one."""
        usual, printing = self.get(card.key), card.printing
        if usual is None or usual.printing == printing:
            return card
        return replace(card, key=f"{card.key}{PRINTING_MARK}{printing.set_code}:{printing.number}")

    def for_players(self) -> "CardLibrary":
        """The library as it would be had the secret cards never been made, so that no count or hint betrays one."""
        with self._reading():
            if not self._has_secrets:
                return self
            self._for_players = self._for_players or CardLibrary(self.folder, self._builtin, with_secrets=False)
            return self._for_players

    def find(self, name: str, set_code: str = "", number: str = "") -> Card | None:
        """The card that a person means by `name`, whatever its case, accents and punctuation.

        A playable card beats a token; then a full name beats a front face, another face and an alias, in that order.
        Set and number are hints: they choose among namesakes and printings, and wrong ones are ignored.
        """
        sets = _set_codes([set_code])
        number = number.strip().lower().replace("*", "★")
        typed = name.strip().casefold()
        ranked = []
        with self._reading():
            for shelf in self._shelves:
                for kind, key in shelf.named(fold_name(name)):
                    if card := shelf.card(key, sets, number):
                        elsewhere = card.printing.set_code not in sets
                        hints = (elsewhere, elsewhere or card.printing.number.lower() != number)
                        rank = (card.token, kind, hints, card.name.casefold() != typed, _ORIGINS.index(card.origin))
                        ranked.append((rank, card))
        if ranked:
            return min(ranked, key=lambda pair: pair[0])[1]
        # Arena marks its rebalanced cards with "A-".
        return self.find(typed[2:], set_code) if typed.startswith("a-") and typed[2:4] != "a-" else None

    def suggest(self, name: str, limit: int = 5) -> list[str]:
        """The full names closest to a name that was not found, best first."""
        folded = fold_name(name[:_LONGEST_NAME])
        with self._reading():
            index = self._index()
            close = process.extract(folded, index.names, scorer=fuzz.ratio, limit=limit * 3, score_cutoff=_CLOSE_ENOUGH)
            scores = {place: score for _, score, place in close}
            # A short form, or a misspelt front face, is far from the whole name but close to its beginning.
            if len(folded) >= 4:
                begins = bisect_left(index.names, folded[:2]), bisect_left(index.names, folded[:2] + "\uffff")
                for place in range(*begins):
                    score = fuzz.ratio(folded, index.names[place][: len(folded)], score_cutoff=80) * 0.85
                    if score > scores.get(place, 0):
                        scores[place] = score
            return self._names_at(sorted(scores, key=lambda place: -scores[place]), limit)

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """Full names that begin with `prefix`, then those with a later word that does."""
        folded = fold_name(prefix[:_LONGEST_NAME])
        if not folded:
            return []
        with self._reading():
            index = self._index()
            beginning = range(bisect_left(index.names, folded), bisect_left(index.names, folded + "\uffff"))
            later = compress(count(), index.prose("folded").containing(" " + folded))
            return self._names_at(chain(beginning, later), limit)

    def search(self, query: str, limit: int = 50, offset: int = 0, within: str = "") -> tuple[int, list[Card]]:
        """How many cards match both `query` and `within`, and one page of them (all, if `limit` is 0).

        Each card comes in a printing that matched. A bad query raises QueryError.
        """
        with self._reading():
            found = matches(self._index(), query, within)
            page = found.page(offset, offset + limit if limit else None)
            cards = [self._card(key, [code] if code else [], number.lower()) for key, code, number in page]
            return found.total, [card for card in cards if card]

    def matching_keys(self, query: str, within: str = "") -> list[str]:
        """The keys of all that `search` finds: a quick way to filter a list of one's own."""
        with self._reading():
            return [key for key, _, _ in matches(self._index(), query, within).page(0, None)]

    def in_sets(self, codes: Iterable[str]) -> list[Card]:
        """The playable cards of these sets by name, each at its lowest rarity in them."""
        sets = _set_codes(codes)
        with self._reading():
            cards = [shelf.card(key, sets) for shelf in self._shelves for key in shelf.keys_in(sets)]
        return sorted((card for card in cards if card and not card.token), key=lambda card: card.name)

    def sets(self) -> list[CardSet]:
        """Every set with a playable card in the library, newest first."""
        with self._reading():
            return list(self._index().sets)

    def counts(self) -> LibraryCounts:
        with self._reading():
            origins = sum((shelf.origins() for shelf in self._shelves), Counter[str]())
        return LibraryCounts(*(origins[origin] for origin in _ORIGINS))

    def close(self) -> None:
        """Let go of files and memory. A later call opens them again."""
        with self._lock:
            for database in (self._database, self._local and self._local.database):
                if database:
                    database.close()
            self._database = self._local = self._imported_version = self._cached_index = None
            if self._for_players:
                self._for_players.close()

    def _card(self, key: str, sets: Sequence[str] = (), number: str = "") -> Card | None:
        return next((card for shelf in self._shelves if (card := shelf.card(key, sets, number))), None)

    def _names_at(self, places: Iterable[int], limit: int) -> list[str]:
        index = self._index()
        names: dict[str, None] = {}
        for place in places:
            if len(names) >= limit:
                break
            if index.playable[place] and (card := self._card(index.keys[place])):
                names[card.name] = None
        return list(names)

    def _index(self) -> Index:
        if self._cached_index is None:
            self._cached_index = Index(self._shelves)
        return self._cached_index

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Hold one state of the library for the length of a call, even if an import commits meanwhile."""
        path = self.folder / LIBRARY_FILE
        with self._lock:
            if self._database is None and path.exists():
                self._database = connect(path)
            try:
                self._shelves = [*self._imported_shelves(), self._local_shelf()]
                yield
            except sqlite3.DatabaseError as error:
                raise ManatableError(f"The card library {path} cannot be read: {error}.") from error
            finally:
                if self._database:
                    self._database.rollback()

    def _imported_shelves(self) -> list[Shelf]:
        if self._database is None:
            return []
        self._database.execute("BEGIN")
        has_cards = format_of(self._database) > 0
        (version,) = self._database.execute("PRAGMA data_version").fetchone()
        if version != self._imported_version:
            self._imported_version, self._cached_index = version, None
        return [Shelf(self._database)] if has_cards else []

    def _local_shelf(self) -> Shelf:
        version = self.custom.version()
        if self._local is None or version != self._local_version:
            custom = self.custom.read()
            sets = [CardSet(code, "Starter set", kind="starter set") for code in _codes_of(self._builtin)]
            cards = [card for card in custom.cards.values() if self._with_secrets or card.key not in custom.secret]
            self._has_secrets = self._with_secrets and bool(custom.secret)
            for code in _codes_of(cards):
                sets.append(CardSet(code, custom.set_names.get(code, f"Custom cards ({code})"), kind="custom"))
            if self._local:
                self._local.database.close()
            self._local = Shelf.holding([*self._builtin, *cards], sets)
            self._local_version, self._cached_index = version, None
        return self._local


def _set_codes(codes: Iterable[str]) -> list[str]:
    tidy = [code.strip().upper() for code in codes if code.strip()]
    return [_ARENA_SET_CODES.get(code, code) for code in tidy]


def _codes_of(cards: Iterable[Card]) -> set[str]:
    return {card.printing.set_code for card in cards}
