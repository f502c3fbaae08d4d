"""Text about a group of cards: parts of it, the rest of it, and searches in steps."""

import pytest

from manatable.engine.actions import zones
from manatable.engine.table.questions import Answer
from manatable.oracle.compiler import is_understood
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

MOOR = card("Moor", "", "Land")
OX, ELK = creature(name="Ox"), creature("3/3", name="Elk")


@pytest.fixture
def duel():
    return Duel()


def stack(duel, player, *cards):
    """Put cards on a library, the first on top, and return their ids."""
    ids = [duel.put(it, player, "library") for it in cards]
    duel.arrange(lambda table: [zones.reorder(table, table.obj(id), 0) for id in reversed(ids)])
    return ids


def test_three_cards_go_three_ways(duel):
    moor, ox, _ = stack(duel, duel.ana, MOOR, OX, ELK)
    duel.cast(
        instant(
            "Look at the top three cards of your library. Put one of them into your hand, one into your "
            "graveyard, and one on the bottom of your library."
        )
    )
    duel.answer(ox)
    duel.answer(moor)
    assert duel.names(duel.ana, "hand") == ["Ox"]
    assert duel.obj(moor).zone == "graveyard"
    assert duel.names(duel.ana, "library") == ["Pebble"] * 10 + ["Elk"]


def test_a_card_put_back_on_top_is_not_part_of_the_rest(duel):
    _, ox, _ = stack(duel, duel.bo, MOOR, OX, ELK)
    text = "Look at the top three cards of target player's library. Put one back and the rest into their graveyard."
    duel.cast(instant(text), duel.bo)
    assert duel.prompts[0].question.player == duel.ana
    duel.answer(ox)
    assert (duel.names(duel.bo, "library")[0], duel.names(duel.bo, "graveyard")) == ("Ox", ["Moor", "Elk"])


UNTIL = "Reveal cards from the top of your library until you reveal a creature card. "


def test_revealing_stops_at_the_first_match(duel):
    stack(duel, duel.ana, MOOR, OX, ELK)
    duel.cast(instant(UNTIL + "Put that card onto the battlefield and the rest on the bottom of your library."))
    library = duel.names(duel.ana, "library")
    assert (duel.names(duel.ana, "battlefield"), library[0], library[-1]) == (["Ox"], "Elk", "Moor")


def test_without_a_match_every_card_is_the_rest(duel):
    duel.cast(instant(UNTIL + "Put that card into your hand and the rest into your graveyard."))
    assert (duel.names(duel.ana, "hand"), duel.names(duel.ana, "library")) == ([], [])


def test_a_declined_match_goes_with_the_rest(duel):
    _, ox = stack(duel, duel.ana, MOOR, OX)
    duel.cast(instant(UNTIL + "You may put that card into your hand. Put the rest into your graveyard."))
    duel.answer(False)
    assert duel.obj(ox).zone == "graveyard"


def test_a_found_card_is_still_known_after_a_shuffle(duel):
    ox = duel.put(OX, duel.ana, "library")
    duel.cast(instant("Search your library for a creature card and reveal it. Shuffle and put that card on top."))
    duel.answer(ox)
    assert duel.names(duel.ana, "library")[0] == "Ox"


def test_a_named_card_is_taken_from_the_graveyard_without_a_shuffle(duel):
    vesk = duel.put(creature(name="Vesk, the Tall"), duel.ana, "graveyard")
    before = duel.table.zone(duel.ana, "library")
    duel.cast(
        instant(
            "Search your library and/or graveyard for a card named Vesk, the Tall, reveal it, and put it into your "
            "hand. If you search your library this way, shuffle."
        )
    )
    duel.answer(False)
    duel.answer(vesk)
    assert (duel.obj(vesk).zone, duel.table.zone(duel.ana, "library")) == ("hand", before)


def test_the_opponent_splits_the_cards_and_you_choose(duel):
    moor, ox, elk = stack(duel, duel.ana, MOOR, OX, ELK)
    duel.cast(
        instant(
            "Reveal the top three cards of your library. An opponent separates those cards into two piles. Put one "
            "pile into your hand and the other into your graveyard."
        )
    )
    duel.answer(Answer(piles={"1": (elk,), "2": (moor, ox)}), player=duel.bo)
    duel.answer("2", player=duel.ana)
    assert (duel.names(duel.ana, "hand"), duel.obj(elk).zone) == (["Moor", "Ox"], "graveyard")


def test_a_card_goes_third_from_the_top(duel):
    ox = duel.put(OX, duel.bo)
    duel.cast(instant("Put target creature into its owner's library third from the top."), ox)
    assert duel.names(duel.bo, "library").index("Ox") == 2


def test_a_card_exiled_face_down_is_hidden_from_its_owner(duel):
    _, elk = stack(duel, duel.bo, MOOR, ELK)
    duel.cast(instant("Look at the top two cards of target opponent's library. Exile one of them face down."), duel.bo)
    duel.answer(elk)
    assert "Elk" in repr(duel.view(duel.ana_seat))
    assert "Elk" not in repr(duel.view(duel.bo_seat))


def test_discover_puts_an_uncast_card_in_hand(duel):
    stack(duel, duel.ana, MOOR, creature(name="Whale", cost="{7}"), OX)
    duel.cast(instant("Discover 3."))
    duel.answer(False)
    assert duel.names(duel.ana, "hand") == ["Ox"]
    assert sorted(duel.names(duel.ana, "library")[-2:]) == ["Moor", "Whale"]


def test_a_discovered_card_that_is_cast_stays_out_of_the_hand(duel):
    stack(duel, duel.ana, OX)
    duel.cast(instant("Discover 3."))
    duel.answer(True)
    assert (duel.names(duel.ana, "hand"), duel.names(duel.ana, "battlefield")) == ([], ["Ox"])


@pytest.mark.parametrize(
    "text",
    [
        "Put the rest into your graveyard.",
        "Reveal the top card of your library. You may exile it if it's a land card. If you don't, mill a card.",
        "Reveal the top two cards of your library. If you control an Ox, reveal the top four cards of your library "
        "instead. Put one of them into your hand.",
        "Draw a card. Put one of them into your hand.",
        "Reveal the top three cards of your library. Put the rest into your graveyard.",
        "Reveal the top card of your library. That creature gets +1/+1 until end of turn.",
    ],
)
def test_words_that_point_at_nothing_are_unread(text):
    assert not is_understood(instant(text).front)
