"""From the bytes of a file that a person typed to its text."""

import re

from manatable.errors import ManatableError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_MOST_KEY_PARTS = 16
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}){{{_MOST_KEY_PARTS}}}", re.MULTILINE)


def encoding_of(data: bytes) -> str:
    """Unicode or Windows-1252, which are what Notepad, Excel and deck sites save. The name is in lower case."""
    # Imported here because it would add a tenth of a second to every start.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]
    # chardet names nothing for Windows-1252 with a control character in it, such as the Ctrl+Z that ends a DOS file.
    return (found or "cp1252").lower()


def plain_text(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def refuse_deep_keys(toml: str) -> None:
    """tomllib's memory grows with the square of a dotted key's length: 16 KB of "a.a.a" takes 250 MB."""
    if deep := _DEEP_KEY.search(toml):
        line = toml.count("\n", 0, deep.start()) + 1
        raise ManatableError(f"Line {line} has a key of more than {_MOST_KEY_PARTS} parts, which is the limit.")
