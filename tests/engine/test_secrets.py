import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.campaign import Roll, Say
from manatable.engine.commands.manual.cards import AddCard, Draw, MoveCards, Reveal, Scry
from manatable.engine.commands.manual.permanents import Hide, Tap
from manatable.engine.model.codec import encode
from manatable.engine.model.errors import Refused
from tests.engine.plain import Duel, creature, instant

SECRET = creature(name="Lurking Secret")


@pytest.fixture
def duel():
    return Duel([SECRET])


def knows(duel, seat):
    return "Lurking" in encode((duel.view(seat), duel.lines(seat))).decode()


def test_a_drawn_card_is_named_to_its_owner_and_the_gm_alone(duel):
    id = duel.put(SECRET, duel.ana, "hand")
    duel.do(MoveCards((id,), "library", 0), seat=duel.ana_seat)
    duel.do(Draw(duel.ana), seat=duel.ana_seat)
    watcher = duel.sit("Cy", "spectator")
    assert [knows(duel, seat) for seat in (duel.ana_seat, duel.gm, duel.bo_seat, watcher)] == [True, True, False, False]
    assert "Ana draws a card." in duel.lines(duel.bo_seat)
    assert duel.view(duel.bo_seat).players[duel.ana].counts["hand"] == 1


def test_a_library_is_a_count_until_a_prompt_shows_its_cards(duel):
    duel.put(SECRET, duel.ana, "library")
    assert not any(knows(duel, seat) for seat in (duel.ana_seat, duel.gm))
    duel.do(Scry(duel.ana, 11), seat=duel.ana_seat)
    duel.reload()
    assert (knows(duel, duel.ana_seat), knows(duel, duel.bo_seat)) == (True, False)
    assert duel.view(duel.bo_seat).waiting == (duel.ana,)


def test_a_card_shown_to_one_player_is_shown_to_nobody_else(duel):
    watcher = duel.sit("Cy", "spectator")
    duel.do(Reveal((duel.put(SECRET, duel.ana, "hand"),), (duel.bo,)), seat=duel.ana_seat)
    assert (knows(duel, duel.bo_seat), knows(duel, watcher)) == (True, False)


def test_a_card_played_face_down_shows_only_its_back(duel):
    id = duel.put(SECRET, duel.ana, "hand")
    duel.do(MoveCards((id,), "battlefield", face_down=True), seat=duel.ana_seat)
    assert [obj.face_down for obj in duel.view(duel.bo_seat).objects.values()] == [True]
    assert (knows(duel, duel.ana_seat), knows(duel, duel.bo_seat)) == (True, False)


def test_an_ambush_changes_nothing_that_a_player_receives(duel):
    before = encode((duel.view(duel.ana_seat), duel.lines(duel.ana_seat)))
    duel.do(AddCard(duel.bo, SECRET.key, hidden=True))
    (lurker,) = duel.table.zone(duel.bo, "battlefield")
    duel.do(Tap((lurker,)))
    duel.undo()
    assert encode((duel.view(duel.ana_seat), duel.lines(duel.ana_seat))) == before
    duel.do(Hide(lurker, hidden=False))
    assert knows(duel, duel.ana_seat)


def test_a_hidden_object_is_refused_in_the_words_for_a_missing_one(duel):
    refusals = []
    for id in (duel.put(SECRET, duel.bo, hidden=True), duel.put(SECRET, duel.bo, "hand"), "no such id"):
        with pytest.raises(Refused) as refusal:
            duel.do(Tap((id,)), seat=duel.ana_seat)
        refusals.append(refusal.value.text)
    assert len(set(refusals)) == 1


def test_a_preview_shows_the_sum_but_stops_at_the_library(duel):
    duel.do(MoveCards((duel.put(SECRET, duel.ana, "hand"),), "library", 0))
    spell = duel.put(instant("You gain 2 life. Draw a card.", "{0}"), duel.ana, "hand")
    before = list(duel.state)
    shown = duel.preview(Cast(duel.ana, spell), seat=duel.ana_seat)
    assert ("Life 20 → 22",) in [line.sums for line in shown.lines]
    assert b"Lurking" not in encode(shown)
    assert list(duel.state) == before


def test_a_whisper_reaches_only_those_it_names(duel):
    duel.do(Say("Lurking here", to=("bo",)), seat=duel.ana_seat)
    assert [knows(duel, seat) for seat in (duel.ana_seat, duel.bo_seat, duel.gm)] == [True, True, False]


def test_a_spectator_chats_but_does_not_play(duel):
    watcher = duel.sit("Cy", "spectator")
    duel.do(Say("Hello"), seat=watcher)
    with pytest.raises(Refused, match="spectator"):
        duel.do(Roll("d6"), seat=watcher)
    assert duel.lines()[-1] == "Cy: Hello"


def test_a_player_who_guesses_the_key_of_a_hidden_card_gets_no_copy_until_they_have_seen_it():
    duel = Duel()
    id = duel.put(SECRET, duel.bo, hidden=True)
    with pytest.raises(Refused, match="has no card with the key"):
        duel.do(AddCard(duel.ana, SECRET.key), seat=duel.ana_seat)
    duel.do(Hide(id, False))
    duel.do(AddCard(duel.ana, SECRET.key), seat=duel.ana_seat)
    assert duel.names(duel.ana, "battlefield") == [SECRET.name]
