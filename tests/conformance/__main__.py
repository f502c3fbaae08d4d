"""Play rule scenarios of plain Magic against the engine, with the card library in MANATABLE_DATA."""

import argparse
import json
from collections import Counter
from pathlib import Path

from manatable.store.library import open_library
from tests.conformance import calls
from tests.conformance.judge import Judge, real_cards


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.conformance", description=__doc__)
    parser.add_argument("file", type=Path, help="scenarios, one JSON object a line; it may be gzipped")
    parser.add_argument("ids", nargs="*", metavar="ID", help="play only these, and show logs; part of an id will do")
    parser.add_argument("--json", action="store_true", help="print one object, of each id's result")
    options = parser.parse_intermixed_args(argv)
    if not options.file.is_file():
        parser.error(f"There is no file {options.file}.")
    scenarios = calls.read(options.file)
    if options.ids:
        scenarios = [it for id in options.ids for it in _meant(scenarios, id) or parser.error(f"No id has {id!r}.")]
    judge = Judge(real_cards(open_library()))
    results = {}
    for scenario in scenarios:
        verdict = judge.verdict(scenario)
        results[scenario.id] = verdict.result
        if not options.json and (options.ids or verdict.result in ("fail", "skipped")):
            shown = verdict.reasons + (verdict.log if options.ids else [])
            print(f"{verdict.result}: {scenario.id}", *shown, sep="\n    ")
    counts = ", ".join(f"{count} {result}" for result, count in Counter(results.values()).most_common())
    print(json.dumps(results) if options.json else counts)


def _meant(scenarios, id):
    return [it for it in scenarios if it.id == id] or [it for it in scenarios if id in it.id]


if __name__ == "__main__":
    main()
