"""Forms about a character that someone has begun to fill in."""

from typing import ClassVar

from manatable.binder.document import Body


class CharacterDraft(Body, frozen=True, tag="nor.character-draft"):
    name: str
    seat: str
    """For the GM: who will play it."""
    deck_id: str
    """The document that is open in the deck editor."""
    paper: bool
    real_dice: bool
    hp: int
    act: int
    colors: str
    scores: dict[str, int]

    noun: ClassVar[str] = "character draft"
    title_at: ClassVar[tuple[str | int, ...]] = ("name",)
    personal: ClassVar[bool] = True
    largest: ClassVar[int] = 16 * 1024


class NumbersDraft(Body, frozen=True, tag="nor.numbers-draft"):
    """Changes to a paper character's numbers that have not been sent to the table."""

    player: str
    name: str
    hp: int
    act: int
    colors: str
    scores: dict[str, int]

    noun: ClassVar[str] = "draft of a character's numbers"
    title_at: ClassVar[tuple[str | int, ...]] = ("name",)
    personal: ClassVar[bool] = True
    largest: ClassVar[int] = 16 * 1024
