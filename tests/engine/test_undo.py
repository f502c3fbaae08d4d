import pytest

from manatable.engine.actions.stack import Resolve, top
from manatable.engine.commands.campaign import Roll, Say
from manatable.engine.commands.manual.cards import Draw, Scry
from manatable.engine.commands.manual.numbers import AddCounters, ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Tap
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.undo import UNDO_DEPTH
from tests.engine.plain import Duel, creature, instant


@pytest.fixture
def duel():
    return Duel()


def test_a_player_undoes_their_own_action_and_leaves_a_later_one_of_anothers(duel):
    mine, theirs = duel.put(creature(), duel.ana), duel.put(creature(), duel.bo)
    duel.do(Tap((mine,)), seat=duel.ana_seat)
    duel.do(Tap((theirs,)), seat=duel.bo_seat)
    duel.do(Say("Oops."), seat=duel.ana_seat)
    duel.undo(duel.ana_seat)
    assert (duel.obj(mine).tapped, duel.obj(theirs).tapped) == (False, True)


def test_a_player_cannot_undo_what_another_has_built_on(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    duel.do(AddCounters(ox, "+1/+1", 2), seat=duel.ana_seat)
    duel.do(DealDamage(duel.bo, 4, source=ox), seat=duel.bo_seat)
    with pytest.raises(Refused, match="depends"):
        duel.undo(duel.ana_seat)


def test_only_the_gm_undoes_a_draw(duel):
    duel.do(Draw(duel.ana), seat=duel.ana_seat)
    with pytest.raises(Refused, match="only the GM"):
        duel.undo(duel.ana_seat)
    duel.undo()
    assert duel.names(duel.ana, "hand") == []


def test_one_undo_takes_back_a_spell_with_its_resolution():
    duel = Duel(hold=True)
    spell = duel.cast(instant("You gain 3 life."))
    duel.do(Resolve(top(duel.state).id))
    duel.undo(duel.ana_seat)
    assert (duel.life(duel.ana), duel.obj(spell).zone, top(duel.state)) == (20, "hand", None)


def test_one_undo_takes_back_an_action_with_its_answers(duel):
    order = duel.table.zone(duel.ana, "library")
    duel.do(Scry(duel.ana, 2), seat=duel.ana_seat)
    duel.answer({"away": order[:2]}, seat=duel.ana_seat)
    assert duel.table.zone(duel.ana, "library") == order[2:] + order[:2]
    duel.undo()
    assert (duel.table.zone(duel.ana, "library"), duel.prompts) == (order, [])


def test_the_gm_rewinds_to_any_point_and_can_take_that_back_too(duel):
    entries = [duel.do(ChangeLife(duel.ana, gain), seat=duel.ana_seat) for gain in (1, 2, 4)]
    with pytest.raises(Refused, match="Only the GM"):
        duel.rewind(entries[1], duel.ana_seat)
    duel.rewind(entries[1])
    assert duel.life(duel.ana) == 21
    duel.redo()
    assert duel.life(duel.ana) == 27
    duel.undo()
    duel.undo()
    assert duel.life(duel.ana) == 21


def test_a_rewind_keeps_the_seats_and_does_not_repeat_the_dice(duel):
    start = duel.do(ChangeLife(duel.ana, 1))
    duel.sit("Cy")
    first = duel.do(Roll("d100000")).lines[0].line.die
    duel.rewind(start)
    assert "cy" in duel.view().seats
    assert duel.do(Roll("d100000")).lines[0].line.die != first


def test_a_player_takes_back_their_answer_but_not_the_action_that_asked(duel):
    duel.cast(instant("You lose 3 life unless target opponent pays {0}."), duel.bo)
    duel.answer(False, seat=duel.bo_seat)
    assert duel.life(duel.ana) == 17
    with pytest.raises(Refused, match="Somebody else has already answered"):
        duel.undo(duel.ana_seat)
    duel.undo(duel.bo_seat)
    assert (duel.life(duel.ana), [prompt.question.player for prompt in duel.prompts]) == (20, [duel.bo])


def test_the_log_names_what_is_undone_in_words_that_everyone_has_read(duel):
    ox = duel.put(creature(), duel.ana)
    duel.do(Tap((ox,)), seat=duel.ana_seat)
    [said] = duel.undo(duel.ana_seat).lines
    assert said.line.text == f"Ana undoes: {duel.table.name(ox)} is tapped."
    duel.do(Draw(duel.ana))
    [drawn] = duel.names(duel.ana, "hand")
    [said] = duel.undo().lines
    assert drawn not in said.line.text


def test_the_gm_returns_to_rewound_play_after_more_play_and_an_earlier_rewind(duel):
    first, second, third = (duel.do(ChangeLife(duel.ana, gain)) for gain in (1, 2, 4))
    rewind = duel.rewind(second)
    duel.do(ChangeLife(duel.bo, -5))
    duel.rewind(first)
    since = duel.do(ChangeLife(duel.bo, -7))
    duel.reload()
    back = duel.return_to(rewind)
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (27, 20)
    assert (back.undoes, back.restores) == ((since.id,), (third.id, second.id, first.id))
    duel.return_to(back)
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (20, 13)


def test_only_the_gm_returns_and_only_to_where_something_was_set_aside(duel):
    played = duel.do(ChangeLife(duel.ana, 1), seat=duel.ana_seat)
    undone = duel.undo(duel.ana_seat)
    with pytest.raises(Refused, match="Only the GM"):
        duel.return_to(undone, duel.ana_seat)
    with pytest.raises(Refused, match="Nothing was set aside"):
        duel.return_to(played)
    duel.return_to(undone)
    with pytest.raises(Refused, match="already"):
        duel.return_to(undone)
    with pytest.raises(Refused, match="nothing to redo"):
        duel.redo()
    assert duel.life(duel.ana) == 21


def test_a_return_keeps_the_seats_and_does_not_repeat_the_dice(duel):
    rewind = duel.rewind(duel.do(ChangeLife(duel.ana, 1)))
    duel.sit("Cy")
    first = duel.do(Roll("d100000")).lines[0].line.die
    duel.return_to(rewind)
    assert "cy" in duel.view().seats
    assert duel.do(Roll("d100000")).lines[0].line.die != first


def test_the_gm_can_undo_what_came_before_a_long_rewind(duel):
    duel.do(ChangeLife(duel.ana, 3))
    entries = [duel.do(ChangeLife(duel.bo, 1)) for _ in range(UNDO_DEPTH)]
    duel.rewind(entries[0])
    duel.undo()
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (20, 20)
