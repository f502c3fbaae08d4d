"""How large a decklist may be."""

from manatable.errors import ManatableError

MAX_BYTES = 2 * 1024 * 1024
MAX_CARDS = 1000
MAX_LINES = 5000
MAX_LINE_LENGTH = 400


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise ManatableError(f"This list has more than {MAX_LINES:,} entries, which is the limit for a deck.")


def check_cards(count: int) -> None:
    if count > MAX_CARDS:
        raise ManatableError(f"This deck has {count:,} cards, and the limit is {MAX_CARDS:,}.")
