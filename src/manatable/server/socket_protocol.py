"""uvicorn's WebSocket protocol, with a way to write that does not wait.

Through ASGI alone, each message would wake a task for each socket, which costs more than working out the message.
"""

from collections.abc import Iterable

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN

_EXTENSION = "manatable.protocol"


class SocketProtocol(WebSocketsSansIOProtocol):
    @staticmethod
    def of(scope: Scope) -> "SocketProtocol":
        protocol: SocketProtocol = scope["extensions"][_EXTENSION]["protocol"]
        return protocol

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"protocol": self}
        await super().run_asgi()

    def write_texts(self, texts: Iterable[bytes]) -> bool:
        """One message for each, in one write. False if the socket has closed."""
        if self.conn.state is not OPEN or self.transport.is_closing():
            return False
        # Frames need no state, since compression is off.
        self.transport.write(b"".join([Frame(Opcode.TEXT, text).serialize(mask=False) for text in texts]))
        return True
