"""A player whose cards are real ones."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.model.errors import Refused
from manatable.games.nor.commands.paper import Improvise, PlayPaper, SpendMana
from manatable.games.nor.commands.party import CreatePaperCharacter, EditPaperCharacter, NewSession
from manatable.games.nor.turns.active import Done
from manatable.games.nor.turns.challenges import CallChallenge
from manatable.games.nor.turns.shifts import EndFight, StartFight
from tests.nor.evening import spell


@pytest.fixture
def pat(game):
    seat = game.sit("Pat")
    game.do(CreatePaperCharacter("Pat", 22, 4, "GU", {"BOD": 4, "CHA": 3}), seat=seat)
    return next(player.id for player in game.table.players() if player.paper)


def asked(game):
    players = {prompt.question.player for prompt in game.prompts}
    game.take_defaults()
    return players


def test_a_paper_player_is_never_asked_for_a_deck_or_a_draw(game, pat):
    assert (game.player(pat).life, game.sheet(pat).ap, game.sheet(pat).colors) == (22, 4, "UG")
    for command in (StartFight(), Done(pat, "turn"), Done(game.ana, "turn"), EndFight(), NewSession()):
        game.do(command)
        assert pat not in asked(game)
    assert not game.sheet(pat).passed_out
    assert game.view().game.characters[pat].scores["BOD"] == 4


def test_a_typed_creature_is_summoned_or_worn_and_its_mana_counts_for_burn(game, pat):
    game.do(PlayPaper(pat, line="3/3 flying", mana=4), "wear")
    game.do(PlayPaper(pat, line="Bear 2/2", mana=3), "play")
    body, bear = game.zone("battlefield", pat)
    assert (game.plate(body), game.plate(bear)) == ("3/3/21", "2/2/2")
    game.do(SpendMana(pat, 1))
    assert game.player(pat).life == 19
    game.fight()
    assert (game.zone("battlefield", pat), game.zone("library", pat)) == ((body,), ())


def test_a_real_card_found_by_name_plays_itself_but_leaves_the_deck_to_its_owner(game, pat):
    zap = spell("~ deals 2 damage to any target. Scry 1. Draw a card.", "{R}")
    game.library[zap.key] = zap
    foe = game.foe("1/2")
    game.do(PlayPaper(pat, zap.key), foe, rolls=(12,))
    assert (game.health(foe), game.prompts) == (1, [])
    assert game.said("Pat draws a card at the real table")


def test_a_verb_an_amount_and_a_target_go_through_to_hit_and_the_formula(game, pat):
    foe = game.foe("1/5")
    game.do(Improvise(pat, "damage", 3, mana=4, sorcery=True), foe, rolls=(20,))
    assert (game.health(foe), game.zone("graveyard", pat)) == (3, ())
    assert "3 damage is a sorcery of mana value 4." in game.view().game.triggers


def test_typed_scores_are_used_for_challenges(game, pat):
    game.do(EditPaperCharacter(pat, 22, 4, "GU", {"CHA": 1}))
    game.do(CallChallenge((pat,), "CHA", 10))
    game.answer([], rolls=(9,))
    assert game.said("Pat succeeds at CHA. 9 + 1 CHA = 10")


def test_a_player_with_a_deck_cannot_conjure_paper_cards(game):
    with pytest.raises(Refused, match="from the hand"):
        game.do(PlayPaper(game.ana, line="9/9"))


TORRENT = spell("You gain X life.", "{X}{G}")


def test_x_opens_at_what_the_pool_pays_and_in_a_fight_at_one(game, pat):
    game.library[TORRENT.key] = TORRENT
    assert game.preview(PlayPaper(pat, TORRENT.key)).asked.question.default.number == 2
    game.fight()
    assert game.preview(PlayPaper(pat, TORRENT.key)).asked.question.default.number == 1


@pytest.mark.parametrize(("x", "burn"), [(7, 3), (23, 171)])
def test_x_counts_once_toward_mana_burn_as_the_preview_says(game, pat, x, burn):
    cast = Cast(pat, game.put(TORRENT, pat, "hand"))
    (panel,) = [it for it in game.preview(cast, answers={"x": x}).panels if it.label == "Mana Burn"]
    assert panel.sum == f"{x + 1} mana at level 6 burns {burn}"
    game.do(cast, x)
    assert game.view().game.characters[pat].spent == x + 1


@pytest.mark.parametrize(
    ("hp", "scores", "why"),
    [(19, {}, "never under 20"), (20, dict.fromkeys(("BOD", "ARC", "TCH", "REF"), 4), "hold 16")],
)
def test_numbers_that_no_deck_gives_need_the_gms_leave(game, hp, scores, why):
    command = CreatePaperCharacter("Kim", hp, 4, "G", scores)
    with pytest.raises(Refused, match=why):
        game.do(command, seat=game.sit("Kim"))
    game.do(command, override=True)
    assert game.said("The GM overrules")


def test_edited_piles_may_have_grown_past_twelve_but_hp_stays_at_twenty_or_more(game, pat):
    game.do(EditPaperCharacter(pat, 22, 4, "GU", {"BOD": 4, "ARC": 4, "TCH": 4, "REF": 1}))
    assert game.said("Pat has 13 cards in the piles")
    with pytest.raises(Refused, match="never under 20"):
        game.do(EditPaperCharacter(pat, 19, 4, "GU", {}))


@pytest.mark.parametrize(
    ("commands", "steps"),
    [
        ([StartFight()], ("keep up to 4", "draw seven")),
        ([StartFight(), EndFight()], ("keep up to 4", "lay twelve")),
        ([NewSession()], ("exiled cards too", "lay twelve")),
    ],
)
def test_a_paper_player_is_told_what_to_do_with_their_cards_at_each_shift(game, pat, commands, steps):
    for command in commands:
        game.do(command)
        game.take_defaults()
    told = [line for line in game.lines() if line.startswith("Pat, with your real cards")][-1]
    assert all(step in told for step in steps)
