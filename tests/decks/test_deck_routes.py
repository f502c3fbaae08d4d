import pytest

from tests.support.card_files import all_printings, import_documents, mtgjson_card, mtgjson_set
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


def test_the_printing_that_a_list_chose_reaches_the_export_and_the_table(server):
    old = mtgjson_set("OLD", [mtgjson_card("Zyx Elk", set_code="OLD", number="7a", rarity="rare")])
    new = mtgjson_set("NEW", [mtgjson_card("Zyx Elk", set_code="NEW")], releaseDate="2024-01-01")
    import_documents(server.data, all_printings(old, new))
    gm_key = server.create_campaign("nor")["gm_key"]
    for listed, printing in (("Zyx Elk (NEW) 1", ("NEW", "common")), ("Zyx Elk (OLD) 7a", ("OLD", "rare"))):
        seat_key = server.seat(gm_key, "Ana")
        [entry] = server.request("POST", "/api/decks/read", seat_key, content=f"40 {listed}").json()["main"]
        lines = [{"card": entry["card"]["key"], "count": 40}]
        assert server.post("/api/decks/export", seat_key, lines=lines, style="arena") == f"Deck\n40 {listed}\n"
        ana = server.connect(seat_key)
        ana.order({"type": "nor.create-character", "name": "Vessa", "deck": {"name": "Elks", "cards": lines}})
        kept = ana.view["cards"][entry["card"]["key"]]["card"]["printing"]
        assert (kept["set_code"], kept.get("rarity", "common")) == printing
