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


def test_that_card_after_a_search_is_the_one_found_and_not_the_one_sacrificed():
    duel = Duel()
    duel.put(creature(name="Calf"), duel.ana)
    bull = duel.put(creature(name="Bull", cost="{2}{G}"), duel.ana, "library")
    text = (
        "As an additional cost to cast this spell, sacrifice a creature.\n"
        "Search your library for a creature card with mana value X or less, where X is 1 plus the sacrificed "
        "creature's mana value. Put that card onto the battlefield, then shuffle."
    )
    duel.cast(instant(text))
    duel.answer([bull])
    assert duel.names(duel.ana, "battlefield") == ["Bull"]


def test_that_card_after_a_reveal_is_the_one_revealed_and_not_the_target():
    duel = Duel()
    ox = duel.put(creature("4/4", cost="{2}{G}"), duel.ana)
    text = (
        "Choose target creature. Reveal cards from the top of your library until you reveal an artifact card. "
        "That creature gets +X/+0 until end of turn, where X is that card's mana value."
    )
    duel.cast(instant(text), [ox])
    assert duel.size(ox) == "5/4"


def test_the_log_says_how_deep_in_the_library_that_card_goes():
    duel = Duel()
    ox = duel.put(creature(name="Stray"), duel.bo)
    duel.cast(instant("Put target creature into its owner's library third from the top."), [ox])
    assert duel.names(duel.bo, "library").index("Stray") == 2
    assert "Stray goes into the library, under the top 2 cards." in duel.lines()
