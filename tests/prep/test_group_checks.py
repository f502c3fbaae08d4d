"""A prepared check for several, when some of them never make it."""

import pytest

from manatable.engine.runtime.runner import CancelPrompt
from manatable.games.nor.commands import party
from manatable.games.nor.story import preparation as nor
from manatable.games.sparks.commands import characters
from manatable.games.sparks.model.entities import Check
from manatable.games.sparks.story.preparation import PreparedCheck
from manatable.games.sparks.turns.checks import FailCheck, WithdrawCheck
from manatable.story.model import Outcome
from manatable.story.telling import PlayPart
from tests.prep.test_scenes import Evening, both_games

CLIMB = {"title": "Climb", "success": Outcome("Up you go."), "failure": Outcome("Down you fall.")}


def climbing(name):
    game = Evening(name)
    game.start(nor.PreparedCheck(stat="BOD", against=99, **CLIMB) if name == "nor" else PreparedCheck(**CLIMB))
    game.do(PlayPart("Climb"))
    return game


def part_of(game, player):
    checks = (it.id for it in game.state.all(Check) if it.player == player)
    return next(checks, None) or next(it.id for it in game.prompts if it.question.player == player)


def fail(game, player):
    if game.rules.name == "sparks":
        game.do(FailCheck(part_of(game, player)))
    else:
        game.answer(player=player)
        game.answer(False, player=player)


def withdraw(game, player):
    game.do((WithdrawCheck if game.rules.name == "sparks" else CancelPrompt)(part_of(game, player)))


def retire(game, player):
    game.do((characters if game.rules.name == "sparks" else party).RemoveCharacter(player))


@both_games
@pytest.mark.parametrize("leave", [withdraw, retire])
@pytest.mark.parametrize("leaves_first", [True, False])
def test_those_who_stay_decide_it(name, leave, leaves_first):
    game = climbing(name)
    first, last = (leave, fail) if leaves_first else (fail, leave)
    first(game, game.party[0])
    assert game.told() == []
    last(game, game.party[1])
    assert game.told() == ["Down you fall."]


@both_games
def test_with_everyone_withdrawn_it_has_no_outcome_and_can_be_called_again(name):
    game = climbing(name)
    for player in game.party:
        withdraw(game, player)
    assert (game.told(), game.view().story.part.begun) == ([], False)
    game.do(PlayPart("Climb"))
    for player in game.party:
        fail(game, player)
    assert game.told() == ["Down you fall."]
