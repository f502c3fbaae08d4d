"""The simulator's speed, four against four on the starter set.

    python benchmarks/fights.py [--workers N] [--share F]

Wall time is what a GM waits; CPU time a fight is what a busy machine disturbs least. `--share 0.1` plays a tenth of the
fights and scales the times up. Exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from manatable.sim.report import mean
from manatable.sim.simulator import WorkerProcesses, batches, simulate
from manatable.starter import starter_card
from tests.support.fights import four_against_four, starter_party
from tests.support.server import Server

TARGETS = {"sparks": 1000, "nor": 200}
TARGET_SECONDS = 10
FIRST_ESTIMATE_SECONDS = 1


def measure(game: str, workers: WorkerProcesses, share: float) -> bool:
    setup, fights = four_against_four(game), max(1, round(TARGETS[game] * share))
    simulate(setup, 3)
    began = time.process_time()
    sample = simulate(setup, 20)
    each = (time.process_time() - began) / 20
    simulate(setup, workers.count, workers=workers)

    began, first = time.perf_counter(), 0.0
    for _ in batches(setup, fights, 1, workers):
        first = first or time.perf_counter() - began
    whole = (time.perf_counter() - began) * TARGETS[game] / fights
    print(f"{game}: {each * 1000:.0f} ms of CPU a fight of {mean(sample.rounds):.1f} rounds")
    print(f"  {TARGETS[game]:,} fights on {workers.count} workers: {whole:.1f} s (target {TARGET_SECONDS} s)")
    print(f"  first estimate, workers running: {first:.2f} s (target {FIRST_ESTIMATE_SECONDS} s)")
    return whole <= TARGET_SECONDS and first <= FIRST_ESTIMATE_SECONDS


def at_the_table() -> bool:
    """Through a real server: the first estimate, and what a running simulation adds to an order's round trip."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        key = server.create_campaign("sparks")["gm_key"]
        gm = server.connect(key)
        for hero in starter_party():
            cards = {"card": hero.card.key, "support": [card.key for card in hero.cards]}
            gm.order({"type": "sparks.create-character", "name": hero.name, "bonus": hero.bonus, **cards})
        encounter = {"name": "Mire", "enemies": [{"card": starter_card("Peat Shambler").key, "count": 4}]}

        def round_trips() -> str:
            times = []
            for _ in range(100):
                began = time.perf_counter()
                gm.order({"type": "roll", "dice": "d20"})
                times.append((time.perf_counter() - began) * 1000)
                time.sleep(0.03)
            return f"median {median(times):.1f} ms, 95th percentile {sorted(times)[94]:.1f} ms"

        def first_estimate() -> float:
            began, progress = time.perf_counter(), server.post("/api/sim/odds", key, encounter=encounter, fights=10_000)
            while progress["running"] and not progress["report"]:
                time.sleep(0.02)
                progress = server.get("/api/sim/progress", key, id=progress["id"])
            return time.perf_counter() - began

        print(f"An order on a quiet server: {round_trips()}")
        print(f"First estimate, workers not yet started: {first_estimate():.2f} s")
        print(f"An order during a simulation: {round_trips()}")
        print(f"First estimate after an edit: {(again := first_estimate()):.2f} s")
        server.stop()
    return again <= FIRST_ESTIMATE_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--share", type=float, default=1)
    arguments = parser.parse_args()
    with closing(WorkerProcesses(arguments.workers)) as workers:
        met = [measure(game, workers, arguments.share) for game in TARGETS]
    met.append(at_the_table())
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
