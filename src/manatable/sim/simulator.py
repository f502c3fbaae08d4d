"""Playing one fight many times, in this process or in workers."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import wait
from typing import TypeVar, TypeVarTuple

from manatable.engine.model import codec
from manatable.engine.model.state import State
from manatable.games import RULESETS
from manatable.sim.fight import Ending, FightSetup, SimulatedFight
from manatable.sim.referee import referee_for
from manatable.sim.report import Report, Tally
from manatable.system import give_way

T = TypeVar("T")
Args = TypeVarTuple("Args")

_BATCH_SECONDS = 0.15
"""A batch is sized to take about this long, so results show and a cancellation takes effect that soon."""
_NICENESS = 10


def simulate(
    setup: FightSetup,
    fights: int,
    seed: int = 0,
    workers: "WorkerProcesses | None" = None,
    within: float | None = None,
) -> Report:
    """Play the fight `fights` times, or until the chance to win is known to `within` percentage points.

    It is played in `workers` or else in this process. The report is the same either way.
    """
    tally = Tally(setup, fights, within)
    for _ in filling(tally, setup, seed, workers):
        pass
    return tally.report()


def filling(
    tally: Tally, setup: FightSetup, seed: int, workers: "WorkerProcesses | None"
) -> Generator[float, None, None]:
    """Play fights into a tally until it has enough, yielding the share that is done after each few."""
    with closing(batches(setup, tally.most_fights, seed, workers)) as played:
        for batch in played:
            tally.add(batch)
            yield tally.share_done
            if tally.share_done == 1:
                return


def batches(
    setup: FightSetup, fights: int, seed: int, workers: "WorkerProcesses | None"
) -> Generator[list[Ending], None, None]:
    """The fights' endings in order, a few at a time. Closing the iterator cancels the rest."""
    if workers is None:
        start = setup.state()
        for number in range(fights):
            yield [SimulatedFight(setup, start, seed, number).play(logged=False)]
        return
    packed = codec.encode(setup)
    pending: deque[Future[tuple[list[Ending], float]]] = deque()
    sent, size = 0, 1
    try:
        while sent < fights or pending:
            while sent < fights and len(pending) < 2 * workers.count:
                # The last batches are small, so that no worker is left to finish a long one alone.
                numbers = range(sent, sent + min(size, 1 + (fights - sent - 1) // (2 * workers.count)))
                pending.append(workers.submit(_play, setup.game, packed, seed, numbers))
                sent = numbers.stop
            endings, seconds = pending.popleft().result()
            size = max(1, min(2 * size, round(_BATCH_SECONDS * len(endings) / max(seconds, 0.001))))
            yield endings
    finally:
        for future in pending:
            future.cancel()


class WorkerProcesses:
    """Processes at a low priority, so that a table never waits for them."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or min(8, _cores())
        self._pool = self._new_pool()
        self._lock = threading.Lock()
        self._closed = False

    def _new_pool(self) -> ProcessPoolExecutor:
        # A fork would copy the server's threads' locks and its open campaigns.
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _start_worker)

    def submit(self, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
        """Run `work` in a worker. If one has been killed, as when memory runs short, all are started afresh."""
        with self._lock:
            try:
                return self._submit(work, *args)
            except BrokenExecutor:
                if self._closed:
                    raise
                self._pool = self._new_pool()
                return self._submit(work, *args)

    def _submit(self, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
        """SIGINT is blocked meanwhile, because a new worker inherits the signal mask.

        Ctrl+C would otherwise print a traceback from each worker that is still loading.
        """
        if sys.platform == "win32":
            return self._pool.submit(work, *args)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self._pool.submit(work, *args)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def warm_up(self, game: str) -> None:
        """Start the processes and load a game, without waiting."""
        for _ in range(self.count):
            self.submit(_load, game)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._pool.shutdown(cancel_futures=True)


def _cores() -> int:
    affinity: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way(_NICENESS)
    # A fight makes much garbage and few cycles.
    gc.set_threshold(50_000)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """End this worker when its parent process dies, since a killed parent cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)


def _load(game: str) -> None:
    """Import a game, whose commands and entities cannot be decoded before that, with its referee and the grammar."""
    RULESETS[game]
    referee_for(game)
    import_module("manatable.oracle.grammar.faces")


@lru_cache(maxsize=8)
def _unpack(game: str, packed: bytes) -> tuple[FightSetup, State]:
    _load(game)
    setup = codec.decode(packed, FightSetup)
    return setup, setup.state()


def _play(game: str, packed: bytes, seed: int, numbers: range) -> tuple[list[Ending], float]:
    setup, start = _unpack(game, packed)
    began = time.process_time()
    endings = [SimulatedFight(setup, start, seed, number).play(logged=False) for number in numbers]
    return endings, time.process_time() - began
