"""Words that reach past the nearest noun, and a condition on one of two events."""

from manatable.engine.model.events import GameEvent
from manatable.oracle.compiler import is_understood
from tests.engine.plain import Duel, creature, instant


def test_while_saddled_holds_back_the_attack_trigger_and_not_the_entering_one():
    duel = Duel()
    text = "When this creature enters and whenever it attacks while saddled, you gain 3 life."
    mount = duel.cast(creature(text=text))
    assert duel.life(duel.ana) == 23

    def attack(table):
        table.emit(GameEvent("attacks", mount, duel.bo, duel.ana))

    duel.arrange(attack)
    assert duel.life(duel.ana) == 23
    duel.cast(instant("Target creature becomes saddled until end of turn."), [mount])
    duel.arrange(attack)
    assert duel.life(duel.ana) == 26


def test_a_condition_that_cannot_be_kept_to_its_own_event_is_by_hand():
    text = "When this creature enters and whenever it attacks while you control an Ox, you gain 3 life."
    assert not is_understood(creature(text=text).front)
