"""The threads that wait for the disk while commands are saved.

They are apart from asyncio's own, which long jobs such as exports can fill, and hand back with less ceremony.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

MOST_THREADS = 25

_Job = tuple[Callable[[], None], asyncio.Future[None]]


class Saver:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._threads = self._unfinished = 0

    def run(self, job: Callable[[], None]) -> asyncio.Future[None]:
        """Cancelling the future does not stop the job."""
        self._unfinished += 1
        if self._threads < min(self._unfinished, MOST_THREADS):
            self._threads += 1
            threading.Thread(target=self._work, name="saver", daemon=True).start()
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((job, future))
        return future

    def _work(self) -> None:
        while True:
            self._do(*self._jobs.get())

    def _do(self, job: Callable[[], None], future: asyncio.Future[None]) -> None:
        failure = None
        try:
            job()
        except Exception as error:
            failure = error
        # The server may have stopped meanwhile, and then nobody waits.
        with suppress(RuntimeError):
            future.get_loop().call_soon_threadsafe(self._finish, future, failure)

    def _finish(self, future: asyncio.Future[None], failure: Exception | None) -> None:
        self._unfinished -= 1
        if not future.cancelled():
            future.set_exception(failure) if failure else future.set_result(None)
