"""One socket's outgoing side. Sending never waits, so a slow reader holds up nobody else."""

import asyncio
from contextlib import suppress

from msgspec import Struct
from starlette.types import Send

from manatable.engine.model import codec
from manatable.server.sockets.socket_protocol import SocketProtocol
from manatable.server.sockets.wire import Goodbye
from manatable.store.keys import Key

BACKLOG_LIMIT = 4 * 1024 * 1024
RECONNECT = 1013


class Connection:
    def __init__(self, protocol: SocketProtocol) -> None:
        self.key: Key | None = None
        self.number = 0
        """The number of the last view or update sent here. Each socket has its own count, so gaps reveal nothing."""
        self.closing = False
        self._protocol = protocol
        self._outbox: list[bytes] = []
        self._close_code = RECONNECT
        self._hung_up = asyncio.Event()

    @property
    def seat(self) -> str:
        """The id of this socket's seat, or "" until the GM admits it."""
        return self.key.seat if self.key and self.key.kind == "seat" else ""

    def send(self, message: Struct) -> None:
        if not self.closing:
            # An update and the answer that follows it leave together.
            if not self._outbox:
                self._protocol.loop.call_soon(self._flush)
            self._outbox.append(codec.encode(message))

    def hang_up(self, farewell: str = "") -> None:
        """Close the socket. With a `farewell`, the page shows it and stays away; without one, it reconnects."""
        if farewell and not self.closing:
            self.send(Goodbye(farewell))
            self._close_code = 1000
        self.closing = True
        self._hung_up.set()

    async def close_when_hung_up(self, send: Send) -> None:
        await self._hung_up.wait()
        self._flush()
        # The other side may have gone first.
        with suppress(OSError, RuntimeError):
            await send({"type": "websocket.close", "code": self._close_code})

    def _flush(self) -> None:
        texts, self._outbox = self._outbox, []
        transport = self._protocol.transport
        if not transport.is_closing() and transport.get_write_buffer_size() > BACKLOG_LIMIT:
            # Drop a reader that is too far behind. A fresh view on reconnecting is cheaper than the backlog.
            transport.abort()
        if texts and not self._protocol.write_texts(texts):
            self.hang_up()
