"""What loot asks of a game."""

from collections.abc import Iterable
from typing import ClassVar, Protocol, runtime_checkable

from manatable.cards.model import Card
from manatable.engine.model.entities import Player
from manatable.engine.model.errors import Reason
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table
from manatable.story.loot.model import Belonging, Gain


class LootRules:
    """A game's hooks for the cards in a stash."""

    use_label: ClassVar[str] = ""
    """The GM's button for `put_to_use`."""

    def world_search(self, table: Table) -> str:
        """Return the search that finds the cards of this campaign's world, or "" if any card belongs."""
        return ""

    def is_played(self, card: Card) -> bool:
        """Return whether any character of this game could use such a card."""
        return True

    def misfit(self, table: Table, player: str, card: Card) -> str:
        """Return why this card is of no use to this character, or "" if it suits them."""
        return ""

    def why_not_use(self, table: Table, belonging: Belonging) -> Reason | None:
        return Reason("It stays in the stash.")

    def put_to_use(self, table: Table, belonging: Belonging) -> None:
        """Bring a stashed card straight into play."""

    def join_deck(self, table: Table, belonging: Belonging) -> None:
        """Make a stashed card part of the deck straight away, in a game that has decks."""

    def recall(self, table: Table, gain: Gain) -> None:
        """Take a card that was given out of play, if it is there, and leave it lying in the stash."""

    def make_use_of(self, table: Table, player: Player) -> None:
        """Do with the stash what a sensible player would, for a character whom the table plays."""

    def place(self, table: Table, belonging: Belonging) -> str:
        """Return where a card is, if it is not lying in the stash: "In the deck"."""
        return ""

    def moves(self, table: Table, belonging: Belonging) -> Iterable[Offer]:
        """Yield the ways in which the sender may move a card between the stash and the deck."""
        return ()

    def stash_offers(self, table: Table, player: str) -> Iterable[Offer]:
        """Yield what else the sender may do about this stash. The kind "stash" moves a card of the deck into it."""
        return ()

    def why_not_part_with(self, table: Table, belonging: Belonging) -> Reason | None:
        return None

    def changing_hands(self, table: Table, belonging: Belonging, received: Belonging | None) -> None:
        """Move or remove whatever stands for a card on the table, just before it leaves its owner's stash."""


@runtime_checkable
class GivesLoot(Protocol):
    loot: ClassVar[LootRules]


def loot_rules(table: Table) -> LootRules:
    return table.rules.loot if isinstance(table.rules, GivesLoot) else LootRules()
