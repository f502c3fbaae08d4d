"""Ranks the sentences that the compiler cannot read by how many cards each one alone keeps from being read.

Usage: python scripts/rank_unread.py [QUERY] [--top N], over the library in $MANATABLE_DATA.
"""

import argparse
import re
from collections import Counter

from msgspec.structs import replace

from manatable.cards.model import Face
from manatable.oracle.compiler import compile_face, is_understood
from manatable.oracle.text import tokens_of, without_name
from manatable.oracle.tree import Unread
from manatable.store.library import open_library


def culprit(face: Face, text: str) -> str:
    """The first sentence at which the ability stops being readable, with its numbers and mana made alike."""
    sentences = re.split(r"(?<=\.)\s", text)
    prefixes = (replace(face, text=" ".join(sentences[: n + 1])) for n in range(len(sentences)))
    index = next((n for n, prefix in enumerate(prefixes) if not is_understood(prefix)), 0)
    words = " ".join(tokens_of(without_name(sentences[index], face)))
    return re.sub(r"(\{[^{}t]+\})+", "{M}", re.sub(r"\d+", "N", words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("query", nargs="?", default="")
    parser.add_argument("--top", type=int, default=60)
    arguments = parser.parse_args()
    _, cards = open_library().search(arguments.query, 0)
    blockers: Counter[str] = Counter()
    for card in cards:
        unread = [(face, it.text) for face in card.faces for it in compile_face(face) if isinstance(it, Unread)]
        if len(unread) == 1:
            blockers[culprit(*unread[0])] += 1
    read = sum(all(map(is_understood, card.faces)) for card in cards)
    print(f"{read:,} of {len(cards):,} cards are read in full.")
    for wording, count in blockers.most_common(arguments.top):
        print(f"{count:5}  {wording}")


if __name__ == "__main__":
    main()
