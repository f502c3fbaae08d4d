"""Starting an expedition, and the same people's next one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from manatable.binder.access import KEEPER
from manatable.binder.copies import Keeping
from manatable.cards.model import cards_by_key
from manatable.engine.commands.campaign import AddSeat, Configure
from manatable.engine.model.entities import Campaign, Seat
from manatable.engine.runtime.execute import TABLE
from manatable.errors import ManatableError
from manatable.games.nor.model.entities import DeckList
from manatable.generator import expedition, templates, world
from manatable.generator.heroes import drawn_from
from manatable.server.errors import NotFound
from manatable.server.hosting.homecoming import place_on_shelf
from manatable.server.http.adventures import SeatKey, load_adventure
from manatable.server.http.api import Call, route
from manatable.server.http.heroes import Traveller, own_hero
from manatable.server.names import new_id
from manatable.server.rooms.room import Room
from manatable.starter.adventures import starter_adventure
from manatable.story import heroes
from manatable.story.entities import Expedition, Learnt, Solo
from manatable.story.heroes import PackedHero
from manatable.story.model import MAX_SEED, Adventure, Difficulty, Recipe
from manatable.story.route import closing
from manatable.story.solo import BeginSolo, LetFriendsAdmit

MOST_HEROES = 6


class NewExpedition(Struct, forbid_unknown_fields=True):
    """With no hero, the player makes one at the table."""

    recipe: Recipe
    hero: Annotated[str, Meta(max_length=200)] = ""
    """The name of one of the starter adventure's heroes, or of the character to be made from `deck`."""
    shelved: Annotated[str, Meta(max_length=200)] = ""
    deck: DeckList | None = None
    suited: bool = False
    """Whether the world is the sets that suit the hero, in place of the recipe's."""


class NextExpedition(Struct, forbid_unknown_fields=True):
    difficulty: Difficulty = "fair"


@route("POST", "/api/expeditions", who="host")
async def start_expedition(call: Call, args: NewExpedition) -> SeatKey:
    """Create a campaign with no GM, start its first stop, and return the player's key."""
    recipe = args.recipe
    if recipe.party > MOST_HEROES:
        raise ManatableError(f"An expedition sets out with at most {MOST_HEROES} characters.")
    drawn = recipe.game == "sparks" and args.deck and not args.shelved
    own = await own_hero(call, "nor" if drawn else recipe.game, args.shelved, args.hero, args.deck)
    if args.hero and not own:
        own = Traveller(await run_in_threadpool(_ready_made, recipe.game, args.hero))
    if args.suited and own:
        cards = own.packed.cards
        recipe = replace(recipe, sets=await run_in_threadpool(lambda: world.sets_for(call.library, cards)))
    if own and drawn:
        own = Traveller(await run_in_threadpool(drawn_from, own.packed))
    seat = Seat(own.packed.hero.name[:60] if own else "Wanderer", "player", id=new_id())
    room = await _set_out(call, Expedition(recipe), [seat], [(own, seat.id)] if own else [])
    return SeatKey(next(key.secret for key in await room.access.seat_keys() if key.seat == seat.id))


def _ready_made(game: str, name: str) -> PackedHero:
    starter = starter_adventure(game)
    for hero in starter.heroes:
        if hero.name == name:
            return heroes.packed_with(hero, cards_by_key(starter.carried))
    raise ManatableError(f"There is no ready-made hero called “{name}”.")


async def _set_out(call: Call, run: Expedition, seats: Sequence[Seat], party: Sequence[tuple[Traveller, str]]) -> Room:
    """The first of `seats` starts the game. If the adventure cannot be made, no campaign is."""
    recipe = run.recipe

    def generate() -> Adventure:
        cards = world.open_world(call.host.library().for_players(), recipe.game, recipe.sets, recipe.theme)
        return expedition.generate(recipe, cards, templates.read_words(call.data_folder))

    adventure = await run_in_threadpool(generate)
    campaign = await call.host.rooms.create(adventure.title, recipe.game, TABLE.name, expedition.PRESETS[recipe.game])
    room = await call.host.rooms.open(campaign.id)
    for seat in seats:
        await room.submit(TABLE.id, AddSeat(seat.id, seat.name, seat.role))
    scenes = await load_adventure(room, KEEPER, adventure, {})
    for traveller, played_by in party:
        await traveller.arrive(room, played_by)
    await room.follow_binder(lambda _: [Keeping(run)])
    await room.submit(TABLE.id, BeginSolo(seats[0].id, "", scenes, recipe.party))
    return room


@route("POST", "/api/expeditions/next", who="owner")
async def set_out_again(call: Call, args: NextExpedition) -> SeatKey:
    """Start the next seed's expedition in the same world, with everyone's seats and characters as they are."""
    room, table = call.room, await call.room.look(TABLE.id)
    run = table.find(Expedition)
    if run is None or closing(table) is None or call.seat != room.soloist:
        raise ManatableError("The party can set out again once an expedition has ended.")
    # The expedition that followed may have been deleted, or this campaign may be an imported copy.
    with suppress(NotFound):
        return await follow_expedition(call)
    seats = sorted((it for it in table.all(Seat) if it.role != "gm"), key=lambda it: it.id != call.seat)

    def pack() -> list[tuple[Traveller, str]]:
        party, shelf = [], call.host.rooms.shelf.binder().store
        for player in table.party():
            packed, seat = heroes.pack(table, player), player.seat if player.seat in room.seats else ""
            origin = place_on_shelf(shelf, room, table, player.id) if seat == call.seat else None
            party.append((Traveller(packed, room.binder.store.picture(packed.hero.portrait), origin), seat))
        return party

    party = await run_in_threadpool(pack)
    seed, size = (run.recipe.seed + 1) % MAX_SEED, min(len(party), MOST_HEROES) or 1
    recipe = replace(run.recipe, seed=seed, difficulty=args.difficulty, party=size)
    sequel = await _set_out(call, Expedition(recipe), seats, party)
    await sequel.access.expect_from(room.id, [it.id for it in seats])
    await sequel.submit(TABLE.id, Configure(hold=table.get(Campaign).hold))
    if table.get(Solo).friends_admit:
        await sequel.submit(call.seat, LetFriendsAdmit(allowed=True))
    await sequel.follow_binder(lambda _: [Keeping(Learnt(it.rules, id=it.id)) for it in table.all(Learnt)])
    await room.follow_binder(lambda now: [Keeping(replace(now.get(Expedition), sequel=sequel.id))])
    return await follow_expedition(call)


@route("GET", "/api/expeditions/next", who="seat")
async def follow_expedition(call: Call) -> SeatKey:
    """Return the key to the caller's own seat in the expedition that followed this one."""
    run = (await call.room.look(call.seat)).find(Expedition)
    if run is None or not run.sequel or call.is_gm:
        raise NotFound("The party has not set out again.")
    sequel = await call.host.rooms.open(run.sequel)
    # An imported copy of this campaign names the same sequel, but has another id, and so is given no key.
    if not (key := sequel.access.key_waiting_for(call.room.id, call.seat)):
        raise NotFound("You have no seat in the next expedition. Ask its host for an invitation.")
    return SeatKey(key.secret)
