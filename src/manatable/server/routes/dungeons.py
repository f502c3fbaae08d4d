"""Generating a dungeon, and stocking a map's rooms."""

import asyncio
from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.engine.effects.support import explain
from manatable.engine.table.table import Table
from manatable.games.nor.map.entities import Map
from manatable.games.nor.map.rooms import Stock
from manatable.generator.dungeon.kinds import Style
from manatable.generator.dungeon.layout import Size
from manatable.generator.dungeon.making import generate
from manatable.generator.dungeon.stocking import stocking
from manatable.maps.plan import MapPlan
from manatable.server.errors import NotFound
from manatable.server.hosting.simulations import Job, SimProgress
from manatable.server.http.api import Call, route
from manatable.server.routes.sim import Seed, theme_of
from manatable.server.sockets.wire import Id
from manatable.sim.tuning import Tuning
from manatable.story.loot.rules import loot_rules

_PRIZES = "t:equipment or t:aura or t:instant or t:sorcery"
_LOOKED_AT = 600
"""How many cards are read to find loot that suits the party."""


class DungeonWanted(Struct, frozen=True):
    seed: Seed
    size: Size = "medium"
    style: Style | None = None


class DungeonOffered(Struct, frozen=True):
    plan: MapPlan
    theme: str
    """A search to stock it from."""


class StockWanted(Struct, frozen=True):
    map: Id
    theme: Annotated[str, Meta(max_length=1000)] = ""
    chance: Annotated[float, Meta(ge=0, le=1)] = 0.8
    """The wanted chance that the party beats the leader."""
    seed: Seed = 0


@route("GET", "/api/dungeon", who="gm")
def generate_dungeon(call: Call, args: DungeonWanted) -> DungeonOffered:
    """Nothing is kept: the page shows the plan, and adds it as a map if the GM likes it."""
    dungeon = generate(args.seed, args.size, args.style)
    return DungeonOffered(dungeon.plan, dungeon.dwellers)


@route("POST", "/api/dungeon/stock", who="gm")
async def stock_map(call: Call, args: StockWanted) -> SimProgress:
    """Start a simulation that stocks the map when it ends. One that is stopped changes nothing."""
    table, loop = await call.room.look(call.seat), asyncio.get_running_loop()
    shown = table.find(Map, args.map)
    if shown is None:
        raise NotFound("There is no such map.")

    def work(job: Job) -> None:
        def report(share: float) -> None:
            job.build([Tuning(share, ())])

        theme = theme_of(table, call.library, args.theme, args.seed)
        prizes = _prizes(table, call.library.for_players(), args.seed)
        stocked = stocking(table.state, shown.id, theme, prizes, args.chance, args.seed, job.simulate, report)
        job.go_on()
        asyncio.run_coroutine_threadsafe(call.room.submit(call.seat, Stock(shown.id, stocked.rooms)), loop).result()
        job.build([Tuning(1, (stocked.hardest,) if stocked.hardest else ())])

    return await asyncio.to_thread(call.host.simulations.start, call.room.id, "stock", work)


def _prizes(table: Table, library: CardLibrary, seed: int) -> Iterator[Card]:
    """Yield cards, at random, that play themselves and suit someone in the party."""
    keys, rules, party = sorted(library.matching_keys(_PRIZES)), loot_rules(table), table.party()
    for card in filter(None, map(library.get, Random(seed).sample(keys, min(len(keys), _LOOKED_AT)))):
        suits = not party or any(not rules.misfit(table, it.id, card) for it in party)
        if suits and not card.token and explain(card, table.rules).status == "automatic":
            yield card
