"""Kill the server at random moments under load, and check after each that nothing was lost or half saved.

python -m benchmarks.kills [KILLS]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.crashes import kill_under_load

KILLS_PER_FOLDER = 25
"""Each check reads the whole log, so a fresh data folder now and then keeps the time in proportion."""

if __name__ == "__main__":
    kills, counts = int(sys.argv[1]) if sys.argv[1:] else 1000, Counter()
    for done in range(0, kills, KILLS_PER_FOLDER):
        with tempfile.TemporaryDirectory() as scratch:
            counts.update(kill_under_load(Path(scratch), min(KILLS_PER_FOLDER, kills - done), seed=done))
    print(f"{kills:,} kills: all {counts['commands']:,} acknowledged commands and {counts['saves']:,} document saves")
    print(f"were there, once. {counts['caught commands']:,} commands and {counts['caught saves']:,} document saves")
    print("were stored but not yet answered when the kill came; sending them again changed nothing.")
