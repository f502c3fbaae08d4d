"""Keywords and commander text whose meaning depends on SPARKS's own rules."""

from manatable.engine.model.entities import Mana
from tests.support.play import card


def test_a_ninja_takes_over_a_summons_unblocked_attack(game):
    ana = game.join("Ana")
    hound = game.fight()
    ox = game.put(card("Ox", "{W}", "Creature", "", "1/1"), ana.player)
    ninja = game.put(card("Ninja", "{5}", "Creature", "Ninjutsu {1}", "4/2"), ana.player, "hand")
    game.arrange(lambda table: table.update(table.player(ana.player), pool=(Mana("W"),)))
    game.enemies_pass()
    ana.attack(hound, "Ox")
    game.resolve()
    while not any(option.id == ninja for it in game.prompts for option in it.question.options):
        game.answer([])
    game.answer([ninja])
    assert (game.obj(ox).zone, game.obj(ninja).zone, game.health("enemy")) == ("hand", "battlefield", 6)


def test_your_character_is_your_commander(game):
    ana = game.join("Ana")
    banner = card("Banner", "{1}", "Artifact", "Commanders you control have flying.")
    ox = game.put(card("Ox", "{W}", "Creature", "", "1/1"), ana.player)
    game.put(banner, ana.player)
    assert ["flying" in game.table.stats(id).keywords for id in (ana.id, ox)] == [True, False]
