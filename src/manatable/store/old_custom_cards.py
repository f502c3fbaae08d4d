"""The file in which format 1 kept custom cards. It is read where it lies until the shelf has taken them in."""

from pathlib import Path

import msgspec

from manatable.cards.custom import CustomCards
from manatable.plain_text import plain_text
from manatable.store.errors import StorageError, explained

OLD_FILE = "custom-cards.json"


def read_old_file(path: Path) -> CustomCards:
    """Read format 1's custom cards. A missing file gives no cards, and a damaged one raises `StorageError`."""
    try:
        with explained(OLD_FILE):
            try:
                content = path.read_bytes()
            except (FileNotFoundError, NotADirectoryError):
                return CustomCards()
        found = msgspec.json.decode(plain_text(content), type=CustomCards)
        if faceless := [card.name for card in found.cards.values() if not card.faces]:
            raise ValueError(f"{faceless[0]} has no face")
    except (ValueError, RecursionError) as error:
        advice = "Mend it or put back a copy, and its cards return. To give them up, move it out of the folder."
        raise StorageError(f"{OLD_FILE} in the data folder is damaged ({error}). {advice}") from error
    return found
