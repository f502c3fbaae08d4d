"""Whether rewinding a whole log, listing what is set aside and returning cost in proportion to its length. Needs Linux.

python -m benchmarks.long_rewind
"""

import re
import tempfile
from pathlib import Path

from benchmarks.long_campaign import campaign_with_log
from benchmarks.process import cpu_seconds
from manatable.store.campaign import glance
from tests.support.server import Server


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def measure(data, length):
    _, _, path = campaign_with_log(data, length)
    seen = glance(path)
    key = next(key.secret for key in seen.keys if seen.seats[key.seat][1] == "gm")
    with Server(data, {"MANATABLE_MESSAGE_RATE": 1_000_000}) as server:
        gm, pid, cells = server.connect(key), server.process.pid, []

        def ask(kind, **fields):
            before = cpu_seconds(pid)
            answer = gm.ask(kind, **fields)
            assert answer["type"] != "refusal", answer
            cells.append(f"{cpu_seconds(pid) - before:.2f}")
            return answer

        at_rest = peak_megabytes(pid)
        going = ask("what_goes", by="rewind", to="0")["going"]
        assert going["actions"] > length // 2
        rewind = ask("rewind", to="0")["id"]
        assert ask("set_aside")["stretches"][0]["play"] == going
        ask("return", to=rewind)
        print(f"| {length:,} | {' | '.join(cells)} | {peak_megabytes(pid) - at_rest:.0f} |")


def main():
    print("| Commands | Count s | Rewind s | List s | Return s | Extra MB |\n" + "|---" * 6 + "|")
    for length in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch) / "data", length)


if __name__ == "__main__":
    main()
