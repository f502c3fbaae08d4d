"""Writing and reading documents on a running server, as the page does."""

import secrets


def save(server, key, body, id=None, base=0, **options):
    """The server's answer. Without an id, it makes a new document."""
    return server.post("/api/binder/document", key, id=id or secrets.token_hex(8), body=body, base=base, **options)


def write(server, key, body, **options):
    """Save a new document that must be ready for use. Returns its id."""
    saved = save(server, key, body, **options)
    assert not saved["problem"], saved["problem"]
    return saved["document"]["head"]["id"]


def a_scene(title="The Mill", **fields):
    return {"type": "scene", "scene": {"title": title, **fields}}


def scenes(server, key):
    """By id and in order, as they were last finished."""
    documents = server.get("/api/binder/documents", key, kind="scene")
    return {it["head"]["id"]: it["body"]["scene"] for it in documents if it["body"]}


def history(server, key, id):
    """The text of each revision, oldest first."""
    numbers = [it["number"] for it in server.get("/api/binder/history", key, id=id)]
    return [server.get("/api/binder/revision", key, id=id, number=number)["body"] for number in reversed(numbers)]
