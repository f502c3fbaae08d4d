"""Shifting modes and starting game sessions, with rulings N13, N28 to N30 and N50."""

import pytest

from manatable.engine.commands.manual.cards import Draw, MoveCards
from manatable.engine.commands.manual.numbers import SetNumber
from manatable.engine.commands.manual.permanents import Attach
from manatable.engine.model.errors import Refused
from manatable.games.nor.actions.cards import Wake
from manatable.games.nor.commands.party import ChangeDeck, NewSession, RemoveCharacter
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.turns.shifts import EndFight, StartFight
from tests.nor.evening import CHARM, FOREST, JAB, LANTERN, OX, PLAIN_DECK, Evening, creature, spell
from tests.support.play import card

CURSE = card("Hex", "{B}", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets -1/-0.")


def everything(game):
    return {entity for entity in map(repr, game.state) if not entity.startswith("Dice")}


def test_n28_n29_a_fight_keeps_what_is_carried_and_shuffles_the_rest_away(game):
    before = game.scores
    lantern, aspect, foe = game.own(LANTERN), game.wear(OX), game.foe("1/1")
    game.own(FOREST)
    game.own(creature("1/1", "When this creature dies, you gain 9 life.", types="Artifact Creature"))
    game.put(JAB, game.ana, "graveyard")
    exiled = game.put(JAB, game.ana, "exile")
    game.put(creature("1/1"), game.ana, token=True)
    game.fight()
    assert game.zone("battlefield") == (game.token, lantern)
    assert (game.zone("aside"), game.zone("graveyard"), game.zone("exile")) == ((aspect,), (), (exiled,))
    assert (len(game.zone("hand")), len(game.zone("library"))) == (8, 55)
    assert (game.scores, game.life, game.health(foe)) == (before, 24, 1)


def test_n28_the_log_says_where_a_summon_went(game):
    game.own(OX)
    game.own(FOREST)
    assert [line for line in game.fight().lines() if "leaves play" in line] == [
        f"{OX.name} leaves play as the mode shifts."
    ]


def test_n28_option_lands_in_play_stay():
    game = Evening(lands="stay")
    land = game.own(FOREST)
    assert game.fight().zone("battlefield") == (game.token, land)


def test_n13_everyone_picks_four_at_once_the_aspect_counts_and_a_hostile_aura_is_free(game):
    bo = game.join("Bo")
    aspect, gear = game.wear(OX), [game.own(it) for it in (LANTERN, LANTERN, CHARM, CHARM)]
    for _ in range(5):
        game.own(LANTERN, bo)
    curse = game.foe(CURSE)
    game.do(Attach(curse, game.token))
    game.do(StartFight())
    assert {prompt.question.player for prompt in game.prompts} == {game.ana, bo}
    with pytest.raises(Refused, match="from 0 to 4"):
        game.answer([aspect, *gear], player=game.ana)
    game.answer(gear, player=game.ana)
    game.take_defaults()
    assert (game.zone("battlefield"), game.plate(game.token)) == ((game.token, *gear), "-1/0/24")


def test_one_undo_reverses_the_whole_shift(game):
    game.join("Bo")
    for _ in range(5):
        game.own(LANTERN)
    before = everything(game)
    game.fight()
    assert (game.scene.mode, game.scene.phase) == ("active", "main1")
    game.undo()
    assert everything(game) == before


def test_a_fight_may_start_while_a_layout_is_still_open(game):
    bo = game.join("Bo", keep=False)
    game.do(StartFight())
    assert {prompt.question.topic for prompt in game.prompts} == {"nor.mulligan"}
    assert sum(game.view().game.characters[bo].scores.values()) == 12


def test_n29_the_way_back_keeps_gear_returns_the_graveyard_and_deals_twelve(fight):
    lantern = fight.own(LANTERN)
    fight.own(OX)
    fight.do(MoveCards(fight.zone("hand")[:3], "graveyard"))
    fight.do(EndFight())
    assert fight.question.topic == "nor.layout"
    assert (fight.zone("battlefield"), fight.zone("graveyard")) == ((fight.token, lantern), ())
    assert (sum(fight.scores.values()), len(fight.zone("library")), len(fight.player().pool)) == (12, 49, 3)


@pytest.mark.parametrize(("mulligans", "hand"), [(0, 8), (1, 8), (2, 7), (3, 6)])
def test_n30_london_mulligans_with_the_first_free_and_a_draw_on_turn_one(game, mulligans, hand):
    game.do(StartFight())
    for _ in range(mulligans):
        game.answer(False)
    game.take_defaults()
    assert (len(game.zone("hand")), len(game.zone("library"))) == (hand, 60 - hand)


def test_n30_only_a_failed_draw_knocks_a_player_out_until_the_gm_wakes_them(fight):
    fight.do(MoveCards(fight.zone("hand"), "graveyard"))
    fight.do(Draw(fight.ana, 52))
    assert not fight.sheet().passed_out
    fight.do(Draw(fight.ana, 1))
    with pytest.raises(Refused, match="passed out"):
        fight.cast(spell("You gain 1 life."))
    fight.do(Wake(fight.ana))
    assert (fight.sheet().passed_out, len(fight.zone("library"))) == (False, 8)


def test_n19_n29_n50_a_new_session_takes_the_new_deck_refills_ap_and_returns_exile():
    game = Evening(ap=2)
    game.do(MoveCards(game.zone("hand")[:2], "exile"))
    game.do(ChangeDeck(game.ana, game.listed({FOREST: 22, OX: 38})), seat=game.seats[game.ana])
    assert game.sheet().hp == 24
    game.do(NewSession())
    sheet = game.sheet()
    assert (sheet.hp, sheet.act, sheet.ap, sheet.colors, game.life) == (22, 2, 2, "G", 22)
    assert (game.zone("exile"), len(game.zone("hand")) + len(game.zone("library"))) == ((), 60)


@pytest.mark.parametrize(("option", "life"), [("carries", 7), ("resets", 24)])
def test_n50_option_life_between_sessions(option, life):
    game = Evening(life=option)
    game.set(game.ana, "Life", 7)
    game.do(NewSession())
    assert game.life == life


def test_n50_option_a_swap_is_one_change_and_the_limit_counts_from_the_sessions_deck():
    game = Evening(swaps="2")
    game.do(ChangeDeck(game.ana, game.listed(PLAIN_DECK | {OX: 10, JAB: 14})))
    with pytest.raises(Refused, match="changes 3 cards"):
        game.do(ChangeDeck(game.ana, game.listed(PLAIN_DECK | {OX: 9, JAB: 15})))


def test_n50_resuming_a_saved_fight_is_not_a_new_session():
    game = Evening(ap=1).fight()
    before = everything(game)
    game.reload()
    assert everything(game) == before
    with pytest.raises(Refused, match="not a new game session"):
        game.do(NewSession())


def test_n50_only_the_gm_changes_a_level(game):
    with pytest.raises(Refused, match="Only the GM"):
        game.do(SetNumber(game.ana, "Level", 20), seat=game.seats[game.ana])


def test_a_latecomer_joins_a_fight_with_scores_and_seven_cards_and_can_be_removed_again(fight):
    bo = fight.join("Bo")
    assert (sum(fight.view().game.characters[bo].scores.values()), len(fight.zone("hand", bo))) == (12, 7)
    fight.do(RemoveCharacter(bo))
    assert list(fight.view().game.characters) == [fight.ana]


def test_a_deck_of_over_1000_cards_is_refused(game):
    with pytest.raises(Refused, match="1,000 cards"):
        game.join("Bo", {FOREST: 1000, OX: 1})


def test_a_stolen_roster_creature_goes_back_to_the_gm(fight):
    ogre = fight.foe("4/4")
    fight.cast(spell("Gain control of target creature."), ogre)
    assert fight.obj(ogre).controller == fight.ana
    fight.do(EndFight())
    assert (fight.obj(ogre).controller, fight.health(ogre)) == (OPPOSITION, 4)


def test_a_gm_who_was_beaten_starts_the_next_fight_with_life():
    game = Evening(opposition="deck")
    game.set(OPPOSITION, "Life", 0)
    assert game.fight().player(OPPOSITION).life == 20
