"""The host's shelf: a binder of the data folder, for what outlives a campaign."""

import sqlite3
import threading
from pathlib import Path

from manatable.store import backups, schema
from manatable.store.binder import Binder
from manatable.store.errors import explained

SHELF_FILE = "shelf.sqlite"
SHELF = "The shelf"


class ShelfFile:
    """It is laid out as a campaign file with no play in it, so that it is backed up and upgraded as one."""

    def __init__(self, folder: Path) -> None:
        """Makes it if it is missing. The command line may have it open too."""
        self.path = folder / SHELF_FILE
        self.backup_folder = backup_folder = folder / "backups" / "shelf"
        self._lock = threading.Lock()
        with explained(SHELF):
            folder.mkdir(parents=True, exist_ok=True)
            self._db = schema.connect(self.path, create=True)
            try:
                if _is_blank(self._db):
                    schema.lay_out(self._db, schema.current_format())
                schema.open_for_writing(self._db, SHELF, lambda: backups.back_up(self.path, backup_folder, "upgrade"))
            except BaseException:
                self._db.close()
                raise
        self.binder = Binder(self._db, self._lock, SHELF)

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
