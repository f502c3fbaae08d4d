"""Card names as people type them."""

import re
import unicodedata

_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "’": "'", "‘": "'", "´": "'", "“": '"', "”": '"', "—": "-", "–": "-", "−": "-", "•": "*"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_SILENT = re.compile("['`\".®™]")
_BETWEEN_WORDS = re.compile(r"[^\w+&]+")


def fold_text(text: str) -> str:
    """Lower case, without accents, ligatures or typographic punctuation."""
    if text.isascii():
        return text.lower()
    folded = text.casefold().translate(_PLAIN)
    return folded if folded.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", folded))


def fold_name(name: str) -> str:
    """The form in which names are compared: "Fire // Ice", "fire/ice" and "FIRE ICE" all give "fire ice"."""
    words = _BETWEEN_WORDS.sub(" ", fold_text(_SILENT.sub("", name)).replace("'", "")).strip()
    return words or name.strip()
