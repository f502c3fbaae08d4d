"""The simulations that are running. Each has a thread that only adds up what the worker processes play."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing
from itertools import chain
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from manatable.errors import ManatableError
from manatable.server.names import new_id
from manatable.sim.bots.bot import Party
from manatable.sim.fight import FightSetup
from manatable.sim.report import Report, Tally
from manatable.sim.simulator import WorkerProcesses, filling
from manatable.sim.tuning import Proposal, Tuning

T = TypeVar("T")
Task = TypeVar("Task")

log = logging.getLogger(__name__)

ABANDONED_SECONDS = 15.0
"""A simulation that no page has asked after for this long is cancelled."""
IDLE_SECONDS = 600.0
MOST_FOR_A_CAMPAIGN = 4
"""One more running simulation stops the campaign's oldest."""
MOST_AT_WORK = 8
"""On the whole host. Others wait their turn."""
_REMEMBERED = 16
"""How many of a campaign's simulations are kept, so that a page can still learn how its own ended."""
_REPLACED = "A newer simulation has taken this one's place."
_WORTH_SHOWING = 6
"""With fewer fights than this, the card would mostly flash 0% or 100%."""


class SimProgress(Struct, frozen=True):
    id: str
    running: bool = True
    share_done: float = 0
    reports: tuple[Report, ...] = ()
    """One for each kind of party that has fought so far."""
    marks: dict[str, bool] = {}
    """The story marks that the fight depends on, and whether each is set."""
    proposals: tuple[Proposal, ...] = ()
    problem: str = ""


class _Cancelled(Exception):
    pass


class Job:
    def __init__(self, workers: WorkerProcesses, place: str) -> None:
        self.progress = SimProgress(new_id())
        self.place = place
        self.asked_at = time.monotonic()
        self.stopped_because: str | None = None
        """Empty if its own page stopped it."""
        self._workers = workers

    @property
    def running(self) -> bool:
        return self.progress.running and self.stopped_because is None

    def stop(self, because: str = "") -> None:
        if self.running:
            self.stopped_because = because

    def go_on(self) -> None:
        """End the work here if it has been stopped, or if nobody waits for it."""
        if time.monotonic() - self.asked_at > ABANDONED_SECONDS:
            self.stop("The simulation stopped while this page was away.")
        if not self.running:
            raise _Cancelled

    def depends_on(self, marks: dict[str, bool]) -> None:
        self.progress = replace(self.progress, marks=marks)

    def estimate(self, setup: FightSetup, parties: Sequence[Party], fights: int, within: float, seed: int) -> None:
        """Play the fight with each kind of party in turn."""
        for number, party in enumerate(parties):
            played, earlier = replace(setup, party=party), self.progress.reports
            tally = Tally(played, fights, within)
            for share in self._fill(tally, played, seed):
                if share == 1 or len(tally.endings) >= _WORTH_SHOWING:
                    done = (number + share) / len(parties)
                    self.progress = replace(self.progress, share_done=done, reports=(*earlier, tally.report()))

    def build(self, tunings: Iterable[Tuning]) -> None:
        for tuning in tunings:
            self.progress = replace(self.progress, share_done=tuning.share_done, proposals=tuning.proposals)

    def simulate(self, setup: FightSetup, fights: int, seed: int) -> Report:
        tally = Tally(setup, fights)
        for _ in self._fill(tally, setup, seed):
            pass
        return tally.report()

    def _fill(self, tally: Tally, setup: FightSetup, seed: int) -> Iterator[float]:
        self.go_on()
        with closing(filling(tally, setup, seed, self._workers)) as shares:
            for share in shares:
                self.go_on()
                yield share


class Simulations:
    """Each campaign's simulations. Starting one stops the earlier one in the same named place."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._jobs: dict[str, list[Job]] = {}
        self._turns = threading.Semaphore(MOST_AT_WORK)
        self._workers: WorkerProcesses | None = None
        self._idle: threading.Timer | None = None

    def warm_up(self, game: str) -> None:
        self._use_workers().warm_up(game)

    def work_out(self, work: Callable[[Task], T], task: Task) -> T:
        """Return what a worker process makes of one task. It blocks."""
        workers = self._use_workers()
        try:
            return workers.submit(work, task).result()
        except BrokenExecutor:
            return workers.submit(work, task).result()

    def start(self, campaign: str, place: str, work: Callable[[Job], None]) -> SimProgress:
        with self._lock:
            job, earlier = Job(self._use_workers(), place), self._jobs.get(campaign, [])
            going_on = [it for it in earlier if it.running and it.place != place][1 - MOST_FOR_A_CAMPAIGN :]
            ended = [it for it in earlier if it not in going_on]
            for it in ended:
                it.stop(_REPLACED)
            self._jobs[campaign] = [*ended, *going_on, job][-_REMEMBERED:]
        threading.Thread(target=self._run, args=(job, work), name="simulation", daemon=True).start()
        return job.progress

    def progress(self, campaign: str, id: str, *, cancel: bool = False) -> SimProgress:
        with self._lock:
            job = next((it for it in self._jobs.get(campaign, ()) if it.progress.id == id), None)
        if job is None:
            raise ManatableError("That simulation is no longer running.")
        job.asked_at = time.monotonic()
        if cancel:
            job.stop()
        because = job.stopped_because
        return job.progress if because is None else replace(job.progress, running=False, problem=because)

    def close(self) -> None:
        """Cancel every simulation and stop the workers. They start again when they are next needed."""
        with self._lock:
            for job in chain(*self._jobs.values()):
                job.stop()
            workers, self._workers, self._jobs = self._workers, None, {}
            if self._idle:
                self._idle.cancel()
        if workers:
            workers.close()

    def _use_workers(self) -> WorkerProcesses:
        with self._lock:
            self._workers = self._workers or WorkerProcesses()
            self._close_when_idle()
            return self._workers

    def _close_when_idle(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(IDLE_SECONDS, self._close_unless_busy)
        self._idle.daemon = True
        self._idle.start()

    def _close_unless_busy(self) -> None:
        with self._lock:
            if any(job.running for job in chain(*self._jobs.values())):
                self._close_when_idle()
            else:
                self.close()

    def _run(self, job: Job, work: Callable[[Job], None]) -> None:
        problem = ""
        try:
            while not self._turns.acquire(timeout=0.05):
                job.go_on()
            try:
                job.go_on()
                work(job)
            finally:
                self._turns.release()
        except (_Cancelled, CancelledError):
            pass
        except ManatableError as error:
            problem = str(error)
        except BrokenExecutor:
            problem = "A simulation process ended unexpectedly. Try again."
        except Exception:
            if job.running:
                log.exception("A simulation failed.")
                problem = "The simulation failed. The host's terminal has the details."
        job.progress = replace(job.progress, running=False, problem=problem)
