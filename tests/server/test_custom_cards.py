"""Custom cards on the shelf: their edits reach the campaigns, and the shelf is backed up."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from manatable.store.keys import campaign_of
from manatable.store.migrations import raw
from tests.support.binder import a_scene, write
from tests.support.card_files import import_documents
from tests.support.custom_cards import card_body, on_shelf, save_card
from tests.support.server import eventually

RELEASED_FILE = Path(__file__).parents[1] / "store" / "formats" / "1" / "custom-cards.json"
WOLF = {"name": "Zyx Wolf", "type_line": "Creature", "stats": "7/7"}


def ogre(text):
    return {"name": "Zyx Ogre", "type_line": "Creature", "stats": "3/2", "text": text}


def texts_found(server, key):
    return [card["faces"][0].get("text", "") for card in server.get("/api/cards", key, query="zyx")["cards"]]


def bring_in(gm, key):
    return gm.order({"type": "add-card", "player": "opposition", "card": key})


def in_play(gm, key):
    return gm.catch_up().view["cards"][key]


def text_in_play(gm, key):
    return in_play(gm, key)["card"]["faces"][0]["text"]


def go_back(gm, kind, **fields):
    answer = gm.ask(kind, **fields)
    assert answer["type"] == "ack", answer
    return answer["id"]


def test_only_finished_text_is_played_and_a_stale_save_or_the_trash_loses_nothing(own_server):
    server, host = own_server, own_server.host_key
    key = save_card(server, host, {"name": "Zyx O"}, draft=True)
    assert texts_found(server, host) == []
    assert [head["title"] for head in server.get("/api/binder", host, home="shelf", drafts=True)] == ["Zyx O"]
    save_card(server, host, ogre("Haste"), key=key)
    stale = server.post("/api/binder/document", host, **on_shelf(key), body=card_body(ogre("Reach")), base=1)
    unready = server.post("/api/binder/document", host, **on_shelf(key), body=card_body({"name": "Zyx"}), base=2)
    assert stale["stale"]
    assert "needs a type" in unready["problem"]
    assert texts_found(server, host) == ["Haste"]
    server.post("/api/binder/trash", host, **on_shelf(key))
    assert texts_found(server, host) == []
    server.post("/api/binder/revision", host, **on_shelf(key), number=3)
    assert texts_found(server, host) == ["Reach"]


def test_an_edit_reaches_open_and_closed_campaigns_in_every_printing(own_server):
    server = own_server
    key = save_card(server, server.host_key, ogre("Haste"))
    keys = (key, f"{key}@CUSTOM:")
    gm_keys = [server.create_campaign("nor")["gm_key"] for _ in range(2)]
    for gm in map(server.connect, gm_keys):
        for each in keys:
            bring_in(gm, each)
    gm = server.restart().connect(gm_keys[0])
    save_card(server, server.host_key, ogre("Reach"), key=key)
    assert [text_in_play(gm, each) for each in keys] == ["Reach", "Reach"]
    assert [text_in_play(server.connect(gm_keys[1]), each) for each in keys] == ["Reach", "Reach"]


def test_going_back_keeps_the_new_text_and_the_ruling(server, gm_key):
    gm, key = server.connect(gm_key), save_card(server, gm_key, ogre("Haste"))
    brought = bring_in(gm, key)
    gm.order({"type": "rule-on-card", "card": key, "ruling": "It hates bells."})
    save_card(server, gm_key, ogre("Reach"), key=key)

    def state():
        return text_in_play(gm, key), in_play(gm, key).get("ruling", "")

    assert state() == ("Reach", "It hates bells.")
    go_back(gm, "undo")
    assert state() == ("Reach", "")
    save_card(server, gm_key, ogre("Menace"), key=key)
    go_back(gm, "redo")
    assert state() == ("Menace", "It hates bells.")
    rewound = go_back(gm, "rewind", to=brought)
    assert key not in gm.catch_up().view["cards"]
    save_card(server, gm_key, ogre("Trample"), key=key)
    go_back(gm, "return", to=rewound)
    assert state() == ("Trample", "It hates bells.")


def test_a_card_in_play_that_loses_the_face_it_shows_shows_its_front(server, gm_key):
    gm, key = server.connect(gm_key), save_card(server, gm_key, ogre("Haste"), WOLF)
    bring_in(gm, key)
    [obj] = gm.catch_up().view["objects"]
    gm.order({"type": "transform", "obj": obj})
    assert gm.catch_up().view["objects"][obj]["name"] == "Zyx Wolf"
    save_card(server, gm_key, ogre("Reach"), key=key)
    assert gm.catch_up().view["objects"][obj]["name"] == "Zyx Ogre"
    gm.order({"type": "destroy", "objects": [obj]})
    go_back(gm, "undo")
    assert server.connect(gm_key).view["objects"][obj]["name"] == "Zyx Ogre"


def test_an_import_beside_the_server_reaches_an_open_campaign(own_server):
    def import_set(text):
        card = f"<card><name>Zyx Ogre</name><set>FEN</set><type>Creature</type><pt>3/2</pt><text>{text}</text></card>"
        import_documents(
            own_server.data, f"<cockatrice_carddatabase><cards>{card}</cards></cockatrice_carddatabase>".encode()
        )

    gm, key = own_server.connect(own_server.create_campaign("nor")["gm_key"]), "custom:FEN:zyx ogre"
    import_set("Haste")
    bring_in(gm, key)
    import_set("Reach")
    assert eventually(lambda: text_in_play(gm, key) == "Reach")


def test_a_restore_brings_texts_back_and_takes_nothing_away(own_server):
    server, host = own_server, own_server.host_key
    edited, gone = save_card(server, host, ogre("Haste")), save_card(server, host, ogre("Menace"))
    backup = server.post("/api/shelf/backups", host)["id"]
    save_card(server, host, ogre("Reach"), key=edited)
    server.post("/api/binder/trash", host, **on_shelf(gone))
    server.post("/api/binder/trash/empty", host, home="shelf")
    save_card(server, host, ogre("Trample"))
    server.post("/api/shelf/restore", host, backup=backup)
    assert sorted(texts_found(server, host)) == ["Haste", "Menace", "Trample"]
    between = server.get("/api/binder/revision", host, **on_shelf(edited), number=2)
    assert between["body"]["design"]["faces"][0]["text"] == "Reach"
    assert [it["occasion"] for it in server.get("/api/shelf", host)["backups"]] == ["before-restore", "by-hand"]


@pytest.mark.parametrize("content", [b"not a database" * 100, b"", None], ids=["overwritten", "emptied", "deleted"])
def test_a_damaged_shelf_stops_nothing_else_and_is_restored_from_the_backup_made_at_the_stop(own_server, content):
    server, host = own_server, own_server.host_key
    shutil.copy(RELEASED_FILE, server.data)
    gm_key = server.create_campaign("nor")["gm_key"]
    ana, key = server.seat(gm_key, "Ana"), save_card(server, host, ogre("Haste"), secret=False)
    bring_in(server.connect(gm_key), key)
    server.stop()
    path = server.data / "shelf.sqlite"
    path.unlink() if content is None else path.write_bytes(content)
    assert text_in_play(server.start().connect(gm_key), key) == "Haste"
    assert server.get("/api/cards", ana, query="cinder jab")["total"] == 1
    state = server.get("/api/shelf", host)
    assert "restore it from a backup" in state["problems"][0]
    server.post("/api/shelf/restore", host, backup=state["backups"][0]["id"])
    assert (texts_found(server, host), texts_found(server, ana)) == (["Menace", "Haste"], ["Haste"])
    assert server.get("/api/shelf", host)["problems"] == []


def test_with_every_source_damaged_a_player_has_the_starter_set_and_only_the_host_is_told(own_server):
    server, host = own_server, own_server.host_key
    gm_key = server.create_campaign("nor")["gm_key"]
    ana = server.seat(gm_key, "Ana")
    for name in ("custom-cards.json", "shelf.sqlite", "cards.sqlite"):
        (server.data / name).write_bytes(b"not what it was" * 100)
    assert server.get("/api/cards", ana, query="cinder jab")["total"] == 1
    assert server.request("GET", "/api/shelf", ana).status_code == 403
    refusal = server.request("GET", "/api/binder", gm_key, params={"home": "shelf"}).json()["error"]
    told = [refusal, *server.get("/api/shelf", host)["problems"], server.get("/api/cards/data", host)["problem"]]
    assert [text.split()[:2] for text in told] == [["The", "shelf"]] * 2 + [
        ["custom-cards.json", "in"],
        ["cards.sqlite", "in"],
    ]
    assert str(server.data) not in "".join(told)


def test_an_edit_reaches_scenes_and_decks_but_a_secret_one_reaches_no_players_deck(server):
    gm_key = server.create_campaign("sparks")["gm_key"]
    ana, key = server.seat(gm_key, "Ana"), save_card(server, gm_key, ogre("Haste"), secret=False)
    deck = {"type": "deck", "lines": [{"card": key, "count": 1}]}
    scene = write(
        server, gm_key, a_scene(parts=[{"type": "sparks.fight", "title": "Ambush", "enemies": [{"card": key}]}])
    )
    documents = [
        (gm_key, {"id": scene}),
        (gm_key, {"id": write(server, gm_key, deck, home="shelf"), "home": "shelf"}),
        (ana, {"id": write(server, ana, deck)}),
    ]
    gm = server.connect(gm_key)
    gm.order({"type": "start-scene", "id": scene})

    def texts():
        cards = [server.get("/api/binder/document", who, **which)["cards"][key] for who, which in documents]
        return [card["faces"][0]["text"] for card in cards]

    save_card(server, gm_key, ogre("Reach"), key=key, secret=False)
    assert texts() == ["Reach", "Reach", "Reach"]
    save_card(server, gm_key, ogre("Menace"), key=key, secret=True)
    assert texts() == ["Menace", "Menace", "Reach"]
    campaign = server.data / "campaigns" / f"{campaign_of(gm_key)}.sqlite"
    with closing(sqlite3.connect(campaign)) as db:
        [copy] = raw.entities(db, "prepared-scene").values()
    assert [card["faces"][0]["text"] for card in copy["cards"]] == ["Menace"]


def test_a_player_who_knows_a_secret_cards_key_cannot_bring_it_in(server, gm_key):
    ana, key = server.connect(server.seat(gm_key, "Ana")), save_card(server, gm_key, ogre("Haste"))
    answer = ana.ask("order", command={"type": "add-card", "player": "opposition", "card": key})
    assert "has no card with the key" in answer["reason"]
