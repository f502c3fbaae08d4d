"""Spending the XP of an expedition's companions in SPARKS, whom no person plays."""

import asyncio
import logging

from manatable.cards.model import Card, cards_by_key
from manatable.engine.model.entities import Player
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.games.sparks.commands.experience import why_not_shop
from manatable.games.sparks.model.entities import SceneState, Sheet
from manatable.generator import spending
from manatable.server.names import new_id
from manatable.server.rooms.room import Room
from manatable.sim.driver import BOTS
from manatable.story.entities import Expedition, Prepared, ReadyMade

log = logging.getLogger(__name__)


class Outfitter:
    """Has each companion shop when they can, among the cards of the adventure."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._task: asyncio.Task[None] | None = None
        self._shopped: dict[str, tuple[int, int]] = {}
        """Each companion's scene and XP when they last looked, since pricing every card is slow."""
        if room.rules.name == "sparks":
            room.after_commit.append(self._check)

    def _table(self) -> Table:
        return Table(self._room.state, self._room.rules, BOTS)

    def _shoppers(self, table: Table) -> list[Player]:
        companions = [it for it in table.party() if it.bot and not it.seat] if table.find(Expedition) else []
        richer = (it for it in companions if table.get(Sheet, it.id).xp > 0)
        return [it for it in richer if self._shopped.get(it.id) != _means(table, it) and not why_not_shop(table, it)]

    def _check(self) -> None:
        if self._task is None and self._shoppers(self._table()):
            self._task = asyncio.create_task(self._shop())

    async def _shop(self) -> None:
        # The queue is held throughout, so that the coming fight is tuned once, to the party as it then is.
        async with self._room.queue:
            try:
                while not self._room.closed and (found := await self._room.work(self._next_purchase)):
                    purchase, shop = found
                    await self._room.carry_out(BOTS, Order(new_id(), purchase), shop)
            except ManatableError as error:
                log.warning("A companion could not spend their XP. %s", error)
            finally:
                self._task = None

    def _next_purchase(self) -> tuple[AnyCommand, dict[str, Card]] | None:
        table = self._table()
        kept: list[Prepared | ReadyMade] = [*table.all(ReadyMade), *table.all(Prepared)]
        shop = cards_by_key(card for it in kept for card in it.cards)
        for player in self._shoppers(table):
            self._shopped[player.id] = _means(table, player)
            if purchase := next(spending.purchases(table, player, list(shop.values())), None):
                return purchase, shop
        return None


def _means(table: Table, player: Player) -> tuple[int, int]:
    return table.get(SceneState).number, table.get(Sheet, player.id).xp
