"""What Undo takes back while a round resolves."""

import pytest

from manatable.engine.actions import stack
from manatable.games.sparks.actions.defence import LetThrough
from tests.sparks.evening import Evening
from tests.sparks.invented import beast, instant

BRACE = instant("Brace", "{W}", "Target creature gets +1/+1 until end of turn.")


def let_it_land(game):
    while item := stack.held(game.state):
        game.do(stack.Resolve(item.id))


def asked(game):
    return [prompt.question.title for prompt in game.prompts]


@pytest.mark.parametrize("hold", [False, True])
def test_the_gm_undoes_a_round_one_answer_at_a_time(hold):
    game = Evening(hold=hold)
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight()
    game.enemies_pass()
    ana.attack(hound)
    bo.attack(hound)
    game.resolve()
    for _ in range(2):
        game.answer()
        let_it_land(game)
    assert (game.round, game.health("enemy")) == (2, 6)

    game.undo()
    assert (asked(game), game.health("enemy")) == (["Bo attacks Moor Hound for 2. Block?"], 8)
    game.undo()
    assert (asked(game), game.health("enemy")) == (["Ana attacks Moor Hound for 2. Block?"], 10)
    game.undo()
    assert (asked(game), game.view().game.fight.phase) == ([], "declare")
    assert game.told("undoes: Round 1 resolves")


def test_a_response_earlier_in_the_round_does_not_stop_an_undo():
    game = Evening(hold=True)
    ana = game.join("Ana", None, BRACE)
    hound = game.fight(beast(stats="3/3"))
    hound.attack(ana)
    game.resolve()
    ana.cast(BRACE, ana)
    let_it_land(game)
    game.do(LetThrough())
    let_it_land(game)
    assert game.health("party") == 17

    game.undo()
    assert (asked(game), game.health("party"), ana.stats) == (["Moor Hound attacks Ana for 3. Block?"], 20, (3, 3))
