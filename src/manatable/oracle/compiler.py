"""The entry point: a card's face in, its abilities out."""

from functools import lru_cache

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import Face
from manatable.oracle.tree import Ability, Activated, AddMana, Mode, TapThis, Unread


@lru_cache(maxsize=8192)
def compile_face(face: Face) -> tuple[Ability, ...]:
    """The face's abilities in printed order. Text that is not understood in full comes back as `Unread`."""
    mana = [
        Activated((TapThis(),), is_mana=True, modes=(Mode((AddMana((color,)),)),), text=f"{{T}}: Add {{{color}}}.")
        for land, color in BASIC_LAND_TYPES.items()
        if land in face.subtypes
    ]
    return (*mana, *(Unread(text=line) for line in face.text.splitlines()))
