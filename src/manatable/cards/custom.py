"""Cards that users made, and what the library asks of the place that keeps them."""

from typing import Protocol

from msgspec import Struct

from manatable.cards.model import Card


class CustomCards(Struct, forbid_unknown_fields=True):
    """A set of custom cards. This is also the layout of format 1's custom-cards.json."""

    cards: dict[str, Card] = {}
    set_names: dict[str, str] = {}
    secret: set[str] = set()
    """The keys of the cards that only the host and GMs can find."""


class CustomSource(Protocol):
    def read(self) -> CustomCards:
        """Return all the readable cards. It is the same object until the cards change, in this process or another."""

    def problems(self) -> list[str]:
        """What could not be read, and how the host can recover it."""

    def add(self, imported: CustomCards) -> None:
        """Add all the cards or none. A card replaces the one with its key, and stays secret if that one was."""

    def close(self) -> None:
        """Release the files. A later call opens them again."""
