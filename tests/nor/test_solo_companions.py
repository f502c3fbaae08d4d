"""A solo player's companion never stands in the way of the story."""

from manatable.engine.actions import stack
from manatable.engine.commands.manual.numbers import SetNumber
from manatable.games.nor.commands.paper import Improvise
from manatable.games.nor.model.entities import OPPOSITION, in_fight, scene, turn_of
from manatable.games.nor.turns.active import Done
from manatable.sim.driver import BOTS
from tests.prep.alone import Alone


def before_a_fight():
    game = Alone("nor")
    game.reach_a_fight()
    return game, next(it for it in game.table.players() if it.bot and it.body)


def test_a_fight_that_is_started_while_a_companion_casts_begins_once_the_spell_has_resolved():
    game, companion = before_a_fight()
    game.hold = True
    game.do(Improvise(companion.id, "life", 1), companion.id, seat=BOTS)
    game.do(next(it.command for it in game.story.offers if it.label == "Start the fight"), seat=game.me)
    assert not in_fight(game.table)
    game.do(stack.Resolve(stack.top(game.state).id))
    assert in_fight(game.table)
    assert game.table.player(companion.id).life == companion.life + 1


def test_a_companion_plays_no_further_turn_once_the_fight_is_won():
    game, companion = before_a_fight()
    game.press("Start the fight")
    game.play_until(lambda _: not game.prompts)
    for foe in game.table.zone(OPPOSITION, "battlefield"):
        game.do(SetNumber(foe, "Health", 0))
    game.do(Done(game.hero.id, "turn"), seat=game.me)
    game.let_the_table_play()
    game.play_until(lambda _: not game.prompts)
    assert (scene(game.table).side, scene(game.table).turn) == ("party", 2)
    turn = turn_of(game.table, companion.id)
    assert (turn.lands, turn.spent, turn.done) == (0, 0, "turn")
