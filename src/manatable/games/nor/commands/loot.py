"""Cards that the GM gives a character to keep (N53).

A `Loot` records who owns which card. It names no game object, because a shuffle gives objects new ids and a new game
session remakes them. Any copy of the card can stand for the one that was given.
"""

from collections.abc import Sequence

from manatable.cards.model import Card
from manatable.engine.actions import verbs
from manatable.engine.model.data import Entity
from manatable.engine.model.entities import CampaignCard, GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.games.nor.model.entities import OPPOSITION, find_character
from manatable.games.nor.turns import shifts

RULE = "loot"
MAX_LOOT = 500


class Loot(Entity, frozen=True, tag="nor.loot"):
    player: str
    card: str
    in_deck: bool = False
    """Whether it joins the deck as a game session starts. Otherwise it waits in the stash, unless it is carried."""


def owned_by(table: Table, player: str) -> list[Loot]:
    return [given for given in table.all(Loot) if given.player == player]


def card_of(table: Table, given: Loot) -> Card:
    return table.get(CampaignCard, given.card).card


def added_by_hand(table: Table, objects: Sequence[GameObject]) -> None:
    """Record cards that the GM adds to a character as loot. Those that a player adds last only this game session."""
    cards = [it for it in objects if not (it.token or it.hidden) and find_character(table, it.owner)]
    if not cards:
        return
    player = table.player(cards[0].owner)
    if not table.is_gm:
        table.say("It lasts for this game session. Only the GM gives cards for good.", rule=RULE, only=[player.id])
        return
    if len(owned_by(table, player.id)) + len(cards) > MAX_LOOT:
        raise Refused(f"A character keeps at most {MAX_LOOT} cards of loot.", RULE)
    for card in cards:
        table.add(Loot(player.id, card.card, in_deck=card.zone != "battlefield" and not player.paper))
    table.say(player, " keeps this gift from the GM for good.", rule=RULE, house=True)


def removed_by_hand(table: Table, obj: GameObject) -> None:
    """Forget a piece of loot whose card was removed from the game, so that it does not return next session."""
    given = [it for it in owned_by(table, obj.owner) if it.card == obj.card]
    if given and not obj.token:
        table.remove(given[-1])
        table.say(table.player(obj.owner), " gives up ", obj, " for good.", rule=RULE)


def _on_the_token(table: Table, player: Player) -> list[GameObject]:
    """Return the cards that this player could carry, except Auras attached to somebody else."""
    objects = (it for it in shifts.carriable(table, player.id) if not it.token)
    return [it for it in objects if it.attached_to in ("", player.id, player.body) or not table.stats(it).is_a("Aura")]


def take_up_spoils(table: Table, player: Player) -> None:
    """As a game session ends, turn the roster's gear that this character still holds into their loot."""
    for obj in _on_the_token(table, player):
        if obj.owner == OPPOSITION and not obj.returns_to and table.option("opposition") == "roster":
            table.add(Loot(player.id, table.update(obj, owner=player.id).card))


def carried(table: Table, player: Player) -> dict[str, str]:
    """Return the loot that the player's Token carries, as a map from loot id to object id."""
    unclaimed = owned_by(table, player.id)
    if not unclaimed:
        return {}
    found: dict[str, str] = {}
    for obj in _on_the_token(table, player):
        given = next((it for it in unclaimed if it.card == obj.card and obj.owner == player.id), None)
        if given and len(found) < shifts.CARRIED:
            unclaimed.remove(given)
            found[given.id] = obj.id
    return found


def in_deck(table: Table, player: str) -> list[Card]:
    """The loot that counts toward HP, ACT and colours."""
    return [card_of(table, given) for given in owned_by(table, player) if given.in_deck]


def to_shuffle_in(table: Table, player: Player) -> list[Card]:
    held = carried(table, player)
    return [card_of(table, it) for it in owned_by(table, player.id) if it.in_deck and it.id not in held]


def announce(table: Table, player: Player) -> None:
    """Log where each piece of the player's loot is, as a game session starts."""
    held = carried(table, player)
    if held:
        objects = verbs.listed(map(table.obj, held.values()))
        table.say(player, " still carries ", *objects, ".", rule=RULE, house=True)
    rest = [given for given in owned_by(table, player.id) if given.id not in held]
    for place, shuffled_in in (("deck", True), ("stash", False)):
        if names := [card_of(table, it).name for it in rest if it.in_deck == shuffled_in]:
            table.say(player, f"'s loot in the {place}: ", *verbs.listed(names), ".", rule=RULE, only=[player.id])


class PlaceLoot(Command, frozen=True, tag="nor.place-loot"):
    """Put loot in the deck or the stash, from the next game session on. This does not count as a deck change."""

    loot: str
    in_deck: bool

    def run(self, table: Table) -> None:
        given = table.get(Loot, self.loot)
        player = table.own_player(given.player)
        table.update(given, in_deck=self.in_deck)
        told = (
            f" will have {card_of(table, given).name} in the {'deck' if self.in_deck else 'stash'} next game session."
        )
        table.say(player, told, rule=RULE, only=[player.id])


class GiveUpLoot(Command, frozen=True, tag="nor.give-up-loot"):
    """Give up a piece of loot. A copy that is on the table stays there until the game session ends."""

    loot: str

    def run(self, table: Table) -> None:
        given = table.get(Loot, self.loot)
        player = table.own_player(given.player)
        table.remove(given)
        table.say(player, f" gives up {card_of(table, given).name} for good.", rule=RULE, only=[player.id])
