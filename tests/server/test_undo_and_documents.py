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


def test_the_log_tells_the_gm_alone_that_a_drawing_was_taken_back(server, gm_key):
    gm, ana = server.connect(gm_key), server.connect(server.seat(gm_key, "Ana"))
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    (map,) = gm.catch_up().view["story"]["gm"]["maps"]
    heard, start = len(ana.catch_up().log), len(gm.log)
    gm.order({"type": "nor.dig-room", "map": map, "at": [1.5, 0.5], "to": [2.5, 0.5], "surface": "water"})
    server.post("/api/binder/revision", gm_key, id=map, number=1)
    told = ["".join(span["text"] for span in line["spans"]) for it in gm.catch_up().log[start:] for line in it["lines"]]
    assert told == ["The GM digs a room.", "The drawing of “Cellar” is put back to an earlier revision."]
    assert len(ana.catch_up().log) == heard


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
