"""Every route, from every kind of caller."""

import re
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from manatable.server.http.api import all_routes
from tests.support.card_services import CardServices, Reply
from tests.support.server import Server, eventually
from tests.support.shared import ROOT

SEATS = {"gm", "player", "spectator"}
OUTSIDERS = {"nobody", "guess", "invited", "waiting", "revoked"}
ADMITTED = {
    "anyone": {"host", *SEATS, *OUTSIDERS},
    "member": {"host", *SEATS},
    "seat": SEATS,
    "doorkeeper": {"gm"},
    "owner": {"gm"},
    "gm": {"gm"},
    "host": {"host"},
}


def documented_routes():
    """The manual is the independent record of who may call what."""
    rows = re.findall(r"^\| `(GET|POST) (/api/[^`?]+)[^|]*\| (\w+) \|", (ROOT / "docs/api.md").read_text("utf-8"), re.M)
    return {(method, path): who for method, path, who in rows}


@pytest.fixture(scope="module")
def callers(server):
    campaign = server.create_campaign("nor")
    gm, invitation = campaign["gm_key"], server.invitation(campaign["gm_key"])["key"]
    revoked = server.post("/api/door/seats", gm, name="Gone")
    server.post(f"/api/door/seats/{revoked['seat']}/renew", gm)
    return {
        "host": server.host_key,
        "gm": gm,
        "player": server.seat(gm, "Ana"),
        "spectator": server.seat(gm, "TV", spectator=True),
        "nobody": "",
        "guess": f"{campaign['id']}.{'a' * 24}",
        "invited": invitation,
        "waiting": server.post("/api/join", invitation, name="Ben")["key"],
        "revoked": revoked["link"]["key"],
    }


def test_the_manual_lists_every_route_and_who_may_call_it():
    assert documented_routes() == {(route.method, route.path): route.who for route in all_routes()}


@pytest.mark.parametrize("route", all_routes(), ids=lambda route: route.name)
def test_a_route_admits_only_those_it_names(server, callers, route):
    # No route can read this body or this home, and those that take no body are only tried by callers they must refuse.
    acts_at_once = route.method == "POST" and route.args is None and not route.upload
    for caller, key in callers.items():
        admitted = caller in ADMITTED[route.who]
        if not (admitted and acts_at_once):
            path = re.sub(r"\{\w+\}", "0", route.path) + "?home=nowhere" * route.upload
            status = server.request(route.method, path, key, content=b"\xff" * (route.method == "POST")).status_code
            assert status < 500, caller
            if route.who != "anyone" and route.method == "POST" and admitted:
                assert status not in (401, 403), caller
            if not admitted:
                assert status == (401 if caller in OUTSIDERS else 403), caller


@pytest.mark.parametrize("caller", ["host", "nobody", "guess", "invited", "revoked"])
def test_the_socket_shows_nothing_without_a_seat(server, callers, caller):
    assert len(server.connect(callers[caller], expect="goodbye").received) == 1


def test_a_gm_has_no_power_in_another_campaign(server, callers):
    other = server.create_campaign("nor")["gm_key"]
    seat = server.get("/api/whoami", callers["player"])["seat"]
    for action in ("renew", "remove"):
        assert server.request("POST", f"/api/door/seats/{seat}/{action}", other).status_code == 404
    moved = callers["gm"].split(".")[0] + "." + other.split(".")[1]
    assert server.get("/api/whoami", moved)["status"] == "unknown"


@pytest.mark.parametrize("caller", ["player", "spectator"])
def test_only_the_gm_rewinds_overrides_or_looks_through_another_seat(server, callers, caller):
    gm, other = server.connect(callers["gm"]), server.connect(callers[caller])
    said = gm.order({"type": "say", "text": "Welcome."})
    assert "GM" in other.ask("rewind", to=said)["reason"]
    assert "GM" in other.ask("order", command={"type": "say", "text": "Hi"}, override=True)["reason"]
    other.send({"type": "see_as", "seat": gm.seat})
    assert "GM" in other.until("refusal")["reason"]


def test_a_body_over_the_limit_is_refused_by_name(server, callers):
    for content in (b" " * 300_000, iter([b" " * 100_000] * 3)):
        refused = server.request("POST", "/api/join", callers["invited"], content=content)
        assert (refused.status_code, refused.json()) == (413, {"error": "That is too large: the limit is 256 KB."})


def test_no_key_reaches_the_servers_log(server, callers):
    for key in callers.values():
        server.request("GET", f"/api/nothing?key={key}", key)
        server.request("POST", "/api/campaigns", key, content=key)
        # A key that opens no seat is hung up on, sometimes before the second message is sent.
        with suppress(ConnectionClosed):
            server.connect(key, expect=None).send({"type": key})
    assert not [caller for caller, key in callers.items() if key and key in server.errors]


def test_a_flood_of_one_players_requests_takes_one_worker_and_the_others_are_answered(tmp_path):
    with CardServices() as services, Server(tmp_path / "data", services.env) as server, ExitStack() as sockets:
        gate = threading.Event()
        sockets.callback(gate.set)
        services.replies["/mtgjson/DeckList.json"] = Reply(b"{}", cut_at=1, gate=gate)
        gm_key = server.create_campaign("nor")["gm_key"]
        ana, ben = server.seat(gm_key, "Ana"), server.seat(gm_key, "Ben")
        request = f"GET /api/decks/precons HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {ana}\r\n\r\n"
        for _ in range(60):
            sockets.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(request.encode())
        eventually(lambda: services.requests)
        assert server.get("/api/cards", ben, query="cinder jab")["total"] == 1
        server.connect(gm_key).order({"type": "say", "text": "Still here"})
        assert len(services.requests) == 1
