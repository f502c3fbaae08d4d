"""Closing the terminal or the console window stops the server as cleanly as Ctrl+C does."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes

    _CLOSE_EVENTS = (2, 5, 6)
    """CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT."""
    _handlers: list[object] = []
    """Windows may call a handler until the process ends, so none is freed."""

    @contextmanager
    def when_terminal_closes(stop: Callable[[], None]) -> Iterator[None]:
        """Call `stop` if the console closes during the block.

        Windows ends the process as soon as the handler returns, so the handler waits for the block to end.
        """
        stopped = threading.Event()

        def handle(event: int) -> bool:
            if event in _CLOSE_EVENTS:
                stop()
                stopped.wait()
            return event in _CLOSE_EVENTS

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
        try:
            yield
        finally:
            stopped.set()

else:

    @contextmanager
    def when_terminal_closes(stop: Callable[[], None]) -> Iterator[None]:
        """Call `stop` on SIGHUP during the block. Does nothing under `nohup`, or off the main thread."""
        if (
            threading.current_thread() is not threading.main_thread()
            or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        ):
            yield
            return
        before = signal.signal(signal.SIGHUP, lambda *_: stop())
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, before)
