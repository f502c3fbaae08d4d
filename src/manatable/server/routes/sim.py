"""The simulator, "Build me a fight", and stepping the bots. All of it is the GM's."""

import asyncio
from collections.abc import Callable, Iterable
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card, cards_by_key
from manatable.engine.model.enemy_line import MAX_ENEMIES
from manatable.engine.table.table import Table
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.sparks.model.budget import Challenge
from manatable.games.sparks.model.entities import Colors, Encounter
from manatable.server.hosting.simulations import Job, SimProgress
from manatable.server.http.api import Call, route
from manatable.server.http.writing import desk_of
from manatable.sim.fight import FightSetup
from manatable.sim.nor import setup as nor
from manatable.sim.nor.designer import NorDesigner
from manatable.sim.sparks import setup as sparks
from manatable.sim.sparks.designer import SparksDesigner
from manatable.sim.tuning import Designer
from manatable.starter import SET_CODE

Seed = Annotated[int, Meta(ge=0, le=2**31)]
_LARGEST_THEME = 400
"""The most creatures to take from a theme. A theme with more is sampled."""


class OddsWanted(Struct, frozen=True):
    """With neither an encounter nor a roster, the fight is the one on the table."""

    encounter: Encounter | None = None
    roster: Annotated[tuple[AddEnemy, ...], Meta(max_length=MAX_ENEMIES)] = ()
    fights: Annotated[int, Meta(ge=1, le=10_000)] = 400
    seed: Seed = 0


class FightWanted(Struct, frozen=True):
    theme: Annotated[str, Meta(max_length=1000)]
    chance: Annotated[float, Meta(ge=0, le=1)]
    """The wanted chance that the party wins."""
    challenge: Challenge = "standard"
    terrain: Colors = ""
    seed: Seed = 0


class SimId(Struct, frozen=True):
    id: str


@route("POST", "/api/sim/prepare", who="gm")
def prepare_simulator(call: Call) -> None:
    """Start the workers ahead of need, so that the first estimate comes at once."""
    call.host.simulations.warm_up(call.room.rules.name)


@route("POST", "/api/sim/odds", who="gm")
async def start_odds(call: Call, args: OddsWanted) -> SimProgress:
    table, find = await call.room.look(call.seat), await desk_of(call).card_finder()

    def work(job: Job) -> None:
        job.estimate(_set_up(table, find, args), args.fights, args.seed)

    place = "draft" if args.encounter or args.roster else "table"
    return await asyncio.to_thread(call.host.simulations.start, call.room.id, place, work)


@route("POST", "/api/sim/build", who="gm")
async def start_building(call: Call, args: FightWanted) -> SimProgress:
    table = await call.room.look(call.seat)

    def work(job: Job) -> None:
        job.build(_designer(table, call.library, args), args.chance, args.seed)

    return await asyncio.to_thread(call.host.simulations.start, call.room.id, "build", work)


@route("GET", "/api/sim/progress", who="gm")
def sim_progress(call: Call, args: SimId) -> SimProgress:
    return call.host.simulations.progress(call.room.id, args.id)


@route("POST", "/api/sim/cancel", who="gm")
def cancel_sim(call: Call, args: SimId) -> SimProgress:
    return call.host.simulations.progress(call.room.id, args.id, cancel=True)


@route("POST", "/api/bots/step", who="gm")
async def step_bots(call: Call) -> None:
    await call.room.bots.step()


def _set_up(table: Table, find: Callable[[str], Card | None], args: OddsWanted) -> FightSetup:
    def look_up(keys: Iterable[str]) -> dict[str, Card]:
        return cards_by_key(filter(None, map(find, keys)))

    if table.rules.name == "nor":
        cards = look_up(key for enemy in args.roster for key in enemy.cards())
        return nor.against(table.state, args.roster, cards) if args.roster else nor.from_here(table.state)
    if args.encounter is None:
        return sparks.from_here(table.state)
    return sparks.against(table.state, args.encounter, look_up(args.encounter.cards()))


def _designer(table: Table, library: CardLibrary, args: FightWanted) -> Designer:
    """Return the game's fight designer for a theme. In SPARKS, the theme's creatures in the world's sets come first."""
    sets = table.rules.card_sets(table)
    keys = sorted(library.matching_keys(args.theme, "t:creature"))
    Random(args.seed).shuffle(keys)
    world = cards_by_key(library.in_sets(sets or [SET_CODE])) if table.rules.name == "sparks" else {}
    theme = [world[key] for key in keys if key in world]
    theme = theme or list(filter(None, (library.get(key, sets) for key in keys[:_LARGEST_THEME])))
    if table.rules.name == "nor":
        return NorDesigner(table.state, theme)
    return SparksDesigner(table.state, theme, list(world.values()), args.challenge, args.terrain)
