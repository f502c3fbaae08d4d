"""Which cards of the main corpus are automatic, one bit a card, so that a loss can be named.

After a change that gains cards, or gives some up on purpose: python -m tests.card_text.baseline
"""

import json
from functools import cache
from pathlib import Path

from manatable.engine.effects import support
from manatable.games import GAMES, RULESETS
from tests.support.library import real_library

FILE = Path(__file__).with_suffix(".json")
ROW = 400
"""Cards to a line of the file."""


@cache
def corpus():
    return sorted(real_library().search("", 0)[1], key=lambda card: (card.name, card.key))


@cache
def automatic_now():
    """For each game, whether each card of `corpus()` is automatic."""
    rows = [[support.status(card, RULESETS[game]) == "automatic" for game in GAMES] for card in corpus()]
    return dict(zip(GAMES, zip(*rows, strict=True), strict=True))


def recorded(game):
    saved = json.loads(FILE.read_text())
    assert saved["cards"] == len(corpus()), "The corpus has changed: record the baseline again"
    return [bool(int(row, 16) >> bit & 1) for row in saved[game] for bit in range(ROW)][: saved["cards"]]


def _rows(flags):
    numbers = (sum(flag << bit for bit, flag in enumerate(flags[n : n + ROW])) for n in range(0, len(flags), ROW))
    return [f"{number:0{ROW // 4}x}" for number in numbers]


if __name__ == "__main__":
    rows = {game: _rows(flags) for game, flags in automatic_now().items()}
    FILE.write_text(json.dumps({"cards": len(corpus()), **rows}, indent=1) + "\n")
