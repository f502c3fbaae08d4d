"""Initiative, surprise, mana and gifts."""

import pytest

from manatable.games.sparks.commands.actions import GiveMana, Move
from manatable.games.sparks.table.initiative import DiscardForInitiative, GoFirst
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sparks.evening import Evening
from tests.sparks.invented import JAB, SMITE, beast, instant, person, sorcery


def test_s18_first_and_double_strike_form_an_upper_tier_above_any_score(game):
    game.join("Hasty", person("Runner", text="Haste"))
    game.join("Duelist", person("Duelist", text="First strike"))
    game.fight(beast("Twin Fang", text="Double strike"), terrain="G")
    assert game.order == ["Twin Fang", "Duelist", "Hasty"]


def test_s18_terrain_gives_one_haste_three_and_a_discard_its_cost(game):
    ana = game.join("Ana", person("Runner", "{W}{U}", text="Haste"), SMITE)
    game.fight(terrain="WU")
    ana.do(DiscardForInitiative(ana.player, ana.card(SMITE)))
    initiative = game.view().game.fight.order[0].initiative
    assert (initiative.score, initiative.terms) == (6, ("+1 terrain", "+3 haste", "+2 discard"))
    assert ana.discard == ["Smite"]


def test_s18_one_discard_each_at_the_start_and_it_lasts_the_fight(game):
    ana, bo = game.join("Ana", None, SMITE, JAB), game.join("Bo")
    game.fight(terrain="G")
    ana.do(DiscardForInitiative(ana.player, ana.card(SMITE)))
    game.refuses("only one card", ana.do, DiscardForInitiative(ana.player, ana.card(JAB)))
    game.resolve()
    game.refuses("settled", bo.do, DiscardForInitiative(bo.player, bo.card("Trinket")))
    assert game.order == ["Ana", "Moor Hound", "Bo"]


def test_x_counts_as_nothing_for_initiative(game):
    blast = sorcery("Blast", "{X}{W}")
    ana = game.join("Ana", None, blast)
    game.fight()
    ana.do(DiscardForInitiative(ana.player, ana.card(blast)))
    assert game.view().game.fight.order[0].initiative.score == 1


def test_s18_ties_go_to_the_party_and_tied_players_settle_their_own_order(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.fight()
    assert game.order == ["Ana", "Bo", "Moor Hound"]
    bo.do(GoFirst(bo.player))
    assert game.order == ["Bo", "Ana", "Moor Hound"]
    game.refuses("ties with no ally", bo.do, GoFirst(bo.player))
    ana.do(GoFirst(ana.player))
    assert game.order == ["Ana", "Bo", "Moor Hound"]


def test_s31_the_surprised_neither_act_block_nor_cast_in_round_one_but_gain_mana(game):
    ana = game.join("Ana", None, JAB)
    hound = game.fight(party_surprised=True)
    hound.attack(ana)
    game.refuses("surprised", ana.attack, hound)
    game.refuses("surprised", ana.cast, JAB, hound)
    game.resolve()
    assert (game.health("party"), ana.mana, game.round) == (18, "CWWWW", 2)
    ana.cast(JAB, hound)
    assert hound.downed


@pytest.mark.parametrize(("cost", "mana"), [("{W}", "WWW"), ("{2}{W}", "WWW"), ("{4}{W}", "WWWWW"), ("{2}", "CCC")])
def test_s19_starting_mana_is_three_or_the_cost_in_identity_colours(game, cost, mana):
    ana = game.join("Ana", person(cost=cost))
    game.fight()
    assert ana.mana == mana


def test_s19_each_turn_ends_with_one_identity_and_one_terrain_mana_and_the_pool_never_empties(game):
    ana = game.join("Ana")
    hound = game.fight(terrain="B")
    game.resolve()
    game.resolve()
    assert (ana.mana, hound.mana) == ("BBWWWWW", "BBGGGGG")


def test_s19_a_gold_character_pays_in_any_mix_of_their_colours(game):
    blue = instant("Deep Word", "{U}{U}{U}", "You gain 1 life.")
    ana = game.join("Ana", person(cost="{W}{U}"), blue)
    game.fight()
    ana.cast(blue)
    assert (ana.mana, game.health("party")) == ("", 21)


def test_s25_a_character_who_holds_back_gives_one_mana_of_its_own_colour_at_any_range(game):
    ana, bo = game.join("Ana", None, JAB), game.join("Bo", person("Sage", "{U}"))
    hound = game.fight()
    game.enemies_pass()
    ana.cast(JAB, hound.player)
    ana.do(GiveMana(ana.player, "W"), bo.player)
    game.refuses("no such mana", bo.do, GiveMana(bo.player, "R"), ana.player)
    game.resolve()
    assert (ana.mana, bo.mana) == ("CWW", "CUUUUW")


def test_s25_a_gift_rules_out_an_attack_but_not_a_move_that_costs_the_action():
    game = Evening(move="action")
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight()
    game.enemies_pass()
    ana.do(Move(ana.player), hound.player)
    ana.do(GiveMana(ana.player, "W"), bo.player)
    game.resolve()
    game.enemies_pass()
    ana.attack(hound)
    ana.do(GiveMana(ana.player, "W"), bo.player)
    game.resolve()
    assert game.told("Ana moves into melee")
    assert (game.health("enemy"), bo.mana.count("W"), game.round) == (10, 3 + 2 + 2, 3)


def test_s25_no_gift_after_an_instant_on_your_own_turn():
    game = Evening(round="turn")
    ana, bo = game.join("Ana", None, JAB), game.join("Bo")
    hound = game.fight()
    game.do(ResolveRound())
    ana.cast(JAB, hound.player)
    game.refuses("neither attacks nor casts", ana.do, GiveMana(ana.player, "W"), bo.player)


def test_s25_no_gift_after_attacking():
    game = Evening(round="turn")
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight(in_melee=True)
    game.do(ResolveRound())
    ana.attack(hound)
    game.answer([])
    game.refuses("neither attacks nor casts", ana.do, GiveMana(ana.player, "W"), bo.player)
