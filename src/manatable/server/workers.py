"""The threads on which rooms run their rules, build their views and wait for the disk.

The event loop serves every table, so it does none of that itself. A thread is started whenever none is free, so no
table waits for another's job to end. These threads are apart from asyncio's own, which are few and hand back with more
ceremony.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

_FEW_JOBS = 8

SPENT: ContextVar[list[float]] = ContextVar("spent")
"""Where a task sets a list, each job that it waits for adds its CPU seconds."""


class _Outcome(asyncio.Future[Any]):
    def cancel(self, msg: object = None) -> bool:
        """A cancelled task waits for its job all the same. Otherwise it would let go of a room in mid-change."""
        return False


_Job = tuple[Callable[[], object], _Outcome, list[float]]


def _switch_seconds(jobs: int) -> float:
    """How long a thread waits for the interpreter lock before it asks a busy one to let go.

    A move takes that lock many times, so beside one slow job the wait must be short. But each waiting thread also wakes
    this often, which with dozens of quick jobs would cost a third of the server's time.
    """
    return 0.001 if jobs <= _FEW_JOBS else 0.005


class Workers:
    def __init__(self) -> None:
        self._idle: list[SimpleQueue[_Job]] = []
        self._threads = 0

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        outcome = _Outcome()
        jobs = self._idle.pop() if self._idle else self._start()
        sys.setswitchinterval(_switch_seconds(self._threads - len(self._idle)))
        jobs.put((job, outcome, SPENT.get([])))
        return outcome

    def _start(self) -> SimpleQueue[_Job]:
        self._threads += 1
        jobs = SimpleQueue[_Job]()
        threading.Thread(target=self._work, args=(jobs,), name="room", daemon=True).start()
        return jobs

    def _work(self, jobs: SimpleQueue[_Job]) -> None:
        while True:
            self._do(jobs, *jobs.get())

    def _do(self, jobs: SimpleQueue[_Job], job: Callable[[], object], outcome: _Outcome, spent: list[float]) -> None:
        began = time.thread_time()
        try:
            finish = partial(outcome.set_result, job())
        except StopIteration as error:
            # A future refuses this one exception, and its room would then wait for ever.
            finish = partial(outcome.set_exception, RuntimeError(error))
        except Exception as error:
            finish = partial(outcome.set_exception, error)
        spent.append(time.thread_time() - began)
        self._idle.append(jobs)
        # The server may have stopped meanwhile, and then nobody waits.
        with suppress(RuntimeError):
            outcome.get_loop().call_soon_threadsafe(finish)
