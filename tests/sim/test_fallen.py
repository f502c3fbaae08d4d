"""What the unconscious mean for a NoR fight."""

from manatable.engine.commands.autoplay import SetBots
from manatable.games.nor.table import figures
from manatable.maps.plan import MapPlan
from manatable.sim.referee import referee_for
from manatable.starter import starter_card
from tests.sim.tables import nor_fight


def knock_out(game, name):
    game.arrange(lambda table: table.update(table.obj(game.find(name)), damage=1))


def test_a_bot_finishes_an_unconscious_foe_that_bars_its_way():
    game = nor_fight(["Rat 1/1", "Ogre 4/4"], plan=MapPlan(sketch=("#########", "#@......#", "#########")))
    ox = game.put(starter_card("Mossback Ox"), game.id("Ana"))
    game.arrange(lambda table: table.update(table.obj(ox), sick=False))
    for name, column in (("Ogre", 7.5), ("Mossback Ox", 2.5), ("Rat", 3.5)):
        game.place(name, (column, 1.5))
    knock_out(game, "Rat")
    assert figures.unconscious(game.table, game.table.obj(game.find("Rat")))
    game.do(SetBots(enemies=True))
    game.hand_over("Ana")
    assert "Mossback Ox attacks Rat" in game.bots_play()


def test_a_fight_in_which_both_sides_fall_is_lost_as_it_is_at_the_table():
    game = nor_fight(["Rat 1/1"])
    knock_out(game, "Rat")
    game.arrange(lambda table: table.update(table.player(game.id("Ana")), life=0))
    assert referee_for("nor").score(game.table).winner == "enemy"
