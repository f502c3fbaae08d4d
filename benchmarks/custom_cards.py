"""CPU time with as many custom cards as the shelf may hold: python benchmarks/custom_cards.py"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from manatable.cards.custom import CustomCards
from manatable.cards.designs import MOST_CUSTOM_CARDS
from manatable.cards.model import Card
from manatable.starter import starter_cards
from manatable.store.library import open_library
from manatable.store.shelf import ShelfFile


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what}: {(time.process_time() - start) * 1000:,.0f} ms")


def numbered(card: Card, number: int) -> Card:
    name = f"{card.name} {number}"
    return replace(
        card,
        key=f"custom:{number}",
        name=name,
        faces=(replace(card.front, name=name),),
        origin="custom",
        printing=replace(card.printing, number=""),
    )


def main(folder: Path) -> None:
    cards = list(map(numbered, cycle(starter_cards()), range(MOST_CUSTOM_CARDS)))
    with closing(ShelfFile(folder)) as shelf, closing(open_library(folder)) as library:
        with timed(f"Import of {len(cards):,}"):
            shelf.import_cards(CustomCards({card.key: card for card in cards}), ())
        with timed("First search"):
            library.search("t:creature")
        with timed("Next search"):
            library.search("t:instant")
        shelf.import_cards(CustomCards({cards[0].key: replace(cards[1], key=cards[0].key)}), ())
        with timed("Search after an edit"):
            library.search("t:creature")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
