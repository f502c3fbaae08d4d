"""MTGJSON's preconstructed decks: fetched when asked for, and kept for offline use."""

import hashlib
import time
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from manatable.cards.fetching import DOWNLOADS, MTGJSON, Fetcher
from manatable.errors import ManatableError
from manatable.paths import write_whole

_LIST_LIFETIME = 7 * 24 * 3600


class Precon(Struct, frozen=True, rename={"file_name": "fileName", "released": "releaseDate", "kind": "type"}):
    name: str
    file_name: str
    code: str = ""
    kind: str = ""
    released: str | None = None


class _DeckList(Struct):
    data: list[Precon]


class _Boards(Struct, rename="camel"):
    main_board: list[object]


class _DeckFile(Struct):
    data: _Boards


def precon_list(folder: Path) -> list[Precon]:
    """Every deck MTGJSON has. The list is refreshed weekly; if that fails, the old one serves."""
    path = folder / DOWNLOADS / "DeckList.json"
    with Fetcher(MTGJSON, folder, tries=2, timeout=10) as fetcher:
        if not path.exists() or time.time() - path.stat().st_mtime > _LIST_LIFETIME:
            try:
                body = fetcher.read(MTGJSON.address("DeckList.json"))
                fetcher.decode(body, _DeckList)
                write_whole(path, body)
            except ManatableError:
                if not path.exists():
                    raise
        return fetcher.decode(path.read_bytes(), _DeckList).data


def precon_file(folder: Path, file_name: str) -> bytes:
    """The MTGJSON deck file that the list calls `file_name`."""
    path = folder / DOWNLOADS / "decks" / f"{hashlib.sha256(file_name.encode()).hexdigest()[:32]}.json"
    if not path.exists():
        if all(precon.file_name != file_name for precon in precon_list(folder)):
            raise ManatableError("MTGJSON has no such deck.")
        with Fetcher(MTGJSON, folder, tries=2, timeout=10) as fetcher:
            body = fetcher.read(MTGJSON.address(f"decks/{quote(file_name, safe='')}.json"))
            fetcher.decode(body, _DeckFile)
        write_whole(path, body)
    return path.read_bytes()
