"""Who may read and write a document. Nothing else decides it."""

from msgspec import Struct

from manatable.binder.document import EVERYONE, GMS, THE_GM, AnyBody, Head
from manatable.errors import ManatableError


class NoSuchDocument(ManatableError):
    """The document is missing or is hidden from this person. One error for both keeps its existence secret."""

    def __init__(self) -> None:
        super().__init__("There is no such document. It may have been emptied from the trash.")


class Person(Struct, frozen=True):
    seat: str
    is_gm: bool

    def owns(self, head: Head) -> bool:
        return head.owner == self.seat or (head.owner == GMS and self.is_gm)

    def is_shown(self, head: Head) -> bool:
        """Return whether the document is shared with this person. Drafts and trashed documents are never shared."""
        names = {EVERYONE, self.seat, *([THE_GM] if self.is_gm else [])}
        return bool(head.finished) and not head.trashed and not names.isdisjoint(head.audience)

    def owner_of_new(self, kind: type[AnyBody]) -> str:
        if not (kind.personal or self.is_gm):
            raise ManatableError(f"Only the GM can write a {kind.noun}.")
        return self.seat if kind.personal else GMS


KEEPER = Person(GMS, is_gm=True)
"""The server, when it reads or writes documents on the GM's behalf."""
