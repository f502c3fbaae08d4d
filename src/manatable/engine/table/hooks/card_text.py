"""The hooks for how a game reads card text. They need no table, so their answers can be cached."""

from typing import Protocol

from manatable.oracle import tree


class CardTextHooks(Protocol):
    def __hash__(self) -> int:
        """Hash by identity, since compiled card text is cached for each ruleset."""

    def adapt(self, abilities: tuple[tree.Ability, ...]) -> tuple[tree.Ability, ...]:
        """A face's compiled abilities, rewritten where this game reads them differently."""

    def why_by_hand(self, ability: tree.Ability) -> str:
        """Return why this game cannot carry out a parsed ability automatically, or "" if it can."""

    def remark(self, ability: tree.Ability) -> str:
        """How this game changes an ability, in a sentence; "" if it does not."""
