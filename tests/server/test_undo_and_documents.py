"""The log tells play from edits of documents. Undo and rewind take back all play, and no edit."""

from tests.support.binder import a_scene, write

CELLAR = {"name": "Cellar", "sketch": ["@..+.."], "fog": True}


def test_the_gm_is_told_that_a_drawing_stays_and_what_undo_would_take_instead(server, gm_key):
    gm = server.connect(gm_key)
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    (map,) = gm.catch_up().view["story"]["gm"]["maps"]
    gm.order({"type": "start-scene", "id": write(server, gm_key, a_scene("Cellar", text="It is damp.", map=map))})
    drawn = gm.order({"type": "nor.build", "map": map, "pieces": [{"kind": "object", "points": [[1.5, 0.5]]}]})
    for client in (gm, server.connect(gm_key)):
        *_, played, last = client.catch_up().log
        assert (last["id"], last["edits"], last["stays"]) == (drawn, True, True)
        assert not {"edits", "stays"} & played.keys()
    assert gm.ask("what_goes", by="undo", to=drawn)["going"]["last"] == "It is damp."


def test_a_scene_started_again_is_counted_and_struck_through_and_comes_back(server, gm_key):
    gm = server.connect(gm_key)
    start = {"type": "start-scene", "id": write(server, gm_key, a_scene("Cellar", text="It is damp."))}
    starts = [gm.order(start) for _ in range(3)]

    def struck():
        return [it["id"] for it in server.connect(gm_key).log if it.get("undone")]

    assert gm.ask("what_goes", by="rewind", to=starts[0])["going"]["actions"] == 3
    rewound = gm.ask("rewind", to=starts[0])["id"]
    assert struck() == starts
    gm.ask("return", to=rewound)
    gm.ask("undo")
    assert struck() == starts[2:]
