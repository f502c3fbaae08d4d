"""The card library of a data folder."""

from pathlib import Path

from manatable.cards.library import CardLibrary
from manatable.paths import data_folder
from manatable.starter import starter_cards
from manatable.store.shelved_cards import ShelvedCards


def open_library(folder: Path | None = None, custom: ShelvedCards | None = None) -> CardLibrary:
    """Open the library in `folder` (by default the user's data folder), with the starter set and custom cards."""
    folder = folder or data_folder()
    return CardLibrary(folder, starter_cards(), custom or ShelvedCards(folder))
