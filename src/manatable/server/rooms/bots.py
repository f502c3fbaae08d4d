"""Playing a room's bots. Their moves are ordinary orders, saved, shown and undone like anyone's."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Protocol, TypeVar

from manatable.engine.actions import stack
from manatable.engine.commands.autoplay import SetBots, any_bot_plays, bot_settings, played_by_bot
from manatable.engine.model.entities import Campaign, Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from manatable.engine.model.state import State
from manatable.engine.table.command import Order
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.server.names import new_id
from manatable.server.rooms.audience import Audience
from manatable.server.rooms.hold import RETRY_SECONDS
from manatable.sim.driver import BOTS, next_order
from manatable.store.errors import StorageError

T = TypeVar("T")

log = logging.getLogger(__name__)

PACE_SECONDS = 0.35
"""The pause between bots' moves, so that people can follow them."""
_BY_A_BOT = "bot-"


class RoomWithBots(Protocol):
    """What `BotRunner` needs of a `Room`."""

    state: State
    rules: Ruleset
    seats: dict[str, Seat]
    queue: asyncio.Lock
    audience: Audience

    def work(self, job: Callable[[], T]) -> asyncio.Future[T]: ...

    async def carry_out(self, seat: Seat, order: Order) -> None: ...


class BotRunner:
    """Makes a room's bots move. Call its methods with the room's queue held, except `step`, which takes it."""

    def __init__(self, room: RoomWithBots) -> None:
        self._room = room
        self._chance = Random()
        self._task: asyncio.Task[None] | None = None

    def are_playing(self) -> bool:
        """Whether any bot moves without the GM stepping it, and so might respond to what is announced."""
        table = self._table()
        settings = bot_settings(table)
        return not settings.stepwise and (settings.conduct or any_bot_plays(table))

    def check(self) -> None:
        if self._task is None and self.are_playing():
            self._task = asyncio.create_task(self._play())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def step(self) -> None:
        async with self._room.queue:
            if not await self._move():
                raise Refused("No bot has a move to make now.")

    async def after_undo(self, seat: Seat, entry: Entry) -> None:
        """Pause the bots if the GM has undone a bot's move, which the bot would otherwise repeat at once."""
        if seat.role == "gm" and any(id.startswith(_BY_A_BOT) for id in entry.undoes) and self.are_playing():
            await self._pause()

    async def _play(self) -> None:
        wait = 0.0
        while True:
            await asyncio.sleep(wait)
            async with self._room.queue:
                try:
                    moved = self.are_playing() and (await self._move() or await self._end_needless_hold())
                    wait = self._pace()
                except StorageError as error:
                    log.warning("%s", error)
                    moved, wait = True, RETRY_SECONDS
                except Exception:
                    log.exception("A bot could not move. The GM can play for it.")
                    moved = False
                if not moved:
                    self._task = None
                    return

    def _pace(self) -> float:
        """Return the seconds to wait before the next move.

        There is no wait during a hold, when a response must come in time, nor at a table that has turned holds off.
        """
        state = self._room.state
        return 0 if stack.held(state) or not state.get(Campaign).hold else PACE_SECONDS

    async def _move(self) -> bool:
        room = self._room
        order = await room.work(partial(next_order, room.state, room.rules, _BY_A_BOT + new_id(), self._chance))
        if order:
            await self._room.carry_out(BOTS, order)
        return order is not None

    async def _end_needless_hold(self) -> bool:
        """Resolve the held item if no other person could respond, now that the bots have not.

        Returns whether it did.
        """
        item = stack.held(self._room.state)
        if item is None or self._room.audience.has_responder(self._announcer(item)):
            return False
        await self._room.carry_out(BOTS, Order(new_id(), stack.Resolve(item.id)))
        return True

    def _announcer(self, item: StackItem) -> Seat:
        table, seats = self._table(), self._room.seats
        player = table.find(Player, item.player)
        if player is None or played_by_bot(table, player):
            return BOTS
        gm = next((seat for seat in seats.values() if seat.role == "gm"), BOTS)
        return seats[player.seat] if player.seat in self._room.audience.online() else gm

    async def _pause(self) -> None:
        await self._room.carry_out(BOTS, Order(new_id(), SetBots(stepwise=True)))

    def _table(self) -> Table:
        return Table(self._room.state, self._room.rules, BOTS)
