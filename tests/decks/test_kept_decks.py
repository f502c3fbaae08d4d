"""Decks that the host keeps for a seat, or on the shelf."""

import secrets

import pytest

from tests.support.card_files import all_printings, import_documents, mtgjson_card, mtgjson_set
from tests.support.custom_cards import save_card
from tests.support.server import Server

LANDS = {"card": "starter:chalk-downs", "count": 24}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("kept") / "data") as running:
        yield running


def seats(server):
    gm = server.create_campaign("nor")["gm_key"]
    return gm, server.seat(gm, "Ana"), server.seat(gm, "Bo")


def save(server, key, name, lines, id="", base=0, unsettled=(), **options):
    body = {"type": "deck", "name": name, "lines": lines, "unsettled": unsettled}
    saved = server.post("/api/binder/document", key, id=id or secrets.token_hex(8), base=base, body=body, **options)
    assert not saved["problem"]
    return saved["document"]


def read(server, key, text):
    return server.request("POST", "/api/decks/read", key, content=text).json()


def names(deck, board="main"):
    return [(entry["count"], entry["card"]["name"]) for entry in deck[board]]


def all_answers(server, key, id):
    """To everything that a seat can ask about a document."""
    gets = [
        ("", {}),
        ("", {"search": "Ambush"}),
        ("", {"search": "Chalk Downs"}),
        ("/documents", {"kind": "deck"}),
        ("/document", {"id": id}),
        ("/history", {"id": id}),
        ("/revision", {"id": id, "number": 1}),
    ]
    posts = [
        ("binder/revision", {"id": id, "number": 1}),
        ("binder/trash", {"id": id}),
        ("binder/move", {"id": id, "to": 0}),
        ("binder/share", {"id": id, "audience": ["everyone"]}),
        ("binder/trash/empty", {}),
        ("decks/open", {"id": id, "lines": []}),
    ]
    answers = [server.request("GET", f"/api/binder{path}", key, params=query) for path, query in gets]
    answers += [server.request("POST", f"/api/{path}", key, json=body) for path, body in posts]
    return [(answer.status_code, answer.text) for answer in answers]


def test_no_other_seat_can_tell_that_a_deck_was_written_until_it_is_handed_in(server):
    gm, ana, bo = seats(server)
    others = [gm, bo, server.seat(gm, "Cy", spectator=True)]
    phone, *sockets = (server.connect(key) for key in (ana, *others))
    before = [all_answers(server, key, "anas") for key in others]
    heard = [len(socket.catch_up().received) for socket in sockets]

    save(server, ana, "Ambush", [LANDS], "anas")
    save(server, ana, "Ambush", [{**LANDS, "count": 25}], "anas", base=1)
    save(server, ana, "Ambush elsewhere", [LANDS], "anas", base=1)
    server.post("/api/binder/trash", ana, id=save(server, ana, "Ambush, the first try", [LANDS])["head"]["id"])

    assert [all_answers(server, key, "anas") for key in others] == before
    for socket, count in zip(sockets, heard, strict=True):
        assert socket.catch_up().received[count:] == ['{"type":"heartbeat"}']
    assert "Ambush" in "".join(phone.catch_up().received)
    assert len(server.get("/api/binder", ana, search="chalk downs")) == 2

    phone.order({"type": "nor.create-character", "name": "Vessa", "deck": {"name": "Ambush", "cards": [LANDS]}})
    assert ["Ambush" in "".join(socket.catch_up().received) for socket in sockets] == [True, False, False]
    assert server.get("/api/binder", gm) == []


def test_a_deck_that_is_shown_can_be_read_but_not_changed_and_keeps_its_past(server):
    gm, ana, bo = seats(server)
    save(server, ana, "Ambush", [LANDS], "shown")
    save(server, ana, "Picnic", [LANDS], "shown", base=1)
    server.post("/api/binder/share", ana, id="shown", audience=["gm"])

    assert [it["body"]["name"] for it in server.get("/api/binder/documents", gm, kind="deck")] == ["Picnic"]
    assert server.get("/api/binder", bo) == []
    assert "Ambush" not in str(all_answers(server, gm, "shown"))
    overwrite = {"id": "shown", "base": 2, "body": {"type": "deck", "name": "Mine"}}
    assert "Only its owner" in server.request("POST", "/api/binder/document", gm, json=overwrite).text

    server.post("/api/binder/share", ana, id="shown", audience=[])
    assert server.get("/api/binder", gm) == []


def test_an_unsettled_line_is_exported_and_is_read_again_once_its_card_is_imported(server):
    _, ana, _ = seats(server)
    pasted = read(server, ana, "24 Chalk Downs\n4 Qux Heron (OLD) 7\n1 Nonesuch\nSB: 2 Qux Heron")
    fields = ("line", "text", "board", "readings", "doubt")
    unsettled = [{field: problem[field] for field in fields} for problem in pasted["problems"]]
    body = save(server, ana, "Herons", [LANDS], unsettled=unsettled)["body"]
    assert server.post("/api/decks/export", ana, **body) == (
        "// Name: Herons\n\nDeck\n24 Chalk Downs\n4 Qux Heron (OLD) 7\n1 Nonesuch\n\nSideboard\n2 Qux Heron\n"
    )

    old = mtgjson_set("OLD", [mtgjson_card("Qux Heron", set_code="OLD", number="7")])
    new = mtgjson_set("NEW", [mtgjson_card("Qux Heron", set_code="NEW")], releaseDate="2024-01-01")
    import_documents(server.data, all_printings(old, new))
    deck = server.post("/api/decks/open", ana, **body)
    assert (names(deck), names(deck, "sideboard")) == ([(24, "Chalk Downs"), (4, "Qux Heron")], [(2, "Qux Heron")])
    assert deck["main"][1]["card"]["key"].endswith("@OLD:7")
    assert [problem["name"] for problem in deck["problems"]] == ["Nonesuch"]


def test_decks_open_travel_and_play_from_copies_when_the_library_lacks_their_cards(tmp_path):
    birds = [mtgjson_card(name, set_code="OLD") for name in ("Qux Heron", "Qux Egret", "Qux Stork")]
    import_documents(tmp_path / "data", all_printings(mtgjson_set("OLD", birds)))
    with Server(tmp_path / "data") as server:
        gm, ana, bo = seats(server)
        entries = read(server, ana, "4 Qux Heron\n4 Qux Egret\n4 Qux Stork")["main"]
        heron, egret, stork = ({"card": entry["card"]["key"], "count": 4} for entry in entries)
        create = {"type": "nor.create-character", "name": "Vessa"}
        server.connect(ana).order({**create, "deck": {"name": "Herons", "cards": [heron]}})
        save(server, ana, "Egrets", [egret])
        shelved = save(server, server.host_key, "Storks", [stork], home="shelf")["head"]["id"]
        server.stop()
        for file in server.data.glob("cards.sqlite*"):
            file.unlink()
        server.start()

        def opened(key):
            return [name for _, name in names(server.post("/api/decks/open", key, lines=[heron, egret, stork]))]

        assert (opened(ana), opened(gm), opened(bo)) == (["Qux Heron", "Qux Egret"], ["Qux Heron"], [])
        assert save(server, bo, "A guess", [heron, egret])["cards"] == {}
        guess = server.connect(bo).ask("order", command={**create, "deck": {"name": "A guess", "cards": [heron]}})
        assert "The card library has no card" in str(guess)

        vessa = server.connect(ana)
        [player] = (id for id, it in vessa.view["players"].items() if it["mine"])
        vessa.order({"type": "nor.change-deck", "player": player, "deck": {"name": "Both", "cards": [egret, heron]}})

        copy = {"id": shelved, "to": "campaign", "seat_key": bo}
        assert server.request("POST", "/api/decks/copy", bo, json=copy).status_code == 403
        taken = server.post("/api/decks/copy", server.host_key, **copy)
        server.connect(bo).order({**create, "name": "Orrin", "deck": {"name": "Storks", "cards": [stork]}})
        back = server.post("/api/decks/copy", server.host_key, id=taken, to="shelf", seat_key=bo)
        kept = server.get("/api/binder/document", server.host_key, id=back, home="shelf")
        assert [card["name"] for card in kept["cards"].values()] == ["Qux Stork"]
        assert server.get("/api/binder", gm, home="shelf", kind="deck") == []


def test_a_secret_card_is_known_only_to_the_player_whose_character_was_given_it(server):
    gm, ana, bo = seats(server)
    lines = [{"card": save_card(server, gm, {"name": "Moon Key", "type_line": "Artifact"}, secret=True), "count": 1}]
    create = {"type": "nor.create-character", "name": "Vessa", "deck": {"name": "Keys", "cards": lines}}
    guesser = server.connect(bo)
    assert "The card library has no card" in str(guesser.ask("order", command=create))

    vessa = server.connect(ana)
    server.connect(gm).order({**create, "seat": vessa.seat})
    assert names(server.post("/api/decks/open", ana, lines=lines)) == [(1, "Moon Key")]
    vessa.order(create)
    assert names(server.post("/api/decks/open", bo, lines=lines)) == []
    assert "The card library has no card" in str(guesser.ask("order", command=create))
