"""Positions in which a bot could crash, stall, or try what the table refuses."""

import pytest

from manatable.engine.commands.autoplay import SetBots
from manatable.games.nor.model.entities import scene
from manatable.games.nor.table import health
from manatable.games.nor.turns.attack import Attack
from manatable.games.sparks.commands.actions import AttackWith, Pass
from manatable.games.sparks.commands.characters import RemoveCharacter
from manatable.games.sparks.turns.rounds import ResolveRound
from manatable.maps.plan import MapPlan
from manatable.sim.bots.plans import picking, plans
from manatable.sim.bots.sight import MOST_SPELLS_A_TURN
from manatable.sim.driver import Driver
from manatable.sim.lineup import SimulatedEnemy, cards_of
from manatable.sim.nor import setup as nor
from manatable.sim.referee import referee_for
from manatable.sim.simulator import simulate
from manatable.starter import starter_card
from tests.sim.tables import nor_fight, sparks_fight
from tests.support.play import card


def anas_bot(game):
    return referee_for(game.rules.name).bot(game.table, game.table.player(game.id("Ana")), game.chance)


def refusals_in_anas_turn(game):
    game.hand_over("Ana")
    driver = Driver(game.rules, game.chance)
    for number in range(50):
        if not driver.move(game.state, f"bot-{number}", hold=False):
            break
    assert scene(game.table).side == "gm"
    return driver.refusals


def test_it_answers_a_question_about_blocking_an_attacker_that_has_since_left():
    game = sparks_fight("Cider-Press Wrestler", [], ["Rat 2/1", "Ogre 4/4"])
    rat = game.body("Rat")
    game.do(AttackWith(rat), game.body("Ana"))
    for name in ("Ogre", "Ana"):
        game.do(Pass(game.id(name)))
    game.do(ResolveRound())
    [asked] = game.prompts
    assert asked.question.subject == rat
    game.do(RemoveCharacter(game.id("Rat")))
    assert anas_bot(game).answer(asked.key, asked.question).picks == ()


def test_it_does_not_think_of_turning_up_a_morph_that_is_face_up():
    game = nor_fight(["Ogre 9/9"])
    game.put(starter_card("Chalk Downs"), game.id("Ana"))
    game.put(card("Shy Ox", text="Morph {1}", stats="2/2"), game.id("Ana"))
    wise = game.put(card("Wise Ox", text="{1}: Draw a card.", stats="2/2"), game.id("Ana"))
    assert [plan.command.obj for plan in plans(anas_bot(game).judge)] == [wise]


def test_it_does_not_try_a_spell_when_it_can_pay_neither_of_its_added_costs():
    game = nor_fight(["Ogre 9/9"])
    game.put(starter_card("Chalk Downs"), game.id("Ana"))
    cost = "As an additional cost to cast this spell, sacrifice an artifact or pay {9}."
    game.put(card("Dear Lore", "{0}", "Sorcery", f"{cost}\nDraw three cards."), game.id("Ana"), "hand")
    assert refusals_in_anas_turn(game) == []
    assert "Dear Lore" in game.names(game.id("Ana"), "hand")


@pytest.mark.parametrize("name", ["nor", "sparks"])
def test_life_for_what_is_no_player_is_worth_nothing(name):
    game = nor_fight(["Rat 1/1"]) if name == "nor" else sparks_fight("Weir Scholar", [], ["Rat 1/1"])
    ana = game.table.player(game.id("Ana"))
    in_hand = game.put(card("Bog Ox", stats="3/3"), ana, "hand")
    judge = anas_bot(game).judge
    assert judge.life(in_hand, 3) == judge.life(in_hand, -3) == 0
    assert judge.life(ana.id, 3) > 0


def test_a_creature_that_must_attack_strikes_the_unconscious_when_nobody_else_is_in_reach():
    game = nor_fight(["Ogre 5/5", "Rat 1/1"], plan=MapPlan("Moor", width=60, height=3, start=(0.5, 1.5)))
    zealot = card("Zealot", text="This creature attacks each combat if able.", stats="2/2")
    game.put(zealot, game.id("Ana"))
    for name, x in (("Zealot", 1.5), ("Ogre", 2.5), ("Rat", 59.5)):
        game.place(name, (x, 1.5))
    game.arrange(lambda table: health.set_health(table, table.obj(game.find("Ogre")), 0))
    game.do(SetBots(enemies=True))
    game.hand_over("Ana")
    assert "Zealot attacks Ogre" in game.bots_play()


def test_it_stops_casting_a_free_creature_that_keeps_coming_back():
    game = nor_fight(["Ogre 0/9"])
    text = "When this creature enters, you gain 3 life. Return this creature to its owner's hand."
    game.put(card("Homing Hen", "{0}", text=text, stats="3/3"), game.id("Ana"), "hand")
    game.hand_over("Ana")
    game.hold = False
    assert game.bots_play().count("Ana casts Homing Hen") == MOST_SPELLS_A_TURN


def test_it_stops_using_an_ability_that_pays_for_itself():
    game = nor_fight(["Ogre 0/9"])
    game.put(card("Leech Jar", "{0}", "Artifact", "Pay 1 life: You gain 9 life."), game.id("Ana"))
    game.hand_over("Ana")
    game.hold = False
    assert game.bots_play().count("Ana uses Leech Jar") == MOST_SPELLS_A_TURN


def test_an_enemy_regenerates_once_against_one_blow():
    game = nor_fight([])
    wisp = game.put(card("Fen Wisp", "{B}", text="Pay 1 life: Regenerate this creature.", stats="6/6"), "opposition")
    game.put(card("Bog Ox", "{G}", text="Haste", stats="20/20"), game.id("Ana"))
    game.do(SetBots(enemies=True))
    game.do(Attack(game.find("Bog Ox")), answers={"target": picking(wisp)}, override=True)
    assert game.bots_play().count("uses Fen Wisp") == 1


def test_a_simulated_fight_ends_once_tokens_that_multiply_have_overrun_it():
    text = "At the beginning of your upkeep, create twenty 0/1 green Plant creature tokens."
    thicket = (SimulatedEnemy(card("Thicket", text=text, stats="0/900")),)
    party = nor.campaign_of([nor.PartyMember("Ana", (starter_card("Chalk Downs"),) * 60)])
    report = simulate(nor.against(party, nor.roster_of(thicket), cards_of(thicket)), 1)
    assert (report.enemy_wins, report.rounds[0].value < 15) == (1, True)
