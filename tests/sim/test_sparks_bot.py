"""What a SPARKS bot does, each time in a position with one plainly right move."""

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.autoplay import SetBots
from manatable.engine.commands.manual.permanents import Hide
from manatable.games.sparks.commands.actions import AttackWith, Pass
from manatable.games.sparks.model.entities import Fight
from manatable.games.sparks.table import health
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sim.tables import sparks_fight


def round_with(game, enemy_attacks=None):
    """The GM declares for the enemy, a bot for Ana, and the round resolves."""
    for player in game.table.players():
        if player.side == "enemy":
            attacks = player.name == enemy_attacks
            game.do(AttackWith(player.body), game.body("Ana")) if attacks else game.do(Pass(player.id))
    game.hand_over("Ana")
    game.bots_play()
    game.do(ResolveRound())
    while game.bots_play() or game.prompts:
        if game.prompts:
            game.answer()
    return " | ".join(game.lines())


def set_health(game, name, value):
    game.arrange(lambda table: table.rules.set_number(table, game.id(name), "", value))


def test_it_blocks_when_it_would_down_the_attacker_and_stay_up():
    game = sparks_fight("Cider-Press Wrestler", [], ["Rat 2/1"])
    assert "Ana blocks Rat" in round_with(game, "Rat")


def test_it_lets_a_blow_through_that_would_down_it_for_nothing():
    game = sparks_fight("Orchard Bowyer", [], ["Ogre 2/5"])
    log = round_with(game, "Ogre")
    assert "Ogre hits the party for 2" in log


def test_it_blocks_anything_that_would_end_the_fight():
    game = sparks_fight("Orchard Bowyer", [], ["Ogre 2/5"])
    set_health(game, "Ana", 2)
    assert "Ana blocks Ogre" in round_with(game, "Ogre")


def test_it_burns_the_enemy_that_the_spell_can_down():
    game = sparks_fight("Forgeyard Duelist", ["Cinder Jab"], ["Wall 1/6", "Brute 4/2"])
    assert "casts Cinder Jab at Brute" in round_with(game)


def test_it_burns_the_pool_when_that_wins():
    game = sparks_fight("Forgeyard Duelist", ["Cinder Jab"], ["Brute 4/2"])
    set_health(game, "Brute", 2)
    game.do(Pass(game.id("Brute")))
    game.hand_over("Ana")
    game.bots_play()
    assert game.state.get(Fight).winner == "party"


def test_it_answers_a_block_with_a_trick():
    game = sparks_fight("Orchard Bowyer", ["Sudden Sap"], ["Guard 3/3"])
    game.do(Pass(game.id("Guard")))
    game.do(AttackWith(game.body("Ana")), game.body("Guard"))
    game.hand_over("Ana")
    game.do(ResolveRound())
    game.answer(game.body("Guard"))
    log = game.bots_play()
    assert "Ana casts Sudden Sap at Ana" in log


def test_it_counters_a_spell():
    game = sparks_fight("Weir Scholar", ["Drown the Word"], [("Imp 1/1 R", "Cinder Jab")])
    game.hand_over("Ana")
    game.do(Cast(game.id("Imp"), game.find("Cinder Jab")), game.id("Ana"))
    assert "casts Drown the Word" in game.bots_play()
    assert health.health(game.table, "party") == 20


def test_it_revives_its_side_with_life_gain():
    game = sparks_fight("Wayside Almoner", [], [("Priest 1/3 W", "Bread and Broth"), "Brute 4/4"])
    game.arrange(lambda table: health.down(table, table.obj(game.body("Brute"))))
    game.do(SetBots(enemies=True))
    assert "Brute stands up" in game.bots_play()


def test_it_rages_for_the_winning_blow():
    game = sparks_fight("Forgeyard Duelist", ["Tidal Rebuff"], ["Wall 0/4"], bonus="rage")
    set_health(game, "Wall", 4)
    assert "for Rage +2" in round_with(game)
    assert game.state.get(Fight).winner == "party"


def test_it_evades_a_heavy_blow_and_not_a_light_one():
    def evades(enemy):
        game = sparks_fight("Weir Scholar", ["Lock Antlers"], [f"Bird {enemy} flying"], bonus="evasion")
        return "evades the attack" in round_with(game, "Bird")

    assert evades("8/8")
    assert not evades("1/8")


def test_it_leaves_a_manual_card_alone():
    game = sparks_fight("Forgeyard Duelist", ["Riddle of the Fen"], ["Wall 0/4"], bonus="rage")
    round_with(game)
    assert game.names(game.id("Ana"), "hand") == ["Riddle of the Fen"]


def test_one_enemy_can_be_handed_over_while_the_gm_keeps_the_other():
    game = sparks_fight("Weir Scholar", [], ["Ogre 4/4", "Rat 1/1"])
    game.hand_over("Ogre")
    assert game.bots_play() == "Ogre will attack Ana."
    assert game.view().waiting == (game.id("Rat"),)


def test_a_hidden_enemy_stays_the_gms_to_spring_unless_the_bots_conduct():
    game = sparks_fight("Weir Scholar", [], ["Ogre 4/4", "Lurker 4/4"])
    game.do(Hide(game.id("Lurker")))
    game.do(SetBots(enemies=True))
    assert "Lurker" not in game.bots_play()
    game.do(SetBots(conduct=True))
    assert "Lurker will attack" in game.bots_play()
