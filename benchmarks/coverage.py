"""How many real cards play themselves: python -m benchmarks.coverage [--game G] [--unread FILE] [--gained FILE]

It needs the cards and decks in ../shared/data. Gains and losses are counted against tests/card_text/baseline.json.
"""

import argparse
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from manatable.cards.database import LIBRARY_FILE
from manatable.cards.importer import import_files
from manatable.cards.library import CardLibrary
from manatable.decks.reader import read_deck
from manatable.engine.effects import support
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from tests.card_text.baseline import corpus, recorded
from tests.support.library import library_folder, real_library
from tests.support.shared import DATA

_FIRST_PRINTED = """SELECT key FROM printings JOIN sets ON code = set_code WHERE released != ''
    GROUP BY key HAVING min(released) >= '2020'"""


def decks():
    for path in sorted((DATA / "decks").glob("*/*")):
        with suppress(ManatableError):
            yield path.parent.name == "precon", read_deck(path.read_bytes(), real_library())


def pools():
    """The keys of each pool's cards by its name, and in how many decks each card is."""
    in_decks, precons, commander_decks, commanders = Counter(), set(), set(), set()
    for is_precon, deck in decks():
        keys = {entry.card.key for entry in (*deck.main, *deck.commander)}
        in_decks.update(keys)
        if is_precon:
            precons |= keys | {entry.card.key for entry in deck.sideboard}
        elif deck.commander:
            commander_decks |= keys
            commanders |= {entry.card.key for entry in deck.commander}
    with closing(sqlite3.connect(library_folder("main") / LIBRARY_FILE)) as database:
        recent = {key for (key,) in database.execute(_FIRST_PRINTED)}
    return {
        "Commons of mana value 3 or less, lands aside": set(real_library().matching_keys("r:common mv<=3 -t:land")),
        "Cards in the preconstructed decks": precons,
        "The whole corpus": {card.key for card in corpus()},
        "First printed in 2020 or later": recent,
        "Nonland cards of the Commander decks": commander_decks - lands(),
        "Their commanders": commanders,
    }, in_decks


def unseen():
    """The cards of the Scryfall files that the corpus lacks."""
    files = [DATA / "scryfall" / "cards.jsonl.gz", *(DATA / "scryfall").glob("*.json.gz")]
    with tempfile.TemporaryDirectory() as folder:
        import_files(Path(folder), files)
        with closing(CardLibrary(Path(folder))) as library:
            cards = library.search("", 0)[1]
    known = {card.name for card in corpus()}
    return [card for card in cards if card.name not in known]


@cache
def lands():
    return {card.key for card in corpus() if "Land" in card.front.types}


def write_unread(path, cards, rules, named, in_decks):
    """A line for each ability that is played by hand: its pools' numbers, its decks, the card's count of such."""
    with path.open("w", encoding="utf-8") as file:
        for card in cards:
            numbers = "".join(str(number) for number, keys in enumerate(named.values(), 1) if card.key in keys)
            by_hand = [it.text for it in support.explain(card, rules).abilities if it.status != "automatic"]
            for text in by_hand or [f"(layout {card.layout})"]:
                print(
                    numbers, in_decks[card.key], len(by_hand), card.name, text.replace("\n", " "), sep="\t", file=file
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--unread", type=Path, help="Write the first game's abilities that are played by hand there.")
    parser.add_argument("--gained", type=Path, help="Write the names of its newly automatic cards there.")
    arguments = parser.parse_args()
    (named, in_decks), outside = pools(), unseen()
    for number, game in enumerate(arguments.game or GAMES):
        began, rules = time.process_time(), RULESETS[game]
        automatic = {card.key for card in corpus() if support.status(card, rules) == "automatic"}
        print(f"{rules.title}: {(time.process_time() - began) * 1000 / len(corpus()):.2f} ms of CPU a card")
        for name, keys in named.items():
            counted = keys - lands() if game == "sparks" else keys
            print(f"| {name} | {len(counted):,} | {len(counted & automatic) / len(counted):.1%} |")
        counted = [card for card in outside if game != "sparks" or "Land" not in card.front.types]
        share = sum(support.status(card, rules) == "automatic" for card in counted) / len(counted)
        print(f"| Cards from outside the corpus | {len(counted):,} | {share:.1%} |")
        before = {card.key for card, was in zip(corpus(), recorded(game), strict=True) if was}
        gained, lost = (
            [it.name for it in corpus() if it.key in keys] for keys in (automatic - before, before - automatic)
        )
        print(f"Gained {len(gained):,}. Lost {len(lost):,}: {'; '.join(lost[:40])}")
        if number == 0 and arguments.gained:
            arguments.gained.write_text("\n".join(gained), encoding="utf-8")
        if number == 0 and arguments.unread:
            write_unread(arguments.unread, [it for it in corpus() if it.key not in automatic], rules, named, in_decks)


if __name__ == "__main__":
    main()
