"""The table that the server's benchmarks play on: a NoR fight with six players and 300 cards."""

import random
from collections import Counter

from msgspec import convert

from manatable.engine.actions import zones
from manatable.engine.model.entities import GameObject
from manatable.games import RULESETS
from manatable.games.nor.commands import party
from manatable.games.nor.turns import shifts
from manatable.starter import starter_cards, starter_decks
from tests.support.play import Game

SEATS = 6
DECK, HAND, LANDS, CREATURES = 50, 7, 6, 4


def full_table(seed=0):
    """Each player has 33 cards in their library, 7 in hand, and 6 lands and 4 creatures in play, beside their Token."""
    game, chance = Game(RULESETS["nor"], starter_cards(), seed=seed), random.Random(seed)
    game.seats = [game.sit(f"Player {number}") for number in range(SEATS)]
    for number, seat in enumerate(game.seats):
        deck = starter_decks()[number % len(starter_decks())]
        counts = Counter(card.key for card in chance.sample(deck.cards, DECK))
        cards = [{"card": key, "count": count} for key, count in counts.items()]
        listed = convert({"name": deck.name, "cards": cards}, party.DeckList)
        game.do(party.CreateCharacter(seat.name, listed, seat=seat.id), override=True)
    _answer_all(game)
    game.do(shifts.StartFight(), override=True)
    _answer_all(game)
    game.arrange(_lay_out)
    _answer_all(game)
    return game


def moves(game, seat):
    """Tap each of the seat's ten permanents, then untap each."""
    table = game.table
    player = next(player for player in table.players() if player.seat == seat.id)
    objects = [id for id in table.zone(player.id, "battlefield") if id != player.body]
    return [{"type": "tap", "objects": [id], "tapped": tapped} for tapped in (True, False) for id in objects]


def _answer_all(game):
    while game.prompts:
        game.answer()


def _lay_out(table):
    for player in [player for player in table.players() if player.seat]:
        cards = [obj for obj in table.all(GameObject) if obj.owner == player.id and obj.id != player.body]
        lands = [obj for obj in cards if "Land" in table.card(obj).types][:LANDS]
        creatures = [obj for obj in cards if "Creature" in table.card(obj).types][:CREATURES]
        rest = [table.obj(id) for kind in ("hand", "library") for id in table.zone(player.id, kind)]
        rest = [obj for obj in rest if obj not in lands and obj not in creatures]
        for zone, objects in (("battlefield", lands + creatures), ("hand", rest[:HAND]), ("library", rest[HAND:])):
            for obj in objects:
                if obj.zone != zone:
                    zones.move(table, obj, zone)
    table.events.clear()
