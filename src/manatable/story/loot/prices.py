"""Paying for a choice's way with an item from the stash, such as coins."""

from collections.abc import Iterable

from manatable.engine.model.entities import Player
from manatable.engine.table.table import Table
from manatable.story.loot import stash
from manatable.story.loot.model import RULE, Belonging, Item, Prize


def payers(table: Table, price: Item) -> list[Belonging]:
    """Return the pile that each character who can pay would pay from."""
    name = price.name.strip().casefold()
    items = (it for it in table.all(Belonging) if not it.prize.card and it.prize.name.casefold() == name)
    return list({it.player: it for it in items if it.prize.count >= price.count}.values())


def charge(table: Table, price: Item) -> list[Player]:
    """Take the price from each character who has it, and return those who paid."""
    paid, piles = [], payers(table, price)
    table.require(bool(piles), f"Nobody has {Prize(price.name.strip(), '', price.count).label} to pay with.", RULE)
    for pile in piles:
        paid.append(player := table.player(pile.player))
        table.say(player, f" pays {stash.take_out(table, pile, price.count).label}.", rule=RULE, only=[player.id])
    return paid


def refund(table: Table, players: Iterable[str], price: Item) -> None:
    for player in list(table.state.find_each(Player, list(players))):
        paid = Prize(price.name.strip(), "", price.count, price.text)
        stash.add(table, player, paid)
        table.say(player, f" is paid back {paid.label}.", rule=RULE, only=[player.id])
