"""Choices that Magic leaves to a player, and words that could be taken for the wrong card or player."""

import pytest

from manatable.engine.actions import zones
from manatable.engine.table.questions import Answer
from tests.engine.plain import Duel, creature, instant


@pytest.fixture
def duel():
    return Duel()


@pytest.mark.parametrize("keep", [0, 1])
def test_the_controller_of_two_like_legends_chooses_which_stays(duel, keep):
    legend = creature(name="Old Brindle", types="Legendary Creature — Ox")
    both = [duel.put(legend, duel.ana), duel.cast(legend)]
    duel.answer(Answer((both[keep],)))
    assert [duel.table.obj(id).zone for id in (both[keep], both[1 - keep])] == ["battlefield", "graveyard"]


@pytest.mark.parametrize(
    "text",
    [
        "Look at the top three cards of your library. Put one of them into your hand and the rest on the bottom of "
        "your library in any order.",
        "Look at the top three cards of your library. Exile one of them, then put the rest on the bottom of your "
        "library in any order.",
    ],
)
def test_cards_go_to_the_bottom_in_the_order_given(duel, text):
    for name in "ABC":
        duel.put(creature(name=name), duel.ana, "library")
    duel.arrange(lambda table: zones.set_order(table, duel.ana, "library", table.zone(duel.ana, "library")[::-1]))
    first, second, third = duel.table.zone(duel.ana, "library")[:3]
    duel.cast(instant(text))
    duel.answer(Answer((first,)))
    duel.answer(Answer(piles={"bottom": (third, second)}))
    assert [duel.table.name(id) for id in duel.table.zone(duel.ana, "library")[-2:]] == ["A", "B"]
