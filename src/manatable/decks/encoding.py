"""From a file's bytes to its text, however it was saved."""

import re
import unicodedata

from manatable.decks.limits import MAX_BYTES
from manatable.errors import ManatableError
from manatable.plain_text import plain_text

_NOT_TEXT = (
    (b"PK\x03\x04", "a zip file, a spreadsheet or a word processor's document"),
    (b"\xd0\xcf\x11\xe0", "a spreadsheet or a word processor's document"),
    (b"{\\rtf", "a rich text document"),
    (b"%PDF", "a PDF"),
    (b"\x1f\x8b", "a compressed file"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_CHAT_FENCE = re.compile(r"^```(?:[a-z]*$)?|```$", re.MULTILINE)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\u2028\u2029]")


def deck_text(data: bytes | str) -> str:
    """The text, with plain spaces and line ends, and without the code fence that a chat may put round it."""
    if len(data) > MAX_BYTES:
        raise ManatableError(f"A decklist may be {MAX_BYTES // 1024**2} MB at most, and this one is larger.")
    text = data.encode(errors="replace").decode() if isinstance(data, str) else _decode(data)
    if "\0" in text:
        raise ManatableError("This is not a text file. Save the deck as plain text or CSV, or paste the list.")
    text = _LINE_END.sub("\n", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return unicodedata.normalize("NFC", _CHAT_FENCE.sub("", text))


def _decode(data: bytes) -> str:
    for start, kind in _NOT_TEXT:
        if data.startswith(start):
            raise ManatableError(f"This is {kind}. Save the deck as plain text or CSV, or paste the list.")
    return plain_text(data)
