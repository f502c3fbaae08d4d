"""How a bot on a SPARKS expedition spends its XP: on a larger character, or else on its bonus ability."""

from collections.abc import Iterator, Sequence

from manatable.cards.model import Card
from manatable.engine.model.entities import Player
from manatable.engine.table.command import AnyCommand
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import experience, selection
from manatable.games.sparks.model import bonus
from manatable.games.sparks.model.entities import Sheet
from manatable.generator.strength import muscle, numbers


def purchases(table: Table, player: Player, shop: Sequence[Card]) -> Iterator[AnyCommand]:
    """Yield what the character can buy now from these cards, the best first."""
    sheet, body = table.get(Sheet, player.id), table.obj(player.body)
    if sheet.xp <= 0 or experience.why_not_shop(table, player):
        return

    def affordable(judge: selection.Judge, cards: Sequence[Card]) -> Iterator[Card]:
        quotes = ((card, judge(card)) for card in sorted(cards, key=muscle, reverse=True))
        return (card for card, quote in quotes if not quote.problems and quote.price <= sheet.xp)

    larger = [it for it in shop if "Creature" in it.front.types and sum(numbers(it)) > sum(numbers(table.card(body)))]
    for card in affordable(selection.judge_for(table, "replace", "", body.id), larger):
        yield experience.Replace(body.id, card.key)
    if sheet.level < bonus.TOP_LEVEL and bonus.upgrade_price(sheet.level) <= sheet.xp:
        offered = shop if sheet.bonus in bonus.EXTRA_SLOT else ()
        for card in affordable(selection.judge_for(table, "upgrade", "", player.id), offered):
            yield experience.UpgradeBonus(player.id, card.key)
        if not offered:
            yield experience.UpgradeBonus(player.id)
