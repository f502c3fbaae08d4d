"""What is not understood in full is not read at all."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.compiler import MAX_TEXT, compile_face, is_understood
from manatable.oracle.describe import describe
from manatable.oracle.grammar.faces import read_face
from manatable.oracle.text import lines_of
from tests.oracle.wordings import FACES, PERMANENTS, SPELLS, only, permanent, sorcery
from tests.support.library import real_library

FOREIGN = ["moonlit", "Zorblax", "if the moon is full,", "while it rains", "and sing a song", "Hum a tune."]


def with_insertion(face, lines, line, gap, foreign):
    words = lines[line].split(" ")
    changed = " ".join([*words[:gap], foreign, *words[gap:]])
    return replace(face, text="\n".join([*lines[:line], changed, *lines[line + 1 :]]))


@pytest.mark.parametrize("face", FACES, ids=lambda face: face.text[:40])
def test_a_foreign_word_or_clause_anywhere_makes_it_unread(face):
    lines = face.text.split("\n")
    for line, text in enumerate(lines):
        for gap in range(text.count(" ") + 2):
            for foreign in FOREIGN:
                changed = with_insertion(face, lines, line, gap, foreign)
                assert not is_understood(changed), changed.text


def test_a_foreign_word_or_clause_in_a_real_card_makes_it_unread():
    chance = random.Random(6)
    cards = chance.sample(real_library().search("", 0)[1], 3000)
    faces = [card.front for card in cards if lines_of(card.front.text) and is_understood(card.front)]
    assert len(faces) > 1500
    for face in faces:
        lines = lines_of(face.text)
        line = chance.randrange(len(lines))
        gap = chance.randrange(lines[line].count(" ") + 2)
        changed = with_insertion(face, lines, line, gap, chance.choice(FOREIGN))
        assert not is_understood(changed), changed.text


def test_one_unread_paragraph_leaves_the_whole_spell_to_people():
    text = "Scry 4.\nIf the moon is full, draw two cards."
    assert only(sorcery(text)) == t.Unread("spell", text=text)


def test_an_unread_ability_leaves_the_others_alone():
    reach, song = compile_face(permanent("Reach\n{2}, {T}: Sing a song."))
    assert reach.name == "reach"
    assert (song.kind, song.costs) == ("activated", (t.PayMana("{2}"), t.TapThis()))


def test_an_unread_trigger_still_knows_when():
    assert only(permanent("When this creature dies, sing a song.")).events == (t.EventPattern("dies", t.THIS),)


@pytest.mark.parametrize(
    "text",
    [
        "Untap it.",
        "That player draws a card.",
        "Target Elk gets +1/+1.",
        "Target Elk gains reach and target Ox gains haste until end of turn.",
        "Scry 1. If you do, draw a card.",
        "You gain that much life.",
        "Tap target Elk. If it's your turn, draw a card instead.",
        "You may pay {2}. If you do, tap target Elk. Destroy it.",
        "Return target Elk card to your hand.",
        "Flip a coin.",
        "Choose target Elk. If it's your turn, instead choose an Ox you control.",
    ],
)
def test_words_that_parse_but_leave_doubt_are_unread(text):
    assert read_face(sorcery(text)) == (t.Unread("spell", text=text),)


@pytest.mark.parametrize("label", ["If The Moon Is Full", "Once Per Game", "Sacrifice an Elk", "Only at Night"])
def test_a_title_before_a_dash_is_flavour_unless_it_reads_like_a_rule(label):
    assert is_understood(permanent("Keen Eyes — {T}: Scry 1."))
    assert not is_understood(permanent(f"{label} — {{T}}: Scry 1."))
    assert not is_understood(sorcery(f"Choose one —\n• {label} — Scry 1.\n• Scry 2."))


def test_x_must_come_from_somewhere():
    assert is_understood(sorcery("Scry X.", cost="{X}"))
    assert not is_understood(sorcery("Scry X.", cost="{1}"))
    assert not is_understood(permanent("{T}: Scry X."))


def test_it_is_unread_where_it_could_be_either_creature():
    assert not is_understood(permanent("Whenever this creature blocks an Elk, it gets +1/+1 until end of turn."))


def test_a_name_inside_quotes_is_not_the_holder():
    assert not is_understood(permanent('Equipped creature has "Sacrifice Bog Ox: Scry 4."'))


WORDS = sorted({word for text in SPELLS + PERMANENTS for word in text.split(" ")})


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.data())
def test_shuffled_wording_never_breaks_the_compiler(data):
    words = data.draw(st.sampled_from(SPELLS + PERMANENTS)).split(" ")
    donor = data.draw(st.sampled_from(SPELLS + PERMANENTS)).split(" ")
    start = data.draw(st.integers(0, len(words)))
    graft = data.draw(st.sampled_from([donor[start:], [data.draw(st.sampled_from(WORDS))], [data.draw(st.text())]]))
    text = " ".join([*words[:start], *graft, *words[start + data.draw(st.integers(0, 30)) :]])
    for face in (sorcery(text), permanent(text)):
        for ability in read_face(face):
            assert ability.text
            assert describe(ability)
            assert {type(node).__module__.rpartition(".")[0] for node in t.walk(ability)} == {t.__name__}


@pytest.mark.parametrize(
    "text",
    [
        "Scry 1. " * (MAX_TEXT // 4),
        "you may " * 95 + "scry 1.",
        "Tap target " + "Elk or " * 90 + "Ox.",
        "Tap each Elk " + "attached to each Elk you control " * 30 + ".",
        "Draw a card" + " and you may draw a card" * 30 + " while it rains.",
        "You gain " + "9" * 2500 + " life.",
        "(" * 1400 + "Scry" + ")" * 1400,
        '"' * 2001,
    ],
    ids=range(8),
)
def test_hostile_text_is_simply_unread(text, caplog):
    assert not is_understood(sorcery(text))
    assert not caplog.records


def test_a_fault_in_the_grammar_leaves_the_card_to_people_and_is_logged(monkeypatch, caplog):
    monkeypatch.setattr("manatable.oracle.grammar.faces.read_face", lambda face: [][0])
    assert only(sorcery("Scry 9.", "Faulty Rite")) == t.Unread("spell", text="Scry 9.")
    assert "Faulty Rite" in caplog.text
