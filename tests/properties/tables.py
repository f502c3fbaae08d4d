"""A table of each game, on the starter set, with two players and a spectator, ready for anything."""

from collections import Counter

from msgspec import convert
from msgspec.structs import replace

from manatable.engine.model import codec
from manatable.games import RULESETS
from manatable.games.nor.commands import opposition, party
from manatable.games.nor.map.atlas import AddMap
from manatable.games.nor.turns import shifts
from manatable.games.sparks.commands.characters import CreateCharacter
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.entities import Encounter, Enemy
from manatable.games.sparks.table import figures
from manatable.games.sparks.turns.fights import AddEnemy, StartFight
from manatable.starter import starter_cards, starter_decks
from tests.support.maps import TWO_ROOMS
from tests.support.play import Game

MONSTERS = [card for card in starter_cards() if "Creature" in card.types and not card.token]
SPELLS = [card for card in starter_cards() if "Land" not in card.types and not card.token]


def seated(game_name, random):
    game = Game(RULESETS[game_name], starter_cards(), seed=random.getrandbits(32))
    game.seats = [game.gm, game.sit("Ana"), game.sit("Bo"), game.sit("Cy", "spectator")]
    return game


def sparks(random):
    game = seated("sparks", random)
    world = figures.world_of(game.table)
    for seat in game.seats[1:3]:
        character = random.choice([it for it in starter_cards() if not creation.character_problems(world, it)])
        legal = [it for it in starter_cards() if not creation.support_problems(world, character.cost_colors, it)]
        support = tuple(card.key for card in random.sample(legal, 6))
        game.do(CreateCharacter(seat.name, random.choice(("rage", "evasion")), character.key, support), seat=seat)
    if random.random() < 0.8:
        enemies = tuple(Enemy(card=card.key, cards=(random.choice(SPELLS).key,)) for card in random.sample(MONSTERS, 2))
        game.do(StartFight(Encounter("Ambush", enemies, terrain="G", in_melee=True)), override=True)
    game.hold = random.random() < 0.5
    return game


def sparks_ambush(game, random):
    return AddEnemy(Enemy(card=random.choice(MONSTERS).key, cards=(random.choice(SPELLS).key,), hidden=True))


def nor(random, foggy=False):
    game = seated("nor", random)
    if random.random() < 0.6 or foggy:
        plan = replace(TWO_ROOMS, grid=random.choice(("square", "hex", "none")), fog=random.random() < 0.3 or foggy)
        game.do(AddMap(codec.decode(codec.encode(plan), type(plan)), show=True))
    for seat, deck in zip(game.seats[1:3], random.sample(starter_decks(), 2), strict=True):
        counts = Counter(card.key for card in deck.cards)
        cards = [{"card": key, "count": count} for key, count in counts.items()]
        game.do(
            party.CreateCharacter(seat.name, convert({"name": deck.name, "cards": cards}, party.DeckList)), seat=seat
        )
    for card in random.sample(MONSTERS, 2):
        game.do(opposition.AddEnemy(card.key, spells=(random.choice(SPELLS).key,)))
    while game.prompts:
        game.answer()
    if random.random() < 0.6:
        game.do(shifts.StartFight())
        while game.prompts:
            game.answer()
    game.hold = random.random() < 0.5
    return game


def nor_ambush(game, random):
    return opposition.AddEnemy(random.choice(MONSTERS).key, hidden=True, spells=(random.choice(SPELLS).key,))


TABLES = {"nor": nor, "sparks": sparks}
AMBUSHES = {"nor": nor_ambush, "sparks": sparks_ambush}
