"""Spoiling sound input a little, for fuzzing.

In the environment, FUZZ_ROUNDS makes a longer run and FUZZ_SEED another one.
"""

import os

from hypothesis import strategies

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
seeds = strategies.integers(0, 2**32).map(lambda seed: seed + SEED * 2**32)
ODD_VALUES = [
    *(None, True, -1, 0, 2**31, 2**63, 2**70, 1e308, 0.5),
    *("", " ", "\x00", "x" * 300, "9" * 30, "²", "../..", "{", " // "),
    *([], [[]], [""], [None], {}, {"type": "say"}, {"": ""}),
]


def mangled_bytes(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def mangled_json(value, chance):
    """With one value, at any depth, made odd, left out, or replaced by a neighbour."""
    if not (isinstance(value, dict | list) and value and chance.random() < 0.95):
        return chance.choice(ODD_VALUES)
    copy, places = value.copy(), list(value) if isinstance(value, dict) else range(len(value))
    place, way = chance.choice(places), chance.random()
    if way < 0.1:
        del copy[place]
    else:
        copy[place] = value[chance.choice(places)] if way < 0.2 else mangled_json(value[place], chance)
    return copy
