"""The names of what can happen: for triggers, the turn's history and "this way"."""

from typing import Literal

Occurrence = Literal[
    "activates",
    "connives",
    "countered",
    "counters removed",
    "crews",
    "exerted",
    "expends",
    "explores",
    "fights",
    "loses flip",
    "milled",
    "plays land",
    "proliferates",
    "resolves",
    "tapped for mana",
    "taps",
    "wins flip",
]
"""Events that the engine reports under the very name that triggers use."""

EventKind = Literal[
    Occurrence,
    "moves",
    "enters",
    "dies",
    "leaves",
    "to graveyard",
    "attacks",
    "blocks",
    "becomes blocked",
    "unblocked",
    "damage",
    "tapped",
    "untapped",
    "targeted",
    "cast",
    "copies",
    "draws",
    "discards",
    "cycles",
    "sacrifices",
    "gains life",
    "loses life",
    "scries",
    "surveils",
    "counters put",
    "transforms",
    "turned face up",
    "step",
    "state",
]


Outcome = Literal[
    "countered",
    "created",
    "dealt damage",
    "destroyed",
    "discarded",
    "drawn",
    "exiled",
    "milled",
    "put into a graveyard",
    "put into a hand",
    "put onto the battlefield",
    "returned",
    "revealed",
    "sacrificed",
    "tapped",
    "untapped",
    "counters removed",
]
"""What an effect can have done "this way"."""
