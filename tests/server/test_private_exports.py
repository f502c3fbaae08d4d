"""A GM's export holds what the GM may know. The host's holds everything."""

import io
import zipfile

from tests.support.binder import a_scene, history, save, write


def unzipped(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return b"".join(map(opened.read, opened.namelist())).decode()


def test_only_the_hosts_export_holds_the_players_whispers_and_decks(server):
    campaign = server.create_campaign("nor")
    key = campaign["gm_key"]
    ana_key = server.seat(key, "Ana")
    gm, ana, ben = map(server.connect, (key, ana_key, server.seat(key, "Ben")))
    ana.order({"type": "say", "text": "Rob the innkeeper", "to": [ben.seat]})
    ana.order({"type": "say", "text": "I check for traps", "to": [gm.seat]})
    save(server, ana_key, {"type": "deck", "name": "Secret Squirrels"}, draft=True)
    scene = write(server, key, a_scene())
    save(server, key, a_scene(notes="Half an ide"), scene, base=1, draft=True)
    save(server, key, a_scene(notes="Half an idea"), scene, base=2, draft=True)
    texts = ("Rob the innkeeper", "Secret Squirrels", "I check for traps", "Half an idea")
    exports = server.get("/api/export", key), server.get(f"/api/campaigns/{campaign['id']}/export", server.host_key)
    assert [[text in unzipped(it) for text in texts] for it in exports] == [[False, False, True, True], [True] * 4]
    for archive in exports:
        arrived = server.request("POST", "/api/import", server.host_key, content=archive).json()["gm_key"]
        assert history(server, arrived, scene) == history(server, key, scene)
        assert server.get("/api/binder", arrived, search="idea") == server.get("/api/binder", key, search="idea") != []
