"""A stashed card trades places with a support card, or the GM makes it an extra card (S38)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from manatable.cards.model import PERMANENT_TYPES, Card
from manatable.engine.actions import library, zones
from manatable.engine.commands.autoplay import played_by_bot
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.games.sparks.commands import characters
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.bonus import Slot
from manatable.games.sparks.model.entities import Fight, Sheet
from manatable.games.sparks.model.world import grade
from manatable.games.sparks.table import figures
from manatable.story import telling
from manatable.story.loot import stash
from manatable.story.loot.commands import own_card
from manatable.story.loot.model import Belonging, Gain
from manatable.story.loot.rules import LootRules

MOST_ON_THE_ROAD = 10
"""At a stop on a route, a card that is won beyond so many takes the place of another, so that hands stay playable."""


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


def _note_stashed(table: Table, sheet: Sheet, obj: GameObject) -> None:
    if stashed := next((it for it in stash.gains_of(table, sheet.id, obj.card) if it.in_hand), None):
        table.update(stashed, in_hand=False, displaced="")
    # A refund would give back the XP while the card that it bought lay in the stash.
    final = (replace(it, obj="", old_card="", upgrade=False) if it.obj == obj.id else it for it in sheet.ledger)
    table.update(sheet, ledger=tuple(final))


def _trade(table: Table, belonging: Belonging, obj: GameObject) -> None:
    sheet, old, new = table.get(Sheet, belonging.player), table.card(obj), stash.card_of(table, belonging.prize)
    table.update(obj, card=new.key, face=0)
    table.update(belonging, prize=stash.prize_of(old))
    _note_stashed(table, sheet, obj)
    _note_taken_up(table, sheet.id, new, old.key)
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


def _held(table: Table, player: str) -> list[GameObject]:
    """Return a character's cards, wherever they are just now."""
    body = table.player(player).body
    return [it for it in table.all(GameObject) if it.owner == player and it.id != body and not it.token]


class Lighten(Step, frozen=True, tag="sparks.lighten"):
    """A character who has won one card too many for the road puts a support card into their stash (S39)."""

    player: str

    def run(self, table: Table) -> None:
        sheet = table.find(Sheet, self.player)
        held = _held(table, self.player) if sheet else []
        spare = [it for it in held if sheet and sheet.slots.get(it.id, "support") == "support"]
        if not (sheet and spare) or len(held) <= MOST_ON_THE_ROAD:
            return
        player = table.player(self.player)
        least = min(spare, key=lambda it: (grade(table.card(it)), not table.card(it).types.isdisjoint(PERMANENT_TYPES)))
        question = Pick(
            library.options(table, (it.id for it in spare)),
            1,
            1,
            player=player.id,
            title="Put one card into your stash",
            text=(f"You carry {MOST_ON_THE_ROAD} on the road. You can swap it back between scenes.",),
            rule=Anchor.LOOT,
            house=True,
            default=Answer(picks=(least.id,)),
        )
        obj = least if played_by_bot(table, player) else table.obj(question.ask(table, "stash")[0])
        card = table.card(obj)
        zones.delete(table, obj)
        stash.add(table, player, stash.prize_of(card))
        _note_stashed(table, sheet, obj)
        table.say(player, f" stashes {card.name}.", rule=Anchor.LOOT, house=True, only=[player.id])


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
        scene = telling.current_scene(table)
        if scene and scene.stop and len(_held(table, belonging.player)) > MOST_ON_THE_ROAD:
            table.start(Lighten(belonging.player))

    def recall(self, table: Table, gain: Gain) -> None:
        held = _held(table, gain.player)
        copies = [it for it in held if it.card == gain.prize.card and it.zone not in ("stack", "aside")]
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
