"""Who may read and write a document. Nothing else decides it."""

from msgspec import Struct

from manatable.binder.document import EVERYONE, GMS, THE_GM, AnyBody, Head
from manatable.errors import ManatableError


class NoSuchDocument(ManatableError):
    """Said alike of one that is missing and of one that may not be known."""

    def __init__(self) -> None:
        super().__init__("There is no such document. It may have been emptied from the trash.")


class Person(Struct, frozen=True):
    seat: str
    is_gm: bool

    def owns(self, head: Head) -> bool:
        return head.owner == self.seat or (head.owner == GMS and self.is_gm)

    def is_shown(self, head: Head) -> bool:
        """Its audience reads what is finished, and never its drafts, its history or the trash."""
        names = {EVERYONE, self.seat, *([THE_GM] if self.is_gm else [])}
        return bool(head.finished) and not head.trashed and not names.isdisjoint(head.audience)

    def owner_of_new(self, kind: type[AnyBody]) -> str:
        if not (kind.personal or self.is_gm):
            raise ManatableError(f"Only the GM can write a {kind.noun}.")
        return self.seat if kind.personal else GMS


KEEPER = Person(GMS, is_gm=True)
"""The table itself, when it reads or writes for the GM."""
