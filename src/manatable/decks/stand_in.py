"""Cards that hold the place of one the library lacks. The key says all there is to know about one."""

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import Card, Face
from manatable.errors import ManatableError

_PREFIX = "stand-in:"
_TYPES = ("Creature", "Land", "Instant", "Sorcery", "Enchantment", "Artifact", "Planeswalker")
_MAX_NAME_LENGTH = 150


def stand_in(name: str, card_type: str = "") -> Card:
    """A card to be played by hand. With a type, it counts toward HP and ACT. A basic land's name gives that land."""
    name = " ".join(name.replace("|", " ").split())[:_MAX_NAME_LENGTH].strip()
    if not name:
        raise ManatableError("A stand-in card needs a name.")
    if card_type and card_type not in _TYPES:
        raise ManatableError(f"A stand-in's type is one of {', '.join(_TYPES)}; “{card_type}” is not.")
    if name.title() in BASIC_LAND_TYPES:
        name, card_type = name.title(), ""
        mana = f"({{T}}: Add {{{BASIC_LAND_TYPES[name]}}}.)"
        face = Face(name=name, supertypes=("Basic",), types=("Land",), subtypes=(name,), text=mana)
    else:
        face = Face(name=name, types=(card_type,) if card_type else ())
    key = f"{_PREFIX}{name}|{card_type}" if card_type else f"{_PREFIX}{name}"
    return Card(key=key, name=name, faces=(face,), origin="stand-in")


def stand_in_for_key(key: str) -> Card | None:
    """The stand-in that `key` describes, or None if it is another kind of key."""
    if not key.startswith(_PREFIX):
        return None
    name, _, card_type = key.removeprefix(_PREFIX).partition("|")
    return stand_in(name, card_type)
