"""A map is a document: each edit is a revision, and the table follows its history and its trash."""

import random

from PIL import Image

from tests.map.files import encoded
from tests.support.server import eventually

CELLAR = {"name": "Cellar", "sketch": ["@..+.."], "fog": True}
CRATE = {"kind": "object", "points": [[1.5, 0.5]], "name": "Crate"}


def board(client):
    return client.catch_up().view["game"]["map"]["board"]


def objects(client):
    return [it["name"] for it in board(client)["features"] if it["kind"] == "object"]


def test_each_edit_is_a_revision_that_can_be_restored_and_play_makes_none(server, gm_key):
    gm, ana_key = server.connect(gm_key), server.seat(gm_key, "Ana")
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    id, door = board(gm)["id"], next(it["id"] for it in board(gm)["features"] if it["kind"] == "door")
    opened = gm.order({"type": "nor.edit-feature", "feature": door, "open": True})
    build = {"type": "nor.build", "map": id, "pieces": [CRATE]}
    gm.order(build, id=gm.order(build))
    assert gm.ask("rewind", to=opened)["type"] == "ack"
    assert [it["number"] for it in server.get("/api/binder/history", gm_key, id=id)] == [2, 1]
    assert [it["title"] for it in server.get("/api/binder", gm_key, search="crate")] == ["Cellar"]
    assert server.get("/api/binder", ana_key) == []
    for number, expected in ((1, []), (2, ["Crate"])):
        server.post("/api/binder/revision", gm_key, id=id, number=number)
        assert objects(gm) == expected


def test_a_deleted_map_comes_back_from_the_trash_with_the_enemy_that_nobody_saw(server, gm_key):
    gm, ana = server.connect(gm_key), server.connect(server.seat(gm_key, "Ana"))
    gm.order({"type": "nor.add-map", "plan": CELLAR})
    id = board(gm)["id"]
    gm.order({"type": "nor.add-enemy", "line": "Grue 3/3", "map": id})
    gm.order({"type": "nor.place-figure", "map": id, "figure": board(gm)["figures"][0]["id"], "at": [5.5, 0.5]})
    gm.order({"type": "nor.show-map", "map": id})
    for delete in (
        lambda: gm.order({"type": "nor.remove-map", "map": id}),
        lambda: server.post("/api/binder/trash", gm_key, id=id),
    ):
        delete()
        assert (board(gm), board(ana)) == (None, None)
        assert [bool(it["trashed"]) for it in server.get("/api/binder", gm_key)] == [True]
        server.post("/api/binder/trash", gm_key, id=id, trashed=False)
        gm.order({"type": "nor.show-map", "map": id})
        assert [(it["at"], it["hidden"]) for it in board(gm)["figures"]] == [([5.5, 0.5], False)]
    assert "Grue" not in "".join(ana.catch_up().received)


def test_emptying_the_trash_gives_back_a_pictures_space_and_a_rewind_to_its_map_is_harmless(own_server):
    server = own_server
    gm_key = server.create_campaign("nor")["gm_key"]
    noise = encoded(Image.frombytes("RGB", (1000, 1000), random.Random(0).randbytes(3_000_000)))
    assert server.request("POST", "/api/maps?filename=Noise.png", gm_key, content=noise).is_success
    gm = server.connect(gm_key)
    id = board(gm)["id"]
    gm.order({"type": "nor.show-map", "map": id})
    deleted = gm.order({"type": "nor.remove-map", "map": id})

    def stored():
        return sum(path.stat().st_size for path in (server.data / "campaigns").iterdir())

    assert stored() > len(noise)
    server.post("/api/binder/trash/empty", gm_key)
    assert stored() < len(noise) / 10
    assert gm.ask("rewind", to=deleted)["type"] == "ack"
    server.restart()
    gm = server.connect(gm_key)
    gm.order({"type": "say", "text": "Where were we?"})
    assert (board(gm), gm.view["game"]["map"]["maps"]) == (None, [])
    assert len(server.get("/api/export", gm_key)) < len(noise) / 10
    assert server.errors == ""


def test_what_is_drawn_in_a_rehearsal_is_kept_beside_what_is_drawn_at_the_real_table(server, gm_key):
    gm = server.connect(gm_key)
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    id, rehearsal = board(gm)["id"], server.connect(server.post("/api/rehearsal", gm_key)["key"])
    rehearsal.order({"type": "nor.build", "map": id, "pieces": [CRATE]})
    rehearsal.order({"type": "nor.add-map", "plan": {"name": "Attic"}})
    eventually(lambda: objects(gm) == ["Crate"])
    gm.order({"type": "nor.build", "map": id, "pieces": [CRATE | {"name": "Keg", "points": [[2.5, 0.5]]}]})
    assert sorted(objects(gm)) == ["Crate", "Keg"]
    gm.order({"type": "nor.add-map", "plan": {"name": "Yard"}})
    assert [it["title"] for it in server.get("/api/binder", gm_key)] == ["Cellar", "Attic", "Yard"]
