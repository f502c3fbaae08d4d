"""A stashed card trades places with a support card, or the GM makes it an extra card (S38)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import zones
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import characters
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.bonus import Slot
from manatable.games.sparks.model.entities import Fight, Sheet
from manatable.games.sparks.model.world import grade
from manatable.games.sparks.table import figures
from manatable.story.loot import stash
from manatable.story.loot.commands import own_card
from manatable.story.loot.model import Belonging, Gain
from manatable.story.loot.rules import LootRules


def _problem(table: Table, player: str, card: Card, slot: Slot = "support") -> Reason | None:
    identity = figures.identity(table, table.player(player))
    return next(creation.loot_problems(figures.world_of(table), identity, card, slot), None)


def _why_not_now(table: Table, player: Player) -> Reason | None:
    if table.find(Fight) or characters.has_played(table, player):
        return Reason("Cards trade places between scenes, before any card is played.", Anchor.LOOT)
    return None


def _places_for(table: Table, player: str, card: Card) -> list[GameObject]:
    """Return the cards in hand whose place this card could take. A pet is not a support card."""
    slots = table.get(Sheet, player).slots
    held = (it for it in table.objects(player, "hand") if it.owner == player and slots.get(it.id) != "pet")
    return [it for it in held if not _problem(table, player, card, slots.get(it.id, "support"))]


def _note_taken_up(table: Table, player: str, card: Card, displaced: str = "") -> None:
    if gain := next((it for it in stash.gains_of(table, player, card.key) if not it.in_hand), None):
        table.update(gain, in_hand=True, displaced=displaced)


def _trade(table: Table, belonging: Belonging, obj: GameObject) -> None:
    sheet, old, new = table.get(Sheet, belonging.player), table.card(obj), stash.card_of(table, belonging.prize)
    table.update(obj, card=new.key, face=0)
    table.update(belonging, prize=stash.prize_of(old))
    if stashed := next((it for it in stash.gains_of(table, sheet.id, old.key) if it.in_hand), None):
        table.update(stashed, in_hand=False, displaced="")
    _note_taken_up(table, sheet.id, new, old.key)
    # A refund would give back the XP while the card that it bought lay in the stash.
    final = (replace(it, obj="", old_card="", upgrade=False) if it.obj == obj.id else it for it in sheet.ledger)
    table.update(sheet, ledger=tuple(final))
    told = f" takes up {new.name}, and stashes {old.name}."
    table.say(table.player(sheet.id), told, rule=Anchor.LOOT, house=True, only=[sheet.id])


class SwapLoot(Command, frozen=True, tag="sparks.swap-loot"):
    belonging: str
    obj: str

    def run(self, table: Table) -> None:
        belonging, obj = own_card(table, self.belonging), table.own(self.obj)
        player = table.player(belonging.player)
        slot = table.get(Sheet, player.id).slots.get(obj.id, "support")
        table.obey(_why_not_now(table, player))
        if obj.owner != player.id or obj.zone != "hand" or slot == "pet":
            raise Refused(f"It can trade places only with a support card in {player.name}'s hand.", Anchor.LOOT)
        table.obey(_problem(table, player.id, stash.card_of(table, belonging.prize), slot))
        _trade(table, belonging, obj)


class SparksLootRules(LootRules):
    use_label: ClassVar[str] = "Make it an extra card"

    def world_search(self, table: Table) -> str:
        return f"-t:land ({' or '.join(f'set:{code}' for code in figures.world_of(table).sets) or 'is:starter'})"

    def is_played(self, card: Card) -> bool:
        return "Land" not in card.front.types and "Planeswalker" not in card.types

    def misfit(self, table: Table, player: str, card: Card) -> str:
        return problem.text if (problem := _problem(table, player, card)) else ""

    def why_not_use(self, table: Table, belonging: Belonging) -> Reason | None:
        return _problem(table, belonging.player, stash.card_of(table, belonging.prize))

    def put_to_use(self, table: Table, belonging: Belonging) -> None:
        card = stash.card_of(table, belonging.prize)
        table.remove(belonging)
        zones.create(table, card, belonging.player, "hand")
        _note_taken_up(table, belonging.player, card)
        told = f" holds {card.name} as an extra card."
        table.say(table.player(belonging.player), told, rule=Anchor.LOOT, house=True, only=[belonging.player])

    def recall(self, table: Table, gain: Gain) -> None:
        owned = (it for it in table.all(GameObject) if (it.owner, it.card) == (gain.player, gain.prize.card))
        copies = [it for it in owned if not it.token and it.zone not in ("stack", "aside")]
        copies = [it for it in copies if it.id != table.player(gain.player).body]
        if not (gain.in_hand and copies):
            return
        obj = copies[-1]
        if not gain.displaced:
            zones.delete(table, obj)
            table.add(Belonging(gain.player, gain.prize))
        elif old := next((it for it in stash.cards_of(table, gain.player) if it.prize.card == gain.displaced), None):
            _trade(table, old, (zones.move(table, obj, "hand") or obj) if obj.zone == "battlefield" else obj)

    def make_use_of(self, table: Table, player: Player) -> None:
        if _why_not_now(table, player):
            return
        for belonging in stash.cards_of(table, player.id):
            card = stash.card_of(table, belonging.prize)
            worst = min(_places_for(table, player.id, card), key=lambda it: grade(table.card(it)), default=None)
            if worst and grade(table.card(worst)) < grade(card):
                _trade(table, belonging, worst)

    def moves(self, table: Table, belonging: Belonging) -> Iterator[Offer]:
        places = _places_for(table, belonging.player, stash.card_of(table, belonging.prize))
        why_not = _why_not_now(table, table.player(belonging.player))
        for obj in {it.card: it for it in places}.values():
            yield Offer(table.card(obj).name, "swap", SwapLoot(belonging.id, obj.id), subject=obj.id, why_not=why_not)
