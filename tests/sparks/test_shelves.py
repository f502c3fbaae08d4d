"""What the builder and the shop are sent."""

import pytest

from manatable.starter import starter_card
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shelves") / "data") as running:
        yield running


@pytest.fixture
def gm(server):
    return server.create_campaign("sparks")["gm_key"]


def names(listings):
    return [listing["card"]["name"] for listing in listings]


def surprise(server, key, **chosen):
    """Make a random character, and return its card's object."""
    build = server.post("/api/sparks/surprise", key, **chosen)
    client = server.connect(key)
    support = [listing["card"]["key"] for listing in build["support"]]
    character = build["character"]["card"]["key"]
    client.order(
        {
            "type": "sparks.create-character",
            "name": "A",
            "bonus": build["ability"],
            "card": character,
            "support": support,
        }
    )
    return list(client.catch_up().view["players"].values())[-1]["body"]


def test_a_shelf_shows_only_legal_cards_until_another_is_searched_for(server, gm):
    shelf = server.post("/api/sparks/shelf", gm, purpose="support", identity="R", kind="spells")
    assert "Cinder Jab" in names(shelf["legal"])
    assert {"Dawn Riposte", "Ember Swift"}.isdisjoint(names(shelf["legal"] + shelf["illegal"]))
    [found] = server.post("/api/sparks/shelf", gm, purpose="support", identity="R", query="dawn rip")["illegal"]
    assert [problem["text"] for problem in found["problems"]] == [
        "Dawn Riposte is white, and must be red or colourless."
    ]


@pytest.mark.parametrize("ability", ["rage", "savant", "prayer", "evasion", "wilder"])
def test_surprise_me_makes_a_character_that_the_rules_accept(server, gm, ability):
    assert surprise(server, server.seat(gm, "Ana"), ability=ability)


def test_the_shop_lists_legal_replacements_with_their_prices(server, gm):
    body = surprise(server, gm, character=starter_card("Forgeyard Duelist").key)
    shelf = server.post("/api/sparks/shelf", gm, purpose="replace", subject=body)["legal"]
    offers = {listing["card"]["name"]: (listing["price"], listing["step"]) for listing in shelf}
    assert offers["Forgeyard Champion"] == (3, "One grade rarer")
    assert {"Mistress of the Quench", "Flue Sweep"}.isdisjoint(offers)


def test_a_player_cannot_shop_for_another_or_appraise_an_encounter(server, gm):
    body, ana = surprise(server, gm), server.seat(gm, "Ana")
    shopping = server.request("POST", "/api/sparks/shelf", ana, json={"purpose": "replace", "subject": body})
    appraising = server.request("POST", "/api/sparks/appraisal", ana, json={"encounter": {"name": "A", "enemies": []}})
    assert "do not play" in shopping.json()["error"]
    assert appraising.status_code == 403
