"""One line of a text list, as sites write it and as people type it."""

import pytest

from manatable.cards.library import CardLibrary
from manatable.decks.reader import read_deck


@pytest.mark.parametrize(
    "line",
    [
        *["4 Cinder Jab", "4x Cinder Jab", "4X cinder jab", "4 x CINDER JAB", "x4 Cinder Jab", "4× Cinder Jab"],
        *["4xCinder Jab", "4Cinder Jab", "(4) Cinder Jab", "4 - Cinder Jab", "- 4 Cinder Jab", "• 4x Cinder Jab"],
        *["Cinder Jab x4", "Cinder Jab 4x", "Cinder Jab 4", "Cinder Jab (4)", "Cinder Jab - 4", "Cinder Jab: 4"],
        *["4\tCinder Jab", "Cinder Jab\t4", "4;Cinder Jab", "Cinder Jab;4", '"4","Cinder Jab"', "Cinder Jab,4"],
        *["4,Cinder Jab,MTS,foil", "Cinder Jab;4;MTS", "4,Cinder Jab,,,", "  4   Cinder   Jab  ", "4\xa0Cinder Jab"],
        *["4 Cinder Jab (C21) 263 *F*", "4 Cinder Jab (Y22) 14", "4 Cinder Jab (PLST) MH2-102", "4 Cinder Jab ()"],
        *["4 Cinder Jab (MTS) 99★ *E* #burn #!Card Advantage", "4 Cinder Jab (MTS) 38 PROXY", "4 A-Cinder Jab"],
        *["4x Cinder Jab (mts) 9 *F* [Burn{top},Instant] ^Have, mostly,#37d67a^", "Cinder Jab (MTS) 9 x4"],
        *["4 [MTS#114] Cinder Jab #cheap", "4 [MTS:2*] Cinder Jab", "4 [] Cinder Jab", "4 [TE] Cinder Jab (2)"],
        *["4 Cinder Jab|MTS", "4 Cinder Jab+|MTS|2", "4 Cinder Jab|MTS|[61]", "4 Cinder Jab <showcase> [MTS] (F)"],
        *["4 Cinder Jab**", "4 Cinder Jab [MTS:*] [foil]", "4 Cinder Jab* [MTS]", "4 Cinder Jab [MTS] 12"],
    ],
)
def test_four_of_a_card_however_it_is_written(boards, line):
    assert boards(line) == {"main": {"Cinder Jab": 4}}


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("{}", 1),
        ("{} (INV) 7", 1),
        ("3 {}", 3),
        ("{} x3", 3),
        ("3x {} (inv) 7 *F* [Ramp]", 3),
        ("3 [INV:7] {}", 3),
        ("3 {}|INV|1", 3),
    ],
)
def test_a_name_that_looks_like_syntax_is_still_a_name(boards, awkward_name, pattern, count):
    assert boards(pattern.format(awkward_name)) == {"main": {awkward_name: count}}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("karak-dum", "Karak-dûm"),
        ("Eowald of the Weir", "Éowald of the Weir"),
        ("Æther Punt", "Aether Punt"),
        ("Heron’s Mantle", "Heron's Mantle"),
        ("Maren Keeper of Lamps", "Maren, Keeper of Lamps"),
        *[(typed, "Ebb // Flow") for typed in ("Ebb/Flow", "Ebb / Flow", "Ebb // Flow", "Ebb")],
        ("Sink /// Swim", "Sink // Swim"),
        ("Cinder Jab // Cinder Jab", "Cinder Jab"),
    ],
)
def test_other_spellings_of_a_name(boards, typed, name):
    assert boards(f"2 {typed}") == {"main": {name: 2}}


@pytest.mark.parametrize("step", [1, -1])
def test_a_card_beats_another_cards_second_face_in_any_load_order(tmp_path, invented_cards, step):
    (entry,) = read_deck("3 Second Thought", CardLibrary(tmp_path, invented_cards[::step])).main
    assert (entry.card.name, entry.count) == ("Second Thought", 3)


def test_a_full_name_and_a_front_face_are_one_card(boards):
    assert boards("1 Millstone Giant // Grind\n1 Millstone Giant") == {"main": {"Millstone Giant // Grind": 2}}


def test_an_unknown_name_is_a_problem_with_what_is_needed_to_mend_it(library):
    deck = read_deck("4 Cinder Jab\nSB: 3 Hot Tempre (MTS) 4\n2 Slag Shower", library)
    (problem,) = deck.problems
    assert len(deck.played) == 6
    assert (problem.line, problem.text) == (2, "SB: 3 Hot Tempre (MTS) 4")
    assert (problem.name, problem.count, problem.board) == ("Hot Tempre", 3, "sideboard")
    assert problem.matches[0].name == "Hot Temper"


@pytest.mark.parametrize(
    "line",
    [
        *["1 No Such Cardd", "No Such Cardd", "-1 Hot Temper", "1.5 Hot Temper", "2 Eel", "12 Planes", "4"],
        *["1 Ebb 202", "Ebb 202", "2 Hot Temper, 2 Slag Shower", "2024 Hot Tempers", "x" * 5000],
    ],
    ids=lambda line: line[:30],
)
def test_a_line_that_cannot_be_trusted_is_reported_and_spoils_no_other(boards, line):
    expected = {"main": {"Cinder Jab": 4, "Slag Shower": 2}, "problems": [2]}
    assert boards(f"4 Cinder Jab\n{line}\n2 Slag Shower") == expected
