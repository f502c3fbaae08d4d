"""Last time, and the page to take home."""

import random
import time
from html.parser import HTMLParser

import pytest

from manatable.engine.model.entities import Player
from tests.map.files import RED, encoded
from tests.properties.tables import TABLES
from tests.support.binder import a_scene, save, write
from tests.support.journal import write_page
from tests.support.server import install

HOSTILE = "<img src=x onerror=alert(1)>"
AMBUSH = {"type": "nor.fight", "title": "The ambush", "enemies": [{"line": "Ogre 4/3"}]}
FORD = {"type": "choice", "title": "The ford", "ways": [{"label": "Wade"}, {"label": "Ferry"}]}


@pytest.fixture(params=TABLES)
def keys(server, request):
    """After an evening with a choice, a meeting, loot and quests, of which some are only Ana's or the GM's."""
    game = TABLES[request.param](random.Random(1))
    keys = install(server.data, game.state)
    key, gm = keys["gm"], server.connect(keys["gm"])
    ana = next(it.id for it in game.state.all(Player) if it.seat == "ana")

    def page(title, kind, *audience, **fields):
        id = write(server, key, {"type": "page", "title": title, "kind": kind, **fields})
        server.post("/api/binder/share", key, id=id, audience=audience)
        return id

    gm.order(
        {"type": "start-scene", "id": write(server, key, a_scene(text="The sails turn.", parts=[FORD]))}, override=True
    )
    gm.order({"type": "end-part", "title": "The ford", "result": "Ferry"})
    portrait = server.request("POST", "/api/uploads?use=portrait", key, content=encoded(RED)).json()["picture"]
    oda = {
        "page": page("Oda", "person", text="She drowned him.", portrait=portrait),
        "name": "Oda",
        "portrait": portrait,
    }
    gm.order({"type": "put-on-stage", "person": oda})
    gm.order({"type": "speak", "person": oda, "text": f"Mind the step. {HOSTILE}"})
    gm.order({"type": "put-on-stage", "person": {"page": "x", "name": "The assassin"}})
    gm.ask("undo")
    for item, secret in ((f"Rope {HOSTILE}", False), ("Signet", True)):
        gm.order(
            {"type": "give-loot", "loot": {"items": [{"name": item}], "to": "each"}, "players": [ana], "secret": secret}
        )
    steps = [{"text": "Ask around", "done": True}, {"text": "Open the tomb", "hidden": True}, {"text": "Drag the weir"}]
    text = "<script>alert(1)</script> [x](javascript:f()) ![x](https://x.test/x.png)\n\n> [!secret]\n> He is dead."
    page("Find the miller", "quest", "everyone", steps=steps, text=text)
    page("Rob Bo", "quest", "ana")
    return keys


def test_last_time_is_drawn_from_what_everyone_knows(server, keys):
    text = server.get("/api/evening/draft", keys["gm"])["text"]
    assert text.replace("\n\n", "\n").splitlines() == [
        "## Choices made",
        "- The ford: Ferry",
        "## People met",
        "- Oda",
        "## Loot",
        r"- Ana: Rope \<img src=x onerror=alert(1)\>",
        "## Open quests",
        "- [[Find the miller]]: Drag the weir",
        "## Where we left off",
        "- The Mill",
    ]


def test_the_gm_edits_it_and_each_player_adds_what_only_they_know(server, keys):
    id = server.get("/api/evening/draft", keys["gm"])["page"]
    save(server, keys["gm"], {"type": "page", "title": "Evening 1", "text": "You took the ferry."}, id)
    assert b"took the ferry" not in server.get("/api/take-home", keys["bo"])
    server.connect(keys["gm"]).order({"type": "open-evening", "page": id})
    assert server.connect(keys["bo"]).view["evening"] == {"number": 2, "page": id, "state": "opening"}
    assert b"took the ferry" in server.get("/api/take-home", keys["bo"])

    own = server.get("/api/evening/own", keys["ana"])
    assert [it["detail"] for it in own["Loot"]] == ["Signet"]
    assert [it["subject"] for it in own["Open quests"]] == ["Rob Bo"]
    assert server.get("/api/evening/own", keys["bo"]) == {}
    following = server.get("/api/evening/draft", keys["gm"])
    assert following["page"] != id
    assert [line for line in following["text"].splitlines() if "##" in line] == [
        "## Open quests",
        "## Where we left off",
    ]
    assert "sails" not in server.get("/api/recap", keys["gm"]).decode()
    assert server.connect(keys["bo"]).ask("order", command={"type": "open-evening"})["type"] == "refusal"


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_a_page_to_take_home_is_whole_inert_and_only_that_seats(server, keys):
    ana, bo, gm = (Read(server.get("/api/take-home", keys[seat])) for seat in ("ana", "bo", "gm"))
    view = server.connect(keys["ana"]).view
    held = {
        it["name"]
        for it in view["objects"].values()
        if it["zone"] == "hand" and it["card"] and view["players"][it["owner"]]["mine"]
    }
    assert held
    for words in (
        *held,
        "Signet",
        "Rob Bo",
        "The sails turn.",
        f"Mind the step. {HOSTILE}",
        "<script>alert(1)</script>",
    ):
        assert words in ana.text
    assert [words for words in ("Signet", "Rob Bo") if words in bo.text] == []
    for words in ("She drowned him.", "He is dead.", "Open the tomb"):
        assert (words in gm.text, words in ana.text) == (True, False)
    assert "assassin" not in ana.text

    assert "script" not in ana.tags
    assert not any(name.startswith("on") for name, _ in ana.attributes)
    addresses = [value for name, value in ana.attributes if name in ("src", "href")]
    ids = {f"#{value}" for name, value in ana.attributes if name == "id"}
    assert [it[:23] for it in addresses if it not in ids] == ["data:image/webp;base64,"]


def test_last_time_is_due_after_the_host_was_stopped(own_server):
    key = own_server.create_campaign("nor")["gm_key"]
    own_server.connect(key).order({"type": "put-on-stage", "person": {"page": "oda", "name": "Oda"}})
    assert own_server.get("/api/evening/due", key) == {"due": False}
    time.sleep(1 - time.time() % 1)  # The log keeps whole seconds.
    own_server.restart()
    assert own_server.get("/api/evening/due", key) == {"due": True}
    own_server.connect(key).order({"type": "open-evening"})
    assert own_server.get("/api/evening/due", key) == {"due": False}


def test_last_time_has_what_the_gm_showed_and_ended_by_hand_for_those_who_know_it(server):
    key = server.create_campaign("nor")["gm_key"]
    gm, ana = server.connect(key), server.seat(key, "Ana")
    letter, quest = write_page(server, key, "A letter"), write_page(server, key, "Salt", "", ["everyone"], kind="quest")
    dream = write_page(server, key, "A dream", audience=[server.connect(ana).seat])
    scene = write(server, key, a_scene(parts=[FORD | {"title": "Which way?"}, AMBUSH, AMBUSH | {"title": "Fight"}]))
    gm.order({"type": "start-scene", "id": scene})
    gm.order({"type": "end-part", "title": "Which way?", "result": "Ferry"})
    gm.order({"type": "end-part", "title": "The ambush", "result": "success"})
    gm.order({"type": "end-part", "title": "Fight", "result": "failure"})
    gm.order({"type": "put-on-stage", "person": {"page": "x", "name": "The assassin"}})
    for page in (letter, dream):
        server.post("/api/journal/show", key, id=page)
    server.post("/api/journal/quest", key, id=quest, state="failed")
    gm.ask("undo")
    lines = server.get("/api/evening/draft", key)["text"].splitlines()
    assert [line[2:] for line in lines if line.startswith("- ")] == [
        "Which way? Ferry",
        "The ambush: won",
        "Fight in “The Mill”: lost",
        "[[A letter]]",
        "[[Salt]]: failed",
        "The Mill",
    ]
    gm.order({"type": "open-evening"})
    assert [it["subject"] for it in server.get("/api/evening/own", ana)["Found out"]] == ["A dream"]
    assert server.get("/api/evening/draft", key)["text"] == "## Where we left off\n- The Mill"


def test_someone_met_tonight_is_not_listed_under_an_earlier_evening(server, gm_key):
    gm = server.connect(gm_key)
    gm.order({"type": "put-on-stage", "person": {"page": "a", "name": "Oda"}})
    gm.order({"type": "open-evening"})
    gm.order({"type": "put-on-stage", "person": {"page": "b", "name": "Tam"}})
    first = Read(server.get("/api/take-home", gm_key)).text.partition("Evening 1")[2].partition("Journal")[0]
    assert ("Oda" in first, "Tam" in first) == (True, False)


def test_loot_that_waits_is_listed_only_under_the_latest_evening(server, keys):
    gm = server.connect(keys["gm"])
    gm.order({"type": "open-evening"})
    gm.order({"type": "give-loot", "loot": {"items": [{"name": "Lantern"}], "to": "party"}})
    tonight, _, before = Read(server.get("/api/take-home", keys["bo"])).text.partition("Evening 1")
    assert "Still to share out: Lantern" in tonight
    assert ("Rope" in before, "Lantern" in before) == (True, False)
