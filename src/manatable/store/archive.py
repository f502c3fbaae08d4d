"""A whole campaign in one zip file: state, log and pictures, but nobody's link.

The archive holds JSON and not the SQLite file, so that importing never opens a stranger's database.
"""

import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import msgspec

from manatable.engine import codec
from manatable.errors import ManatableError
from manatable.store import schema
from manatable.store.campaign import FILE
from manatable.store.errors import explained

T = TypeVar("T")

_MB = 1024 * 1024
SIZE_LIMIT = 500 * _MB
STATE_LIMIT = 50 * _MB
PART_LIMIT = 40 * _MB
FILE_LIMIT = 2000
_DIRECTORY_LIMIT = _MB
_ASSET = re.compile(r"assets/(\w{1,64})", re.ASCII)
_NOT_AN_ARCHIVE = "That is not a Manatable campaign. Choose a .manatable file made with Export."


class _Manifest(msgspec.Struct):
    manatable: int
    """The save format."""


class _LogLine(msgspec.Struct):
    at: int
    undone: bool
    entry: msgspec.Raw


class _Identified(msgspec.Struct):
    id: str
    type: str = ""


def export_campaign(path: Path, target: Path) -> None:
    """One moment of the campaign, even while it is being played."""
    with (
        explained(FILE),
        closing(schema.connect(path)) as db,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
    ):
        db.execute("BEGIN")
        archive.writestr("manifest.json", codec.encode(_Manifest(schema.format_of(db, FILE))))
        with archive.open("state.jsonl", "w") as file:
            for (data,) in db.execute("SELECT data FROM entities ORDER BY kind, id"):
                file.write(data + b"\n")
        with archive.open("log.jsonl", "w") as file:
            for at, undone, entry in db.execute("SELECT at, undone, entry FROM log ORDER BY number"):
                file.write(codec.encode(_LogLine(at, bool(undone), msgspec.Raw(entry))) + b"\n")
        for id, data in db.execute("SELECT id, data FROM assets ORDER BY id"):
            archive.writestr(f"assets/{id}", data)


def unpack_campaign(source: Path, target: Path) -> None:
    """Write a campaign file, of the current format and with no keys, at `target`."""
    try:
        with explained(FILE), _open(source) as archive, closing(schema.connect(target, create=True)) as db:
            found = _decode(_whole(archive, "manifest.json"), _Manifest).manatable
            if found < 1:
                raise ManatableError(_NOT_AN_ARCHIVE)
            schema.refuse_newer(found, "This campaign")
            schema.lay_out(db, found)
            with db:
                db.execute("BEGIN")
                _fill(db, archive)
            schema.migrate(db, found)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError) as error:
        raise ManatableError(f"This campaign archive is damaged: {error}") from error


def _open(source: Path) -> zipfile.ZipFile:
    if not zipfile.is_zipfile(source):
        raise ManatableError(f"{_NOT_AN_ARCHIVE} If it is one, it was cut short.")
    too_many = ManatableError(f"A campaign archive may hold at most {FILE_LIMIT:,} files.")
    if _directory_size(source) > _DIRECTORY_LIMIT:
        raise too_many
    archive = zipfile.ZipFile(source)
    try:
        parts = archive.infolist()
        if len(parts) > FILE_LIMIT:
            raise too_many
        # zipfile never unpacks more than a part's stated size.
        if sum(part.file_size for part in parts) > SIZE_LIMIT:
            raise ManatableError(f"A campaign archive may be at most {SIZE_LIMIT // _MB} MB unpacked.")
        methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not {"manifest.json", "state.jsonl", "log.jsonl"} <= set(archive.namelist()) or any(
            part.compress_type not in methods or part.header_offset < 0 for part in parts
        ):
            raise ManatableError(_NOT_AN_ARCHIVE)
        if archive.getinfo("state.jsonl").file_size > STATE_LIMIT:
            raise ManatableError(f"A campaign's state may be at most {STATE_LIMIT // _MB} MB unpacked.")
    except ManatableError:
        archive.close()
        raise
    return archive


def _directory_size(source: Path) -> int:
    """The stated size of the zip's list of files, which zipfile would load whole. Zip64 counts as too large."""
    with source.open("rb") as file:
        file.seek(max(0, source.stat().st_size - 66_000))
        tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if tail[end - 20 : end - 16] == b"PK\x06\x07":
        return _DIRECTORY_LIMIT + 1
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _fill(db: sqlite3.Connection, archive: zipfile.ZipFile) -> None:
    try:
        for data in _lines(archive, "state.jsonl"):
            entity = _decode(data, _Identified)
            db.execute("INSERT INTO entities VALUES (?, ?, ?)", (entity.type, entity.id, data))
        for data in _lines(archive, "log.jsonl"):
            line = _decode(data, _LogLine)
            entry = bytes(line.entry)
            values = (_decode(entry, _Identified).id, min(max(line.at, 0), 2**35), line.undone, entry)
            db.execute("INSERT INTO log (id, at, undone, entry) VALUES (?, ?, ?, ?)", values)
        for name in archive.namelist():
            if asset := _ASSET.fullmatch(name):
                db.execute("INSERT INTO assets VALUES (?, ?)", (asset[1], _whole(archive, name)))
    except sqlite3.IntegrityError as error:
        raise ValueError("it holds something twice") from error


def _lines(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as file:
        while line := file.readline(PART_LIMIT + 1):
            if len(line) > PART_LIMIT:
                raise ManatableError(f"A line of {name} is over the limit of {PART_LIMIT // _MB} MB.")
            yield line.strip()


def _whole(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > PART_LIMIT:
        raise ManatableError(f"{name} is over the limit of {PART_LIMIT // _MB} MB.")
    with archive.open(name) as file:
        return file.read(PART_LIMIT)


def _decode(data: bytes, kind: type[T]) -> T:
    try:
        return codec.decode(data, kind)
    except msgspec.DecodeError as error:
        raise ValueError(error) from error
