"""How documents reach play, which keeps copies of its own and never reads the binder."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from manatable.binder.document import AnyBody, Document
from manatable.cards.model import Card
from manatable.engine.commands import AnyCommand
from manatable.engine.table import Table


class FollowBinder(Struct, AnyCommand, frozen=True):
    """Only brings in its originals. It has no tag, so no seat can send it."""

    type: str = "follow-binder"
    """What the log calls it."""

    def run(self, table: Table) -> None:
        pass


class Copy(Struct, frozen=True):
    id: str
    body: AnyBody
    cards: Mapping[str, Card]

    def bring_in(self, table: Table) -> None:
        self.body.copy_into(table, self.id, self.cards)


class Withdrawal(Struct, frozen=True):
    id: str
    kind: type[AnyBody]
    for_good: bool

    def bring_in(self, table: Table) -> None:
        self.kind.withdraw(table, self.id, for_good=self.for_good)


def copies_of(ids: Iterable[str], read: Callable[[str], Document | None]) -> list[Copy]:
    """Those of the documents that are finished and not in the trash, each after those that it needs."""
    seen: set[str] = set()
    copies: list[Copy] = []

    def add(id: str) -> None:
        document = None if id in seen else read(id)
        seen.add(id)
        if document and document.body and not document.head.trashed:
            for needed in document.body.needs():
                add(needed)
            copies.append(Copy(id, document.body, document.cards))

    for id in ids:
        add(id)
    return copies
