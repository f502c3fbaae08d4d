"""Opening a card file, however it is compressed or encoded. Files are known by content, never by name."""

import bz2
import codecs
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Protocol

from manatable.errors import ManatableError
from manatable.plain_text import encoding_of

LARGEST_UNPACKED = 5 * 10**9
_CHUNK = 2**20
_TOO_LARGE = "it is over the limit of 5 GB unpacked"
_CARD_SUFFIXES = (".json", ".jsonl", ".ndjson", ".xml")


class FileProblem(ManatableError):
    """Completes the sentence "FILE cannot be imported: ..."."""


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    """Turn whatever reading a file raises into one error that names the file and the cause."""
    try:
        yield
    except FileProblem as error:
        raise ManatableError(f"{name} cannot be imported: {error}.") from error
    except EOFError as error:
        raise ManatableError(f"{name} cannot be imported: it is cut short. Download it again.") from error
    except (OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged ({error})"
        raise ManatableError(f"{name} cannot be imported: {cause}.") from error


def documents(path: Path, on_position: Callable[[int], None]) -> Iterator[Iterator[bytes]]:
    """Each document in the file (an archive has several) as chunks of UTF-8. Read each before asking for the next."""
    unpacked = 0

    def chunks(stream: _Readable) -> Iterator[bytes]:
        nonlocal unpacked
        while chunk := stream.read(_CHUNK):
            unpacked += len(chunk)
            if unpacked > LARGEST_UNPACKED:
                raise FileProblem(_TOO_LARGE)
            on_position(file.tell())
            yield chunk

    if path.stat().st_size > LARGEST_UNPACKED:
        raise FileProblem(_TOO_LARGE)
    with path.open("rb") as file:
        for member in _members(file):
            yield _as_utf8(chunks(member))


def _members(file: IO[bytes]) -> Iterator[_Readable]:
    magic = file.read(6)
    file.seek(0)
    if magic.startswith(b"PK"):
        yield from _zip_members(file)
        return
    stream: IO[bytes] | gzip.GzipFile = file
    if magic.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=file)
    elif magic.startswith(b"\xfd7zXZ"):
        stream = lzma.LZMAFile(file)  # noqa: SIM115 - it holds nothing but `file`, which the caller closes
    elif magic.startswith(b"BZh"):
        stream = bz2.BZ2File(file)
    is_tar = stream.read(262)[257:] == b"ustar"
    stream.seek(0)
    if not is_tar:
        yield stream
        return
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            if entry.isfile() and _is_card_file(entry.name) and (member := archive.extractfile(entry)):
                yield member


def _zip_members(file: IO[bytes]) -> Iterator[_Readable]:
    with zipfile.ZipFile(file) as archive:
        entries = [entry for entry in archive.infolist() if _is_card_file(entry.filename)]
        if sum(entry.file_size for entry in entries) > LARGEST_UNPACKED:
            raise FileProblem(_TOO_LARGE)
        for entry in entries:
            try:
                member = archive.open(entry)
            except RuntimeError as error:
                raise FileProblem("it has a password or an unusual compression. Unpack it first") from error
            with member:
                yield member


def _is_card_file(name: str) -> bool:
    return name.lower().endswith(_CARD_SUFFIXES) and not PurePosixPath(name).name.startswith(".")


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks, b"")
    encoding = encoding_of(first)
    # A first chunk of plain ASCII is called Windows-1252, whatever follows it, so only the wide encodings are believed.
    if not encoding.startswith(("utf-16", "utf-32")):
        return chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
    return (text.encode() for text in codecs.iterdecode(chain([first], chunks), encoding, errors="replace"))
