import pytest
from websockets.frames import Frame, Opcode

from manatable.server.sockets.socket_protocol import text_frame


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_the_websockets_library_writes_it(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
