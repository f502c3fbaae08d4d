"""Downloading every card from MTGJSON or Scryfall into the library."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from msgspec import Struct

from manatable.cards.fetching import DOWNLOADS, MTGJSON, SCRYFALL, Fetcher, Offline, Passing
from manatable.cards.importer import ImportReport, Progress, import_files, no_progress
from manatable.errors import ManatableError

Source = Literal["mtgjson", "scryfall"]

_ALL_PRINTINGS = "AllPrintings.json.xz"
# Unlike "oracle_cards", it has every printing, and so every rarity of a card.
_BULK_TYPE = "default_cards"


class _BulkFile(Struct):
    type: str
    jsonl_download_uri: str = ""
    compressed_size: int = 0
    download_uri: str = ""
    """In place of `jsonl_download_uri` before July 2026."""


class _BulkIndex(Struct):
    data: list[_BulkFile]


def update(folder: Path, source: Source = "mtgjson", progress: Progress = no_progress) -> ImportReport:
    """Download, check and import. Until that has all gone well, the library serves its old cards."""
    service, download = (MTGJSON, _from_mtgjson) if source == "mtgjson" else (SCRYFALL, _from_scryfall)
    with _workspace(folder) as workspace:
        progress(f"Asking {service.name}", 0, 0)
        try:
            with Fetcher(service, folder, progress) as fetcher:
                files = download(fetcher, workspace)
        except Offline as error:
            raise Offline(f"{error} The starter set and any cards already imported still play.") from error
        return import_files(folder, files, progress)


@contextmanager
def _workspace(folder: Path) -> Iterator[Path]:
    """Lock and yield the download folder. Its name is fixed, so that the next update clears what a killed one left."""
    workspace = folder / DOWNLOADS / "update"
    workspace.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(workspace.with_suffix(".lock")).acquire(timeout=0)
    except Timeout:
        raise ManatableError("Another update is running. Try again when it has ended.") from None
    with lock:
        try:
            yield workspace
        finally:
            shutil.rmtree(workspace, ignore_errors=True)


def _from_mtgjson(fetcher: Fetcher, workspace: Path) -> list[Path]:
    def published_checksum() -> str:
        found = re.match(rb"\s*([0-9a-fA-F]{64})\b", fetcher.read(MTGJSON.address(f"{_ALL_PRINTINGS}.sha256")))
        if found is None:
            raise fetcher.not_understood()
        return found[1].decode().lower()

    def verify(path: Path) -> None:
        with path.open("rb") as file:
            actual = hashlib.file_digest(file, "sha256").hexdigest()
        # The daily build may have gone live since the checksum was first read.
        if actual != expected and actual != published_checksum():
            raise Passing("The download does not match MTGJSON's checksum, so it was not used. Try again later.")

    expected = published_checksum()
    fetcher.download(MTGJSON.address(_ALL_PRINTINGS), workspace / _ALL_PRINTINGS, verify)
    return [workspace / _ALL_PRINTINGS]


def _from_scryfall(fetcher: Fetcher, workspace: Path) -> list[Path]:
    index = fetcher.decode(fetcher.read(SCRYFALL.address("bulk-data")), _BulkIndex)
    bulk = next((entry for entry in index.data if entry.type == _BULK_TYPE), _BulkFile(_BULK_TYPE))
    address = bulk.jsonl_download_uri or bulk.download_uri
    if not address.startswith(("https://", SCRYFALL.address(""))):
        raise ManatableError("Scryfall's index offers no card file that this version knows. Try MTGJSON.")

    def verify(path: Path) -> None:
        size = path.stat().st_size
        if bulk.jsonl_download_uri and bulk.compressed_size not in (0, size):
            raise Passing(
                f"The download has {size:,} bytes where Scryfall promised {bulk.compressed_size:,}, so it was not used."
            )

    # Only the list of sets knows their blocks.
    sets, cards = workspace / "Scryfall's sets", workspace / "Scryfall's cards"
    sets.write_bytes(fetcher.read(SCRYFALL.address("sets")))
    fetcher.download(address, cards, verify)
    return [sets, cards]
