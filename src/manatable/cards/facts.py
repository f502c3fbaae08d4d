"""What a search can ask about a card, worked out once when the card is stored."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from manatable.cards.mana import BASIC_LAND_TYPES, sorted_colors
from manatable.cards.model import Card
from manatable.cards.names import fold_name, fold_text

_REMINDER = re.compile(r" ?\([^()]*\)")
_SYMBOL = re.compile(r"\{([^{}]{1,5})\}")
_KEYWORD = re.compile(r"[a-z][a-z' ]*[a-z]")
_THIS_CARD = re.compile(
    r"\bthis (creature|spell|card|permanent|artifact|enchantment|land|aura|equipment|vehicle|saga|token|class|siege)\b"
)
_LONGEST_KEYWORD_WORDS = 5


class Facts(NamedTuple):
    """A card's searchable values. Text is folded, and a value that each face has is given one face to a line."""

    folded: str
    title: str
    """The name with its punctuation, as rules text spells it."""
    token: bool
    layout: str
    origin: str
    type_line: str
    text: str
    reminders: str
    keywords: str
    costs: str
    mana_value: int
    colors: str
    identity: str
    stats: str
    """Power, toughness and loyalty, parted by tabs."""


def facts_of(card: Card, keywords: Iterable[str] | None = None) -> Facts:
    """Work out a card's facts. `keywords` is the source's own list; without one, they are read from the text."""
    faces = card.faces
    printed = "\n".join([face.text for face in faces if face.text])
    reminders = "".join(_REMINDER.findall(printed)) if "(" in printed else ""
    rules = _REMINDER.sub("", printed).strip() if reminders else printed
    text = fold_text(rules)
    costs = "\n".join([face.cost for face in faces])
    colors = [face.colors for face in faces]
    land_colors = [BASIC_LAND_TYPES.get(subtype, "") for face in faces for subtype in face.subtypes]
    symbols = [symbol for symbol in _SYMBOL.findall(costs + rules) if len(symbol) == 1 or "/" in symbol]
    return Facts(
        folded=fold_name(card.name),
        title=fold_text(card.name),
        token=card.token,
        layout=card.layout,
        origin=card.origin,
        type_line=fold_text("\n".join([face.type_line for face in faces])),
        text=text,
        reminders=fold_text(reminders),
        keywords="\n".join(_keywords_in(text) if keywords is None else sorted(keywords)).lower(),
        costs=costs,
        mana_value=card.mana_value,
        colors=card.colors if len(card.outward_faces) > 1 else "\n".join(dict.fromkeys(colors)),
        identity=sorted_colors("".join(colors + land_colors + symbols)),
        stats="\n".join([f"{face.power or ''}\t{face.toughness or ''}\t{face.loyalty or ''}" for face in faces]),
    )


def with_tilde(text: str, title: str) -> str:
    """Folded rules text with "~" wherever the card speaks of itself, by name or as "this creature"."""
    for name in title.split(" // "):
        text = text.replace(name, "~").replace(name.partition(",")[0] or name, "~")
    return _THIS_CARD.sub("~", text) if "this " in text else text


def _keywords_in(text: str) -> list[str]:
    """The openings of lines that are no sentence ("flying, ward {2}") or begin with an ability word."""
    found = []
    for line in text.splitlines():
        opening = line.partition(" - ")[0]
        if not opening.endswith((".", '"', " -")):
            matches = (_KEYWORD.match(part.strip()) for part in re.split("[,;]", opening))
            found += [match[0] for match in matches if match and len(match[0].split()) <= _LONGEST_KEYWORD_WORDS]
    return found
