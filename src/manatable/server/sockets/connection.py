"""One socket's outgoing side. Sending never waits, so a slow reader holds up nobody else."""

import asyncio
from collections import deque
from contextlib import suppress

from msgspec import Struct
from starlette.types import Message, Receive, Send

from manatable.engine.model import codec
from manatable.server.sockets.wire import Goodbye
from manatable.store.keys import Key

BACKLOG_LIMIT = 4 * 1024 * 1024
RECONNECT = 1013


class Connection:
    def __init__(self) -> None:
        self.key: Key | None = None
        self.number = 0
        """The number of the last view or update sent here. Each socket has its own count, so gaps reveal nothing."""
        self.closing = False
        self._outbox = deque[bytes]()
        self._backlog = 0
        self._sending = False
        self._listening: asyncio.Timeout | None = None
        self._close_code = RECONNECT
        self._stirred = asyncio.Event()

    @property
    def seat(self) -> str:
        """The id of this socket's seat, or "" until the GM admits it."""
        return self.key.seat if self.key and self.key.kind == "seat" else ""

    def send(self, message: Struct) -> None:
        # Unless the socket is holding up a message, a large backlog is only a large view that is about to leave.
        if self._sending and self._backlog > BACKLOG_LIMIT:
            # A whole view on its return is cheaper than all that it has missed.
            self._outbox.clear()
            self.hang_up()
        if not self.closing:
            self._outbox.append(text := codec.encode(message))
            self._backlog += len(text)
            self._stirred.set()

    def hang_up(self, farewell: str = "") -> None:
        """Close the socket. With a `farewell`, the page shows it and stays away; without one, it reconnects."""
        if farewell and not self.closing:
            self.send(Goodbye(farewell))
            self._close_code = 1000
        if self._listening and not self.closing:
            self._listening.reschedule(0)
        self.closing = True
        self._stirred.set()

    async def listen(self, receive: Receive) -> Message:
        """Hanging up ends the wait, since a client that has stopped reading never hears the socket close."""
        with suppress(TimeoutError):
            try:
                async with asyncio.timeout(0 if self.closing else None) as self._listening:
                    return await receive()
            finally:
                self._listening = None
        return {"type": "websocket.disconnect"}

    async def write(self, send: Send) -> None:
        """Send what is queued as it comes, and close the socket after hanging up."""
        # The other side may go first.
        with suppress(OSError, RuntimeError):
            while self._outbox or not self.closing:
                await self._stirred.wait()
                self._sending = True
                while self._outbox:
                    text = self._outbox.popleft()
                    self._backlog -= len(text)
                    await send({"type": "websocket.send", "text": text.decode()})
                self._sending = False
                self._stirred.clear()
            await send({"type": "websocket.close", "code": self._close_code})
        self.hang_up()
