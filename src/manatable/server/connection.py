"""One socket's outgoing side. Sending never waits, so a slow reader holds up nobody else."""

import asyncio
from collections import deque

from msgspec import Struct
from starlette.types import Send

from manatable.engine import codec
from manatable.server.wire import Goodbye
from manatable.store.keys import Key

BACKLOG_LIMIT = 4 * 1024 * 1024
RECONNECT = 1013


class Connection:
    def __init__(self, send: Send) -> None:
        self.key: Key | None = None
        self.number = 0
        """Of the last view or update sent here. It counts nothing that this socket was not sent."""
        self.closing = False
        self._send = send
        self._outbox: deque[bytes] = deque()
        self._backlog = 0
        self._close_code = RECONNECT
        self._wake: asyncio.Future[None] | None = None

    @property
    def seat(self) -> str:
        """Empty until admitted."""
        return self.key.seat if self.key and self.key.kind == "seat" else ""

    def send(self, message: Struct) -> None:
        if self.closing:
            return
        if self._backlog > BACKLOG_LIMIT:
            # A whole view on its return is cheaper than all that it has missed.
            self._outbox.clear()
            self.hang_up()
            return
        data = codec.encode(message)
        self._outbox.append(data)
        self._backlog += len(data)
        self._nudge()

    def hang_up(self, farewell: str = "") -> None:
        """With a `farewell`, the page shows it and stays away; without, it reconnects."""
        if farewell and not self.closing:
            self.send(Goodbye(farewell))
            self._close_code = 1000
        self.closing = True
        self._nudge()

    async def write(self) -> None:
        """Deliver the outbox until either side hangs up."""
        try:
            while self._outbox or not self.closing:
                if self._outbox:
                    data = self._outbox.popleft()
                    self._backlog -= len(data)
                    await self._send({"type": "websocket.send", "text": data.decode()})
                else:
                    self._wake = asyncio.get_running_loop().create_future()
                    await self._wake
            await self._send({"type": "websocket.close", "code": self._close_code})
        except (OSError, RuntimeError):
            # The other side has gone, which the reading side is about to learn too.
            self.closing = True

    def _nudge(self) -> None:
        if self._wake and not self._wake.done():
            self._wake.set_result(None)
