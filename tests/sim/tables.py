"""Small fights on the starter set, in which only some of the players are bots."""

from random import Random

from manatable.engine.actions import stack
from manatable.engine.commands.campaign import SetPlayer
from manatable.engine.model.entities import Player
from manatable.games import RULESETS
from manatable.games.nor.commands import opposition, party
from manatable.games.nor.map.atlas import AddMap, PlaceFigure
from manatable.games.nor.map.board import atlas
from manatable.games.nor.model.entities import DeckList, DeckListEntry
from manatable.games.nor.turns import shifts
from manatable.games.sparks.commands import characters
from manatable.games.sparks.model.entities import Encounter, Enemy
from manatable.games.sparks.turns import fights
from manatable.sim.driver import BOTS, next_order
from manatable.starter import starter_card, starter_cards
from tests.support.play import Game, card

RIDDLE = card("Riddle of the Fen", "{R}", "Instant", "The fen asks a riddle, and whoever laughs first is lost.")


def key(name):
    return RIDDLE.key if name == RIDDLE.name else starter_card(name).key


class BotTable(Game):
    def __init__(self, game):
        super().__init__(RULESETS[game], [*starter_cards(), RIDDLE], hold=True)
        self.chance = Random(0)

    def id(self, name):
        return next(player.id for player in self.state.all(Player) if player.name == name)

    def body(self, name):
        return self.table.player(self.id(name)).body

    def find(self, name):
        return next(obj.id for obj in self.view().objects.values() if obj.name == name)

    def hand_over(self, *names):
        for name in names:
            self.do(SetPlayer(self.id(name), bot=True))

    def place(self, name, at):
        self.do(PlaceFigure(atlas(self.table).current, self.find(name), at))

    def bots_play(self):
        """Until a person is awaited. Returns what was logged meanwhile."""
        before = len(self.lines())
        for _ in range(500):
            if order := next_order(self.state, self.rules, "bot", self.chance):
                self.do(order.command, seat=BOTS, answers=order.answers)
            elif item := stack.held(self.state):
                self.do(stack.Resolve(item.id))
            else:
                return " | ".join(self.lines()[before:])
        raise AssertionError("The bots never stop.")


def sparks_fight(hero, held, enemies, bonus="savant"):
    """Ana against these enemies, all in melee. An enemy is a stat line, or that and the names of its spells."""
    game = BotTable("sparks")
    game.do(characters.CreateCharacter("Ana", bonus, key(hero), tuple(map(key, held))), override=True)
    lines = ([enemy] if isinstance(enemy, str) else enemy for enemy in enemies)
    roster = tuple(Enemy(line=line, cards=tuple(map(key, spells))) for line, *spells in lines)
    game.do(fights.StartFight(Encounter("Test", roster, in_melee=True)))
    return game


def nor_fight(enemies, deck=(("Chalk Downs", 40),), plan=None):
    """Ana, who has kept her opening hand, against a roster of stat lines."""
    game = BotTable("nor")
    if plan:
        game.do(AddMap(plan, show=True))
    game.do(party.CreateCharacter("Ana", DeckList("Test", tuple(DeckListEntry(key(name), n) for name, n in deck))))
    for line in enemies:
        game.do(opposition.AddEnemy(line=line))
    game.do(shifts.StartFight())
    game.answer()
    return game
