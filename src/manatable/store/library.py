"""The card library of a data folder."""

from pathlib import Path

from manatable.cards.library import CardLibrary
from manatable.paths import data_folder
from manatable.starter import starter_cards
from manatable.store.shelved_cards import ShelvedCards


def open_library(folder: Path | None = None, custom: ShelvedCards | None = None) -> CardLibrary:
    """Of `folder` (by default the user's), with the starter set and the custom cards in it."""
    folder = folder or data_folder()
    return CardLibrary(folder, starter_cards(), custom or ShelvedCards(folder))
