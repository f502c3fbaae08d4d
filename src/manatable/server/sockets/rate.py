"""The limits on how fast one seat may send, and on how much of the server's time its messages may take."""

import os
import time

MESSAGES_A_SECOND = int(os.environ.get("MANATABLE_MESSAGE_RATE", "50"))
_SHARE = MESSAGES_A_SECOND * 0.004
"""The share of the server's time that one seat may use: a fifth at the default message rate."""
_GRACE_SECONDS = 3
"""A seat may owe this much rest before it has to wait, so that ordinary play never does."""
_LONGEST_REST = 8


class Allowance:
    """A bucket that holds one second's messages and refills steadily."""

    def __init__(self) -> None:
        self._left = float(MESSAGES_A_SECOND)
        self._checked = self._rested_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(MESSAGES_A_SECOND, self._left + (now - self._checked) * MESSAGES_A_SECOND)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def spend(self, seconds: float) -> None:
        """Count the time that a message took. Without this, a flood of costly ones would slow every table."""
        now = time.monotonic()
        self._rested_at = min(max(self._rested_at, now) + seconds / _SHARE, now + _LONGEST_REST)

    def rest(self) -> float:
        """How long the seat's next message must wait."""
        return max(0, self._rested_at - time.monotonic() - _GRACE_SECONDS)
