"""The scenario file: one JSON object a line, whose calls set a board, schedule actions, queue answers and check."""

import gzip
import json
import re
from dataclasses import dataclass


class Skipped(Exception):
    """The runner cannot do what the scenario asks, so it says nothing about the engine."""


class Stuck(Exception):
    """The engine does not allow a step that the scenario takes."""


@dataclass(frozen=True)
class Seat:
    """A player, as the scenarios name one."""

    letter: str

    def __repr__(self):
        return f"Player{self.letter}"

    @property
    def other(self):
        return B if self == A else A


A, B = Seat("A"), Seat("B")


@dataclass(frozen=True)
class Scenario:
    id: str
    cards: list
    calls: list


def parse(line):
    raw = json.loads(line)
    calls = [[Seat(it["player"]) if isinstance(it, dict) else it for it in call] for call in raw["calls"]]
    return Scenario(raw["id"], raw["cards"], calls)


def read(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [parse(line) for line in lines if line.strip()]


def counter_kind(constant):
    """P1P1 is "+1/+1", and FIRST_STRIKE is "first strike"."""
    if found := re.fullmatch(r"([PM]\d)([PM]\d)", constant):
        return "/".join(found.groups()).replace("P", "+").replace("M", "-")
    return constant.lower().replace("_", " ")
