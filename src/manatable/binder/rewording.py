"""Carrying an edit of a custom card to every copy that play keeps."""

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.custom import CustomCards
from manatable.cards.model import Card, plain_key
from manatable.engine.model.entities import CampaignCard
from manatable.engine.table.table import Table
from manatable.story.entities import Prepared, ReadyMade


class Rewording(Struct, frozen=True):
    shelved: CustomCards

    def present(self, key: str) -> Card | None:
        """Return the shelf's version of a card under this key, which may be a printing's; None if it is not there."""
        cards = self.shelved.cards
        card = cards.get(key) or cards.get(plain_key(key))
        return card and replace(card, key=key)

    def bring_in(self, table: Table) -> None:
        for kept in list(table.all(CampaignCard)):
            if card := self.present(kept.id):
                table.update(kept, card=card)
        copies: list[Prepared | ReadyMade] = [*table.all(Prepared), *table.all(ReadyMade)]
        for copy in copies:
            table.update(copy, cards=tuple(self.present(card.key) or card for card in copy.cards))
