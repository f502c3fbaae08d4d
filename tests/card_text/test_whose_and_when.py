"""Text whose result depends on whose card it is, on what came earlier in the turn, or on what really happened."""

import pytest

from manatable.engine.effects import support
from manatable.engine.model import marks
from manatable.engine.model.entities import Player
from manatable.engine.table.tasks import StackItem
from manatable.games import RULESETS
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


def test_amass_adds_its_type_to_an_army_of_another_type():
    game = Duel()
    army = game.put(creature(types="Creature — Zombie Army"), game.ana)
    game.cast(instant("Amass Orcs 1."))
    assert (game.table.stats(army).subtypes, game.size(army)) == ({"Zombie", "Orc", "Army"}, "3/3")


def test_a_crime_against_a_player_is_remembered_and_one_against_yourself_is_none():
    game = Duel()
    ox = game.put(creature(text="~ gets +1/+1 as long as you've committed a crime this turn."), game.ana)
    game.cast(instant("Target player gains 1 life."), game.ana)
    assert game.size(ox) == "2/2"
    game.cast(instant("Target player gains 1 life."), game.bo)
    assert game.size(ox) == "3/3"


def test_targeting_an_opponents_ability_is_a_crime():
    game = Duel(hold=True)
    game.put(creature(text="Whenever you commit a crime, you gain 3 life.", name="Fence"), game.ana)
    well = game.put(card("Well", "{1}", "Artifact", "{T}: You gain 3 life."), game.bo)
    game.do(next(it for it in game.view(game.bo_seat).offers if it.subject == well).command, seat=game.bo_seat)
    (ability,) = game.table.all(StackItem)
    game.cast(instant("Counter target activated ability."), ability.id)
    assert "Fence triggers." in game.lines()


@pytest.mark.parametrize(("stolen", "life"), [(False, 22), (True, 20)])
def test_a_stolen_permanent_is_not_put_into_your_graveyard(stolen, life):
    game = Duel()
    text = "When ~ is put into your graveyard from the battlefield, you gain 2 life."
    ox = game.put(creature(text=text), game.bo if stolen else game.ana)
    game.cast(instant("Gain control of target creature."), ox)
    game.cast(instant("Destroy target creature."), ox)
    assert (game.life(game.ana), game.life(game.bo)) == (life, 20)


def test_a_permanent_cannot_be_sacrificed_to_its_own_entering():
    game = Duel()
    text = "As ~ enters, sacrifice any number of permanents. ~ enters with that many +1/+1 counters on it."
    ox = game.cast(creature(text=text))
    assert (game.obj(ox).zone, game.size(ox)) == ("battlefield", "2/2")


def test_life_lost_this_way_is_only_the_last_loss():
    game = Duel()
    game.cast(instant("You lose 1 life. Each opponent loses 3 life. You gain life equal to the life lost this way."))
    assert (game.life(game.ana), game.life(game.bo)) == (22, 17)


def test_a_static_ability_binds_only_the_player_who_is_attacked():
    game = Duel()
    game.arrange(lambda table: table.add(Player("Cy", "enemy", "", life=20)))
    ox = game.put(creature(text="As long as ~ is attacking, defending player can't cast spells."), game.ana)
    game.arrange(lambda table: marks.ATTACKS(game.bo).set(table, marks.ATTACKING.set(table, table.obj(ox))))
    assert [it.name for it in game.table.players() if game.table.stats(it.id).under("can't cast")] == ["Bo"]


def test_the_first_time_each_turn_may_have_passed_before_the_permanent_came():
    game = Duel()
    muster = instant("Create two 1/1 white Soldier creature tokens.")
    game.cast(muster)
    game.put(
        creature(text="Whenever you create one or more tokens for the first time each turn, you gain 1 life."), game.ana
    )
    game.cast(muster)
    assert game.life(game.ana) == 20
    game.end_turn()
    game.cast(muster)
    game.cast(muster)
    assert game.life(game.ana) == 21


def test_no_role_is_made_for_a_creature_with_protection_from_enchantments():
    game = Duel()
    ox = game.put(creature(text="Protection from enchantments"), game.ana)
    game.put(
        card("Shrine", "{1}", "Artifact", "Whenever an enchantment you control enters, you gain 2 life."), game.ana
    )
    game.cast(instant("Create a Monster Role token attached to target creature. When you do, you gain 1 life."), ox)
    assert game.life(game.ana) == 20


def test_an_empty_search_does_not_speak_of_seeing_cards():
    game = Duel()
    game.cast(instant("Search your library for a Goblin card, reveal it, put it into your hand, then shuffle."))
    assert not any("no card to see" in line for line in game.lines())


def test_sparks_leaves_counting_found_lands_to_the_gm():
    text = "Search your library for any number of land cards, exile them, then shuffle. "
    spell = instant(text + "You gain life equal to the number of cards exiled this way.")
    assert [support.status(spell, RULESETS[game]) for game in ("nor", "sparks")] == ["automatic", "manual"]


def test_sparks_warns_of_a_tap_ability_that_answers_the_stack():
    gadget = card("Echo", "{2}", "Artifact", "{T}: Counter target triggered ability.")
    assert [it.label for it in RULESETS["sparks"].cautions(gadget)] == ["Too slow to answer"]


def test_a_permanent_that_exiles_itself_is_among_the_cards_exiled_with_it():
    game = Duel()
    text = "{0}: Exile target creature.\nWhen ~ leaves the battlefield, each player returns to the battlefield all "
    ox = game.put(creature(text=text + "cards they own exiled with it."), game.ana)
    game.do(next(it for it in game.view(game.ana_seat).offers if it.subject == ox).command, ox, seat=game.ana_seat)
    assert (game.obj(ox).zone, any("goes into exile" in line for line in game.lines())) == ("battlefield", True)
