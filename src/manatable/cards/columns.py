"""Ways to hold one text for each of many rows, so that a test of all the rows takes about a millisecond."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

_BYTE_VALUES = 256
_SAMPLE_ROWS = 1000


class Spread:
    """Turns one byte for each distinct value into one byte for each row, without a Python loop."""

    def __init__(self, object_of_row: Sequence[int]) -> None:
        self._rows = len(object_of_row)
        # itemgetter takes half the time of a comprehension. The two spare indices make sure that it returns a tuple.
        self._pick = itemgetter(*object_of_row, 0, 0)

    def __call__(self, verdicts: Sequence[int]) -> bytes:
        return bytes(self._pick(verdicts))[: self._rows] if self._rows else b""


class Column:
    """Values that repeat, as costs and type lines do. Its answers are a byte for each row: 1 where it matches."""

    def __init__(self, values: Iterable[str]) -> None:
        codes: dict[str, int] = {}
        self._code_of_row = array("I", [codes.setdefault(value, len(codes)) for value in values])
        self._distinct = list(codes)
        few = len(codes) <= _BYTE_VALUES
        self._code_bytes = bytes(self._code_of_row.tolist()) if few else b""
        # `Spread` keeps an int for each row, so the rows share one int object for each code.
        shared = list(codes.values())
        self._spread = None if few else Spread([shared[code] for code in self._code_of_row])

    def __getitem__(self, row: int) -> str:
        return self._distinct[self._code_of_row[row]]

    def __iter__(self) -> Iterator[str]:
        return (self._distinct[code] for code in self._code_of_row)

    def where(self, test: Callable[[str], bool]) -> bytes:
        return self._rows_of(bytes(map(test, self._distinct)))

    def containing(self, needle: str) -> bytes:
        return self._rows_of(bytes([needle in value for value in self._distinct]))

    def _rows_of(self, verdicts: bytes) -> bytes:
        return self._spread(verdicts) if self._spread else self._code_bytes.translate(verdicts.ljust(_BYTE_VALUES))


class Prose:
    """Texts that differ from row to row, kept end to end: smaller than a list, and quicker to search."""

    def __init__(self, values: Iterable[str]) -> None:
        self._joined = bytearray()
        self._bounds = array("I", [0])
        for value in values:
            # UTF-8 never has this byte, so no needle can span two rows.
            self._joined += value.encode() + b"\xff"
            self._bounds.append(len(self._joined))

    def __iter__(self) -> Iterator[str]:
        return (self._joined[start : end - 1].decode() for start, end in pairwise(self._bounds))

    def containing(self, text: str) -> bytes:
        needle, bounds, find = text.encode(), self._bounds, self._joined.find
        sampled = min(_SAMPLE_ROWS, len(bounds) - 1)
        if self._joined.count(needle, 0, bounds[sampled]) * 2 >= sampled:
            # The needle is in most rows, so testing every row is quicker than jumping from hit to hit.
            return bytes([find(needle, start, end) >= 0 for start, end in pairwise(bounds)])
        rows = bytearray(len(bounds) - 1)
        hit = find(needle)
        while hit >= 0:
            following = bisect_right(bounds, hit)
            rows[following - 1] = 1
            hit = find(needle, bounds[following])
        return bytes(rows)
