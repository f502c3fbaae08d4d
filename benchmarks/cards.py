"""Import time and memory, and search and completion latency, on an MTGJSON AllPrintings file.

    python benchmarks/cards.py AllPrintings.json.gz [--tenfold]

Times are CPU time, so that a busy machine disturbs them less. Exits with 1 if a target is missed. Needs Unix.
"""

import argparse
import gzip
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from manatable.cards.library import CardLibrary

BASELINE = "import gzip, json, os, sys; cards = json.load(gzip.open(sys.argv[1])); os._exit(0)"
QUERIES = [
    "", "t:creature", "t:elf mv<=2", 'o:"draw a card" c:u', "o:e", 'o:"~ enters" pow>tou', "kw:flying c=w", "b:isd",
    "id:rg t:instant", "m:2WW", "m>={G}{G}", "s:m10 r:common t:creature", "r>=rare c:m", "is:permanent -t:land",
    "(t:goblin or t:elf) (o:haste or o:token) -c:b", '!"Giant Growth"', "fo:sacrifice year>2015", "dragon", "a",
]  # fmt: skip


def run(folder: Path, *arguments: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one Python process."""
    environment = {**os.environ, "MANATABLE_DATA": str(folder)}
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run_import(folder: Path, file: Path) -> tuple[float, float]:
    return run(folder, "-m", "manatable", "cards", "import", file)


def write_tenfold(corpus: Path, target: Path) -> None:
    """Ten copies with ids and set codes of their own: ten times the cards, not only the printings."""
    sets = gzip.decompress(corpus.read_bytes()).partition(b'"data":{')[2].rstrip()[:-2]
    own = re.compile(rb'("(?:scryfallOracleId|scryfallId|setCode|code)":")')
    with gzip.open(target, "wb", compresslevel=1) as file:
        for copy in range(10):
            file.write(b"," if copy else b'{"data":{')
            file.write(own.sub(rb"\g<1>%d" % copy, sets))
        file.write(b"}}")


def milliseconds(action: Callable[[str], object], inputs: list[str]) -> list[float]:
    times = []
    for text in inputs:
        start = time.process_time()
        action(text)
        times.append((time.process_time() - start) * 1000)
    return times


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def report(what: str, value: float, target: float | None = None) -> bool:
    met = target is None or value < target
    print(f"{what:<42}{value:8.2f}" + ("" if target is None else f"   target < {target:g}{'' if met else '  MISSED'}"))
    return met


def measure_import(corpus: Path, scratch: Path) -> list[bool]:
    pairs = [(run(scratch, "-c", BASELINE, corpus), run_import(scratch / str(turn), corpus)) for turn in range(3)]
    baseline, seconds = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    return [
        report("gzip + json.load, s (median of 3)", baseline),
        report("import, s (median of 3)", seconds),
        report("import, times the baseline", seconds / baseline, 2.5),
        report("import, peak MB", max(pair[1][1] for pair in pairs), 400),
    ]


def measure_search(folder: Path) -> list[bool]:
    names = random.Random(1).sample([card.name for card in CardLibrary(folder).search("", 0)[1]], 100)
    typos = [name[:2] + name[3:] for name in names[:40] if name.replace(" ", "").isalpha()]
    library = CardLibrary(folder)
    first = milliseconds(library.search, QUERIES + typos[:1])
    searches = milliseconds(library.search, QUERIES * 10 + [f'"{name}"' for name in typos] + typos)
    completions = milliseconds(library.complete, [name[:length] for name in names for length in (1, 3, 6, 12)])
    return [
        report("slowest first use of a keyword, ms", max(first)),
        report("search for 50 cards, p95 ms", p95(searches), 20),
        report("completion, p95 ms", p95(completions), 10),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--tenfold", action="store_true", help="also import a file ten times the size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        results = measure_import(options.corpus, scratch)
        if options.tenfold:
            # A child's peak memory starts from its parent's, so the large file is made by another child.
            if (child := os.fork()) == 0:
                write_tenfold(options.corpus, scratch / "tenfold.json.gz")
                os._exit(0)
            os.waitpid(child, 0)
            seconds, megabytes = run_import(scratch / "tenfold", scratch / "tenfold.json.gz")
            results += [report("tenfold import, s", seconds), report("tenfold import, peak MB", megabytes, 400)]
        results += measure_search(scratch / "0")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
