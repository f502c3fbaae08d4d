"""The limit on how fast one seat may send."""

import os
import time

MESSAGES_A_SECOND = int(os.environ.get("MANATABLE_MESSAGE_RATE", "50"))


class Allowance:
    """A bucket that holds one second's messages and refills steadily."""

    def __init__(self) -> None:
        self._left = float(MESSAGES_A_SECOND)
        self._checked = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(MESSAGES_A_SECOND, self._left + (now - self._checked) * MESSAGES_A_SECOND)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
