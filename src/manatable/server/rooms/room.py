"""One open campaign. Everything that reads or changes its state takes its turn in one queue.

A change is applied in memory, saved, and only then shown. Nobody else has the state in between. Whatever runs the rules
or builds a view goes through `Room.work`, because the event loop serves every other table too.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from manatable.binder.access import Person, tellings
from manatable.binder.copies import FollowBinder, copies_of, edited_by
from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.decks.stand_in import stand_in_for_key
from manatable.engine.model.entities import Campaign, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from manatable.engine.model.state import State
from manatable.engine.runtime import runner, undo
from manatable.engine.runtime.execute import TABLE, execute, new_campaign, revert
from manatable.engine.runtime.preview import Preview, preview
from manatable.engine.table.command import AnyCommand, Order, Original
from manatable.engine.table.questions import NeedsAnswer
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.server.names import new_id
from manatable.server.rooms.access_control import AccessControl
from manatable.server.rooms.audience import Audience, News
from manatable.server.rooms.binders import OpenBinder
from manatable.server.rooms.bots import BotRunner
from manatable.server.rooms.hold import HoldClock
from manatable.server.rooms.workers import WorkerThreads
from manatable.server.sockets import wire
from manatable.server.sockets.connection import Connection
from manatable.server.sockets.history import Reader, marks_for
from manatable.server.sockets.rate import Allowance
from manatable.store.binder import Refiled
from manatable.store.campaign import AlreadySaved, CampaignFile
from manatable.store.keys import Key
from manatable.story.entities import Solo
from manatable.story.pages import Told
from manatable.views.diff import differences
from manatable.views.view_cache import ViewCache
from manatable.views.view_types import Parts

T = TypeVar("T")

_WORKERS = WorkerThreads()


class _Unchanged(Exception):
    pass


def first_state(name: str, game: str, gm: Seat, preset: str = "") -> State:
    if game not in GAMES:
        raise ManatableError(f"There is no game called “{game}”. Choose {' or '.join(GAMES)}.")
    return State([*new_campaign(RULESETS[game], name, secrets.token_bytes(32), preset), gm])


class Room:
    def __init__(self, id: str, file: CampaignFile, library: Callable[[], CardLibrary], rehearsal_of: str = "") -> None:
        """Load the campaign from its file. It blocks."""
        self.id = id
        self.file = file
        self.rehearsal_of = rehearsal_of
        self.rehearsal: Room | None = None
        self.binder = OpenBinder(file.binder, "campaign", lambda: [self, *filter(None, [self.rehearsal])])
        """A rehearsal shares its campaign's binder, so that documents written during it are kept."""
        self.changed_since_backup = False
        self.queue = asyncio.Lock()
        # The state is only for whoever holds the queue. Everyone else uses `look`.
        self.state, self.rules = file.load()
        self.told = tellings(self.state.all(Told))
        self.audience = Audience()
        self.allowances: dict[str, Allowance] = {}
        self._views = ViewCache(self.state, self.rules)
        self._library = library
        self.closed = False
        self._clock = HoldClock(self)
        self.bots = BotRunner(self)
        self.after_commit: list[Callable[[], None]] = [self._clock.check, self.bots.check]
        """Called once the room opens and after each saved change, with `queue` held. They must not wait."""
        self.before_order: list[Callable[[AnyCommand], Awaitable[None]]] = []
        """Awaited before an order joins the queue, so that they hold up nobody but its sender."""
        self._note_names()
        self.access = AccessControl(self)

    def start(self) -> None:
        for listener in self.after_commit:
            listener()

    async def close(self, farewell: str) -> None:
        async with self.queue:
            self.closed = True
            self._clock.stop()
            self.bots.stop()
            self.access.hang_up_on_all(farewell)
            await self.work(self.file.close)

    def check_playable(self) -> None:
        """Check an imported or restored file: raises unless its log reads, has a GM, and can be shown and played."""
        for _ in self.file.entries():
            pass
        if not any(seat.role == "gm" for seat in self.seats.values()):
            raise ManatableError("The campaign has no GM.")
        try:
            for seat in self.seats.values():
                self._views.parts(seat)
            runner.settle(Table(self.state.fork(), self.rules, TABLE))
        except Exception as error:
            raise ManatableError("The campaign's parts do not fit together.") from error

    def is_gm(self, seat: str) -> bool:
        return seat in self.seats and self.seats[seat].role == "gm"

    def is_owner(self, seat: str) -> bool:
        """Whether this seat holds the links and seats: the GM's or, with no GM, that of whoever started the game."""
        return self.is_gm(seat) or seat == self.soloist != ""

    def hears_knocks(self, seat: str) -> bool:
        """With no GM every player is told who is waiting, so that they can fetch whoever lets people in."""
        return self.is_owner(seat) or (self.soloist != "" and seat in self.seats and self.seats[seat].role == "player")

    def may_admit(self, seat: str) -> bool:
        return self.is_owner(seat) or (self._friends_admit and self.hears_knocks(seat))

    def seat(self, id: str) -> Seat:
        if id == TABLE.id:
            return TABLE
        if id not in self.seats:
            raise Refused("That seat is no longer at the table.")
        return self.seats[id]

    def work(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Run a job off the event loop. It may use the file and, with `queue` held, the state, but no socket."""
        return _WORKERS.run(job)

    # Reading

    async def look(self, seat: str) -> Table:
        """A private copy of the saved state, which may be read anywhere and for as long as is needed."""
        async with self.queue:
            return Table(self.state.fork(), self.rules, self.seat(seat))

    async def preview(self, seat: str, order: Order) -> Preview:
        cards = await self._cards_for(seat, order)
        async with self.queue:
            return await self.work(partial(preview, self.state, self.rules, self.seat(seat), order, cards))

    async def welcome(self, connection: Connection, seeing: str | None) -> None:
        async with self.queue:
            seat = self.seat(connection.seat)
            if seeing not in (None, seat.id) and seat.role != "gm":
                raise Refused("Only the GM can look through another seat.")
            reader = Reader(seat, self.seats.get(seeing or seat.id, seat))
            log, more = await self.work(partial(reader.page, self.file.records()))
            view = self.audience.views.get(reader.seeing.id) or await self.work(
                partial(self._views.parts, reader.seeing)
            )
            if connection.closing:
                return
            self.audience.add(connection, reader, view)
            connection.number += 1
            online = self.audience.online()
            connection.send(
                wire.Welcome(connection.number, self.info, seat.id, reader.seeing.id, view.whole(), log, more, online)
            )
            if self.hears_knocks(seat.id):
                connection.send(wire.Requests(self.access.requests()))

    async def relay(self, sender: Connection, gesture: wire.SendGesture) -> None:
        async with self.queue:
            seat = self.seat(sender.seat)
            if seat.role == "spectator":
                return
            table = Table(self.state, self.rules, seat)
            message = wire.Gesture(seat.id, gesture.kind, gesture.points, gesture.subject)
            others = {
                connection: it.seeing for connection, it in self.audience.readers.items() if connection is not sender
            }

            def may_see(seeing: Seat) -> bool:
                return self.rules.may_relay(table, seat, seeing, gesture.subject, gesture.points)

            for connection in await self.work(lambda: [it for it, seeing in others.items() if may_see(seeing)]):
                connection.send(message)

    # Changing

    async def submit(self, seat: str, command: AnyCommand) -> None:
        """Carry out a command that asks no questions, as that seat."""
        await self.order(seat, Order(new_id(), command))

    async def order(self, seat: str, order: Order) -> None:
        for prepare in self.before_order:
            await prepare(order.command)
        cards = await self._cards_for(seat, order)
        async with self.queue:
            await self.carry_out(self.seat(seat), order, cards)

    async def carry_out(
        self, seat: Seat, order: Order, cards: dict[str, Card] | None = None, keys: Sequence[Key] = ()
    ) -> None:
        """Execute an order, save it and show it. The caller must hold `queue`.

        An order that was already saved under the same id returns without doing anything again.
        """
        self._require_open()
        hold = self.state.get(Campaign).hold > 0 and (self.audience.has_responder(seat) or self.bots.are_playing())

        refiled: list[Refiled] = []

        def play() -> Entry:
            originals = copies_of(order.command.documents(), self.binder.store.for_play)
            entry = execute(self.state, self.rules, seat, order, hold=hold, cards=cards or {}, originals=originals)
            refiled.extend(self._save_documents(entry))
            return entry

        try:
            await self._commit(play, keys)
        except (Refused, NeedsAnswer):
            if await self.work(partial(self.file.has_entry, order.id)):
                return
            raise
        finally:
            if refiled:
                self.binder.announce_soon(refiled)

    def _save_documents(self, entry: Entry) -> list[Refiled]:
        """Save the documents that an entry edited to the binder, before the entry goes into the log.

        After a crash between the two writes, play catches up from the binder.
        """
        try:
            edits = edited_by(entry, Table(self.state, self.rules, TABLE))
            return self.binder.save_edits(entry.seat, edits) if edits and not self.file.has_entry(entry.id) else []
        except Exception:
            self._revert(entry)
            raise

    async def follow_binder(self, originals: Callable[[Table], Sequence[Original]]) -> None:
        """Bring play's copies of documents up to date. If they are so already, nothing is logged."""

        def follow() -> Entry:
            order, changed = Order(new_id(), FollowBinder()), originals(Table(self.state, self.rules, TABLE))
            # With a hold, a spell that waits on the stack goes on waiting.
            if changed and (entry := execute(self.state, self.rules, TABLE, order, hold=True, originals=changed)).patch:
                return entry
            raise _Unchanged

        async with self.queue:
            if not self.closed:
                with suppress(_Unchanged):
                    await self._commit(follow)

    async def take_back(self, seat: str, request: wire.TakeBack) -> None:
        async with self.queue:
            self._require_open()
            if not await self.work(partial(self.file.has_entry, request.id)):
                entry = await self._commit(partial(self._reverse, self.seat(seat), request))
                await self.bots.after_undo(self.seat(seat), entry)

    def _reverse(self, seat: Seat, request: wire.TakeBack) -> Entry:
        if isinstance(request, wire.Rewind):
            return undo.rewind(self.state, seat, request.id, self.file.entries(), request.to)
        if isinstance(request, wire.Return):
            return undo.return_to(self.state, seat, request.id, self.file.entries(), request.to)
        reverse = undo.undo if isinstance(request, wire.Undo) else undo.redo
        return reverse(self.state, seat, request.id, self.file.entries())

    async def _commit(self, change: Callable[[], Entry], keys: Sequence[Key] = ()) -> Entry:
        """Run `change`, save its entry, and send everyone their update.

        `change` alters the state and returns its entry, or raises and leaves the state as it was.
        """
        readers = list(self.audience.readers.values())
        entry, news = await self.work(partial(self._save, change, keys, self.audience.views, readers))
        if news is None:
            return entry
        self.changed_since_backup = True
        if any(isinstance(change.entity, (Seat, Campaign, Solo)) for change in entry.patch):
            self._note_names()
            self.audience.reseat(self.seats)
            self.access.tell_the_waiting()
        self.audience.show(entry, news)
        for listener in self.after_commit:
            listener()
        if any(isinstance(change.entity, Told) for change in entry.patch):
            await self.binder.retell(self, tellings(self.state.all(Told)))
        return entry

    def _save(
        self, change: Callable[[], Entry], keys: Sequence[Key], shown: dict[str, Parts], readers: list[Reader]
    ) -> tuple[Entry, News | None]:
        """Make the change, build the views and write the file, all in one worker job.

        If the entry's id is already in the log, the change is reverted and the news is None.
        """
        entry, at = change(), int(time.time())
        try:
            self._views.note(entry.patch)
            # Views come first, so that a state which cannot be shown is never saved.
            views = {seat.id: self._views.parts(seat) for seat in self.state.find_each(Seat, shown)}
            news = News(at, views, differences(shown, views), marks_for(readers, entry, self.file))
            self.file.commit(entry, at, keys)
        except AlreadySaved:
            self._revert(entry)
            return entry, None
        except Exception:
            self._revert(entry)
            raise
        return entry, news

    def _revert(self, entry: Entry) -> None:
        revert(self.state, entry)
        self._views.note(entry.patch)

    def _note_names(self) -> None:
        campaign = self.state.get(Campaign)
        self.info = wire.CampaignInfo(self.id, campaign.name, campaign.game, bool(self.rehearsal_of))
        self.seats = {seat.id: seat for seat in self.state.all(Seat)}
        self.soloist = solo.seat if (solo := self.state.find(Solo)) else ""
        self._friends_admit = bool(solo and solo.friends_admit)

    def _require_open(self) -> None:
        if self.closed:
            raise Refused("This campaign has just been closed. Reload the page.")

    async def _cards_for(self, seat: str, order: Order) -> dict[str, Card]:
        """Look up the cards that an order names: in the library, then in the sender's own documents, such as a deck."""
        own = cache(lambda: self.binder.store.own_cards(Person(seat, self.is_gm(seat))))

        def look_up(keys: set[str]) -> dict[str, Card]:
            library = self._library() if seat == TABLE.id or self.is_gm(seat) else self._library().for_players()
            found = (stand_in_for_key(key) or library.get(key, sets) or own().get(key) for key in keys)
            return {card.key: card for card in found if card}

        keys = order.command.cards()
        if not keys:
            return {}
        async with self.queue:
            sets = self.rules.card_sets(Table(self.state, self.rules, TABLE))
        return await self.work(partial(look_up, set(keys)))
