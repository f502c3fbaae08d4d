"""Kill the server at random moments under load, and check after each that nothing was lost or half saved.

python -m benchmarks.kills [KILLS]
"""

import sys
import tempfile
from pathlib import Path

from tests.support.crashes import kill_under_load

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as scratch:
        acknowledged, caught = kill_under_load(Path(scratch), kills, seed=200)
    print(f"{kills} kills: all {acknowledged:,} acknowledged commands were there, once.")
    print(f"{caught} were saved but not yet answered when the kill came; sending them again changed nothing.")
