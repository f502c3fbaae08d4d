"""Expeditions through the real server: starting, friends, tuning, the end, and a GM's generated adventure."""

import io
import json
import zipfile

import pytest

from manatable.starter.adventures import starter_adventure
from manatable.starter.loader import starter_decks
from manatable.store.keys import campaign_of
from tests.support.binder import scenes
from tests.support.server import eventually


def set_out(server, game="sparks", hero=0, **recipe):
    recipe = {"game": game, "seed": 7, "party": 2, **recipe}
    name = starter_adventure(game).heroes[hero].name
    return server.post("/api/expeditions", server.host_key, recipe=recipe, hero=name)["key"]


def invite(server, key, name):
    """Knock, be admitted by whoever started the game, and return the new seat's key."""
    guest = server.post("/api/join", server.invitation(key)["key"], name=name)["key"]
    (request,) = server.get("/api/door", key)["requests"]
    server.post("/api/door/admit", key, request=request["id"])
    return guest


def story(client):
    return client.catch_up().view["story"]


def press(client, label):
    client.order(next(it["command"] for it in story(client)["offers"] if it["label"].startswith(label)))


def walk_to_a_fight(client):
    """Take the first way at each choice, and let each check fail."""
    while (story(client)["part"] or {}).get("kind") != "fight":
        failing = [it for it in client.view["offers"] if it["kind"] == "fail-check"]
        client.order((failing or client.view["story"]["offers"])[0]["command"])


def enemies(client):
    view = client.catch_up().view
    bodies = (view["objects"][it["body"]] for it in view["players"].values() if it["side"] == "enemy")
    return sorted((it["name"], it["power"], it["toughness"]) for it in bodies)


@pytest.mark.parametrize(
    ("recipe", "complaint"),
    [
        ({"theme": "t:sliver"}, "No creature"),
        ({"sets": ["XYZ"]}, "no set “XYZ”"),
        ({"party": 7}, "at most 6"),
        ({"game": "chess"}, "chess"),
    ],
)
def test_a_world_that_cannot_be_played_is_refused_and_leaves_no_campaign(server, recipe, complaint):
    before = len(server.get("/api/campaigns", server.host_key))
    body = {"recipe": {"game": "sparks", **recipe}}
    assert complaint in server.request("POST", "/api/expeditions", server.host_key, json=body).json()["error"]
    assert len(server.get("/api/campaigns", server.host_key)) == before


def test_whoever_started_it_lets_friends_in_and_nobody_gets_the_gms_seat(server):
    key = set_out(server)
    ben = invite(server, key, "Ben")
    assert server.request("GET", "/api/door", ben).status_code == 403
    assert [it["role"] for it in server.get("/api/door", key)["seats"]] == ["player", "player"]
    gm = next(id for id, it in server.connect(key).view["seats"].items() if it["role"] == "gm")
    server.post("/api/join", server.invitation(key)["key"], name="Cy")
    (request,) = server.get("/api/door", key)["requests"]
    assert (
        server.request("POST", "/api/door/admit", key, json={"request": request["id"], "seat": gm}).status_code == 403
    )
    assert server.request("POST", f"/api/door/seats/{gm}/renew", key).status_code == 403


def test_a_newcomer_is_told_that_nobody_can_let_them_in_until_friends_may(server):
    key = set_out(server)
    ben_key, invitation = invite(server, key, "Ben"), server.invitation(key)["key"]
    ben = server.connect(ben_key)
    cy = server.connect(server.post("/api/join", invitation, name="Cy")["key"], expect=None)
    assert cy.until("waiting")["attended"] is False
    while not (knocks := ben.until("requests")["requests"]):
        pass
    request = {"request": knocks[0]["id"]}
    assert server.request("POST", "/api/door/admit", ben_key, json=request).status_code == 403
    assert ben.ask("order", command={"type": "let-friends-admit", "allowed": True})["type"] == "refusal"

    ana = server.connect(key)
    assert cy.until("waiting")["attended"] is True
    ana.close()
    assert cy.until("waiting")["attended"] is False

    server.connect(key).order({"type": "let-friends-admit", "allowed": True})
    assert server.request("POST", "/api/door/admit", ben_key, json=request | {"seat": ben.seat}).status_code == 403
    assert server.request("GET", "/api/door", ben_key).status_code == 403
    server.post("/api/door/admit", ben_key, **request)
    assert cy.until("welcome")["view"]["seat"]["name"] == "Cy"


def test_a_seed_gives_the_same_fight_though_the_server_is_killed_on_the_way(own_server):
    met = []
    for killed in (False, True):
        key = set_out(own_server)
        walk_to_a_fight(own_server.connect(key))
        if killed:
            own_server.restart()
        press(client := own_server.connect(key), "Start the fight")
        met.append(enemies(client))
        assert b"tuned-fight" in zipfile.ZipFile(io.BytesIO(own_server.get("/api/export", key))).read("state.jsonl")
        assert '"seed"' not in "".join(client.received)
    assert met[0] == met[1] != []
    assert "Traceback" not in own_server.errors


def test_a_companion_spends_the_xp_of_a_fight_and_a_person_keeps_theirs(server):
    ana = server.connect(set_out(server, difficulty="easy"))
    ana.order({"type": "set-pace", "hold": 0})
    walk_to_a_fight(ana)
    fought_at = ana.view["game"]["scene"]["number"]
    while ana.catch_up().view["game"]["scene"]["number"] == fought_at:
        offer = eventually(lambda: next((it for it in story(ana)["offers"] if it["kind"] == "story"), None))
        ana.order(offer["command"])
        if any(it["label"].startswith("Let the table finish") for it in story(ana)["offers"]):
            press(ana, "Let the table finish")

    def xp_left():
        view = ana.catch_up().view
        return {view["players"][id]["mine"]: it["xp"] for id, it in view["game"]["sheets"].items()}

    eventually(lambda: xp_left() == {True: 1, False: 0})
    assert any("spends 1 XP" in line for line in ana.lines)


def test_a_lost_run_shelves_its_hero_and_everyone_can_set_out_again(server):
    key = set_out(server, hero=1, party=1)
    ana = server.connect(key)
    walk_to_a_fight(ana)
    ben_key = invite(server, key, "Ben")
    ben, (hero,) = server.connect(ben_key), [it for it in ana.view["players"] if ana.view["players"][it]["mine"]]
    file = json.dumps(server.get("/api/heroes/character", key, player=hero))
    assert server.request("POST", "/api/heroes/file?home=campaign", ben_key, content=file).is_success
    assert server.request("POST", "/api/expeditions/next", key).status_code == 400
    press(ben, "Ready to fight")
    press(ana, "Start the fight")
    press(ben, "Accept defeat")
    press(ben, "See how it ends")
    end = eventually(lambda: (it := story(ben)["expedition"]["end"])["shelved"] and it)
    assert (end["closing"]["result"], end["recipe"]["seed"]) == ("lost", 7)
    assert ana.view["seat"]["name"] in [it["hero"]["name"] for it in server.get("/api/heroes", server.host_key)]

    again = server.connect(server.post("/api/expeditions/next", key, difficulty="tough")["key"])
    follower = server.connect(server.get("/api/expeditions/next", ben_key)["key"])
    assert (again.seat, follower.seat) == (ana.seat, ben.seat)
    assert story(follower)["expedition"]["difficulty"] == "tough"
    assert [it["mine"] for it in follower.view["players"].values()] == [False, True]
    copy = server.request("POST", "/api/import", server.host_key, content=server.get("/api/export", key)).json()
    assert server.request("GET", "/api/expeditions/next", copy["gm_key"]).status_code == 404

    # A link that is revoked in the next expedition cannot be had again through the last one.
    next_key = server.get("/api/expeditions/next", key)["key"]
    server.post(f"/api/door/seats/{ben.seat}/renew", next_key)
    assert server.request("GET", "/api/expeditions/next", ben_key).status_code == 404

    # With the next expedition deleted, the party can still set out from this one.
    server.post(f"/api/campaigns/{campaign_of(next_key)}/delete", server.host_key)
    assert campaign_of(server.post("/api/expeditions/next", key)["key"]) != campaign_of(next_key)


def test_the_seat_that_lets_people_in_cannot_be_asked_for(server):
    key = set_out(server)
    invite(server, key, "Ben")
    invitation = server.invitation(key)["key"]
    assert [it["name"] for it in server.get("/api/whoami", invitation)["names"]] == ["Ben"]
    own = server.get("/api/whoami", key)
    server.post("/api/join", invitation, name=own["name"])
    (request,) = server.get("/api/door", key)["requests"]
    answer = server.request("POST", "/api/door/admit", key, json={"request": request["id"], "seat": own["seat"]})
    assert answer.status_code == 403


def test_a_gm_makes_an_adventure_redraws_a_stop_and_takes_it_to_another_table(server):
    key = server.create_campaign("nor")["gm_key"]
    server.post("/api/adventure/generated", key, recipe={"game": "nor", "seed": 3, "party": 3})
    prepared, before = server.get("/api/adventure/route", key), scenes(server, key)
    kinds = [stop["kind"] for stop in prepared["route"]["stops"]]
    event = prepared["scenes"][kinds.index("event")]
    server.post("/api/adventure/redraw", key, scene=event)
    assert scenes(server, key)[event]["parts"] != before[event]["parts"]
    assert server.get("/api/adventure/route", key) == prepared
    other = server.create_campaign("nor")["gm_key"]
    assert server.request("POST", "/api/adventure", other, content=server.get("/api/adventure", key)).is_success
    assert server.get("/api/adventure/route", other)["route"] == prepared["route"]


def test_a_gms_players_vote_on_a_map_that_follows_the_binder_and_can_be_withheld(server):
    key = server.create_campaign("sparks")["gm_key"]
    gm, ana = server.connect(key), server.connect(server.seat(key, "Ana"))
    server.post("/api/adventure/generated", key, recipe={"game": "sparks", "seed": 3})
    prepared, written = server.get("/api/adventure/route", key), scenes(server, key)
    stops, ids = prepared["route"]["stops"], prepared["scenes"]
    assert story(ana)["route"] is None
    fork = next(place for place, stop in enumerate(stops) if len(stop["next"]) > 1)
    gm.order({"type": "start-scene", "id": ids[fork]})
    gm.order({"type": "play-part", "title": "Which way?"})
    route = story(ana)["route"]
    assert (route["stops"], route["taken"], list(route["ways"].values())) == (stops, [fork], stops[fork]["next"])
    label, chosen = next(iter(route["ways"].items()))
    ana.order({"type": "choose-way", "label": label})
    assert story(gm)["gm"]["led"]["next"] == ids[chosen]
    ahead = [part["text"] for id in ids[fork + 1 :] for part in written[id]["parts"] if part.get("text")]
    heard = json.dumps(list(map(json.loads, ana.received)))
    assert [text for text in ahead if json.dumps(text)[1:-1] in heard] == []

    server.post("/api/binder/trash", key, id=ids[-1])
    assert "boss" not in [stop["kind"] for stop in story(ana)["route"]["stops"]]
    gm.order({"type": "withhold-route", "withheld": True})
    assert (story(ana)["route"], story(gm)["route"]["taken"]) == (None, [fork])


def test_the_story_waits_for_a_hero_who_is_built_at_the_table(server):
    ana = server.connect(server.post("/api/expeditions", server.host_key, recipe={"game": "sparks"})["key"])
    assert (story(ana)["title"], story(ana)["offers"], story(ana)["solo"]["ended"]) == ("", [], False)
    ana.order({"type": "take-hero", "hero": story(ana)["heroes"][0]["id"]})
    press(ana, "On to")
    assert story(ana)["expedition"]["route"]["taken"] == [0]
    assert any("gains Coins" in line for line in ana.lines)


def test_a_deck_sets_out_in_sparks_as_a_hero_drawn_from_it(server):
    entries = starter_decks()[0].entries
    deck = {"name": "Lamps", "cards": [{"card": card.key, "count": count} for card, count in entries]}
    key = server.post("/api/expeditions", server.host_key, recipe={"game": "sparks"}, deck=deck, suited=True)["key"]
    view = server.connect(key).view
    (hero,) = [it for it in view["players"].values() if it["mine"]]
    assert hero["name"] == "Lamps"
    assert view["objects"][hero["body"]]["card"] in [card.key for card, _ in entries]
