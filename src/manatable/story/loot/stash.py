"""What each character owns besides their deck. Only their player and the GM may see it."""

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.model.entities import MAX_NUMBER, CampaignCard, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table
from manatable.story.loot.model import MAX_STASH, RULE, Belonging, Gain, Haul, Prize, Stowed
from manatable.story.loot.rules import loot_rules


def of(table: Table, player: str) -> list[Belonging]:
    return [it for it in table.all(Belonging) if it.player == player]


def cards_of(table: Table, player: str) -> list[Belonging]:
    return [it for it in of(table, player) if it.prize.card]


def card_of(table: Table, prize: Prize) -> Card:
    return table.get(CampaignCard, prize.card).card


def prize_of(card: Card) -> Prize:
    return Prize(card.name[:200], card.key)


def alike(one: Prize, other: Prize) -> bool:
    return (one.card, one.name.casefold(), one.text) == (other.card, other.name.casefold(), other.text)


def gains_of(table: Table, player: str, card: str) -> list[Gain]:
    """Return the times that a character was given this card, the latest first."""
    return [it for it in table.all(Gain) if (it.player, it.prize.card) == (player, card)][::-1]


def add(table: Table, player: Player, prize: Prize) -> Belonging:
    """Put something in a stash, saying nothing. An item joins its like, and each card has a line of its own."""
    owned = of(table, player.id)
    piles = (it for it in owned if alike(it.prize, prize) and it.prize.count + prize.count <= MAX_NUMBER)
    if not prize.card and (same := next(piles, None)):
        return table.update(same, prize=replace(same.prize, count=same.prize.count + prize.count))
    if len(owned) >= MAX_STASH:
        raise Refused(f"{player.name}'s stash is full: it holds {MAX_STASH} things.", RULE)
    return table.add(Belonging(player.id, prize))


def take_out(table: Table, belonging: Belonging, count: int | None = None, to: Player | None = None) -> Prize:
    """Take all or some of a thing out of its stash, into another's if `to` is given. Returns what was taken."""
    prize = belonging.prize
    count = count or prize.count
    if count > prize.count:
        raise Refused(f"{table.player(belonging.player).name} has only {prize.count:,} of {prize.name}.", RULE)
    taken = replace(prize, count=count)
    received = add(table, to, taken) if to else None
    if prize.card:
        loot_rules(table).changing_hands(table, belonging, received)
    if count == prize.count:
        table.remove(belonging)
    else:
        table.update(belonging, prize=replace(prize, count=prize.count - count))
    return taken


def stowed(belonging: Belonging, *, carried: bool = False) -> Stowed:
    prize = belonging.prize
    return Stowed(prize.card, "" if prize.card else prize.name, prize.count, prize.text, belonging.in_deck, carried)


def unpack(table: Table, player: Player, it: Stowed) -> Belonging:
    if it.card:
        return add(table, player, prize_of(table.get(CampaignCard, it.card).card))
    return add(table, player, Prize(it.name.strip(), "", it.count, it.text))


def clear(table: Table, player: str) -> None:
    """Forget the stash and the picks of a character who leaves the campaign."""
    kept: list[Belonging | Haul | Gain] = [*table.all(Belonging), *table.all(Haul), *table.all(Gain)]
    for entity in kept:
        if entity.player == player:
            table.remove(entity)
