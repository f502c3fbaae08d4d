from manatable.starter import starter_card
from tests.support.custom_cards import save_card

STATUSES = "/api/cards/statuses"


def test_a_player_learns_how_far_cards_play_themselves_but_not_of_a_secret_one(server, gm_key):
    ogre = {"name": "Zyx Ogre", "type_line": "Creature", "stats": "3/2", "text": "Haste\n~ sings a song."}
    secret = save_card(server, gm_key, ogre, secret=True)
    [stand_in] = server.post("/api/decks/stand-ins", gm_key, names=["Lost Causeway"])
    jab = starter_card("Cinder Jab").key
    asked = {"game": "nor", "keys": [jab, stand_in["key"], secret, "no such card"]}
    public = {jab: "automatic", stand_in["key"]: "manual"}
    assert server.post(STATUSES, gm_key, **asked) == {**public, secret: "assisted"}
    assert server.post(STATUSES, server.seat(gm_key, "Ana"), **asked) == public
    assert "no game called “chess”" in server.request("POST", STATUSES, gm_key, json={**asked, "game": "chess"}).text


def test_a_player_learns_why_a_card_cannot_work_but_not_of_a_secret_one(server, gm_key):
    secret = save_card(
        server, gm_key, {"name": "Zyx Silt", "type_line": "Sorcery", "text": "Mill two cards."}, secret=True
    )
    asked = {"game": "sparks", "keys": [starter_card("Cinder Jab").key, secret]}
    found = server.post("/api/cards/cautions", gm_key, **asked)
    assert {key: [it["label"] for it in cautions] for key, cautions in found.items()} == {secret: ["Mill does nothing"]}
    assert server.post("/api/cards/cautions", server.seat(gm_key, "Ana"), **asked) == {}
