"""Playing with real cards."""

import pytest

from manatable.games.sparks.actions.rage import Rage
from manatable.games.sparks.commands.characters import CreateCharacter, NamePet
from manatable.games.sparks.commands.experience import Award, Refund, SpendOnPaper
from manatable.games.sparks.commands.scenes import EndScene
from manatable.games.sparks.model.entities import Enemy
from manatable.games.sparks.table.paper import NameCard, read_creature
from manatable.games.sparks.turns.checks import AttemptCheck, CallCheck, JudgeCheck


def on_paper(game, bonus="rage"):
    seat = game.sit("Ana")
    game.do(CreateCharacter("Ana", bonus, paper=True, line="2/1 first strike 1R"), seat=seat)
    return game.figure("Ana")


def test_a_paper_character_pays_checks_and_rage_by_saying_what_the_card_was_worth(game):
    ana = on_paper(game)
    game.do(CallCheck((ana.player,), "Force the gate", "extreme"))
    check = game.view().game.checks[0]
    game.refuses("pays 1, and the check costs 2", ana.do, AttemptCheck(check.id, "Chaos", on_paper=1))
    ana.do(AttemptCheck(check.id, "Chaos", on_paper=2))
    game.do(JudgeCheck(check.id, "Chaos"))
    ogre = game.fight(Enemy(line="Ogre 3/3 flying 2R"))
    ana.do(Rage(ana.player), 3)
    game.enemies_pass()
    ana.attack(ogre)
    game.resolve_unblocked()
    assert (ana.hand, game.order, game.health("enemy")) == ([], ["Ana", "Ogre"], 5)


def test_a_real_card_is_named_when_it_is_cast_and_the_table_takes_its_mana(game):
    ana = on_paper(game)
    hound = game.fight()
    ana.do(NameCard(ana.player, name="Flame", cost="1r", kind="Instant"))
    ana.cast("Flame", hound)
    assert (ana.mana, game.prompts[0].question.topic) == ("R", "by-hand")


@pytest.mark.parametrize(
    ("line", "cost"),
    [("3/3 flying", ""), ("Ogre 3/3 flying 2r", "{2}{R}"), ("3/3 {W/U}{1}", "{W/U}{1}"), ("3/3 4", "{4}")],
)
def test_a_typed_creature_may_end_in_its_cost(line, cost):
    face = read_creature(line).front
    assert (face.power, face.cost) == ("3", cost)


def test_a_typed_creature_without_numbers_is_refused_with_an_example(game):
    game.join("Ana")
    game.refuses("Ogre 3/3 trample", game.fight, Enemy(line="an ogre"))


def test_a_character_typed_without_a_name_takes_its_players(game):
    ana = on_paper(game)
    assert game.table.card(ana.id).name == "Ana"
    assert game.told("Ana joins the party, with Rage.")


def test_s11_a_real_pet_is_named_once_and_starts_every_fight_in_play(game):
    ana = on_paper(game, "wilder")
    game.refuses("costs 4, and the limit is 3", ana.do, NamePet(ana.player, line="Boar 4/4 3R"))
    game.fight()
    ana.do(NamePet(ana.player, line="Boar 2/2 1R"))
    assert ana.in_play == ["Boar"]
    game.refuses("between fights", ana.do, NamePet(ana.player, line="Newt 1/1 R"))
    game.do(EndScene())
    ana.do(NamePet(ana.player, line="Newt 1/1 R"))
    game.fight()
    assert (ana.in_play, ana.hand) == (["Newt"], [])


def test_only_a_wilder_names_a_pet(game):
    ana = on_paper(game)
    game.refuses("Only a Wilder", ana.do, NamePet(ana.player, line="Boar 2/2 1R"))


@pytest.mark.parametrize(("purchase", "price"), [("swap card", 1), ("extra card", 2), ("improve card", 3)])
def test_experience_buys_real_cards_at_the_rulebooks_prices(game, purchase, price):
    ana = on_paper(game)
    game.refuses(f"costs {price} XP", ana.do, SpendOnPaper(ana.player, purchase))
    game.do(Award(xp=3))
    ana.do(SpendOnPaper(ana.player, purchase))
    assert ana.sheet.xp == 3 - price
    ana.do(Refund(ana.player))
    assert (ana.sheet.xp, ana.stats) == (3, (2, 1))


def test_a_real_character_card_is_replaced_by_typing_the_new_one(game):
    ana = on_paper(game)
    game.do(Award(xp=3))
    ana.do(SpendOnPaper(ana.player, "improve character", line="3/2 2R"))
    assert (ana.sheet.xp, ana.stats) == (0, (3, 2))
    ana.do(Refund(ana.player))
    assert (ana.sheet.xp, ana.stats) == (3, (2, 1))


def test_the_gm_names_a_real_card_for_an_enemy_and_the_players_do_not_hear_of_it(game):
    ana = game.join("Ana")
    ogre = game.fight(Enemy(line="Ogre 3/3 2R"))
    heard = game.lines(ana.seat)
    game.do(NameCard(ogre.player, name="Flame", cost="R", kind="Instant"))
    assert (ogre.hand, game.lines(ana.seat)) == (["Flame"], heard)
    game.refuses("does not play with real cards", ana.do, NameCard(ana.player, name="Flame"))
