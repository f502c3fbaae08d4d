"""One SQLite database of cards. The library has two: imported cards on disk, starter and custom cards in memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.facts import Facts, facts_of
from manatable.cards.model import RARITIES, Card, Printing
from manatable.cards.names import fold_name
from manatable.errors import ManatableError

LIBRARY_FILE = "cards.sqlite"
FORMAT = 1

CARD_COLUMNS = ", ".join(("key", *Facts._fields, "card"))
CARD_VALUES = ", ".join("?" * (len(Facts._fields) + 2))
SCHEMA = (
    f"CREATE TABLE cards (worded TEXT, {CARD_COLUMNS}, UNIQUE (key))",
    """CREATE TABLE printings (key, set_code, number, rarity, scryfall_id, artist, oddness,
        PRIMARY KEY (key, set_code, number)) WITHOUT ROWID""",
    "CREATE TABLE names (folded, kind, key, PRIMARY KEY (folded, kind, key)) WITHOUT ROWID",
    "CREATE TABLE sets (code PRIMARY KEY, name, released, kind, block) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT}",
)
# A card is shown in its newest ordinary printing: the one its players are likeliest to know.
_BEST_FIRST = """oddness, coalesce(kind, '') NOT IN ('core', 'expansion'), released DESC, set_code,
    CAST(number AS INTEGER), number"""

_decode_card = msgspec.json.Decoder(Card).decode
_encode = msgspec.json.Encoder().encode


class NameKind(IntEnum):
    """The ways in which a name can belong to a card. When cards share a name, the lowest kind wins."""

    FULL = 0
    FRONT = 1
    OTHER_FACE = 2
    ALIAS = 3


class CardSet(Struct, frozen=True):
    code: str
    name: str = ""
    released: str = ""
    """An ISO date, or empty."""
    kind: str = ""
    """The source's word: "expansion", "core", "commander". Ours are "starter set" and "custom"."""
    block: str = ""
    cards: int = 0
    """How many different cards the library has from it, tokens aside."""


def card_row(card: Card, keywords: Iterable[str] | None = None) -> tuple[object, ...]:
    return (card.key, *facts_of(card, keywords), _encode(card))


def name_rows(card: Card) -> Iterator[tuple[str, int, str]]:
    yield fold_name(card.name), NameKind.FULL.value, card.key
    for place, face in enumerate(card.faces):
        if face.name != card.name:
            yield fold_name(face.name), (NameKind.OTHER_FACE if place else NameKind.FRONT).value, card.key


class UnusableLibrary(ManatableError):
    """The library's file cannot be used. The message names no path, since players may see it."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"{LIBRARY_FILE} in the data folder {problem}. Delete it and import the cards again.")


def connect(path: Path) -> sqlite3.Connection:
    """Open a library file, refusing one of another format. An empty file has format 0."""
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        if format_of(database) in (0, FORMAT):
            return database
        problem = "was written by another version of Manatable"
    except sqlite3.DatabaseError as error:
        problem = f"cannot be read ({error})"
    database.close()
    raise UnusableLibrary(problem)


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


class CardDatabase:
    """Reads one database. The caller keeps it to one thread at a time."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    @classmethod
    def in_memory(cls) -> "CardDatabase":
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        for statement in SCHEMA:
            connection.execute(statement)
        return cls(connection)

    def change(self, going: Sequence[str], coming: Sequence[Card], sets: Iterable[CardSet]) -> None:
        """Take out the cards with the keys `going`, add others, and replace the list of sets."""
        db = self.connection
        with db:
            db.execute("BEGIN")
            for table in ("cards", "names", "printings"):
                db.execute(
                    f"DELETE FROM {table} WHERE key IN (SELECT value FROM json_each(?))", (_encode(going).decode(),)
                )
            db.executemany(f"INSERT OR REPLACE INTO cards VALUES ('', {CARD_VALUES})", map(card_row, coming))
            db.executemany(
                "INSERT OR IGNORE INTO names VALUES (?, ?, ?)", (row for card in coming for row in name_rows(card))
            )
            printings = ((card.key, *msgspec.structs.astuple(card.printing)) for card in coming)
            db.executemany("INSERT OR IGNORE INTO printings VALUES (?, ?, ?, ?, ?, ?, 0)", printings)
            db.execute("DELETE FROM sets")
            rows = [(each.code, each.name, each.released, each.kind, each.block) for each in sets]
            db.executemany("INSERT OR IGNORE INTO sets VALUES (?, ?, ?, ?, ?)", rows)

    def card(self, key: str, sets: Sequence[str] = (), number: str = "") -> Card | None:
        """Return the card with this key, in its usual printing unless it was printed in `sets`.

        Among its printings in `sets`, the one with collector number `number` wins, and then the lowest rarity.
        """
        row = self.connection.execute("SELECT card FROM cards WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        query = f"""SELECT set_code, number, rarity, scryfall_id, artist
            FROM printings LEFT JOIN sets ON code = set_code
            WHERE key = ? ORDER BY {_BEST_FIRST} {"" if sets else "LIMIT 1"}"""
        printings = [Printing(*columns) for columns in self.connection.execute(query, (key,))]
        if wanted := [printing for printing in printings if printing.set_code in sets]:
            printings = sorted(wanted, key=lambda each: (each.number.lower() != number, RARITIES.index(each.rarity)))
        card = _decode_card(row[0])
        return replace(card, printing=printings[0]) if printings else card

    def named(self, folded: str) -> list[tuple[NameKind, str]]:
        rows = self.connection.execute("SELECT kind, key FROM names WHERE folded = ?", (folded,))
        return [(NameKind(kind), key) for kind, key in rows]

    def card_column(self, name: str) -> Iterator[str]:
        """One column of every card as text, in an order that holds until the next import."""
        return (row[0] for row in self.connection.execute(f"SELECT CAST({name} AS TEXT) FROM cards ORDER BY rowid"))

    def printing_rows(self) -> Iterator[tuple[str, str, str, str, str]]:
        """Key, set, number, rarity and artist of every printing, the best of a card first."""
        query = f"""SELECT key, coalesce(set_code, ''), coalesce(number, ''), coalesce(rarity, ''), coalesce(artist, '')
            FROM cards LEFT JOIN printings USING (key) LEFT JOIN sets ON code = set_code ORDER BY key, {_BEST_FIRST}"""
        return self.connection.execute(query)

    def keys_in(self, sets: Sequence[str]) -> list[str]:
        query = "SELECT DISTINCT key FROM printings WHERE set_code IN (SELECT value FROM json_each(?))"
        return [key for (key,) in self.connection.execute(query, (_encode(sets).decode(),))]

    def sets_holding(self, keys: Sequence[str]) -> Counter[str]:
        query = """SELECT set_code, count(DISTINCT key) FROM printings
            WHERE key IN (SELECT value FROM json_each(?)) GROUP BY set_code"""
        return Counter(dict(self.connection.execute(query, (_encode(keys).decode(),))))

    def origins(self) -> Counter[str]:
        rows = self.connection.execute("SELECT origin, count(*) FROM cards WHERE NOT token GROUP BY origin")
        return Counter(dict(rows))

    def sets_named(self, name: str) -> list[str]:
        return [
            code for (code,) in self.connection.execute("SELECT code FROM sets WHERE name = ? COLLATE NOCASE", (name,))
        ]

    def sets(self) -> list[CardSet]:
        return [CardSet(*row) for row in self.connection.execute("SELECT code, name, released, kind, block FROM sets")]
