"""A binder while it is open: after each change its readers are told, and play's copies follow."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from manatable.binder.access import KEEPER, Person, Tellings
from manatable.binder.copies import Withdrawal, copies_of
from manatable.binder.document import AnyBody, Head, Home
from manatable.binder.journal import Journal
from manatable.binder.kinds import kind_named, text_of
from manatable.binder.scenes import Routing, finished_scenes
from manatable.engine.model.entities import Seat
from manatable.engine.table.command import Original
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.server.rooms.audience import Audience
from manatable.server.sockets import wire
from manatable.store.binder import Binder, Filed, Refiled
from manatable.story.entities import Solo

log = logging.getLogger(__name__)


class RoomWithBinder(Protocol):
    """What `OpenBinder` needs of a `Room`."""

    id: str
    rehearsal_of: str
    changed_since_backup: bool
    audience: Audience
    told: Tellings

    async def follow_binder(self, originals: Callable[[Table], Sequence[Original]]) -> None: ...


class OpenBinder:
    def __init__(self, store: Binder, home: Home, rooms: Callable[[], Sequence[RoomWithBinder]]) -> None:
        """`rooms` returns the rooms that use this binder: a campaign and its rehearsal, or all open
        rooms for the shelf.
        """
        self.store = store
        self.home = home
        self.changed_since_backup = False
        self._rooms = rooms
        self._announcing: set[asyncio.Task[None]] = set()

    def person_at(self, room: RoomWithBinder, seat: Seat) -> Person:
        """Return who a seat is in this binder.

        On the shelf the name includes the campaign, since seat ids may repeat.
        """
        name = seat.id if self.home == "campaign" else f"{room.rehearsal_of or room.id}:{seat.id}"
        return Person(name, seat.role == "gm", room.told, only_watches=seat.role == "spectator")

    def journal(self, person: Person) -> Journal:
        """It blocks."""
        return self.store.journal(person)

    def save_edits(self, seat: str, edits: Mapping[str, AnyBody | None]) -> list[Refiled]:
        """Save the documents that a GM's command edited in play. A body of None trashes its document. It blocks."""
        person = Person(seat, is_gm=True)
        texts = [(id, text_of(body, lambda _: None)) for id, body in edits.items() if body]
        deleted = (id for id, body in edits.items() if body is None and self.store.for_play(id))
        return [
            *self.store.save_all(person, texts),
            *(self.store.set_trashed(person, id, trashed=True) for id in deleted),
        ]

    def announce_soon(self, changes: Sequence[Refiled]) -> None:
        """Run `announce` as a task. Use this while holding a room's queue, where awaiting `announce` would deadlock."""
        task = asyncio.create_task(self.announce(changes))
        self._announcing.add(task)
        task.add_done_callback(self._announcing.discard)

    async def announce(self, changes: Sequence[Refiled]) -> None:
        """Tell readers about changes that are already saved, and update play's copies of the documents."""
        self.changed_since_backup = True
        for_play = [it.after.head for it in changes if it.after and _for_play(it.before) != _for_play(it.after)]
        for room in self._rooms():
            room.changed_since_backup |= self.home == "campaign"
            self._tell(room, changes)
        if not for_play:
            return
        for room in self._rooms():
            await self.follow(room, for_play)

    def _tell(self, room: RoomWithBinder, changes: Sequence[Refiled]) -> None:
        """Send each socket the changed heads that it may see.

        With none, it gets nothing and cannot tell of the change.
        """
        for connection, reader in room.audience.readers.items():
            person = self.person_at(room, reader.seat)
            news = wire.BinderNews(self.home, [], [])
            for change in changes:
                before, after = (filed and filed.seen_by(person) for filed in (change.before, change.after))
                if after and after != before:
                    news.changed.append(after)
                elif before and not after:
                    news.gone.append(change.id)
            if news.changed or news.gone:
                connection.send(news)

    async def retell(self, room: RoomWithBinder, told: Tellings) -> None:
        """Follow a change in what play has told of pages. A page that it names may have come, gone or changed."""
        before, room.told = room.told, told
        ids = [id for id in {**before, **told} if before.get(id) != told.get(id)]
        filed = await asyncio.to_thread(self.store.filed, ids)
        for connection, reader in room.audience.readers.items():
            person = self.person_at(room, reader.seat)
            earlier = replace(person, told=before)
            touched = [it for it in filed if person.told_of(it.head) != earlier.told_of(it.head)]
            changed = [head for it in touched if (head := it.seen_by(person))]
            gone = [it.head.id for it in touched if it.seen_by(earlier) and not it.seen_by(person)]
            if changed or gone:
                connection.send(wire.BinderNews(self.home, changed, gone))

    async def catch_up(self, room: RoomWithBinder) -> None:
        """Update a newly opened room's copies of all documents, in case a crash came just after a save."""
        await self.follow(room, await asyncio.to_thread(self.store.heads, KEEPER))

    async def follow(self, room: RoomWithBinder, heads: Sequence[Head]) -> None:
        """Bring play's copies of these documents up to date. If that fails, the next opening does it."""

        def originals(table: Table) -> list[Original]:
            wanted = [head for head in heads if head.finished and kind_named(head.kind).is_wanted(table, head.id)]
            # Read the documents with the room's queue held, so that an older text never replaces a newer one.
            copies = copies_of((head.id for head in wanted), self.store.for_play)
            copied = {copy.id for copy in copies}
            gone = (_withdrawal(head, for_good=False) for head in wanted if head.id not in copied)
            reroutes = any(head.kind == "scene" for head in heads) and not table.find(Solo)
            routing = [Routing(finished_scenes(self.store.documents(KEEPER, "scene")))] if reroutes else []
            return [*copies, *gone, *routing]

        try:
            await room.follow_binder(originals)
        except ManatableError as error:
            log.warning("Campaign %s could not follow the binder. %s", room.id, error)

    async def empty_trash(self, person: Person) -> None:
        """Empty the person's trash. Play drops its copies first, or they would keep the documents' pictures in use."""
        heads = [head for head in await asyncio.to_thread(self.store.heads, person) if head.trashed]
        for room in self._rooms():
            await room.follow_binder(lambda _: [_withdrawal(head, for_good=True) for head in heads])
        await self.announce(await asyncio.to_thread(self.store.empty_trash, person, [head.id for head in heads]))


def _withdrawal(head: Head, *, for_good: bool) -> Withdrawal:
    return Withdrawal(head.id, kind_named(head.kind), for_good)


def _for_play(filed: Filed | None) -> tuple[int, bool, float] | None:
    head = filed.head if filed else None
    return (head.finished, bool(head.trashed), head.place) if head and (head.finished or head.trashed) else None
