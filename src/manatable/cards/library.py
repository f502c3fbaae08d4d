"""Every card the table knows: imported, built in and custom, behind one set of methods."""

import logging
import sqlite3
import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import DecodeError, Struct
from msgspec.structs import replace

from manatable.cards.custom import CustomCards, CustomSource
from manatable.cards.database import LIBRARY_FILE, CardDatabase, CardSet, UnusableLibrary, connect, format_of
from manatable.cards.index import Index
from manatable.cards.model import PRINTING_MARK, Card, plain_key
from manatable.cards.names import fold_name
from manatable.cards.search.matching import matches
from manatable.errors import ManatableError
from manatable.paths import identity_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_ARENA_SET_CODES = {"DAR": "DOM", "CONF": "CON"}
_ORIGINS = ("real", "starter", "custom")
_LONGEST_NAME = 200
_CLOSE_ENOUGH = 65
_NO_CUSTOM_CARDS = CustomCards()
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)


class LibraryCounts(Struct, frozen=True):
    """How many cards the library has of each origin, not counting tokens."""

    real: int
    starter: int
    custom: int


class _SetAside(Exception):
    """The imported cards have just proved unreadable."""


def _despite_damage(method: Callable[Concatenate["CardLibrary", P], T]) -> Callable[Concatenate["CardLibrary", P], T]:
    """Retry a method once if it finds the imported cards damaged. The retry uses only starter and custom cards."""

    @wraps(method)
    def call(library: "CardLibrary", /, *args: P.args, **options: P.kwargs) -> T:
        try:
            return method(library, *args, **options)
        except _SetAside:
            return method(library, *args, **options)

    return call


class CardLibrary:
    """All known cards. It is safe to share between threads.

    Creating it reads nothing, and cards that any process imports show at the next call.
    """

    def __init__(
        self,
        folder: Path,
        builtin: Sequence[Card] = (),
        custom: CustomSource | None = None,
        *,
        with_secrets: bool = True,
    ) -> None:
        self.folder = folder
        self._path = folder / LIBRARY_FILE
        self._custom = custom
        self._builtin = builtin
        self._with_secrets = with_secrets
        self._for_players: CardLibrary | None = None
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._opened: object = None
        self._damage: tuple[object, str] | None = None
        """The state of the file when it proved unreadable, and what the host is told."""
        self._imported_version: int | None = None
        self._local: CardDatabase | None = None
        self._local_cards: dict[str, Card] = {}
        self._local_version: CustomCards | None = None
        self._databases: list[CardDatabase] = []
        self._cached_index: Index | None = None

    def get(self, key: str, sets: Iterable[str] = ()) -> Card | None:
        """The card with this key: at its lowest rarity in `sets` if it is in one, else in its usual printing.

        A key from `keeping_printing` gives that printing.
        """
        return self._get(key, _set_codes(sets))

    @_despite_damage
    def _get(self, key: str, sets: Sequence[str]) -> Card | None:
        with self._reading():
            if card := self._card(key, sets):
                return card
            set_code, _, number = key.rpartition(PRINTING_MARK)[2].partition(":")
            card = self._card(plain_key(key), [set_code], number.lower())
            return card and replace(card, key=key)

    def keeping_printing(self, card: Card) -> Card:
        """Return the card with a key that names its printing, "KEY@SET:NUMBER", unless it is the usual printing."""
        usual, printing = self.get(card.key), card.printing
        if usual is None or usual.printing == printing:
            return card
        return replace(card, key=f"{card.key}{PRINTING_MARK}{printing.set_code}:{printing.number}")

    def for_players(self) -> "CardLibrary":
        """The library as it would be had the secret cards never been made, so that no count or hint betrays one."""
        if not (self._custom and self._with_secrets and self._custom.read().secret):
            return self
        with self._lock:
            self._for_players = self._for_players or CardLibrary(
                self.folder, self._builtin, self._custom, with_secrets=False
            )
            return self._for_players

    def problem(self) -> str:
        """Why the imported cards are missing, if they are, and how the host gets them back."""
        self.counts()
        damage = self._damage or (self._for_players and self._for_players._damage)
        return damage[1] if damage and damage[0] == identity_of(self._path, with_content=True) else ""

    @_despite_damage
    def find(self, name: str, set_code: str = "", number: str = "") -> Card | None:
        """The card that a person means by `name`, whatever its case, accents and punctuation.

        A playable card beats a token; then a full name beats a front face, another face and an alias, in that order.
        The set, by code or name, and the number are hints: they choose among namesakes and printings, and
        wrong ones are ignored.
        """
        sets = _set_codes([set_code])
        number = number.strip().lower().replace("*", "★")
        typed = name.strip().casefold()
        ranked = []
        with self._reading():
            if len(set_code) > len("ISD"):
                sets += [code for database in self._databases for code in database.sets_named(set_code.strip())]
            for database in self._databases:
                for kind, key in database.named(fold_name(name)):
                    if card := database.card(key, sets, number):
                        elsewhere = card.printing.set_code not in sets
                        hints = (elsewhere, elsewhere or card.printing.number.lower() != number)
                        rank = (card.token, kind, hints, card.name.casefold() != typed, _ORIGINS.index(card.origin))
                        ranked.append((rank, card))
        if ranked:
            return min(ranked, key=lambda pair: pair[0])[1]
        # Arena marks its rebalanced cards with "A-".
        return self.find(typed[2:], set_code) if typed.startswith("a-") and typed[2:4] != "a-" else None

    @_despite_damage
    def suggest(self, name: str, limit: int = 5) -> list[str]:
        """The full names closest to a name that was not found, best first."""
        from rapidfuzz import fuzz, process  # It takes 4 MB, and few evenings need it.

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

    @_despite_damage
    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """Full names that begin with `prefix`, then those with a later word that does."""
        folded = fold_name(prefix[:_LONGEST_NAME])
        if not folded:
            return []
        with self._reading():
            index = self._index()
            beginning = range(bisect_left(index.names, folded), bisect_left(index.names, folded + "\uffff"))
            has_later_word = index.prose("folded").containing(" " + folded)
            later = (place for place, found in enumerate(has_later_word) if found)
            return self._names_at(chain(beginning, later), limit)

    @_despite_damage
    def search(self, query: str, limit: int = 50, offset: int = 0, within: str = "") -> tuple[int, list[Card]]:
        """How many cards match both `query` and `within`, and one page of them (all, if `limit` is 0).

        Each card comes in a printing that matched. A bad query raises QueryError.
        """
        with self._reading():
            found = matches(self._index(), query, within)
            page = found.page(offset, offset + limit if limit else None)
            cards = [self._card(key, [code] if code else [], number.lower()) for key, code, number in page]
            return found.total, [card for card in cards if card]

    @_despite_damage
    def matching_keys(self, query: str, within: str = "") -> list[str]:
        """The keys of all that `search` finds: a quick way to filter a list of one's own."""
        with self._reading():
            return [key for key, _, _ in matches(self._index(), query, within).page(0, None)]

    @_despite_damage
    def in_sets(self, codes: Collection[str]) -> list[Card]:
        """The playable cards of these sets by name, each at its lowest rarity in them."""
        sets = _set_codes(codes)
        with self._reading():
            cards = [database.card(key, sets) for database in self._databases for key in database.keys_in(sets)]
        return sorted((card for card in cards if card and not card.token), key=lambda card: card.name)

    @_despite_damage
    def sets_holding(self, keys: Collection[str]) -> Counter[str]:
        """How many of these cards each set has, by its code."""
        with self._reading():
            return sum((database.sets_holding(list(keys)) for database in self._databases), Counter[str]())

    @_despite_damage
    def sets(self) -> list[CardSet]:
        """Every set with a playable card in the library, newest first."""
        with self._reading():
            return list(self._index().sets)

    @_despite_damage
    def counts(self) -> LibraryCounts:
        with self._reading():
            origins = sum((database.origins() for database in self._databases), Counter[str]())
        return LibraryCounts(*(origins[origin] for origin in _ORIGINS))

    def close(self) -> None:
        """Let go of files and memory. A later call opens them again."""
        with self._lock:
            self._close_imported()
            if self._local:
                self._local.connection.close()
            self._local, self._local_cards = None, {}
            if self._custom:
                self._custom.close()
            if self._for_players:
                self._for_players.close()

    def _card(self, key: str, sets: Sequence[str] = (), number: str = "") -> Card | None:
        return next((card for database in self._databases if (card := database.card(key, sets, number))), None)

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
            self._cached_index = Index(self._databases)
        return self._cached_index

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Hold one state of the library for the length of a call, even if an import commits meanwhile."""
        with self._lock:
            local = self._local_database()
            try:
                self._databases = [*self._imported_databases(), local]
                yield
            except (sqlite3.DatabaseError, DecodeError, UnicodeDecodeError, UnusableLibrary) as error:
                if self._damage or getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
                    raise ManatableError(f"The card library cannot be read just now: {error}.") from error
                problem = str(
                    error if isinstance(error, UnusableLibrary) else UnusableLibrary(f"cannot be read ({error})")
                )
                self._close_imported()
                self._damage = identity_of(self._path, with_content=True), problem
                log.warning("The imported cards are missing. %s", problem)
                raise _SetAside from error
            finally:
                if self._database:
                    self._database.rollback()

    def _close_imported(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._opened = self._imported_version = self._cached_index = None

    def _imported_databases(self) -> list[CardDatabase]:
        if self._damage and self._damage[0] == identity_of(self._path, with_content=True):
            return []
        self._damage = None
        if (identity := identity_of(self._path)) != self._opened:
            self._close_imported()
            self._database, self._opened = connect(self._path) if identity else None, identity
        if self._database is None:
            return []
        self._database.execute("BEGIN")
        has_cards = format_of(self._database) > 0
        (version,) = self._database.execute("PRAGMA data_version").fetchone()
        if version != self._imported_version:
            self._imported_version, self._cached_index = version, None
        return [CardDatabase(self._database)] if has_cards else []

    def _local_database(self) -> CardDatabase:
        """Return the in-memory database of starter and custom cards, after updating the cards that have changed."""
        custom = self._custom.read() if self._custom else _NO_CUSTOM_CARDS
        if self._local is None or custom is not self._local_version:
            sets = [CardSet(code, "Starter set", kind="starter set") for code in _codes_of(self._builtin)]
            cards = [card for card in custom.cards.values() if self._with_secrets or card.key not in custom.secret]
            for code in _codes_of(cards):
                sets.append(CardSet(code, custom.set_names.get(code, f"Custom cards ({code})"), kind="custom"))
            old, new = self._local_cards, {card.key: card for card in (*self._builtin, *cards)}
            going = [key for key, card in old.items() if new.get(key) != card]
            self._local = self._local or CardDatabase.in_memory()
            self._local.change(going, [card for key, card in new.items() if old.get(key) != card], sets)
            self._local_cards, self._local_version, self._cached_index = new, custom, None
        return self._local


def _set_codes(codes: Iterable[str]) -> list[str]:
    tidy = [code.strip().upper() for code in codes if code.strip()]
    return [_ARENA_SET_CODES.get(code, code) for code in tidy]


def _codes_of(cards: Iterable[Card]) -> set[str]:
    return {card.printing.set_code for card in cards}
