"""Cards that users made. They have a file of their own, which no import or update touches."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from manatable.cards.model import Card
from manatable.errors import ManatableError
from manatable.paths import write_whole
from manatable.plain_text import plain_text

CUSTOM_FILE = "custom-cards.json"
MOST_CUSTOM_CARDS = 10_000


class CustomFile(Struct, forbid_unknown_fields=True):
    cards: dict[str, Card] = {}
    set_names: dict[str, str] = {}
    secret: set[str] = set()
    """The keys of the cards that only the host and GMs can find."""


class CustomCards:
    def __init__(self, folder: Path) -> None:
        self._path = folder / CUSTOM_FILE

    def version(self) -> tuple[int, int, int] | None:
        """Differs after every change, whichever process made it."""
        try:
            status = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def read(self) -> CustomFile:
        if not self._path.exists():
            return CustomFile()
        try:
            return msgspec.json.decode(plain_text(self._path.read_bytes()), type=CustomFile)
        except ValueError as error:
            raise ManatableError(f"{self._path} is damaged ({error}). Mend it or move it away.") from error

    def save(
        self, cards: Iterable[Card], set_names: dict[str, str] | None = None, *, secret: bool | None = None
    ) -> None:
        """Add the cards, replacing any with the same key. Without `secret`, a card that was secret stays so."""
        with self._editing() as stored:
            for card in cards:
                stored.cards[card.key] = card
                if secret is not None:
                    (stored.secret.add if secret else stored.secret.discard)(card.key)
            stored.set_names.update(set_names or {})
            if len(stored.cards) > MOST_CUSTOM_CARDS:
                raise ManatableError(f"That would pass the limit of {MOST_CUSTOM_CARDS:,} custom cards.")

    def delete(self, key: str) -> None:
        with self._editing() as stored:
            if stored.cards.pop(key, None) is None:
                raise ManatableError("There is no such custom card.")
            stored.secret.discard(key)

    @contextmanager
    def _editing(self) -> Iterator[CustomFile]:
        from filelock import FileLock  # It imports asyncio, which would slow every command that only reads cards.

        self._path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock")):
            stored = self.read()
            yield stored
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(stored), indent=1))
