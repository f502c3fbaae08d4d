"""Writing custom cards on a running server's shelf, as the editor does."""

import secrets


def card_body(*faces, **design):
    return {"type": "custom-card", "design": {"faces": list(faces), **design}}


def on_shelf(key):
    """The arguments by which the binder's routes name a custom card."""
    return {"home": "shelf", "id": key.removeprefix("custom:")}


def save_card(server, who, *faces, key=None, draft=False, **design):
    """A new card, or the next revision of the one with `key`. Returns its key."""
    key = key or f"custom:{secrets.token_hex(8)}"
    known = server.get("/api/binder/document", who, **on_shelf(key))
    base = known["head"]["revision"] if known else 0
    body = card_body(*faces, **design)
    saved = server.post("/api/binder/document", who, **on_shelf(key), body=body, base=base, draft=draft)
    assert (saved["stale"], saved["problem"]) == (False, "")
    return key
