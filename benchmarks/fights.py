"""The simulator's speed, four against four on the starter set.

    python benchmarks/fights.py [--workers N] [--share F]

Wall time is what a GM waits; CPU time a fight is what a busy machine disturbs least. `--share 0.1` plays a tenth of the
fights and scales the times up. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from manatable.sim.report import mean
from manatable.sim.simulator import Workers, batches, simulate
from tests.support.fights import four_against_four

TARGETS = {"sparks": 1000, "nor": 200}
TARGET_SECONDS = 10
FIRST_ESTIMATE_SECONDS = 1


def measure(game: str, workers: Workers, share: float) -> bool:
    trial, fights = four_against_four(game), max(1, round(TARGETS[game] * share))
    simulate(trial, 3)
    began = time.process_time()
    sample = simulate(trial, 20)
    each = (time.process_time() - began) / 20
    simulate(trial, workers.count, workers=workers)

    began, first = time.perf_counter(), 0.0
    for _ in batches(trial, fights, 1, workers):
        first = first or time.perf_counter() - began
    whole = (time.perf_counter() - began) * TARGETS[game] / fights
    print(f"{game}: {each * 1000:.0f} ms of CPU a fight of {mean(sample.rounds):.1f} rounds")
    print(f"  {TARGETS[game]:,} fights on {workers.count} workers: {whole:.1f} s (target {TARGET_SECONDS} s)")
    print(f"  first estimate, workers running: {first:.2f} s (target {FIRST_ESTIMATE_SECONDS} s)")
    return whole <= TARGET_SECONDS and first <= FIRST_ESTIMATE_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--share", type=float, default=1)
    arguments = parser.parse_args()
    with closing(Workers(arguments.workers)) as workers:
        met = [measure(game, workers, arguments.share) for game in TARGETS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
