"""NoR's answers to what a stash asks of a game (N53)."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from manatable.cards.mana import COLOR_NAMES
from manatable.cards.model import Card
from manatable.engine.actions import zones
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.table import Table
from manatable.games.nor.commands import loot, party
from manatable.games.nor.model.entities import character, deck_of, in_fight
from manatable.games.nor.turns import shifts
from manatable.story import solo, telling
from manatable.story.loot import stash
from manatable.story.loot.model import RULE, Belonging, Gain
from manatable.story.loot.rules import LootRules

_MISSED_LEAST = ("library", "graveyard", "exile", "hand", "battlefield")
"""Where to look for a copy of a card that is taken back, since any copy can stand for it."""


def _why_no_session(table: Table) -> Reason | None:
    if in_fight(table) or telling.progress(table).begun:
        return Reason("Finish what is under way first.", party.SESSIONS)
    return None


class SoloSession(Command, frozen=True, tag="nor.solo-session"):
    """Start the next game session where there is no GM to do so, which brings stashed cards into the deck."""

    def run(self, table: Table) -> None:
        if not solo.is_soloist(table):
            raise Refused("The GM starts a game session.", party.SESSIONS)
        table.obey(_why_no_session(table))
        with telling.as_gm(table):
            party.NewSession().run(table)


class NorLootRules(LootRules):
    use_label: ClassVar[str] = "Onto the Token"

    def misfit(self, table: Table, player: str, card: Card) -> str:
        lacking = [COLOR_NAMES[it] for it in card.cost_colors if it not in character(table, player).colors]
        return f"{table.who(player).name}'s deck has no {' or '.join(lacking)}." if lacking else ""

    def why_not_use(self, table: Table, belonging: Belonging) -> Reason | None:
        card = stash.card_of(table, belonging.prize)
        if not loot.is_gear(card):
            return Reason(f"{card.name} is not an artifact or enchantment that a Token can carry.", RULE)
        if belonging.dealt:
            return Reason(f"{card.name} is in play this game session already.", RULE)
        return None

    def put_to_use(self, table: Table, belonging: Belonging) -> None:
        player = table.player(belonging.player)
        table.update(belonging, dealt=True)
        obj = loot.put_on_token(table, player, stash.card_of(table, belonging.prize))
        told = f", which stays on the Token while it is among the {shifts.CARRIED} things carried."
        table.say(player, " takes up ", obj, told, rule=RULE, house=True)

    def join_deck(self, table: Table, belonging: Belonging) -> None:
        player, carried = table.player(belonging.player), belonging.dealt
        if player.paper:
            return
        table.update(belonging, in_deck=True, dealt=True, fresh=not carried)
        if not carried:
            zones.create(table, stash.card_of(table, belonging.prize), player.id, "library")
            zones.shuffle(table, player.id)
            told = f" adds {belonging.prize.name} to the deck, and will hold it as the next fight begins."
            table.say(player, told, rule=RULE, house=True, only=[player.id])

    def recall(self, table: Table, gain: Gain) -> None:
        given = [it for it in stash.cards_of(table, gain.player) if it.prize.card == gain.prize.card]
        if not (given and given[-1].dealt):
            return
        carried = loot.carried(table, gain.player).get(given[-1].id)
        owned = (it for it in table.all(GameObject) if (it.owner, it.card) == (gain.player, gain.prize.card))
        copies = [it for it in owned if it.zone in _MISSED_LEAST and not it.token]
        table.update(given[-1], dealt=False)
        if copies:
            zones.delete(table, min(copies, key=lambda it: (it.id != carried, _MISSED_LEAST.index(it.zone))))

    def make_use_of(self, table: Table, player: Player) -> None:
        for belonging in stash.cards_of(table, player.id):
            if not player.paper and not self.misfit(table, player.id, stash.card_of(table, belonging.prize)):
                table.update(belonging, in_deck=True)

    def place(self, table: Table, belonging: Belonging) -> str:
        if belonging.id in loot.carried(table, belonging.player):
            return "Carried on the Token"
        if belonging.in_deck:
            return "In the deck" if belonging.dealt else "Joins the deck next session"
        return "In play until the session ends" if belonging.dealt else ""

    def moves(self, table: Table, belonging: Belonging) -> Iterator[Offer]:
        if deck_of(table, belonging.player):
            label = "To the stash" if belonging.in_deck else "To the deck"
            yield Offer(label, "move", loot.PlaceLoot(belonging.id, not belonging.in_deck))

    def stash_offers(self, table: Table, player: str) -> Iterator[Offer]:
        if solo.is_soloist(table) and any(map(partial(_is_moving, table), table.all(Belonging))):
            yield Offer("Start the next game session", "session", SoloSession(), why_not=_why_no_session(table))
        yield from table.piece(_stashable, player)

    def why_not_part_with(self, table: Table, belonging: Belonging) -> Reason | None:
        if in_fight(table) and belonging.id in loot.carried(table, belonging.player):
            return Reason("What a Token carries changes hands outside a fight.", RULE)
        return None

    def changing_hands(self, table: Table, belonging: Belonging, received: Belonging | None) -> None:
        if not (id := loot.carried(table, belonging.player).get(belonging.id)):
            return
        obj = table.obj(id)
        if received is None or table.stats(obj).is_a("Aura") or not loot.is_gear(table.card(obj)):
            zones.delete(table, obj)
        else:
            table.update(zones.change_controller(table, obj, received.player), owner=received.player, attached_to="")
            table.update(received, dealt=True)


def _is_moving(table: Table, belonging: Belonging) -> bool:
    return belonging.in_deck != belonging.dealt and belonging.id not in loot.carried(table, belonging.player)


def _stashable(table: Table, player: str) -> tuple[Offer, ...]:
    deck = deck_of(table, player)
    keys = dict.fromkeys(it.card for it in deck.present.cards) if deck else {}
    names = sorted((table.get(CampaignCard, key).card.name, key) for key in keys)
    return tuple(Offer(name, "stash", loot.StashCard(player, key)) for name, key in names)
