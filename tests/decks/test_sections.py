"""Which board a card lands on."""

import pytest

from manatable.decks.reader import read_deck

MAIN = "20 Slag Terraces\n4 Cinder Jab"
MAIN_CARDS = {"Slag Terraces": 20, "Cinder Jab": 4}


@pytest.mark.parametrize(
    "text",
    [
        f"{MAIN}\n\n2 Hot Temper",
        f"\n\n// My deck\n{MAIN}\n\n\n2 Hot Temper\n\n",
        f"Deck\n{MAIN}\n\n2 Hot Temper",
        f"{MAIN}\nSB:  2 [MTS] Hot Temper",
        f"{MAIN}\nSideboard: 2 Hot Temper",
        f"{MAIN}\n2x Hot Temper [Sideboard]",
        f"Sideboard\n2 Hot Temper\nMaindeck (24)\n{MAIN}",
        f"Sideboard\n2 Hot Temper\n\nSorcery\n{MAIN}",
        f"{MAIN}\nSideboard\nInstants\n1 Hot Temper\nSpells\n1 Hot Temper",
        f"Companion\n2 Hot Temper\n\nDeck\n{MAIN}",
        f"Companion\n1 Hot Temper\n\nDeck\n{MAIN}\n\nSideboard\n2 Hot Temper",
        f"[metadata]\nName=Burn\nTags=red\n[Avatar]\n\n[main]\n{MAIN}\n[SIDEBOARD]\n2 Hot Temper\n[Conspiracy]\n",
        f"NAME:Burn\nAUTHOR:Moll\n{MAIN}\nSB: 2 [MTS:3] Hot Temper\nLAYOUT MAIN:(1,2)(NONE,false,50)|([MTS:3])",
        *[
            f"{MAIN}\n{heading}\n\n2 Hot Temper"
            for heading in ("Sideboard", "SIDEBOARD:", "//Sideboard", "Sideboard (2)", "2 SIDEBOARD", "Réserve")
        ],
    ],
)
def test_a_sideboard(boards, text):
    assert boards(text) == {"main": MAIN_CARDS, "sideboard": {"Hot Temper": 2}}


@pytest.mark.parametrize(
    "text",
    [
        "20 Slag Terraces\n\n3 Cinder Jab\n\n1 Cinder Jab",
        "4 Cinder Jab\n\n20 Slag Terraces",
        "Lands (20)\n20 Slag Terraces\n\nInstants (4)\n4 Cinder Jab",
        "20 LANDS\n20 Slag Terraces\n\n4 INSTANTS and SORC.\n4 Cinder Jab\n-----\nTotal: 24 cards",
        "20 Slag Terraces\n\n// Burn\n4 Cinder Jab",
        "Mana base\n20 Slag Terraces\n\nRemoval\n4 Cinder Jab",
        "20 Slag Terraces\nRemoval:\n4 Cinder Jab",
        "20 Slag Terraces\n\nFlow\n4 Cinder Jab",
        f"My first deck\n\n{MAIN}",
        f"Commander\n{MAIN}",
        f"{MAIN}\n\n// MAYBEBOARD\n2 Hot Temper\n1 No Such Cardd",
        f"{MAIN}\n1x Hot Temper [Cuts{{noDeck}}]\n0 Slag Shower",
        "20x Slag Terraces [Land,Sideboard]\n4x Cinder Jab [Burn,Cuts{noDeck}]",
    ],
)
def test_one_main_deck(boards, text):
    assert boards(text) == {"main": MAIN_CARDS}


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Mire Abbot\n\nDeck\n99 Orchard Rows",
        "// COMMANDER\n1 Mire Abbot\n\n99 Orchard Rows",
        "// Commander (1)\n1 Mire Abbot\n// New Cards (99)\n99 Orchard Rows",
        "99 Orchard Rows\n\n1 Mire Abbot",
        "COMMANDER: 1 Mire Abbot\n99 Orchard Rows",
        "99 Orchard Rows\n//Sideboard\n1 [MTS#4] Mire Abbot #!Commander",
        *[f"1x Mire Abbot {mark}\n99 Orchard Rows" for mark in ("*CMDR*", "[Commander{top}]", "(MTS) 4 (Commander)")],
    ],
)
def test_a_commander(boards, text):
    assert boards(text) == {"main": {"Orchard Rows": 99}, "commander": {"Mire Abbot": 1}}


@pytest.mark.parametrize(
    "top",
    ["About\nName Red Mist\n", "// NAME: Red Mist", "[metadata]\nName=Red Mist\n[Main]", "Red Mist", "Deck: Red Mist"],
)
def test_the_decks_name(library, top):
    deck = read_deck(f"{top}\n{MAIN}", library)
    assert (deck.name, len(deck.played), deck.problems) == ("Red Mist", 24, ())


def test_whatever_is_guessed_or_left_out_is_noted(library):
    deck = read_deck(f"Red Mist\n{MAIN}\n\n2 Hot Temper\nMaybeboard\n1 Slag Shower", library)
    assert [note.line for note in deck.notes] == [1, 5, 7]


def test_a_misspelt_card_on_the_first_line_is_not_taken_for_a_title(boards):
    assert boards(f"Hot Tempr\n{MAIN}") == {"main": MAIN_CARDS, "problems": [1]}


def test_a_title_that_is_also_a_card_is_asked_about(boards):
    assert boards("Hot Temper\n\n" + "1 Cinder Jab\n" * 6) == {"main": {"Cinder Jab": 6}, "problems": [1]}
