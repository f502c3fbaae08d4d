"""The threads on which rooms run their rules, build their views and wait for the disk.

The event loop serves every table, so it does none of that itself. asyncio's own threads are too few: slow jobs would
fill them, and then one table would wait for another.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_FEW_JOBS = 8

SPENT: ContextVar[list[float]] = ContextVar("spent")
"""Where a task sets a list, each job that it waits for adds its CPU seconds."""


class _Outcome(asyncio.Future[Any]):
    def cancel(self, msg: object = None) -> bool:
        """A cancelled task waits for its job all the same. Otherwise it would let go of a room in mid-change."""
        return False


class WorkerThreads:
    def __init__(self) -> None:
        # The pool starts a thread only when none is idle, so it grows to the most jobs that ever ran at once.
        self._pool = ThreadPoolExecutor(sys.maxsize, "room")
        self._running = set[_Outcome]()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        outcome = _Outcome()
        self._running.add(outcome)
        outcome.add_done_callback(self._running.discard)
        # A move takes the interpreter lock many times, and beside a slow job it waits this long each time. Many jobs
        # get through sooner by switching less often.
        sys.setswitchinterval(0.001 if len(self._running) <= _FEW_JOBS else 0.005)
        self._pool.submit(_do, job, outcome, SPENT.get([]))
        return outcome


def _do(job: Callable[[], object], outcome: _Outcome, spent: list[float]) -> None:
    began = time.thread_time()
    try:
        finish = partial(outcome.set_result, job())
    except StopIteration as error:
        # A future refuses this one exception, and its room would then wait for ever.
        finish = partial(outcome.set_exception, RuntimeError(error))
    except Exception as error:
        finish = partial(outcome.set_exception, error)
    spent.append(time.thread_time() - began)
    # The server may have stopped meanwhile, and then nobody waits.
    with suppress(RuntimeError):
        outcome.get_loop().call_soon_threadsafe(finish)
