"""The simulator, "Build me a fight", and stepping the bots. All of it is the GM's."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from manatable.binder.scenes import SceneDocument
from manatable.cards.library import CardLibrary
from manatable.cards.model import Card, cards_by_key
from manatable.engine.model.state import State
from manatable.engine.table.table import Table
from manatable.games.sparks.model.budget import Challenge
from manatable.games.sparks.model.entities import Colors, Encounter
from manatable.generator import tuning
from manatable.generator.ahead import with_tuning
from manatable.oracle.parser.vocabulary import plural_of
from manatable.server.hosting.simulations import Job, SimProgress
from manatable.server.http.api import Call, route
from manatable.server.http.writing import desk_of
from manatable.server.sockets.wire import Id
from manatable.sim import scenes
from manatable.sim.bots.bot import Party
from manatable.sim.fight import FightSetup
from manatable.sim.nor import setup as nor
from manatable.sim.odds import Wishes, building
from manatable.sim.openings import table_of
from manatable.sim.parties import AS_IT_STANDS, PartyWanted, with_party
from manatable.sim.sparks import setup as sparks
from manatable.sim.stopping import CLOSEST, LOOSEST
from manatable.sim.theme import Theme
from manatable.starter import SET_CODE
from manatable.story.cards import keys_in
from manatable.story.entities import Prepared
from manatable.story.model import Label, Scene

Seed = Annotated[int, Meta(ge=0, le=2**31)]
Finder = Callable[[str], Card | None]
_LARGEST_THEME = 400
"""The most creatures, and the most spells, to take from a theme. A theme with more is sampled."""


class FightInScene(Struct, frozen=True):
    id: Id
    scene: Scene
    """As it is in the editor, saved or not."""
    title: Label
    marks: Annotated[dict[Label, bool], Meta(max_length=200)] = {}
    """The marks that the GM has flipped."""


class OddsWanted(Struct, frozen=True):
    """With neither an encounter nor a scene's fight, the fight is the one on the table."""

    encounter: Encounter | None = None
    fight: FightInScene | None = None
    against: PartyWanted = AS_IT_STANDS
    within: Annotated[float, Meta(ge=CLOSEST, le=LOOSEST)] = 5
    fights: Annotated[int, Meta(ge=1, le=10_000)] = 10_000
    """The most that each kind of party plays."""
    seed: Seed = 0


class FightWanted(Struct, frozen=True):
    theme: Annotated[str, Meta(max_length=1000)]
    chance: Annotated[float, Meta(ge=0, le=1)]
    """The wanted chance that the party wins."""
    fight: FightInScene | None = None
    against: PartyWanted = AS_IT_STANDS
    party: Party = "casual"
    challenge: Challenge = "standard"
    budgeted: bool = True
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
    table, find = await call.room.look(call.seat), await _finder(call, args.fight)

    def work(job: Job) -> None:
        state = with_party(table.state, args.against)
        if args.fight:
            fight = _scene_fight(state, args.fight, find)
            job.depends_on(scenes.marks_of(state, fight))
            tuned = with_tuning(state, fight, partial(call.host.simulations.work_out, tuning.work_out))
            setup = scenes.set_up(tuned, fight)
        else:
            setup = _set_up(state, args.encounter, find)
        job.estimate(setup, ("casual", "sharp"), args.fights, args.within, args.seed)

    place = f"scene {args.fight.title}" if args.fight else "draft" if args.encounter else "table"
    return await asyncio.to_thread(call.host.simulations.start, call.room.id, place, work)


@route("POST", "/api/sim/build", who="gm")
async def start_building(call: Call, args: FightWanted) -> SimProgress:
    table, find = await call.room.look(call.seat), await _finder(call, args.fight)

    def work(job: Job) -> None:
        state = with_party(table.state, args.against)
        fight = _scene_fight(state, args.fight, find) if args.fight else None
        wishes = Wishes(args.chance, fight, args.party, args.challenge, args.terrain, args.budgeted, beside=True)
        theme = theme_of(table, call.library, args.theme, args.seed)
        job.build(building(state, theme, wishes, args.seed, job.simulate))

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


async def _finder(call: Call, fight: FightInScene | None) -> Finder:
    return await desk_of(call).card_finder([fight.id] if fight else ())


def _look_up(keys: Iterable[str], find: Finder) -> dict[str, Card]:
    return cards_by_key(filter(None, map(find, keys)))


def _scene_fight(state: State, wanted: FightInScene, find: Finder) -> scenes.SceneFight:
    """Check a scene as saving it would. The fight's own condition is taken as met, unless the GM has flipped it."""
    cards = _look_up(keys_in(wanted.scene), find)
    SceneDocument(wanted.scene).check(cards, table_of(state.fork()))
    part = wanted.scene.part(wanted.title)
    marks = (scenes.marks_needed(part) if part else {}) | wanted.marks
    return scenes.SceneFight(Prepared(wanted.scene, tuple(cards.values()), id=wanted.id), wanted.title, marks)


def _set_up(state: State, encounter: Encounter | None, find: Finder) -> FightSetup:
    if table_of(state).rules.name == "nor":
        return nor.from_here(state)
    return sparks.against(state, encounter, _look_up(encounter.cards(), find)) if encounter else sparks.from_here(state)


def _creature_type(library: CardLibrary, typed: str) -> str:
    """Return the search that a lone word such as "werewolves" means. As a search, it would look only at names."""
    word = typed.strip().capitalize()
    if not word.isalpha():
        return ""
    stems = (word[: len(word) - cut] + end for cut in range(4) for end in ("", "f", "y", "s", "us", "ouse"))
    searches = (f"t:{kind}" for kind in (*(it for it in stems if plural_of(it) == word), word))
    return next((it for it in searches if library.matching_keys(it, "t:creature")), "")


def theme_of(table: Table, library: CardLibrary, search: str, seed: int) -> Theme:
    """Return the cards that a search finds. In SPARKS they are from the world's sets, if it has creatures there."""
    sets, search = table.rules.card_sets(table), _creature_type(library, search) or search
    creatures, spells = (sorted(library.matching_keys(search, it)) for it in ("t:creature", "t:instant or t:sorcery"))
    world = cards_by_key(library.in_sets(sets or [SET_CODE])) if table.rules.name == "sparks" else {}
    if not world.keys().isdisjoint(creatures):
        in_world = (world[key] for key in (*creatures, *spells) if key in world)
        return Theme(in_world, table.rules, seed, lambda _: list(world.values()))

    @cache
    def cards_of_set(code: str) -> Sequence[Card]:
        return library.in_sets([code])

    sampled = (key for keys in (creatures, spells) for key in Random(seed).sample(keys, min(len(keys), _LARGEST_THEME)))
    cards = filter(None, (library.get(key, sets) for key in sampled))
    return Theme(cards, table.rules, seed, lambda creature: cards_of_set(creature.printing.set_code))
