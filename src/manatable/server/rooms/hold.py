"""The clock that ends the hold on an announced spell or attack."""

import asyncio
import logging
from typing import Protocol

from manatable.engine.actions import stack
from manatable.engine.model.entities import Campaign
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.command import AnyCommand
from manatable.store.errors import StorageError

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0


class HeldRoom(Protocol):
    """What `HoldClock` needs of a `Room`."""

    state: State

    async def submit(self, seat: str, command: AnyCommand) -> None: ...


class HoldClock:
    def __init__(self, room: HeldRoom) -> None:
        self._room = room
        self._item: str | None = None
        self._timer: asyncio.Task[None] | None = None

    def check(self) -> None:
        """Restart the clock if the item held on the stack has changed, or stop it if there is none."""
        item = stack.held(self._room.state)
        if (item.id if item else None) != self._item:
            self.stop()
            if item:
                self._item = item.id
                self._timer = asyncio.create_task(self._end(item.id, self._room.state.get(Campaign).hold))

    def stop(self) -> None:
        # The caller holds the queue, so a timer other than the caller itself cannot be half way through a save.
        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._item = self._timer = None

    async def _end(self, item: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await self._room.submit(TABLE.id, stack.Resolve(item))
            except StorageError as error:
                log.warning("%s", error)
                seconds = RETRY_SECONDS
                continue
            except Exception:
                log.exception("A hold could not be ended. The GM can resolve, counter or undo the item.")
            return
