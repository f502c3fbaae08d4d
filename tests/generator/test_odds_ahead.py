"""The odds of a fight with a toll are those of the tuned fight."""

from manatable.api import Library, simulate
from manatable.generator import tuning
from manatable.generator.ahead import with_tuning
from manatable.sim import scenes
from manatable.sim.openings import carry_out, opening_state, table_of
from manatable.story import telling
from manatable.story.tuned import KeepTuning, Tuned
from tests.sim.test_scene_fights import loaded

HORDE = """
game = "sparks"
title = "The Barn"
[[heroes]]
type = "sparks.hero"
name = "Ana"
card = "Kiln Tender"
bonus = "savant"
[[scenes]]
title = "Night"
[[scenes.parts]]
type = "sparks.fight"
title = "Rats"
toll = 10
enemies = [{ line = "Rat 1/1" }, { line = "Troll 20/20", count = 3 }]
"""


def enemies(state):
    return [it.name for it in table_of(state).players() if it.side == "enemy"]


def test_the_simulator_meets_the_enemies_that_the_table_would_have_tuned():
    barn = loaded(HORDE)
    state, fight = barn.with_heroes([0]), barn.fight(1)
    simulated = opening_state(scenes.set_up(with_tuning(state, fight), fight))
    assert not state.all(Tuned)
    carry_out(state, telling.StartScene(fight.prepared.id))
    carry_out(state, KeepTuning(tuning.work_out(tuning.wanted(state))))
    carry_out(state, telling.PlayPart("Rats"))
    assert enemies(simulated) == enemies(state) == ["Rat"]


def test_a_file_is_simulated_with_its_toll(tmp_path):
    def wins(text):
        (file := tmp_path / "barn.toml").write_text(text, encoding="utf-8")
        return simulate(file, Library(tmp_path), scene=1, fights=2).party_wins

    assert (wins(HORDE), wins(HORDE.replace("toll = 10", ""))) == (2, 0)
