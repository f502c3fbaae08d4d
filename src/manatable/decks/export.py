"""A deck as a list that other programs, and this one, can read."""

from collections.abc import Callable

from manatable.cards.model import Card
from manatable.decks.model import Deck, DeckProblem, LineReading


def as_text(deck: Deck) -> str:
    """Write the deck as plain text, with a count and a full name on each line."""
    return _write(deck, f"// Name: {_one_line(deck.name)}", lambda card: card.name)


def as_arena(deck: Deck) -> str:
    """Write the deck as MTG Arena imports it, with set codes and collector numbers."""
    return _write(deck, f"About\nName {_one_line(deck.name)}", _arena_card)


def _write(deck: Deck, title: str, write_card: Callable[[Card], str]) -> str:
    blocks = [title] if deck.name.strip() else []
    boards = (("Commander", "commander"), ("Deck", "main"), ("Sideboard", "sideboard"))
    for heading, board in boards:
        lines = [f"{entry.count} {write_card(entry.card)}" for entry in getattr(deck, board)]
        lines += [_unsettled_line(problem) for problem in deck.problems if problem.board == board]
        if lines:
            blocks.append("\n".join([heading, *lines]))
    return "\n\n".join(blocks) + "\n"


def _unsettled_line(problem: DeckProblem) -> str:
    """Write a line that named no card. If its count or meaning is in doubt, it stays exactly as it was typed."""
    reading = problem.readings[-1] if problem.readings else LineReading(problem.name, problem.count)
    if problem.doubt or not problem.name or reading.count is None:
        return _one_line(problem.text)
    printing = f"({reading.set_code}) {reading.number}" if reading.set_code else ""
    return _one_line(f"{problem.count} {problem.name} {printing}")


def _arena_card(card: Card) -> str:
    name = (" /// " if card.layout == "aftermath" else " // ").join(face.name for face in card.outward_faces)
    printing = card.printing
    return f"{name} ({printing.set_code}) {printing.number}" if printing.set_code and printing.number else name


def _one_line(text: str) -> str:
    return " ".join(text.split())
