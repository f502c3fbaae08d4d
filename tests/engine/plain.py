"""A game with nothing but Magic's own rules, to test the engine apart from either real one."""

from manatable.engine.actions import turns, zones
from manatable.engine.casting.casting import Cast
from manatable.engine.model.entities import Mana, Player
from manatable.engine.runtime.magic_rules import MagicRules
from manatable.engine.table.hooks.views import GameView
from tests.support.play import Game, card

FILLER = card("Pebble", "{1}", "Artifact")


class PlainView(GameView, frozen=True, tag="plain"):
    pass


class Plain(MagicRules):
    name = "plain"
    title = "Plain Magic"
    keywords = MagicRules.keywords | {"deathtouch", "trample", "vigilance"}

    def view(self, table):
        return PlainView()


PLAIN = Plain()


class Duel(Game):
    """Ana's main phase, against Bo. Each has 20 life and ten Pebbles in their library."""

    def __init__(self, library=(), **options):
        super().__init__(PLAIN, library, **options)
        self.ana_seat, self.bo_seat = self.sit("Ana"), self.sit("Bo")
        self.ana, self.bo = self.arrange(self._deal)

    def _deal(self, table):
        players = [table.add(Player("Ana", "party", "ana", life=20)), table.add(Player("Bo", "enemy", "bo", life=20))]
        for player in players:
            for _ in range(10):
                zones.create(table, FILLER, player.id, "library")
        turns.announce(table, "main", [players[0].id])
        return [player.id for player in players]

    def give_mana(self, player, kinds):
        self.arrange(lambda table: table.update(table.player(player), pool=tuple(map(Mana, kinds))))

    def cast(self, spell, *replies, player=None, **options):
        """Cast a card out of thin air, with all the mana it needs. Returns its id."""
        player = player or self.ana
        id = self.put(spell, player, "hand")
        self.give_mana(player, ["WUBRG"] * 10)
        self.do(Cast(player, id), *replies, seat=self.ana_seat if player == self.ana else self.bo_seat, **options)
        return id

    def life(self, player):
        return self.table.player(player).life

    def size(self, id):
        stats = self.table.stats(id)
        return f"{stats.power}/{stats.toughness}"

    def next_step(self, step, player):
        self.arrange(lambda table: turns.announce(table, step, [player]))

    def end_turn(self):
        self.arrange(turns.end_turn)


def instant(text, cost="{1}"):
    return card(f"Spell of {text[:30]}", cost, "Instant", text)


def creature(stats="2/2", text="", name=None, types="Creature — Ox", cost="{1}{G}"):
    return card(name or f"Ox {stats} {text[:20]}".strip(), cost, types, text, stats)
