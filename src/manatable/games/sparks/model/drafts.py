"""A character that someone has begun to make."""

from typing import ClassVar

from manatable.binder.document import Body
from manatable.engine.model.data import Data
from manatable.games.sparks.model.bonus import Bonus


class PaperCard(Data, frozen=True):
    """The character card of someone who holds real cards: found by name, or typed as a line."""

    card: str
    line: str


class BuildDraft(Body, frozen=True, tag="sparks.character-draft"):
    name: str
    seat: str
    """For the GM: who will play it."""
    replaces: str
    card: str
    ability: Bonus | None
    cards: tuple[str, ...]
    """The support cards, by slot. An open slot is empty."""
    paper: PaperCard | None

    noun: ClassVar[str] = "character draft"
    title_at: ClassVar[tuple[str | int, ...]] = ("name",)
    personal: ClassVar[bool] = True
    largest: ClassVar[int] = 16 * 1024
