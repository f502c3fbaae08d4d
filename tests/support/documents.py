"""Finished documents as an editor sends them, each under the title given."""


def scene(title):
    return {"type": "scene", "scene": {"title": title, "text": f"You come to {title}."}}


def deck(title):
    return {"type": "deck", "name": title, "typed": f"4 {title}"}


def battle_map(title):
    return {"type": "nor.map", "name": title, "grid": {"kind": "square", "width": 6, "height": 4}}


KINDS = {"nor": [scene, battle_map], "sparks": [scene]}
"""The GM's kinds, by game."""


def starting(scene_id):
    return {"type": "start-scene", "id": scene_id}


def save(server, key, id, body, **options):
    """Over whatever is there. Returns the document."""
    home = options.get("home", "campaign")
    found = server.get("/api/binder/document", key, id=id, home=home)
    base = found["head"]["revision"] if found else 0
    saved = server.post("/api/binder/document", key, id=id, body=body, base=base, **options)
    assert (saved["stale"], saved["problem"]) == (False, "")
    return saved["document"]


def titles_in_history(server, key, id, home="campaign"):
    """Oldest first. Each revision is read, so a damaged one fails."""
    history = server.get("/api/binder/history", key, id=id, home=home)[::-1]
    for revision in history:
        server.get("/api/binder/revision", key, id=id, home=home, number=revision["number"])
    return [revision["title"] for revision in history]
