"""The threads on which rooms run their rules, build their views and wait for the disk.

The event loop serves every table, so it does none of that itself. A slow job gets a thread to itself, so no
table waits for another's job to end. These threads are apart from asyncio's own, which are few and hand back with more
ceremony.
"""

import asyncio
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_QUICK_JOBS = 6
"""Enough to overlap the waits for the disk. More would only jostle for the interpreter lock."""
_QUICK_SECONDS = 0.03
"""A job that has run for longer gives up its place, and runs on beside the others."""

SPENT: ContextVar[list[float]] = ContextVar("spent")
"""Where a task sets a list, each job that it waits for adds its CPU seconds."""


class _Outcome(asyncio.Future[Any]):
    def cancel(self, msg: object = None) -> bool:
        """A cancelled task waits for its job all the same. Otherwise it would let go of a room in mid-change."""
        return False


_Job = tuple[Callable[[], object], _Outcome, list[float]]


class WorkerThreads:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[SimpleQueue[_Job]] = []
        self._busy_since: dict[SimpleQueue[_Job], float] = {}
        self._waiting = deque[_Job]()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        outcome = _Outcome()
        self._waiting.append((job, outcome, SPENT.get([])))
        self._hand_out(outcome)
        return outcome

    def _hand_out(self, outcome: _Outcome) -> None:
        """Start waiting jobs until enough quick ones are running, and come back while this is the last to wait."""
        now = time.monotonic()
        with self._lock:
            quick = sum(now - since < _QUICK_SECONDS for since in self._busy_since.values())
            for _ in range(min(_MOST_QUICK_JOBS - quick, len(self._waiting))):
                jobs = self._idle.pop() if self._idle else self._start()
                self._busy_since[jobs] = now
                jobs.put(self._waiting.popleft())
            last_to_wait = self._waiting and self._waiting[-1][1] is outcome
        # A move takes the interpreter lock many times, and beside a slow job it waits this long each time. With a
        # backlog, switching less often gets through it sooner.
        sys.setswitchinterval(0.005 if self._waiting else 0.001)
        if last_to_wait:
            outcome.get_loop().call_later(_QUICK_SECONDS, self._hand_out, outcome)

    def _start(self) -> SimpleQueue[_Job]:
        jobs = SimpleQueue[_Job]()
        threading.Thread(target=self._work, args=(jobs,), name="room", daemon=True).start()
        return jobs

    def _work(self, jobs: SimpleQueue[_Job]) -> None:
        while True:
            self._do(jobs, *jobs.get())

    def _take_next(self, jobs: SimpleQueue[_Job]) -> None:
        with self._lock:
            if self._waiting and len(self._busy_since) <= _MOST_QUICK_JOBS:
                self._busy_since[jobs] = time.monotonic()
                jobs.put(self._waiting.popleft())
            else:
                del self._busy_since[jobs]
                self._idle.append(jobs)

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
        self._take_next(jobs)
        # The server may have stopped meanwhile, and then nobody waits.
        with suppress(RuntimeError):
            outcome.get_loop().call_soon_threadsafe(finish)
