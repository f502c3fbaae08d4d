"""A custom card as a document on the shelf. Its id is its key without the "custom:"."""

from collections.abc import Mapping
from typing import ClassVar

from manatable.binder.document import Body, Home
from manatable.cards.designs import KIND, MOST_CUSTOM_CARDS, Design
from manatable.cards.model import CUSTOM_KEY, Card
from manatable.engine.table.table import Table


class CustomCard(Body, frozen=True, tag=KIND):
    design: Design

    noun: ClassVar[str] = "custom card"
    title_at: ClassVar[tuple[str | int, ...]] = ("design", "faces", 0, "name")
    homes: ClassVar[tuple[Home, ...]] = ("shelf",)
    most: ClassVar[int] = MOST_CUSTOM_CARDS
    largest: ClassVar[int] = 512 * 1024

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        self.design.card(CUSTOM_KEY)
