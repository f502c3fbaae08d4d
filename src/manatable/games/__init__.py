"""The rulesets. The two games never import each other.

They may import `views`, `binder`, `story`, `engine` and below.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from manatable.engine.table.hooks.ruleset import Ruleset

GAMES = ("nor", "sparks")


class _Rulesets(Mapping[str, "Ruleset"]):
    """Loads a game when it is first asked for, so that a command which needs one formula does not wait for both."""

    def __getitem__(self, name: str) -> "Ruleset":
        if name not in GAMES:
            raise KeyError(name)
        rules: Ruleset = import_module(f"{__name__}.{name}.ruleset").RULES
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


RULESETS: Mapping[str, "Ruleset"] = _Rulesets()
"""Asking for a game also makes all its commands, steps and entities decodable."""
