"""From the bytes of a file that a person typed to its text."""

import codecs
import re

from manatable.errors import ManatableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MOST_KEY_PARTS = 16
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}){{{_MOST_KEY_PARTS}}}", re.MULTILINE)


def plain_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252: Notepad and Excel save all three, and deck sites export them."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # In UTF-16 without a mark, nearly every second byte of a text in Latin letters is zero.
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def refuse_deep_keys(toml: str) -> None:
    """tomllib's memory grows with the square of a dotted key's length: 16 KB of "a.a.a" takes 250 MB."""
    if deep := _DEEP_KEY.search(toml):
        line = toml.count("\n", 0, deep.start()) + 1
        raise ManatableError(f"Line {line} has a key of more than {_MOST_KEY_PARTS} parts, which is the limit.")
