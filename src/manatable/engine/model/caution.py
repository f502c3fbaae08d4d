"""What a game says of a card that its rules make blank, or nearly so."""

from manatable.engine.model.data import Data


class Caution(Data, frozen=True):
    label: str
    detail: str
    rule: str = ""
    """A heading's anchor in this game's manual."""
