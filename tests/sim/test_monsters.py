"""Enemies close in and attack, each after its temperament."""

import pytest

from manatable.engine.commands.autoplay import SetBots
from manatable.engine.commands.temperaments import SetTemperament
from manatable.engine.model.errors import Refused
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.map.atlas import AddMap, ShowMap
from manatable.games.nor.map.entities import Map
from manatable.games.nor.turns.active import Done
from manatable.games.sparks.commands.characters import CreateCharacter
from manatable.games.sparks.model.entities import Encounter, Enemy
from manatable.games.sparks.turns.fights import StartFight
from manatable.maps.plan import MapPlan
from manatable.sim.fight import SimulatedFight, setup_of
from manatable.sim.nor.monster import Monsters
from manatable.sim.sparks.monster import Monster
from tests.sim.tables import BotTable, key, nor_fight, sparks_fight
from tests.support.idling import idlers
from tests.support.play import card

CORRIDOR = MapPlan("Corridor", sketch=("##########", "#@.......#", "#........#", "##########"))


def gms_turn(game):
    """Ana does nothing, and bots play the enemies."""
    game.do(SetBots(enemies=True))
    before = len(game.lines())
    game.do(Done(game.id("Ana"), "turn"))
    while game.bots_play() or game.prompts:
        if game.prompts:
            game.answer()
    return " | ".join(game.lines()[before:])


def at_range(*enemies):
    game = BotTable("sparks")
    game.do(CreateCharacter("Ana", "savant", key("Cider-Press Wrestler"), ()), override=True)
    game.do(StartFight(Encounter("Test", enemies)))
    game.do(SetBots(enemies=True))
    return game


def test_three_slow_zombies_close_in_and_all_attack():
    game = nor_fight(["Zombie 2/3"] * 3, plan=CORRIDOR)
    for name, at in (("Zombie", (5.5, 1.5)), ("Zombie 2", (5.5, 2.5)), ("Zombie 3", (6.5, 1.5))):
        game.place(name, at)
    game.place("Ana", (2.5, 1.5))
    assert gms_turn(game).count(" moves") == 3
    assert "attacks Ana" in gms_turn(game)


@pytest.mark.parametrize("temperament", ["reckless", "cunning", "guarding"])
def test_a_monster_strikes_a_foe_beside_it_whatever_the_recoil(temperament):
    game = nor_fight(["Rat 1/1"])
    game.do(SetTemperament(game.find("Rat"), temperament))
    game.arrange(lambda table: table.update(table.obj(game.body("Ana")), counters={"+1/+1": 6}))
    assert "Rat attacks Ana" in gms_turn(game)


def test_a_guard_holds_its_place_until_the_party_comes():
    game = nor_fight(["Troll 3/3"], plan=CORRIDOR)
    game.place("Troll", (4.5, 1.5))
    game.do(SetTemperament(game.find("Troll"), "guarding"))
    assert "Troll" not in gms_turn(game)
    game.place("Ana", (3.5, 1.5))
    assert "Troll attacks Ana" in gms_turn(game)


def test_a_cunning_monster_passes_over_the_foe_whose_recoil_would_fell_it():
    game = nor_fight(["Thief 2/2"])
    game.put(card("Glass Giant", "{R}", "Creature — Giant", "", "9/3"), game.id("Ana"))
    game.do(SetTemperament(game.find("Thief"), "cunning"))
    assert "Thief attacks Ana" in gms_turn(game)


def test_sparks_zombies_charge_a_hero_who_outmatches_them_while_the_guard_stays_behind():
    game = at_range(Enemy(line="Zombie 1/1", count=3), Enemy(line="Troll 4/4", temperament="guarding"))
    log = game.bots_play()
    assert log.count("will attack Ana") == 3
    assert "Troll will pass" in log


def test_a_sparks_guard_strikes_whoever_is_in_melee_with_it():
    game = sparks_fight("Cider-Press Wrestler", [], ["Troll 4/4"])
    game.do(SetTemperament(game.body("Troll"), "guarding"))
    game.do(SetBots(enemies=True))
    assert "Troll will attack Ana" in game.bots_play()


def test_a_hidden_guard_is_found_once_there_is_nobody_else_to_fight():
    setup = setup_of(at_range(Enemy(line="Wall 0/1 defender", hidden=True)).state)
    assert SimulatedFight(setup, setup.state(), 0, 0).play().winner == "party"


def test_the_card_gives_the_temperament_until_the_gm_does_and_only_the_gm_knows_it():
    game = nor_fight(["Wall 1/4 defender", "Wolf 3/2"])
    game.put(card("Fen Witch", "{B}", "Creature — Human Wizard", "", "1/1"), game.table.obj(game.find("Wolf")).owner)

    def temperaments():
        return {game.table.name(id): it.chosen or it.from_the_card for id, it in game.view().temperaments.items()}

    assert temperaments() == {"Wall": "guarding", "Wolf": "reckless", "Fen Witch": "cunning"}
    game.do(SetTemperament(game.find("Wolf"), "cunning"))
    assert temperaments()["Wolf"] == "cunning"
    game.do(SetTemperament(game.find("Wolf")))
    assert temperaments()["Wolf"] == "reckless"
    assert game.view(game.sit("Bo")).temperaments == {}
    with pytest.raises(Refused, match="Only an enemy"):
        game.do(SetTemperament(game.body("Ana"), "cunning"))


def test_an_enemy_set_out_on_another_map_keeps_its_temperament():
    game = nor_fight(["Rat 1/1"])
    game.do(AddMap(CORRIDOR))
    (corridor,) = (it.id for it in game.state.all(Map))
    game.do(AddEnemy(line="Troll 3/3", map=corridor, temperament="guarding"))
    game.do(ShowMap(corridor))
    assert game.view().temperaments[game.find("Troll")].chosen == "guarding"


@pytest.mark.parametrize("name", ["sparks", "nor"])
def test_the_soak_notices_an_enemy_that_stands_idle(name, monkeypatch):
    monkeypatch.setattr(Monster, "attack", lambda self: None)
    monkeypatch.setattr(Monsters, "attacks", lambda self: ())
    game = nor_fight(["Ogre 4/9"]) if name == "nor" else sparks_fight("Cider-Press Wrestler", [], ["Ogre 1/9"])
    monkeypatch.setattr("manatable.sim.fight.MOST_ROUNDS", 3)
    setup = setup_of(game.state)
    fight = SimulatedFight(setup, setup.state(), 0, 0)
    fight.play()
    assert idlers(setup, setup.state(), fight.moves) == ["Ogre"]


def test_with_no_gm_an_enemy_that_lies_in_wait_strikes_no_blow_until_the_second_turn():
    game = nor_fight(["Rat 1/4"])
    game.do(AddEnemy(line="Lurker 1/4", hidden=True))
    game.do(SetBots(enemies=True, conduct=True))
    first = gms_turn(game)
    assert "Rat attacks" in first
    assert "Lurker attacks" not in first
    assert "Lurker attacks" in gms_turn(game)
