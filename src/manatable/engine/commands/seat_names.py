"""No two seats at a table go by one name, so that a whisper or a line of the log points to one person."""

import unicodedata
from collections.abc import Iterable


def told_apart(name: str, role: str, others: Iterable[str]) -> str:
    """Return a name unlike the others, adding a number if need be: "Ana (2)". Only the GM may be plain "GM"."""
    taken = {*map(_as_read, others), _as_read("The table")} | (set() if role == "gm" else {_as_read("GM")})
    found, number = name, 1
    while _as_read(found) in taken:
        number += 1
        found = f"{name} ({number})"
    return found


def _as_read(name: str) -> str:
    """Return a name for comparing, without case, spaces or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in letters if unicodedata.category(char) not in ("Cc", "Cf", "Zs"))
