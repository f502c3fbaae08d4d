"""The ways in which a command does not go through."""

from manatable.engine.model.data import Data
from manatable.errors import ManatableError


class Reason(Data, frozen=True):
    """Why a rule forbids something."""

    text: str
    rule: str = ""
    """A heading's anchor in this game's manual."""


class Refused(ManatableError):
    """The command changed nothing. Raise it directly for an invariant; a rule goes through `Table.require`."""

    def __init__(self, text: str, rule: str = "", *, overridable: bool = False) -> None:
        super().__init__(text)
        self.text = text
        self.rule = rule
        self.overridable = overridable


class OverLimit(Refused):
    """More than the table can hold. Everyone is told, even where it is a step that is refused."""


class PreviewEnds(Exception):
    """A preview reached something that nobody may know beforehand."""


def gone() -> Refused:
    """Return the refusal for a missing object. A hidden one gets the same, so that nobody can tell them apart."""
    return Refused("That is no longer on the table.")
