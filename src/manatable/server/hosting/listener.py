"""The listening socket, which can move between loopback and the network while people stay connected."""

import asyncio
import errno
import socket
from collections.abc import Callable
from typing import cast

import uvicorn
from starlette.types import ASGIApp

from manatable.errors import ManatableError
from manatable.server.hosting.addresses import is_loopback

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
MESSAGE_LIMIT = 256 * 1024


class Listener(uvicorn.Server):
    def __init__(self, app: ASGIApp, address: str, port: int, on_start: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MESSAGE_LIMIT,
            ws_per_message_deflate=False,
            lifespan="off",
            access_log=False,
            proxy_headers=False,
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self.address = address
        self.port = port
        self._on_start = on_start
        self._moving = asyncio.Lock()

    @property
    def open_to_friends(self) -> bool:
        return not is_loopback(self.address)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        await self._listen(self.address)
        self._on_start()

    async def move(self, address: str) -> None:
        """Listen on `address`, at the same port. Going back to loopback also hangs up on the network."""
        async with self._moving:
            self.servers.pop().close()
            try:
                await self._listen(address)
            except ManatableError:
                await self._listen(self.address)
                raise
        if not self.open_to_friends:
            for connection in list(self.server_state.connections):
                local = connection.transport.get_extra_info("sockname")
                if local and local[0] != address:
                    connection.transport.abort()

    async def _listen(self, address: str) -> None:
        make = cast(Callable[..., asyncio.Protocol], self.config.http_protocol_class)
        try:
            server = await asyncio.get_running_loop().create_server(
                lambda: make(config=self.config, server_state=self.server_state, app_state={}),
                address,
                self.port,
                backlog=self.config.backlog,
            )
        except (OSError, OverflowError, UnicodeError) as error:
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                raise ManatableError(f"Port {self.port} is in use. Choose another with --port.") from None
            raise ManatableError(f"Cannot listen on {address}, port {self.port}: {error}") from None
        self.servers.append(server)
        self.address, self.port = address, server.sockets[0].getsockname()[1]
