from tests.support.binder import a_scene, write
from tests.support.server import Server


def test_a_recap_quotes_what_was_read_aloud_paragraph_by_paragraph(tmp_path):
    with Server(tmp_path / "data") as server:
        key = server.create_campaign("nor")["gm_key"]
        gm = server.connect(key)
        scene = write(server, key, a_scene(text="The sails turn.\n\n# No wind."))
        gm.order({"type": "start-scene", "id": scene})
        recap = server.get("/api/recap", key).decode()
    assert "### The Mill\n\n> The sails turn.\n>\n> \\# No wind.\n" in recap
