"""A line that rests on one of our own rulings says so, and a line that rests on the rulebook does not."""

import pytest

from manatable.engine.commands.manual.cards import AddCard
from manatable.games.nor.actions.cards import Wake
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.table.aspects import DropAspect
from manatable.games.nor.turns.shifts import EndFight, StartFight
from tests.nor.evening import FOREST, Evening, creature, spell


def marked(game):
    return [addressed.line.text for entry in game.log for addressed in entry.lines if addressed.line.house]


def test_a_plain_attack_and_a_dropped_aspect_are_the_rulebooks():
    game = Evening()
    before = marked(game)
    game.wear("4/4")
    game.attack(game.token, game.foe("Rat 2/9"))
    game.do(DropAspect(game.ana))
    assert game.said("takes 1 Recoil")
    assert marked(game) == before


def test_recoil_that_fear_halves():
    game = Evening()
    game.attack(game.own("Bat 1/9 fear"), game.foe("Ogre 9/9"))
    assert marked(game)[-1].endswith("takes 1 Recoil.")


def test_a_player_knocked_out():
    game = Evening()
    game.set(game.ana, "Life", 3)
    game.attack(game.token, game.foe("Ogre 5/5"))
    assert marked(game)[-1] == "Ana is unconscious until healed."


def test_an_aspect_that_is_destroyed_in_its_tokens_place():
    game = Evening()
    game.wear("4/4")
    game.cast(spell("Destroy target creature."), game.token)
    assert "Ana stays in play, and loses the Aspect instead." in marked(game)


def test_a_critical_that_doubles_the_casters_gain():
    game = Evening()
    game.cast(spell("~ deals 1 damage to target creature. You gain 2 life."), game.foe("Ogre 5/9"), roll=20)
    assert "What its caster gains is doubled too." in marked(game)


def test_a_mulligan():
    game = Evening()
    game.do(StartFight())
    assert game.question.house
    game.answer(False)
    assert marked(game)[-1] == "Ana takes a mulligan."


def test_an_intercept():
    game = Evening()
    priest, guard = game.foe("0/1"), game.foe("Guard 1/5")
    game.attack(game.own("Ox 3/3"), priest)
    assert game.question.house
    game.answer(guard)
    assert marked(game)[-1] == "Guard intercepts Ox."


def test_waking_a_player_who_passed_out():
    game = Evening({FOREST: 12})
    game.cast(spell("Draw a card."))
    game.do(Wake(game.ana))
    assert marked(game)[-1].startswith("Ana comes round")


def test_a_stolen_enemy_going_back():
    game = Evening().fight()
    ogre = game.foe("Ogre 5/5")
    game.cast(spell("Gain control of target creature."), ogre)
    game.do(EndFight())
    assert game.obj(ogre).controller == OPPOSITION
    assert "Ogre goes back to the GM." in marked(game)


@pytest.mark.parametrize("by_hand", [True, False])
def test_an_enemy_added_in_passive_mode_enters_when_the_fight_begins(game, by_hand):
    imp = creature("2/2", "When this creature enters, each opponent loses 2 life.")
    game.library[imp.key] = imp
    game.do(AddCard(OPPOSITION, imp.key) if by_hand else AddEnemy(imp.key))
    assert game.life == 24
    assert game.fight().life == 22
