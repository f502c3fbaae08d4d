import pytest

from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("decks") / "data") as running:
        yield running


def test_the_curve_counts_the_spells_in_play_by_cost(server):
    lines = [
        {"card": "starter:cinder-jab", "count": 4},
        {"card": "starter:mire-abbot", "count": 1, "board": "commander"},
        {"card": "starter:hot-temper", "count": 2, "board": "sideboard"},
        {"card": "starter:chalk-downs", "count": 20},
        {"card": "stand-in:Lost Causeway|Land", "count": 2},
        {"card": "stand-in:Lost Spell|Instant", "count": 3},
    ]
    figures = server.post("/api/decks/figures", server.host_key, lines=lines)
    assert figures["curve"] == [0, 4, 0, 1, 0, 0, 0, 0]
    assert (figures["profile"]["hp"], figures["profile"]["size"]) == (22, 30)


def test_a_card_that_has_left_the_library_becomes_a_problem(server):
    deck = server.post("/api/decks/open", server.host_key, lines=[{"card": "custom:gone", "count": 3}])
    assert [(problem["count"], problem["board"]) for problem in deck["problems"]] == [(3, "main")]


def test_too_many_cards_and_strangers_are_refused(server):
    lines = [{"card": "starter:chalk-downs", "count": 600}] * 2
    answer = server.request("POST", "/api/decks/figures", server.host_key, json={"lines": lines})
    assert (answer.status_code, answer.json()["error"]) == (400, "This deck has 1,200 cards, and the limit is 1,000.")
    assert server.request("POST", "/api/decks/read", content=b"4 Cinder Jab").status_code in (401, 403)
