"""Spells out words that stand for an earlier phrase of the same line, so that the grammar meets one wording."""

import re

_THOSE_COUNTERS = re.compile(
    r"(\S+) counters on (it|~), (you may )?remove (?:all of them|those counters|them)(?: from it)?(?=[,.]| and)"
)


def spelled_out(line: str) -> str:
    return (
        _THOSE_COUNTERS.sub(r"\1 counters on \2, \3remove all \1 counters from \2", line) if "remove" in line else line
    )
