"""What SPARKS's screens need from the card library: the builder's and the shop's shelves, and appraisals."""

import random
import re
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.cards.names import fold_name
from manatable.engine.model.entities import CampaignCard
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import encounters, selection
from manatable.games.sparks.model import bonus
from manatable.games.sparks.model.entities import CardKeys, Colors, Encounter
from manatable.games.sparks.model.world import HUMANOID, MONSTER_ONLY, Judgement, World
from manatable.games.sparks.table import figures
from manatable.server.errors import Forbidden, NotFound
from manatable.server.http.api import Call, route
from manatable.server.http.writing import desk_of
from manatable.starter import SET_CODE

T = TypeVar("T")
Kind = Literal["all", "spells", "gear", "summons"]

_MOST_ILLEGAL = 18
_SEARCH_SYNTAX = re.compile(r"[:<>=]")


class ShelfRequest(Struct, forbid_unknown_fields=True):
    purpose: selection.Purpose
    identity: Colors = ""
    subject: str = ""
    query: Annotated[str, Meta(max_length=1000)] = ""
    kind: Kind = "all"
    color: Literal["", "W", "U", "B", "R", "G", "C"] = ""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 48


class SparksShelf(Struct):
    total: int
    """How many legal cards match."""
    legal: list[selection.CardListing]
    illegal: list[selection.CardListing]
    """A few that match the query, each with its reasons."""


class SurpriseRequest(Struct, forbid_unknown_fields=True):
    """The parts of a character that are chosen already. An empty key is a slot for "Surprise me" to fill."""

    character: str = ""
    ability: bonus.Bonus | None = None
    support: CardKeys = ()


class BonusInfo(Struct):
    ability: bonus.Bonus
    levels: tuple[str, ...]
    slots: tuple[bonus.Slot, ...]


class WorldInfo(Struct):
    world: World
    usual_humanoid: tuple[str, ...]
    usual_monster_only: tuple[str, ...]
    bonuses: list[BonusInfo]


class CardRequest(Struct):
    card: str


class ListingsRequest(Struct):
    card: str
    cards: CardKeys


class CardJudgement(Struct):
    ruled: Judgement
    guessed: Judgement


class AppraisalRequest(Struct, forbid_unknown_fields=True):
    encounter: Encounter


async def _at_table(call: Call, work: Callable[[Table, CardLibrary], T]) -> T:
    """Work on a copy of the table, away from the event loop."""
    table = await call.room.look(call.seat)
    if table.rules.name != "sparks":
        raise Forbidden("This campaign does not play SPARKS.")
    return await run_in_threadpool(lambda: work(table, call.library))


def _pool(table: Table, library: CardLibrary) -> list[Card]:
    """The world's cards, and any from outside it that the GM has allowed."""
    world = figures.world_of(table)
    cards = {card.key: card for card in library.in_sets(world.sets or [SET_CODE])}
    waived = (key for key, judgement in world.judgements.items() if judgement.waived and key not in cards)
    return [*cards.values(), *(table.get(CampaignCard, key).card for key in waived)]


def _card(table: Table, library: CardLibrary, key: str) -> Card:
    # A player must not learn from an answer that the campaign holds a card.
    kept = table.find(CampaignCard, key) if table.is_gm else None
    card = library.get(key, figures.world_of(table).sets) or (kept.card if kept else None)
    if card is None:
        raise NotFound("The card library no longer has that card.")
    return card


def _is_of_kind(card: Card, kind: Kind) -> bool:
    if "Creature" in card.front.types:
        return kind in ("all", "summons")
    return kind in ("all", "gear" if "Artifact" in card.types else "spells")


def _matching(library: CardLibrary, pool: list[Card], query: str) -> list[Card]:
    """Plain words are looked for in names, types and text. Anything else is the library's search syntax."""
    if _SEARCH_SYNTAX.search(query):
        keys = set(library.matching_keys(query))
        return [card for card in pool if card.key in keys]
    words = query.casefold().split()

    def has_words(card: Card) -> bool:
        text = " ".join(f"{face.name} {face.type_line} {face.text}" for face in card.faces).casefold()
        return all(word in text for word in words)

    named = [card for card in pool if fold_name(query) in fold_name(card.name)]
    return list(dict.fromkeys([*named, *filter(has_words, pool)]))


@route("POST", "/api/sparks/shelf", who="seat")
async def sparks_shelf(call: Call, args: ShelfRequest) -> SparksShelf:
    def stock(table: Table, library: CardLibrary) -> SparksShelf:
        judge = selection.judge_for(table, args.purpose, args.identity, args.subject)
        cards = _pool(table, library)
        if query := args.query.strip():
            cards = _matching(library, cards, query)
            known = {card.key for card in cards}
            namesakes = (library.find(name) for name in library.complete(query, _MOST_ILLEGAL))
            cards += [_card(table, library, card.key) for card in namesakes if card and card.key not in known]
        shown = (card for card in cards if _is_of_kind(card, args.kind) and args.color in (card.cost_colors or "C"))
        quoted = [(card, judge(card)) for card in shown]
        legal = [pair for pair in quoted if not pair[1].problems]
        legal.sort(key=lambda pair: selection.rank(table, args.purpose, args.subject, *pair))
        illegal = [pair for pair in quoted if pair[1].problems] if query else []
        as_character = selection.is_for_a_character(table, args.purpose, args.subject)
        return SparksShelf(
            len(legal),
            [selection.listing(table, *pair, as_character=as_character) for pair in legal[: args.limit]],
            [selection.listing(table, *pair, as_character=as_character) for pair in illegal[:_MOST_ILLEGAL]],
        )

    return await _at_table(call, stock)


@route("POST", "/api/sparks/surprise", who="seat")
async def sparks_surprise(call: Call, args: SurpriseRequest) -> selection.Build:
    def make(table: Table, library: CardLibrary) -> selection.Build:
        return selection.surprise(
            table,
            _pool(table, library),
            lambda cards: random.sample(cards, len(cards)),
            [args.ability] if args.ability else random.sample(list(bonus.LEVELS), len(bonus.LEVELS)),
            _card(table, library, args.character) if args.character else None,
            [_card(table, library, key) if key else None for key in args.support],
        )

    return await _at_table(call, make)


@route("POST", "/api/sparks/listings", who="seat")
async def sparks_listings(call: Call, args: ListingsRequest) -> list[selection.CardListing]:
    """Return listings for a draft character's card and support cards, leaving out unknown keys."""
    find = await desk_of(call).card_finder()

    def look_up(table: Table, _: CardLibrary) -> list[selection.CardListing]:
        cards = filter(None, map(find, {args.card, *args.cards}))
        return [selection.listing(table, card, as_character=card.key == args.card) for card in cards]

    return await _at_table(call, look_up)


@route("GET", "/api/sparks/world", who="seat")
async def sparks_world(call: Call) -> WorldInfo:
    def describe(table: Table, _: CardLibrary) -> WorldInfo:
        world = figures.world_of(table)
        bonuses = [
            BonusInfo(ability, levels, bonus.starting_slots(ability)) for ability, levels in bonus.LEVELS.items()
        ]
        # Leave out the GM's rulings on single cards, which could give away an enemy that is still to come.
        return WorldInfo(World(world.sets, world.humanoid, world.monster_only), HUMANOID, MONSTER_ONLY, bonuses)

    return await _at_table(call, describe)


@route("GET", "/api/sparks/judgement", who="gm")
async def sparks_judgement(call: Call, args: CardRequest) -> CardJudgement:
    def look_up(table: Table, library: CardLibrary) -> CardJudgement:
        world, card = figures.world_of(table), _card(table, library, args.card)
        unruled = World(world.sets, world.humanoid, world.monster_only)
        guessed = Judgement(unruled.is_humanoid(card), unruled.is_portable(card), unruled.is_ranged(card))
        return CardJudgement(world.judgement(card), guessed)

    return await _at_table(call, look_up)


@route("POST", "/api/sparks/appraisal", who="gm")
async def sparks_appraisal(call: Call, args: AppraisalRequest) -> encounters.Appraisal:
    find = await desk_of(call).card_finder()

    def appraise(table: Table, library: CardLibrary) -> encounters.Appraisal:
        world, party = figures.world_of(table), encounters.party_budget(table)
        return encounters.appraise(world, party, args.encounter, lambda key: find(key) or _card(table, library, key))

    return await _at_table(call, appraise)
