"""Where Manatable keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """$MANATABLE_DATA, else the platform's data folder. It need not exist yet."""
    chosen = os.environ.get("MANATABLE_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("manatable", appauthor=False)
