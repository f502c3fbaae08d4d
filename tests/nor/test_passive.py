"""The character, the piles, Passive turns and Challenges, with rulings N17 to N27, N44 and N45."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.cards import Discard, Draw, MoveCards
from manatable.engine.commands.manual.numbers import ChangeLife, DealDamage
from manatable.engine.model.errors import Refused
from manatable.games.nor.model.layout import fitting_stats
from manatable.games.nor.table.fight_starters import StayPassive
from manatable.games.nor.table.piles import piles_of
from manatable.games.nor.turns.challenges import CallChallenge
from manatable.games.nor.turns.passive import NextTurn, PassTurn
from manatable.games.nor.turns.shifts import EndFight
from tests.nor.evening import CHARM, FOREST, JAB, LANTERN, OX, Evening, creature, spell
from tests.support.play import card

NOTHING = spell("You gain 0 life.")


def mana(game):
    return len(game.player().pool)


def pile(game, stat):
    return [it.id for it in piles_of(game.table, game.ana)[stat]]


def test_n19_n20_a_deck_gives_hp_act_colours_and_a_session_starts_with_act_ap():
    game = Evening(ap=None)
    sheet = game.view().game.characters[game.ana]
    assert (sheet.hp, game.life, sheet.act, sheet.ap, sheet.colors, sheet.level) == (24, 24, 5, 5, "WRG", 6)


def test_n20_a_small_colourless_deck_is_warned_of_and_has_20_hp_and_colourless_mana():
    game = Evening({LANTERN: 10, FOREST: 10})
    assert (game.life, [it.kinds for it in game.player().pool]) == (20, ["C"] * 3)
    assert game.said("about 60 cards")


@pytest.mark.parametrize("seed", range(5))
def test_n18_twelve_cards_lie_in_piles_that_fit_and_a_score_is_a_count(seed):
    game = Evening(seed=seed)
    piles = piles_of(game.table, game.ana)
    assert (sum(game.scores.values()), len(game.zone("library"))) == (12, 48)
    for stat, cards in piles.items():
        assert game.scores[stat] == len(cards) <= 4
        assert all(stat in fitting_stats(game.table.card(it)) for it in cards)


def test_n17_cards_with_no_place_go_to_the_bottom_and_are_replaced():
    game = Evening({OX: 40, FOREST: 20})
    assert (sum(game.scores.values()), game.names(game.ana, "hand").count("Bog Ox")) == (12, 4)
    assert game.names(game.ana, "library")[-1] == "Bog Ox"


def test_n17_a_library_with_nothing_that_fits_plays_short():
    game = Evening({OX: 58, FOREST: 2})
    assert (sum(game.scores.values()), len(game.zone("library"))) == (6, 54)


def test_n24_the_piles_are_rearranged_at_the_deal_within_the_rules_and_never_after(game):
    bo = game.join("Bo", {FOREST: 8, OX: 4}, keep=False)
    table, seat = game.table, game.seats[bo]
    oxen, lands = ([id for id in game.zone("hand", bo) if table.name(id) == name] for name in ("Bog Ox", "Forest"))
    with pytest.raises(Refused, match="does not fit"):
        game.answer({"CHA": oxen, "BOD": lands[:4], "ARC": lands[4:]}, seat=seat)
    with pytest.raises(Refused, match="at most 4"):
        game.answer({"BOD": oxen, "ARC": lands}, seat=seat)
    game.answer({"BOD": oxen, "CHA": lands[:4], "ARC": lands[4:]}, seat=seat)
    assert game.view().game.characters[bo].scores == {"BOD": 4, "ARC": 4, "TCH": 0, "REF": 0, "KNO": 0, "CHA": 4}
    assert game.prompts == []


def test_others_see_a_players_scores_but_not_the_cards(game):
    view = game.view(game.seats[game.join("Bo")])
    assert view.game.characters[game.ana].scores == game.scores
    assert view.game.characters[game.ana].piles == {}
    assert not set(game.zone("hand")) & set(view.objects)
    assert game.ana not in view.game.hands


def test_n21_example_l115_charging_gives_3_4_5_and_casting_resets_it(game):
    seen = [mana(game)]
    for _ in range(2):
        game.do(PassTurn(game.ana, "charge"))
        game.do(NextTurn())
        seen.append(mana(game))
    game.cast(spell("You gain 1 life.", "{R}"))
    game.do(NextTurn())
    assert [*seen, mana(game)] == [3, 4, 5, 3]


def test_n21_passive_mana_is_of_the_identity_only(game):
    with pytest.raises(Refused, match="colours"):
        game.cast(spell("You gain 1 life.", "{U}"))
    game.cast(spell("You gain 1 life.", "{W}{R}{G}"))
    assert mana(game) == 0


def test_n21_passing_takes_the_whole_turn(game):
    game.do(PassTurn(game.ana, "charge"))
    with pytest.raises(Refused, match="passed this turn"):
        game.cast(NOTHING)
    with pytest.raises(Refused, match="passed this turn"):
        game.do(PassTurn(game.ana, "scry"))
    game.do(NextTurn())
    game.cast(NOTHING)
    with pytest.raises(Refused, match="already acted"):
        game.do(PassTurn(game.ana, "charge"))


def test_n22_one_land_a_turn_taps_on_top_of_the_three_and_leaves_the_charge_alone(game):
    game.do(PassTurn(game.ana, "charge"))
    game.do(NextTurn())
    game.cast(FOREST)
    with pytest.raises(Refused, match="One land a turn"):
        game.cast(FOREST)
    game.do(NextTurn())
    assert game.view().game.hands[game.ana].mana == 5


def test_n27_scry_rolls_a_d20_and_sorts_that_many_or_the_whole_library(game):
    top = game.zone("library")[:3]
    game.do(PassTurn(game.ana, "scry"), rolls=(3,))
    game.answer({"top": [top[2], top[0]], "away": [top[1]]})
    library = game.zone("library")
    assert (library[0], library[1], library[-1]) == (top[2], top[0], top[1])
    short = Evening({FOREST: 14})
    short.do(PassTurn(short.ana, "scry"), rolls=(20,))
    assert len(short.question.options) == 2


def test_n27_only_the_gm_advances_the_turn_which_is_counted_and_draws_nothing(game):
    with pytest.raises(Refused, match="Only the GM"):
        game.do(NextTurn(), seat=game.seats[game.ana])
    game.do(NextTurn())
    assert (game.view().game.turn, len(game.zone("hand"))) == (2, 12)


def test_n24_a_played_card_is_replaced_in_any_pile_that_fits():
    game = Evening({FOREST: 60})
    game.do(Cast(game.ana, pile(game, "BOD")[0]))
    game.answer("CHA")
    assert (game.scores["BOD"], game.scores["CHA"], len(game.zone("library"))) == (1, 3, 47)


def test_a_spell_cast_from_the_piles_goes_to_the_graveyard_and_is_replaced_after_it_resolves():
    game = Evening({JAB: 4, FOREST: 8})
    game.put(CHARM, game.ana, "library")
    jab = pile(game, "REF")[0]
    game.do(Cast(game.ana, jab), game.ana)
    assert (game.where(jab), game.scores["REF"], game.table.name(pile(game, "KNO")[-1])) == ("graveyard", 3, "Charm")


def test_n23_a_permanent_used_in_the_story_stays_in_its_pile_and_draws_nothing(game):
    ox = game.cast(OX, "story")
    assert (ox in pile(game, "BOD"), len(game.zone("library")), mana(game)) == (True, 48, 0)
    assert game.view().game.triggers == ()


def test_n24_a_discard_is_not_replaced_and_a_card_with_no_room_goes_to_the_bottom():
    game = Evening({OX: 60})
    game.do(Discard((pile(game, "BOD")[0],)))
    assert game.scores["BOD"] == 3
    first, second = game.zone("library")[:2]
    game.do(Draw(game.ana, 2))
    assert (pile(game, "BOD")[-1], game.zone("library")[-1]) == (first, second)


def test_n24_a_bounced_card_joins_a_pile():
    game = Evening({FOREST: 60})
    lantern = game.own(LANTERN)
    game.do(MoveCards((lantern,), "hand"))
    assert lantern in pile(game, "TCH")


def test_n25_passive_gains_stop_at_twice_hp_and_leak_1_a_turn_down_to_hp(game):
    game.do(ChangeLife(game.ana, 99))
    assert game.life == 48
    game.set(game.ana, "Life", 26)
    lives = [(game.do(NextTurn()), game.life)[1] for _ in range(3)]
    assert lives == [25, 24, 24]


def test_n25_excess_from_a_fight_has_no_cap_and_leaks_2_and_later_gains_leak_1(fight):
    fight.do(ChangeLife(fight.ana, 99))
    assert fight.life == 123
    fight.set(fight.ana, "Life", 28)
    fight.do(EndFight())
    fight.do(ChangeLife(fight.ana, 2))
    lives = [(fight.do(NextTurn()), fight.life)[1] for _ in range(5)]
    assert lives == [28, 26, 25, 24, 24]


def test_n25_life_below_hp_carries_through_turns_and_shifts(game):
    game.set(game.ana, "Life", 9)
    game.do(NextTurn())
    game.fight().do(EndFight())
    assert game.life == 9


@pytest.mark.parametrize(
    ("printed", "replies", "offered"),
    [
        (spell("You gain 1 life.", "{5}"), (), False),
        (spell("You gain 1 life.", "{6}"), (), True),
        (spell("You gain 1 life.", "{3}", "Sorcery"), (), False),
        (spell("You gain 1 life.", "{4}", "Sorcery"), (), True),
        (spell("You gain X life.", "{X}{1}", "Sorcery"), (3,), True),
        (creature("1/1"), ("play",), True),
        (creature("1/1", cost="{5}"), ("wear",), False),
        (creature("1/1", cost="{6}"), ("wear",), True),
        (spell("Create a 1/1 white Bird creature token."), (), True),
        (card("Idol", "{5}", "Artifact"), (), False),
    ],
)
def test_n26_a_trigger_is_offered_to_the_gm_alone_and_shifts_nothing_by_itself(game, printed, replies, offered):
    game.give_mana("G" * 6)
    game.cast(printed, *replies)
    assert bool(game.view().game.triggers) == offered
    assert (game.scene.mode, game.view(game.seats[game.ana]).game.triggers) == ("passive", ())


def test_n26_only_damage_that_is_survived_is_a_trigger(game):
    game.do(DealDamage(game.foe("1/1"), 9))
    game.give_mana("G" * 8)
    game.set(game.ana, "Level", 1)
    game.cast(spell("You gain 1 life.", "{3}"))
    assert (game.life, game.view().game.triggers) == (22, ())
    game.do(DealDamage(game.foe("Rat 1/3"), 1))
    assert game.view().game.triggers == ("Rat took nonlethal damage.",)
    game.do(StayPassive())
    assert game.view().game.triggers == ()


@pytest.mark.parametrize(("against", "roll", "verdict"), [(15, 13, "succeeds"), (15, 12, "fails"), (23, 20, "fails")])
def test_n44_a_challenge_is_a_d20_plus_the_stat_a_tie_wins_and_20_is_only_a_number(against, roll, verdict):
    game = Evening({FOREST: 60})
    game.do(CallChallenge((game.ana,), "CHA", against, about="Haggle"))
    game.answer([], seat=game.seats[game.ana], rolls=(roll,))
    assert game.lines()[-1] == f"Ana {verdict}: Haggle {roll} + 2 CHA = {roll + 2}, against {against}"


def test_n44_the_gm_may_oppose_with_a_roll():
    game = Evening({FOREST: 60})
    game.do(CallChallenge((game.ana,), "BOD", 3, opposed=True), rolls=(9,))
    game.answer([], rolls=(10,))
    assert game.said("Ana succeeds at BOD. 10 + 2 BOD = 12, against 12")


def test_n45_an_invoked_card_earns_what_the_gm_grants_and_is_not_spent():
    game = Evening({FOREST: 60}, ap=1)
    invoked = pile(game, "CHA")[0]
    game.do(CallChallenge((game.ana,), "CHA", 15))
    assert game.question.text == ("d20 + 2 CHA, against 15: you need 13 or more",)
    game.answer(invoked, seat=game.seats[game.ana], rolls=(10,))
    assert game.question.player == ""
    game.answer("2")
    assert game.question.title == "Short by 1"
    game.answer(True, rolls=(11,))
    assert game.said("Ana succeeds at CHA. 11 + 2 CHA + 2 for Forest = 15")
    assert invoked in pile(game, "CHA")


def test_n45_a_fight_uses_the_last_piles_scores_and_names():
    game = Evening({FOREST: 60}).fight()
    game.do(CallChallenge((game.ana,), "KNO", 10))
    game.answer("Forest", rolls=(7,))
    game.answer("1")
    assert game.said("7 + 2 KNO + 1 for Forest = 10")
