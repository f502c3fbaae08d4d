"""A deck as a list that other programs, and this one, can read."""

from collections.abc import Callable

from manatable.cards.model import Card
from manatable.decks.model import Deck


def as_text(deck: Deck) -> str:
    """Counts and full names."""
    return _write(deck, f"// Name: {_one_line(deck.name)}", lambda card: card.name)


def as_arena(deck: Deck) -> str:
    """As MTG Arena imports it, with set codes and collector numbers."""
    return _write(deck, f"About\nName {_one_line(deck.name)}", _arena_card)


def _write(deck: Deck, title: str, write_card: Callable[[Card], str]) -> str:
    blocks = [title] if deck.name.strip() else []
    for heading, entries in (("Commander", deck.commander), ("Deck", deck.main), ("Sideboard", deck.sideboard)):
        if entries:
            blocks.append("\n".join([heading, *(f"{entry.count} {write_card(entry.card)}" for entry in entries)]))
    return "\n\n".join(blocks) + "\n"


def _arena_card(card: Card) -> str:
    name = (" /// " if card.layout == "aftermath" else " // ").join(face.name for face in card.outward_faces)
    printing = card.printing
    return f"{name} ({printing.set_code}) {printing.number}" if printing.set_code and printing.number else name


def _one_line(text: str) -> str:
    return " ".join(text.split())
