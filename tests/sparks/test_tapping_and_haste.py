"""Abilities of the tapped (S24), and haste and raid under one action a round (S26)."""

from manatable.engine.casting.activating import Activate
from manatable.engine.commands.manual.permanents import Tap
from manatable.games.sparks.commands.by_hand import SetDowned
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sparks.evening import Evening, take_turn
from tests.sparks.invented import beast, person, sorcery

SPARK = beast("Spark Hound", "{W}", "3/1", "Haste\nAt the beginning of the end step, sacrifice this creature.")


def test_s24_a_tapped_character_uses_abilities_without_t_unless_downed(game):
    ana = game.join("Ana", person(text="{1}: This creature gets +1/+0 until end of turn.\n{T}: You gain 1 life."))
    game.fight()
    game.do(Tap((ana.id,)))
    ana.use()
    assert ana.stats == (3, 2)
    game.refuses("is tapped", ana.do, Activate(ana.id, 1))
    game.do(SetDowned(ana.id, True))
    game.refuses("is downed", ana.use)


def test_s24_paying_t_fires_becomes_tapped_and_q_gives_it_back_without_the_action():
    game = Evening(round="turn")
    text = "{T}: You gain 1 life.\n{Q}: You gain 10 life.\nWhenever this creature becomes tapped, you gain 100 life."
    ana = game.join("Ana", person(text=text))
    game.refuses("not tapped", ana.do, Activate(ana.id, 1))
    game.fight()
    game.do(ResolveRound())
    ana.use()
    assert game.health("party") == 121
    ana.do(Activate(ana.id, 1))
    assert game.health("party") == 131
    game.refuses("not tapped", ana.do, Activate(ana.id, 1))
    game.refuses("used this round's action", ana.use)


def test_s26_a_summon_with_haste_attacks_as_part_of_the_action_that_cast_it(game):
    ana = game.join("Ana", person(), SPARK)
    hound = game.fight()
    before = game.health("enemy")
    take_turn(game, ana, SPARK)
    game.answer(hound, seat=ana.seat)
    game.answer([])
    assert (game.health("enemy"), ana.discard, game.round) == (before - 3, ["Spark Hound"], 2)


def test_s26_the_attack_may_be_declined_and_a_summon_without_haste_is_not_asked(game):
    ana = game.join("Ana", person(), SPARK, beast("Slow Hound", "{W}"))
    game.fight()
    before = game.health("enemy")
    take_turn(game, ana, SPARK)
    game.answer([])
    take_turn(game, ana, "Slow Hound")
    assert (game.health("enemy"), game.prompts, game.round) == (before, [], 3)


def test_s26_a_stolen_summon_with_haste_attacks_its_own_side(game):
    text = "Gain control of target creature until end of turn. Untap that creature. It gains haste until end of turn."
    ana = game.join("Ana", person(), sorcery("Turncoat", text=text))
    hound = game.fight()
    cub = game.put(beast("Cub", stats="4/4"), hound.player)
    before = game.health("enemy")
    take_turn(game, ana, "Turncoat", cub)
    game.answer(hound)
    game.answer([])
    assert (game.health("enemy"), hound.in_play) == (before - 4, ["Cub"])


def test_s26_raid_counts_an_allys_attack_this_round_but_not_an_enemys(game):
    raider = sorcery("Plunder", text="If you attacked this turn, you gain 5 life.")
    bo = game.join("Bo", person("Runner", text="Haste"))
    ana = game.join("Ana", person(), raider, raider)
    hound = game.fight(beast(stats="0/2", text="First strike"))
    hound.attack(bo)
    ana.cast(raider)
    game.resolve_unblocked()
    assert game.health("party") == 20
    game.enemies_pass()
    bo.attack(hound)
    ana.cast(raider)
    game.resolve_unblocked()
    assert game.health("party") == 25
