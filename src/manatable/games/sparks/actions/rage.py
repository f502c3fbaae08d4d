"""Rage: a discarded card's cost, added to the character's next damage (S9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.bonus import rage_bonus
from manatable.games.sparks.model.entities import Attack, Sheet
from manatable.games.sparks.table import discards, figures

_FACTORS = ("1", "1.5", "2")


def _why_not(sheet: Sheet | None) -> Reason | None:
    if sheet is None or sheet.bonus != "rage":
        return Reason("Only a character with Rage can do that.", Anchor.RAGE)
    return Reason(f"A Rage of +{sheet.rage} is already waiting.", Anchor.RAGE) if sheet.rage else None


def _rage(table: Table, player: Player, id: str) -> None:
    sheet = table.get(Sheet, player.id)
    cost, card = discards.give_up(table, player, id)
    bonus = rage_bonus(cost, sheet.level)
    table.update(sheet, rage=sheet.rage + bonus)
    total = f"Cost {cost} × {_FACTORS[sheet.level]}{', rounded up,' if sheet.level == 1 else ''} = {bonus}"
    table.say(player, " discards ", card, f" for Rage +{bonus}.", sums=[total], rule=Anchor.RAGE)


class Rage(Command, frozen=True, tag="sparks.rage"):
    player: str
    obj: str = ""
    """Empty for a real card, whose cost is asked for."""

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        sheet = table.find(Sheet, player.id)
        if sheet is None:
            raise Refused("Enemies have no bonus abilities.", Anchor.ENCOUNTERS)
        table.obey(_why_not(sheet))
        _rage(table, player, self.obj)


class RageAfterBlocks(Step, frozen=True, tag="sparks.rage-after-blocks"):
    """Offer the attacker Rage once the blocks are known. It is skipped if nobody could block, as nothing is new."""

    player: str

    def run(self, table: Table) -> None:
        attack, sheet, player = table.find(Attack), table.find(Sheet, self.player), table.player(self.player)
        if not (attack and attack.contested and attack.attacker == player.body) or sheet is None or _why_not(sheet):
            return
        cards = tuple(
            discards.option(table, id, f"+{rage_bonus(cost, sheet.level)} damage")
            for id, cost in discards.choices(table, player)
            if cost or not id
        )
        if not cards:
            return
        blockers = " and ".join(table.name(id) for id in attack.blockers if table.find(GameObject, id))
        title = f"{f'Blocked by {blockers}' if blockers else 'Unblocked'}. Discard a card for Rage?"
        question = Pick(
            cards, 0, 1, player=player.id, title=title, topic="sparks.rage", rule=Anchor.RAGE, default=Answer()
        )
        if picked := question.one(table, "rage"):
            _rage(table, player, "" if picked == discards.REAL_CARD else picked)


def spend(table: Table, player: str, amount: int) -> tuple[int, tuple[str, ...]]:
    """Use up any pending Rage. Return the damage with it added, and the working for the log."""
    sheet = table.find(Sheet, player)
    if sheet is None or not sheet.rage:
        return amount, ()
    table.update(sheet, rage=0)
    return amount + sheet.rage, (f"{amount} + {sheet.rage} Rage = {amount + sheet.rage}",)


def amplify(table: Table, damage: Damage) -> Damage:
    """Add pending Rage to noncombat damage that a character or their spell deals an enemy.

    Combat damage is left alone, because an attack adds Rage before dividing its damage.
    """
    source = table.find(GameObject, damage.source)
    theirs = (source.zone == "stack" or figures.is_character(table, source)) if source else not table.is_gm
    victim = table.find(GameObject, damage.target)
    if damage.combat or not theirs or table.player(victim.controller if victim else damage.target).side == "party":
        return damage
    amount, notes = spend(table, source.controller if source else damage.player, damage.amount)
    return replace(damage, amount=amount, notes=damage.notes + notes)


def offers(table: Table, player: Player) -> Iterator[Offer]:
    sheet = table.find(Sheet, player.id)
    if sheet and not _why_not(sheet):
        for id, cost in discards.choices(table, player):
            label = "Discard for Rage" + (f" +{rage_bonus(cost, sheet.level)}" if id else "")
            yield Offer(label, "rage", Rage(player.id, id), player.id, note=table.name(id) if id else "")
