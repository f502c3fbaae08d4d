"""Text that is easily misread: it must be played as printed, or left to be played by hand."""

import pytest

from manatable.oracle.compiler import compile_face, is_understood
from manatable.oracle.describe import describe
from tests.engine.plain import Duel, creature, instant


@pytest.fixture
def duel():
    return Duel()


def understood(text):
    return is_understood(creature(text=text).front)


def test_only_a_name_follows_partner_with():
    assert understood("Partner with Odo, the Warden of Élan")
    assert not understood("Partner with Odo while it rains")


def test_a_roll_that_may_be_declined_has_no_result_to_read():
    outcome = "roll a six-sided die. If you roll a 1, you lose 1 life. Otherwise, you gain 1 life."
    assert understood(f"When this creature enters, {outcome}")
    assert not understood(f"When this creature enters, you may {outcome}")


def test_it_matters_who_puts_the_counters_on(duel):
    watcher = creature("5/5", "Whenever you put one or more -1/-1 counters on a creature, you gain 1 life.")
    ox = duel.put(watcher, duel.ana)
    wither = instant("Put a -1/-1 counter on target creature.")
    duel.cast(wither, ox, player=duel.bo)
    assert duel.life(duel.ana) == 20
    duel.cast(wither, ox)
    assert duel.life(duel.ana) == 21
    assert "counter (from you)" in describe(compile_face(watcher.front)[0])


def test_the_log_spells_out_an_ability_that_is_given_without_quotes(duel):
    dead = duel.put(creature(), duel.ana, "graveyard")
    text = (
        "Return target creature card from your graveyard to the battlefield. "
        "If that creature would leave the battlefield, exile it instead of putting it anywhere else."
    )
    duel.cast(instant(text), dead)
    assert any("exiled if it would leave for good" in line for line in duel.lines())


def test_a_label_that_ends_in_solved_is_not_flavour():
    assert not understood("Half Solved — Whenever you gain life, draw a card.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Creatures you control have protection from the chosen color.", "protection from the chosen colour"),
        ("Whenever you cast a spell, if it's the second creature spell you cast this turn, scry 1.", "creature spell"),
    ],
)
def test_a_description_keeps_what_matters(text, words):
    assert words in describe(compile_face(creature(text=f"As this creature enters, choose a color.\n{text}").front)[1])
