"""Tables, XML and JSON; encodings; what is refused; and what is written."""

import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manatable.decks.export import as_arena, as_text
from manatable.decks.model import Deck, DeckEntry
from manatable.decks.reader import read_deck
from manatable.decks.stand_in import stand_in, stand_in_for_key
from manatable.errors import ManatableError

MAREN = "Maren, Keeper of Lamps"
EXPECTED = {"main": {MAREN: 4, "Karak-dûm": 1}, "sideboard": {"Hot Temper": 2}}
TEXT = f"4 {MAREN}\n1 Karak-dûm\nSideboard\n2 Hot Temper\n"


def archidekt(name, quantity, *categories):
    return {"quantity": quantity, "categories": categories, "card": {"oracleCard": {"name": name}}}


def moxfield(counts):
    return {name: {"quantity": count, "card": {"name": name}} for name, count in counts.items()}


FILES = {
    "text": TEXT,
    "csv": f'Board,Qty,Name\nmain,4,"{MAREN}"\nmain,1,Karak-dûm\nside,2,Hot Temper\nmaybe,1,Cinder Jab',
    "csv unquoted": f"name,count,section\n{MAREN},4,nonlands\nKarak-dûm,1,lands\nHot Temper,2,sideboard",
    "spreadsheet": f"sep=;\nMy deck;;\n;;\nCARD NAME;QUANTITY;Sideboarded\n{MAREN};4,0;No\n;;\nKarak-dûm;1;No\n"
    "Hot Temper;2;Yes\nTotal;7;",
    "tabs": f"Count\tCard\n4\t{MAREN}\n1\tKarak-dûm\nSideboard\n2\tHot Temper",
    "mtgo": f'<?xml version="1.0" encoding="utf-8"?>\n<Deck><Cards Quantity="4" Sideboard="false" Name="{MAREN}"/>\n'
    '<Cards Quantity="1" Name="Karak-dûm"/><Cards Quantity="2" Sideboard="true" Name="Hot Temper"/></Deck>',
    "cockatrice": f'<cockatrice_deck><zone name="main"><card number="4" name="{MAREN}"/><card name="Karak-dûm"/></zone>'
    '<zone name="side"><card number="2" name="Hot Temper"/></zone>'
    '<zone name="tokens"><card number="1" name="Eel"/></zone></cockatrice_deck>',
    "mtgjson": json.dumps(
        {
            "data": {
                "mainBoard": [{"name": MAREN, "count": 4}, {"name": "Karak-dûm", "count": 1}],
                "sideBoard": [{"name": "Hot Temper", "count": 2}],
            }
        }
    ),
    "archidekt": json.dumps(
        {
            "categories": [{"name": "Sideboard", "includedInDeck": True}, {"name": "Cuts", "includedInDeck": False}],
            "cards": [
                archidekt(MAREN, 4),
                archidekt("Karak-dûm", 1, "Land", "Cuts"),
                archidekt("Hot Temper", 2, "Sideboard"),
                archidekt("Cinder Jab", 1, "Cuts"),
            ],
        }
    ),
    "moxfield": json.dumps(
        {"mainboard": moxfield(EXPECTED["main"]), "sideboard": moxfield(EXPECTED["sideboard"])},
    ),
    "moxfield boards": json.dumps(
        {
            "boards": {
                "mainboard": {"cards": moxfield(EXPECTED["main"])},
                "sideboard": {"cards": moxfield(EXPECTED["sideboard"])},
                "maybeboard": {"cards": moxfield({"Cinder Jab": 1})},
            }
        }
    ),
}


@pytest.mark.parametrize("form", FILES)
def test_every_format_in_every_encoding_gives_the_same_deck(boards, form):
    for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"):
        for line_end in ("\n", "\r\n", "\r"):
            assert boards(FILES[form].replace("\n", line_end).encode(encoding)) == EXPECTED, (encoding, line_end)
    assert boards(f"```text\n{FILES[form]}\n```") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        'Count,Name,Note\n4,Cinder Jab,"two\nlines"\n1,No Such Cardd,',
        "Count,Name\n4,Cinder Jab\n\nsome,Hot Temper",
        "Count,Name\n4,Cinder Jab\n\n,Hot Temper",
        "Count,Name\n4,Cinder Jab\n\n2,",
        '<?xml version="1.0"?>\n<Deck>\n<Cards Quantity="4" Name="Cinder Jab"/>\n<Cards Name="No Such Cardd"/></Deck>',
    ],
)
def test_a_problem_names_the_line_in_the_file(boards, text):
    assert boards(text) == {"main": {"Cinder Jab": 4}, "problems": [4]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no cards"),
        ("https://www.moxfield.com/decks/abc", "Moxfield, choose More, then Export"),
        ("archidekt.com/decks/123/elves\n", "Archidekt, export it as text"),
        ("https://decks.example/1", "export it as text"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ('<!DOCTYPE Deck [<!ENTITY a "b">]><Deck/>', "DTD"),
        ("<Deck>\n<Cards", "damaged at line 2"),
        ("<cockatrice_carddatabase/>", "neither an MTGO nor a Cockatrice deck"),
        ('{"data":\n{"mainBoard": [', "damaged at line 2"),
        ('// Mine\n{"mainBoard": [\n"Cinder Jab"\n]}', "damaged at line 1"),
        ('{"mainBoard": [{"count": 1}]}', "missing required field `name`"),
        ('[{"object": "card"}]', "cards import"),
        ("[" * 100_000, "not a deck"),
        ('Count,Name\n1,"Cinder Jab\n1,Hot Temper\n', "Line 2 opens a quotation mark"),
        (b"PK\x03\x04rest", "spreadsheet"),
        (b"\x01\x00\x00\x07\x08\x09\x10\x11", "not a text file"),
        (codecs.BOM_UTF8 + b" " * 2 * 1024 * 1024, "2 MB"),
        ("1001 Chalk Downs", "limit is 1,000"),
        ("x\n" * 5001, "5,000"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_refusal_names_its_cause(library, data, cause):
    with pytest.raises(ManatableError, match=cause):
        read_deck(data, library)


def test_a_thousand_cards_are_within_the_limit(boards):
    assert boards("1000 Chalk Downs") == {"main": {"Chalk Downs": 1000}}


@given(form=st.sampled_from(sorted(FILES)), at=st.integers(0, 400), cut=st.integers(0, 20), junk=st.binary(max_size=9))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(library, form, at, cut, junk):
    data = FILES[form].encode()
    at %= len(data)
    with suppress(ManatableError):
        deck = read_deck(data[:at] + junk + data[at + cut :], library)
        assert deck.main or deck.sideboard or deck.problems or deck.notes


@given(st.lists(st.sampled_from([*'4x ()[]{}|*#^"/,;:<>\t\\-', "Hot Temper", "SB:", "²", "\ud800"]), max_size=12))
def test_no_line_with_a_count_vanishes(library, pieces):
    deck = read_deck(f"Deck\n4 Cinder Jab\n3 Slag {''.join(pieces)}\n4 Chalk Downs", library)
    assert len(deck.played) == 8
    assert [item.line for item in (*deck.problems, *deck.notes)] == [3]


@pytest.mark.parametrize("write", [as_text, as_arena])
def test_an_exported_deck_reads_back_the_same(library, invented_cards, write):
    entries = tuple(DeckEntry(card, 1 + at % 4) for at, card in enumerate(invented_cards) if not card.token)
    deck = Deck("Red Mist", main=entries[:-3], sideboard=entries[-3:-1], commander=entries[-1:])
    assert read_deck(write(deck), library) == deck


def test_arena_names_faces_in_its_own_way(library):
    deck = read_deck("1 Millstone Giant // Grind\n1 Ebb\n1 Sink", library)
    assert as_arena(deck) == "Deck\n1 Millstone Giant (INV) 7\n1 Ebb // Flow (INV) 7\n1 Sink /// Swim (INV) 7\n"


@given(
    st.text("aB |:/é\n", min_size=1).filter(lambda name: name.replace("|", "").strip()), st.sampled_from(["", "Land"])
)
def test_a_stand_in_is_rebuilt_from_its_key(name, card_type):
    card = stand_in(name, card_type)
    assert stand_in_for_key(card.key) == card


def test_a_stand_in_for_a_basic_land_is_that_land():
    assert stand_in("forest").front.type_line == "Basic Land — Forest"
    assert stand_in_for_key("starter:cinder-jab") is None


def test_a_title_above_a_tables_header_is_noted_and_changes_nothing(library):
    clean = "Count,Name\n4,Cinder Jab"
    titled = read_deck(f"Exported on 3 May,\n,\n{clean}", library)
    assert (titled.name, titled.main) == ("", read_deck(clean, library).main)
    assert [note.line for note in titled.notes] == [1]
