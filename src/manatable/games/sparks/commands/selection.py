"""Which cards of a world a builder or a shop shows for a purpose, and a character made at random from them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from manatable.cards.mana import COLORS
from manatable.cards.model import PERMANENT_TYPES, Card
from manatable.engine.effects.support import Status, explain
from manatable.engine.model.data import Data
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import experience
from manatable.games.sparks.commands.characters import outside_world
from manatable.games.sparks.model import advancement, bonus, creation
from manatable.games.sparks.model.advancement import Quote
from manatable.games.sparks.model.advice import Advice, advise
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Sheet
from manatable.games.sparks.model.world import grade
from manatable.games.sparks.table import figures

Purpose = Literal["character", "support", "savant", "prayer", "pet", "replace", "buy", "upgrade", "enemy", "spell"]
Judge = Callable[[Card], Quote]
Shuffle = Callable[[Sequence[Card]], list[Card]]


class CardListing(Data, frozen=True):
    card: Card
    status: Status
    cost: int
    identity: str
    starting_mana: int
    pays: int
    """What the card pays toward a check, before any doubling."""
    advice: tuple[Advice, ...]
    problems: tuple[Reason, ...] = ()
    price: int = 0
    step: str = ""


def listing(table: Table, card: Card, quote: Quote | None = None, *, as_character: bool = False) -> CardListing:
    return CardListing(
        card,
        explain(card, table.rules).status,
        card.mana_value,
        card.cost_colors,
        max(figures.LEAST_STARTING_MANA, card.mana_value),
        grade(card),
        tuple(advise(figures.world_of(table), card, as_character)),
        *((tuple(quote.problems), quote.price, quote.step) if quote else ()),
    )


def rank(table: Table, purpose: Purpose, subject: str, card: Card, quote: Quote) -> tuple[int, bool]:
    """Return a card's sort key: cheapest first, in XP or encounter budget, then cards without warnings first."""
    if purpose in ("enemy", "spell"):
        return card.mana_value, False
    advice = advise(figures.world_of(table), card, is_for_a_character(table, purpose, subject))
    return quote.price, any(it.warning for it in advice)


def is_for_a_character(table: Table, purpose: Purpose, subject: str) -> bool:
    if purpose == "replace":
        return figures.is_character(table, table.own(subject))
    return purpose in ("character", "enemy")


def judge_for(table: Table, purpose: Purpose, identity: str, subject: str = "") -> Judge:
    """Return a function that prices a card for this purpose and lists its problems.

    `subject` is the object to replace, or the character who buys.
    """
    world = figures.world_of(table)

    def starting(slot: bonus.Slot, colors: str, price: int = 0, level: int = 0) -> Judge:
        return lambda card: Quote(price, "", creation.support_problems(world, colors, card, slot, level))

    def as_character(card: Card) -> Quote:
        return Quote(0, "", creation.character_problems(world, card))

    judge: Judge
    if purpose == "enemy" or purpose == "spell":
        return lambda card: Quote(0, "", _unfit_for_enemies(card, purpose == "enemy", identity))
    if purpose == "character":
        judge = as_character
    elif purpose == "replace":
        judge = partial(experience.quote_for, table, table.own(subject))
    elif purpose == "buy":
        judge = starting("support", figures.identity(table, table.own_player(subject)), advancement.EXTRA_CARD)
    elif purpose == "upgrade":
        colors, sheet = figures.identity(table, table.own_player(subject)), table.get(Sheet, subject)
        slot = bonus.EXTRA_SLOT.get(sheet.bonus, "support")
        judge = starting(slot, colors, bonus.upgrade_price(sheet.level), sheet.level + 1)
    else:
        judge = starting(purpose, identity)

    def within_the_world(card: Card) -> Quote:
        quote = judge(card)
        return quote._replace(problems=outside_world(world, card) + quote.problems)

    return within_the_world


def _unfit_for_enemies(card: Card, as_creature: bool, identity: str) -> list[Reason]:
    if as_creature:
        return [] if "Creature" in card.front.types else [Reason(f"{card.name} is not a creature.", Anchor.ENCOUNTERS)]
    if "Land" in card.front.types:
        return [Reason(f"{card.name} is a land, and SPARKS has none.", Anchor.LANDS)]
    return [] if creation.fits_identity(card, identity) else [creation.off_color(card, identity)]


class Build(Data, frozen=True):
    character: CardListing
    ability: bonus.Bonus
    support: tuple[CardListing, ...]


def surprise(
    table: Table,
    pool: Sequence[Card],
    shuffled: Shuffle,
    bonuses: Sequence[bonus.Bonus],
    character: Card | None = None,
    chosen: Sequence[Card | None] = (),
) -> Build:
    """A legal character with the first of `bonuses` that can be filled, keeping what is already chosen."""
    world = figures.world_of(table)
    # Reading a card's text is the slow part, so those that no new character may take are left out first.
    mixed = shuffled([card for card in pool if not creation.support_problems(world, COLORS, card)])
    ranked = sorted(mixed, key=lambda card: _is_awkward(table, card))
    legal = judge_for(table, "character", "")
    people = [character] if character else [card for card in mixed if not legal(card).problems]
    for card in sorted(people, key=lambda card: _is_awkward(table, card, as_character=True)):
        for ability in bonuses:
            if support := _fill(table, ranked, card, ability, chosen):
                held = tuple(listing(table, it) for it in support)
                return Build(listing(table, card, as_character=True), ability, held)
    raise Refused("These sets hold too few legal cards for that. The GM can add sets under World.", Anchor.WORLD)


def _is_awkward(table: Table, card: Card, *, as_character: bool = False) -> bool:
    """Return whether a card suits a newcomer badly: it does little in SPARKS, or must be played by hand."""
    warned = any(advice.warning for advice in advise(figures.world_of(table), card, as_character))
    return warned or explain(card, table.rules).status != "automatic"


def _fill(
    table: Table, ranked: Sequence[Card], character: Card, ability: bonus.Bonus, chosen: Sequence[Card | None]
) -> list[Card]:
    """Return a support card for each slot, keeping those already chosen; empty if some slot cannot be filled."""
    held: list[Card] = []
    for place, slot in enumerate(bonus.starting_slots(ability)):
        judge = judge_for(table, slot, character.cost_colors)
        fitting = [card for card in ranked if not judge(card).problems]
        taken = [*held, *filter(None, chosen[place:])]
        # Permanents each take an action to cast, so a good hand has one of a kind and is mostly spells.
        had = (
            PERMANENT_TYPES.intersection(kind for card in taken for kind in card.types) if slot == "support" else set()
        )
        fitting.sort(key=lambda card: (card in taken or card == character, not had.isdisjoint(card.types)))
        pick = (chosen[place] if place < len(chosen) else None) or next(iter(fitting), None)
        if pick is None:
            return []
        held.append(pick)
    return held
