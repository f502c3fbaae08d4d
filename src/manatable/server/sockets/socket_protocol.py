"""uvicorn's WebSocket protocol, with a way to write that does not wait.

Through ASGI alone, each message would wake a task for each socket, which costs more than working out the message.
"""

from collections.abc import Iterable
from struct import pack

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

_EXTENSION = "manatable.protocol"
_FINAL_TEXT = 0x81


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
        self.transport.write(b"".join(map(text_frame, texts)))
        return True


def text_frame(text: bytes) -> bytes:
    """RFC 6455, section 5.2: one final text frame, with no mask and no compression."""
    size = len(text)
    if size < 126:
        return pack("!BB", _FINAL_TEXT, size) + text
    return (pack("!BBH", _FINAL_TEXT, 126, size) if size < 2**16 else pack("!BBQ", _FINAL_TEXT, 127, size)) + text
