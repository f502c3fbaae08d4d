"""From a card as a person types it to a custom card."""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

from manatable.cards.mana import COLOR_NAMES, parse_cost, sorted_colors
from manatable.cards.model import Card, Face, Printing, Rarity, split_type_line
from manatable.errors import ManatableError

CUSTOM_SET = "CUSTOM"

LONGEST_SHORT = 200
LONGEST_TEXT = 4000
LONGEST_SET_CODE = 20
MOST_FACES = 5

Short = Annotated[str, Meta(max_length=LONGEST_SHORT)]
Layout = Literal["normal", "transform", "modal_dfc", "split", "aftermath", "adventure", "flip"]

_TYPED_SYMBOL = re.compile(r"[{(]([^{}()]+)[})]|([WUBRGC2](?:/[WUBRGP]){1,2}|\d{1,7}|[WUBRGCSXYZ])|\s")
_KNOWN_SYMBOL = re.compile(r"\d{1,7}|[XYZS]|H[WUBRG]|[WUBRGC2](/[WUBRGP]){0,2}")
_STAT = re.compile(r"[-+\d*.?xX²∞]{1,8}")
_TYPED_DASH = re.compile(r"\s*(?:--+|[—–])\s*|\s+-\s*|-\s+")
_LOYALTY_COST = re.compile(r"^\[?([-+−]?[\dX]+)\]?:", re.MULTILINE)
_COLOR_WORDS = {name.upper(): letter for letter, name in COLOR_NAMES.items()} | {
    "COLORLESS": "C",
    "NONE": "C",
    "AND": "",
}
_SEVERAL_COLORS = re.compile(r"M|GOLD|MULTI(COLOU?R(ED)?)?")


class FaceDraft(Struct, frozen=True, forbid_unknown_fields=True):
    name: Short = ""
    cost: Short = ""
    """ "2WW" or "{2}{W}{W}"."""
    type_line: Short = ""
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    """A tilde stands for the card's name."""
    stats: Short = ""
    """ "2/3", or one number for loyalty or defence."""
    colors: Short | None = None
    """ "UB" or "blue and black". None takes the colours of the cost."""


class CardDraft(Struct, frozen=True, forbid_unknown_fields=True):
    faces: Annotated[list[FaceDraft], Meta(min_length=1, max_length=MOST_FACES)]
    layout: Layout = "normal"
    rarity: Rarity = "common"
    set_code: Annotated[str, Meta(max_length=LONGEST_SET_CODE)] = ""
    token: bool = False


def custom_card(key: str, draft: CardDraft, unfinished: bool = False) -> Card:
    """Make a card from a draft, or raise ManatableError. With `unfinished`, for previews, parts may be missing."""
    faces = tuple(_face(face, unfinished) for face in draft.faces)
    token = draft.token or "Token" in faces[0].supertypes
    layout = "normal" if len(faces) == 1 else "transform" if draft.layout == "normal" else draft.layout
    set_code = "".join(draft.set_code.upper().split()) or CUSTOM_SET
    name = " // ".join(face.name for face in faces)
    return Card(key, name, faces, layout, Printing(set_code, rarity=draft.rarity), "custom", token)


def _face(draft: FaceDraft, unfinished: bool) -> Face:
    # An accent may come as a mark of its own, as in text copied on a Mac. Printed cards have it joined to its letter.
    name, type_line, text = (unicodedata.normalize("NFC", it) for it in (draft.name, draft.type_line, draft.text))
    name = " ".join(name.split())
    words = _TYPED_DASH.sub(" — ", type_line, count=1).split()
    supertypes, types, subtypes = split_type_line(" ".join(map(_capitalised, words)))
    if not unfinished and not name:
        raise ManatableError("The card needs a name.")
    if not unfinished and not types:
        raise ManatableError("The card needs a type, such as Instant or Creature — Elf.")
    cost = _printed_cost(draft.cost)
    power, toughness, single = _stats(draft.stats)
    if not unfinished and "Creature" in types and power is None:
        raise ManatableError("A creature needs power and toughness, such as 2/3.")
    is_battle = "Battle" in types
    return Face(
        name or "Unnamed",
        cost,
        supertypes,
        types,
        subtypes,
        _printed_text(text, name or "Unnamed"),
        power,
        toughness,
        loyalty=None if is_battle else single,
        defense=single if is_battle else None,
        colors=_colors(draft.colors, cost),
    )


def _colors(typed: str | None, cost: str) -> str:
    words = re.findall(r"\w+", (typed or "").upper())
    if typed is None or typed.isspace() or _SEVERAL_COLORS.fullmatch("".join(words)):
        return parse_cost(cost).colors
    letters = "".join(_COLOR_WORDS.get(word, word) for word in words)
    if not set(letters) <= COLOR_NAMES.keys():
        raise ManatableError(f'"{typed}" names no colours. Write them like Blue, UB or Colourless.')
    return sorted_colors(letters)


def _capitalised(word: str) -> str:
    return word.capitalize() if word.isupper() else word[0].upper() + word[1:]


def _printed_cost(typed: str) -> str:
    symbols = [bracketed or bare for bracketed, bare in _TYPED_SYMBOL.findall(typed.upper()) if bracketed or bare]
    if _TYPED_SYMBOL.sub("", typed.upper()) or not all(map(_KNOWN_SYMBOL.fullmatch, symbols)):
        raise ManatableError(f'"{typed}" is not a mana cost. Write it like 2WW or {{1}}{{W/U}}.')
    return "".join(f"{{{symbol}}}" for symbol in symbols)


def _stats(typed: str) -> tuple[str | None, str | None, str | None]:
    """Parse "2/3" or "4" into (power, toughness, loyalty or defence), with None for the parts that are absent."""
    parts = [part.strip().upper() for part in typed.split("/")]
    if parts == [""]:
        return None, None, None
    if len(parts) > 2 or not all(map(_STAT.fullmatch, parts)):
        raise ManatableError(f'"{typed}" is neither power and toughness, like 2/3, nor a loyalty, like 4.')
    return (parts[0], parts[1], None) if len(parts) == 2 else (None, None, parts[0])


def _printed_text(typed: str, name: str) -> str:
    """Respell typed rules text as real cards print it, which the compiler expects: "{t}" becomes "{T}", ~ the name."""
    text = "\n".join(filter(None, (" ".join(line.split()) for line in typed.splitlines())))
    text = re.sub(r"\{[^{}\s]{1,5}\}", lambda symbol: symbol[0].upper(), text)
    text = _LOYALTY_COST.sub(lambda cost: cost[1].replace("-", "−") + ":", text)
    text = re.sub(r" (--?|–)( |$)", r" —\2", re.sub(r"^[*-] ", "• ", text, flags=re.MULTILINE), flags=re.MULTILINE)
    return text.translate(str.maketrans("’“”", '\'""')).replace("CARDNAME", "~").replace("~", name)
