"""The entry point: a card's face in, its abilities out."""

import logging
from functools import lru_cache

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import Face
from manatable.oracle import tree

MAX_TEXT = 3_000
"""The most characters of rules text that are compiled. The wordiest real cards have under a third of this."""


@lru_cache(maxsize=8192)
def compile_face(face: Face) -> tuple[tree.Ability, ...]:
    """The face's abilities in printed order. Text that is not understood in full comes back as `Unread`."""
    mana = tuple(
        tree.Activated(
            (tree.TapThis(),),
            is_mana=True,
            modes=(tree.Mode((tree.AddMana((color,)),)),),
            text=f"{{T}}: Add {{{color}}}.",
        )
        for land, color in BASIC_LAND_TYPES.items()
        if land in face.subtypes
    )
    if not face.text:
        return mana
    if len(face.text) > MAX_TEXT:
        return (*mana, _all_unread(face))
    # Imported here because importing the grammar builds it, which start-up should not wait for.
    from manatable.oracle.grammar.faces import read_face

    try:
        return mana + read_face(face)
    except Exception:
        # A fault in the grammar must cost one card its automation, not stop every view that shows the card.
        logging.getLogger(__name__).exception("The text of %r could not be compiled", face.name)
        return (*mana, _all_unread(face))


def _all_unread(face: Face) -> tree.Unread:
    return tree.Unread("spell" if {"Instant", "Sorcery"}.intersection(face.types) else "other", text=face.text)


def is_understood(face: Face) -> bool:
    """Whether every word on the face was read."""
    return not any(isinstance(ability, tree.Unread) for ability in compile_face(face))
