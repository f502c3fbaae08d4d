"""Which scenarios pass, as hashes of their ids, since the scenarios themselves are not ours to keep.

After a change that makes more pass, or gives one up on purpose: python -m tests.conformance.record
"""

from hashlib import blake2b
from pathlib import Path

from tests.conformance import calls
from tests.conformance.judge import Judge, real_cards
from tests.support.library import real_library
from tests.support.shared import DATA

SCENARIOS = DATA.parent / "scenarios" / "xmage.jsonl.gz"
FILE = Path(__file__).with_name("passing.txt")


def fingerprint(scenario):
    return blake2b(scenario.id.encode(), digest_size=5).hexdigest()


def real_judge():
    return Judge(real_cards(real_library()))


if __name__ == "__main__":
    judge = real_judge()
    passing = [fingerprint(it) for it in calls.read(SCENARIOS) if judge.verdict(it).result == "pass"]
    FILE.write_text("\n".join(sorted(passing)) + "\n")
    print(f"{len(passing)} scenarios pass.")
