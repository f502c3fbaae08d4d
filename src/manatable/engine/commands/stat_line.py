"""A creature typed as a line, such as "3/3 flying" or "Black Zombie 2/2/1 deathtouch"."""

import re
from difflib import get_close_matches

from manatable.cards.mana import COLOR_NAMES, sorted_colors
from manatable.cards.model import Card, Face
from manatable.engine.effects.permanents import token_card
from manatable.engine.model.errors import Refused
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree import Keyword, Unread

_LINE = re.compile(r"(.*?)\[?(-?\d{1,6}) ?/ ?(-?\d{1,6})(?: ?/ ?(\d{1,6}))?\]?(?:[ ,](.*))?", re.DOTALL)
_COLORS = {name: color for color, name in COLOR_NAMES.items()}
_LONGEST_KEYWORD = 6
# A capitalised word after the numbers is a name, as in "2/2 Zombie", unless it looks like a try at one of these.
_COMBAT_WORDS = (
    *("deathtouch", "defender", "double", "flying", "haste", "hexproof", "indestructible", "intimidate", "lifelink"),
    *("menace", "protection", "reach", "regenerate", "shadow", "strike", "trample", "vigilance"),
)
_LIKENESS = 0.85


def read_stat_line(line: str) -> tuple[Card, int | None] | None:
    """The card and, if a third number was given, its Health. None if there is no power and toughness in it."""
    match = _LINE.fullmatch(" ".join(line.split()))
    if match is None:
        return None
    head, tail = match[1].split(), re.sub("[,;]", " ", match[5] or "").split()
    keywords, others = _keywords(tail)
    words = [*head, *others]
    colors = sorted_colors(_COLORS.get(word.lower(), "") for word in words)
    types = ("Artifact", "Creature") if "artifact" in map(str.lower, words) else ("Creature",)
    plain = {*_COLORS, "artifact", "creature", "with", "and"}
    for word in others:
        if word.lower() not in plain and (head or not _is_name(word)):
            close = get_close_matches(word.lower(), _COMBAT_WORDS, 1, _LIKENESS)
            advice = (
                f"Did you mean {close[0]}?"
                if close and close[0] != word.lower()
                else "A name goes first: “Ogre 3/3 flying”."
            )
            raise Refused(f"“{word}” in “{line}” is not a keyword that the table knows. {advice}")
    name = [word[:1].upper() + word[1:] for word in words if word.lower() not in plain]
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


def _is_name(word: str) -> bool:
    return word[0].isupper() and not get_close_matches(word.lower(), _COMBAT_WORDS, 1, _LIKENESS)


def _phrase(words: list[str]) -> str:
    """Join words into a phrase, reading "first-strike" and "first_strike" as "first strike"."""
    return re.sub("[-_]", " ", " ".join(words))


def _keywords(words: list[str]) -> tuple[list[str], list[str]]:
    """Split words into keyword abilities, longest first, and the rest."""
    keywords, others = [], []
    while words:
        lengths = range(min(len(words), _LONGEST_KEYWORD), 0, -1)
        length = next((n for n in lengths if is_keyword(_phrase(words[:n]))), 0)
        if length:
            keywords.append(_phrase(words[:length]).capitalize())
        else:
            others.append(words[0])
        words = words[length or 1 :]
    return keywords, others


def is_keyword(text: str) -> bool:
    abilities = compile_face(Face("Creature", types=("Creature",), text=text.capitalize()))
    return bool(abilities) and isinstance(abilities[0], Keyword) and not any(isinstance(it, Unread) for it in abilities)
