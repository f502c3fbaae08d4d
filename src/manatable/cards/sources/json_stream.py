"""Walking a JSON document too large to hold, while msgspec decodes its small values at full speed.

ijson is too slow here. A file's layout is known only from its keys, so Python would have to handle each of ijson's
events. An import then takes about 3 times as long as `json.load`, against 1.4 times, and we allow it 2.5.
"""

import re
from collections.abc import Iterator

import msgspec

from manatable.cards.sources.files import FileProblem

_LARGEST_VALUE = 64 * 2**20
_READ_AHEAD = 2**16
_VISIBLE = re.compile(rb"[^ \t\r\n]")
_SCALAR = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+')
_TRAILING = "JSON is malformed: trailing characters (byte "
_scan = msgspec.json.Decoder(msgspec.Raw).decode


class JsonStream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._buffer = b""
        self._at = 0
        self._lines_passed = 0
        self._ended = False

    def peek(self) -> bytes:
        """The first byte of what comes next, or nothing at the end."""
        while not (visible := _VISIBLE.search(self._buffer, self._at)):
            self._at = len(self._buffer)
            if not self._read_more():
                return b""
        self._at = visible.start()
        return visible[0]

    def preview(self) -> bytes:
        """The next few thousand bytes, which stay unread."""
        self.peek()
        if len(self._buffer) - self._at < _READ_AHEAD:
            self._read_more()
        return self._buffer[self._at : self._at + _READ_AHEAD]

    def value(self) -> bytes:
        """The next whole value, undecoded."""
        measure = self._container_length if self.peek() in (b"{", b"[") else self._scalar_length
        while (length := measure()) is None:
            if len(self._buffer) - self._at > _LARGEST_VALUE:
                raise self.problem("one entry is over the limit of 64 MB")
            if self._ended:
                raise self._cut_short()
            self._read_more()
        self._at += length
        return self._buffer[self._at - length : self._at]

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller reads each key's value before asking for another."""
        for _ in self._entries(b"{", b"}"):
            if self.peek() != b'"':
                raise self._unexpected("a name in double quotes")
            key = self.value().decode(errors="replace")[1:-1]
            self._expect(b":")
            yield key

    def items(self) -> Iterator[bytes]:
        """The undecoded values of the array that comes next."""
        for _ in self._entries(b"[", b"]"):
            yield self.value()

    def problem(self, what: str) -> FileProblem:
        line = self._lines_passed + self._buffer.count(b"\n", 0, self._at) + 1
        return FileProblem(f"{what}, at line {line}")

    def _entries(self, opening: bytes, closing: bytes) -> Iterator[None]:
        self._expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(b",")
        self._at += 1

    def _expect(self, mark: bytes) -> None:
        if self.peek() != mark:
            raise self._unexpected(f'"{mark.decode()}"')
        self._at += 1

    def _unexpected(self, wanted: str) -> FileProblem:
        return self.problem(f"it is not valid JSON: expected {wanted}") if self.peek() else self._cut_short()

    def _cut_short(self) -> FileProblem:
        return FileProblem("it is cut short. Download it again")

    def _container_length(self) -> int | None:
        # msgspec has no incremental decoder, but its complaint about what follows a value says where the value ends.
        try:
            return len(_scan(memoryview(self._buffer)[self._at :]))
        except RecursionError:
            raise self.problem("it is nested too deeply") from None
        except msgspec.DecodeError as error:
            message = str(error)
        if message.startswith(_TRAILING):
            return int(message[len(_TRAILING) : -1]) - 1
        offset = re.search(r" \(byte (\d+)\)", message)
        # A number or an escape that the buffer's end cuts in two looks malformed, not truncated.
        if offset is None or (self._at + int(offset[1]) + 12 > len(self._buffer) and not self._ended):
            return None
        self._at += int(offset[1])
        raise self.problem(f"it is not valid JSON: {message[: offset.start()].removeprefix('JSON is malformed: ')}")

    def _scalar_length(self) -> int | None:
        scalar = _SCALAR.match(self._buffer, self._at)
        if scalar is None and self.peek() != b'"':
            raise self._unexpected("a value")
        return len(scalar[0]) if scalar and scalar.end() < len(self._buffer) else None

    def _read_more(self) -> bool:
        """At least double what is unread, so that rescanning one long value costs linear time."""
        parts = [self._buffer[self._at :]]
        added = 0
        for chunk in self._chunks:
            parts.append(chunk)
            added += len(chunk)
            if added > len(parts[0]):
                break
        self._lines_passed += self._buffer.count(b"\n", 0, self._at)
        self._buffer, self._at = b"".join(parts), 0
        self._ended = added == 0
        return added > 0
