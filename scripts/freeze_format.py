"""Keep the record of the save format up to date. See "The format" in docs/saves.md."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from manatable.store import schema
from tests.support.formats import SEAL, fingerprints
from tests.support.record import FORMATS, RECORD, breaks, last_released, present_record, release, released_record


def rewrite_samples(folder):
    # Imported here because it loads the test tables, which a refresh of the record does not need.
    from scripts.format_samples import write_samples

    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, folder.name)
        fresh.mkdir()
        write_samples(fresh, Path(scratch))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(fresh, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--migrated", action="store_true", help="accept changes for which a migration is written")
    parser.add_argument("--samples", action="store_true", help="also write this format's sample files")
    parser.add_argument("--seal", action="store_true", help="before a release: this format may not change again")
    asked = parser.parse_args()

    number, present, released = schema.current_format(), present_record(), released_record(last_released())
    if number == last_released() and (present != released or asked.samples):
        sys.exit(f"Format {number} is released. Raise the number first, with a step in MIGRATIONS that may do nothing.")
    broken = breaks(released, present)
    unanswered = sorted(broken - breaks(released, RECORD.read_text("utf-8")))
    if unanswered and not asked.migrated:
        advice = "Write a migration for these, then run this again with --migrated."
        sys.exit("\n".join([f"Saves of format {last_released()} would not read as they did:", *unanswered, advice]))
    RECORD.write_text(present, encoding="utf-8", newline="\n")

    folder, sealing = FORMATS / str(number), asked.seal and number > last_released()
    if asked.samples or (sealing and broken):
        rewrite_samples(folder)
    if sealing:
        release(number, present)
        if folder.exists():
            (folder / SEAL).write_text(fingerprints(folder), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
