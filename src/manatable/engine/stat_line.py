"""A creature typed as a line, such as "3/3 flying" or "Black Zombie 2/2/1 deathtouch"."""

import re

from manatable.cards.mana import COLOR_NAMES, sorted_colors
from manatable.cards.model import Card, Face
from manatable.engine.effects.permanents import token_card
from manatable.errors import ManatableError
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree import Keyword, Unread

_LINE = re.compile(r"(.*?)\[?(-?\d{1,6}) ?/ ?(-?\d{1,6})(?: ?/ ?(\d{1,6}))?\]?(?:[ ,](.*))?", re.DOTALL)
_COLORS = {name: color for color, name in COLOR_NAMES.items()}
_LONGEST_KEYWORD = 6


def read_stat_line(line: str) -> tuple[Card, int | None] | None:
    """The card and, if a third number was given, its Health. None if there is no power and toughness in it."""
    match = _LINE.fullmatch(" ".join(line.split()))
    if match is None:
        return None
    head, tail = match[1].split(), (match[5] or "").replace(",", " ").split()
    keywords, others = _keywords(tail)
    words = [*head, *others]
    colors = sorted_colors(_COLORS.get(word.lower(), "") for word in words)
    types = ("Artifact", "Creature") if "artifact" in map(str.lower, words) else ("Creature",)
    plain = {*_COLORS, "artifact", "creature", "with", "and"}
    if head and (unknown := [word for word in others if word.lower() not in plain]):
        raise ManatableError(f"{unknown[0]!r} in {line!r} is not a keyword that the table knows.")
    name = [word[:1].upper() + word[1:] for word in words if word.lower() not in plain]
    if not head and name and not all(word[:1].isupper() for word in others if word.lower() not in plain):
        raise ManatableError(f"{line!r} has a word that is not a keyword. Put a name first, as in 'Ogre 3/3 flying'.")
    face = Face(
        " ".join(name) or f"{match[2]}/{match[3]} creature",
        types=types,
        subtypes=tuple(name),
        text="\n".join(keywords),
        power=match[2],
        toughness=match[3],
        colors=colors,
    )
    return token_card(face), None if match[4] is None else int(match[4])


def _keywords(words: list[str]) -> tuple[list[str], list[str]]:
    """Split words into keyword abilities, longest first, and the rest."""
    keywords, others = [], []
    while words:
        lengths = range(min(len(words), _LONGEST_KEYWORD), 0, -1)
        length = next((n for n in lengths if is_keyword(" ".join(words[:n]))), 0)
        if length:
            keywords.append(" ".join(words[:length]).capitalize())
        else:
            others.append(words[0])
        words = words[length or 1 :]
    return keywords, others


def is_keyword(text: str) -> bool:
    abilities = compile_face(Face("Creature", types=("Creature",), text=text.capitalize()))
    return bool(abilities) and isinstance(abilities[0], Keyword) and not any(isinstance(it, Unread) for it in abilities)
