"""The hooks for how a game reads card text. They need no table, so their answers can be cached."""

from typing import Protocol

from manatable.cards.model import Card
from manatable.engine.model.caution import Caution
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

    def can_be_played(self, card: Card) -> bool:
        """Return False for a card that has no place in this game, such as a land in SPARKS."""

    def cautions(self, card: Card) -> tuple[Caution, ...]:
        """Return the ways in which this game's rules make the card blank, or nearly so."""
