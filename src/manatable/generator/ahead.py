"""Tuning a scene's fight ahead of play, so that its odds are those of the fight that the party will meet."""

from collections.abc import Callable

from manatable.engine.model.state import State
from manatable.generator import tuning
from manatable.sim import scenes
from manatable.sim.openings import carry_out, table_of
from manatable.story import telling
from manatable.story.model import Battle
from manatable.story.tuned import Tuned


def with_tuning(
    state: State, fight: scenes.SceneFight, work_out: Callable[[tuning.TuningJob], Tuned] = tuning.work_out
) -> State:
    """Return the campaign with the tunings that starting this scene would bring. `state` is untouched."""
    part = scenes.part_of(state, fight)
    if not (isinstance(part, Battle) and part.toll):
        return state
    # The simulator's own copies have bots in every seat, and a tuning depends on who is played by a person.
    table, state = table_of(state.fork()), state.fork()
    table.put(fight.prepared)
    table.put_dice_back()
    if telling.progress(table).scene != fight.prepared.id:
        carry_out(table.state, telling.StartScene(fight.prepared.id))
    while job := tuning.wanted(table.state):
        tuned = work_out(job)
        for each in (table.state, state):
            each.write(Tuned, tuned.id, tuned)
    return state
