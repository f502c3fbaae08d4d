"""Scryfall's pictures of cards and their art, if the host opts in. Each is fetched once, kept, and never altered."""

import re
import threading
import time
from pathlib import Path
from typing import Literal

from manatable.cards.fetching import PICTURES, Fetcher, Passing
from manatable.errors import ManatableError
from manatable.paths import discard, write_whole

Side = Literal["front", "back"]
Version = Literal["normal", "art_crop"]

_SCRYFALL_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_REST_SECONDS = 30
_LARGEST_MB = 2
MOST_KEPT = 2**30
"""Bytes. Past that, the pictures that were fetched first make room, and are fetched again if they are wanted."""


class Pictures:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._cache = folder / "pictures"
        self._switch = self._cache / "enabled"
        self._resting_until = 0.0
        self._fetcher: Fetcher | None = None
        self._room = 0
        """The bytes that may still be added before the folder must be measured again."""
        self._making_room = threading.Lock()

    @property
    def enabled(self) -> bool:
        return self._switch.exists()

    def enable(self, on: bool) -> None:
        if on:
            write_whole(self._switch, b"")
        else:
            self._switch.unlink(missing_ok=True)

    def kept(self, scryfall_id: str, side: Side, version: Version = "normal") -> Path | None:
        """The picture's file, if pictures are on and it has been fetched."""
        if not self.enabled or not _SCRYFALL_ID.fullmatch(scryfall_id):
            return None
        path = self._path(scryfall_id, side, version)
        return path if path.exists() else None

    def fetch(self, scryfall_id: str, side: Side, version: Version = "normal") -> Path | None:
        """Return the picture's file, downloading it if need be. On any failure, return None and keep nothing."""
        if kept := self.kept(scryfall_id, side, version):
            return kept
        if not self.enabled or not _SCRYFALL_ID.fullmatch(scryfall_id) or time.monotonic() < self._resting_until:
            return None
        self._fetcher = self._fetcher or Fetcher(PICTURES, self._folder, tries=1, timeout=5)
        address = PICTURES.address(f"{version}/{side}/{scryfall_id[0]}/{scryfall_id[1]}/{scryfall_id}.jpg")
        try:
            picture = self._fetcher.read(address, _LARGEST_MB)
            if not (picture.startswith(_JPEG_START) and _JPEG_END in picture[-64:]):
                return None
            self._make_room(len(picture))
            write_whole(self._path(scryfall_id, side, version), picture)
        except Passing:
            # Offline, a page of sixty cards must not wait for sixty timeouts.
            self._resting_until = time.monotonic() + _REST_SECONDS
        except (ManatableError, OSError):
            return None
        return self.kept(scryfall_id, side, version)

    def _make_room(self, needed: int) -> None:
        with self._making_room:
            if needed > self._room:
                files = sorted(((it.stat(), it) for it in self._cache.glob("*/*.jpg")), key=lambda it: it[0].st_mtime)
                self._room = MOST_KEPT - sum(stat.st_size for stat, _ in files)
                # A tenth is freed at once, so that a full folder is not measured for every picture.
                wanted = max(needed, MOST_KEPT // 10) if needed > self._room else needed
                for stat, path in files:
                    if self._room >= wanted:
                        break
                    discard(path)
                    self._room += stat.st_size
            self._room -= needed

    def _path(self, scryfall_id: str, side: Side, version: Version) -> Path:
        return self._cache / scryfall_id[:2] / f"{scryfall_id}-{side}{'' if version == 'normal' else '-art'}.jpg"
