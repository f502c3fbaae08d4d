import json
import random
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.mangling import SEED, mangled_json
from tests.support.server import Client, Server


def say(text, to=()):
    return {"type": "say", "text": text, "to": list(to)}


@pytest.fixture
def seats(server, gm_key):
    clients = [server.connect(key) for key in (gm_key, server.seat(gm_key, "Ana"), server.seat(gm_key, "Ben"))]
    return [client.catch_up() for client in clients]


def test_the_update_comes_before_the_ack_and_a_resend_does_nothing(seats):
    gm, ana, _ = seats
    ana.received.clear()
    roll = {"type": "roll", "dice": "d20"}
    id = ana.order(roll)
    assert [json.loads(text)["type"] for text in ana.received] == ["update", "ack"]
    assert ana.ask("order", id=id, command=roll) == {"type": "ack", "id": id}
    assert len([line for line in gm.catch_up().lines if "rolls d20" in line]) == 1


def test_a_resent_order_is_acknowledged_even_though_it_would_now_be_refused(seats):
    gm = seats[0]
    add = {"type": "add-seat", "seat": "new", "name": "Cy", "role": "player"}
    id = gm.order(add)
    assert gm.ask("order", command=add)["type"] == "refusal"
    assert gm.ask("order", id=id, command=add)["type"] == "ack"


def test_a_whisper_sends_the_others_nothing_and_leaves_no_gap(seats):
    gm, ana, ben = seats
    heard = len(gm.received)
    ana.order(say("Psst", to=[ben.seat]))
    assert ben.catch_up().lines[-1] == "Ana to Ben: Psst"
    assert gm.catch_up().received[heard:] == ['{"type":"heartbeat"}']
    ana.order(say("Hello"))
    assert gm.catch_up().lines[-1] == "Ana: Hello"


def test_the_gm_looks_through_a_seat_but_not_at_its_whispers(seats):
    gm, ana, ben = seats
    gm.order({"type": "roll", "dice": "d6", "secret": True})
    ana.order(say("Psst", to=[ben.seat]))
    gm.send({"type": "see_as", "seat": ana.seat})
    assert gm.until("welcome")["seeing"] == ana.seat
    ana.order(say("Psst again", to=[ben.seat]))
    assert gm.catch_up().view == ana.view
    assert not [line for line in gm.lines if "Psst" in line or "d6" in line]
    gm.send({"type": "see_as"})
    assert gm.until("welcome")["view"]["seat"]["role"] == "gm"


def test_older_log_comes_in_pages_without_what_the_seat_may_not_read(tmp_path):
    with Server(tmp_path / "data", {"MANATABLE_MESSAGE_RATE": 10_000}) as server:
        gm_key = server.create_campaign("nor")["gm_key"]
        gm = server.connect(gm_key)
        for number in range(130):
            gm.order(say(str(number)))
            gm.order({"type": "roll", "dice": "d6", "secret": True})
        ana = server.connect(server.seat(gm_key, "Ana"))
        more = True
        while more:
            page = ana.ask("older", before=ana.log[0]["id"])
            ana.log, more = page["log"] + ana.log, page["more_log"]
        assert ana.lines == [*(f"GM: {number}" for number in range(130)), "Ana sits down."]


def test_presence_follows_seats_and_not_devices(server, gm_key):
    key = server.seat(gm_key, "Ana")
    gm, phone, laptop = server.connect(gm_key), server.connect(key), server.connect(key)
    assert gm.until("presence")["online"] == sorted([gm.seat, phone.seat])
    phone.close()
    laptop.close()
    assert gm.until("presence")["online"] == [gm.seat]


def test_a_ping_is_passed_on_and_not_stored(server):
    gm_key = server.create_campaign("sparks")["gm_key"]
    gm, ana = server.connect(gm_key), server.connect(server.seat(gm_key, "Ana"))
    ana.send({"type": "gesture", "kind": "ping", "points": [[1, 2]]})
    assert gm.until("gesture") == {
        "type": "gesture",
        "seat": ana.seat,
        "kind": "ping",
        "points": [[1, 2]],
        "subject": "",
    }
    assert server.connect(gm_key).log == gm.log


def test_markup_stays_text(server, gm_key):
    text = "<img src=x onerror=alert(1)> [a](b) **loud**"
    ana = server.connect(server.seat(gm_key, "<b>Ana</b>"))
    ana.order(say(text))
    assert ana.lines[-1] == f"<b>Ana</b>: {text}"
    recap = server.get("/api/recap", gm_key).decode()
    assert r"- \<b\>Ana\</b\>: \<img src=x onerror=alert(1)\> \[a\](b) \*\*loud\*\*" in recap


def test_the_recap_holds_secrets_only_when_the_gm_asks(server, gm_key):
    gm, ana_key = server.connect(gm_key), server.seat(gm_key, "Ana")
    gm.order({"type": "roll", "dice": "2d6+1"}, rolls=[3, 4])
    gm.order({"type": "roll", "dice": "d100", "secret": True})
    plain = server.get("/api/recap", gm_key).decode()
    assert plain.startswith("# The Long Road\n")
    assert "(3 + 4 + 1 = 8; typed 8)" in plain
    assert "d100" not in plain
    assert b"d100" in server.get("/api/recap", gm_key, secrets=True)
    assert b"d100" not in server.get("/api/recap", ana_key, secrets=True)


def test_a_message_over_256_kb_closes_the_socket(seats):
    gm, ana, _ = seats
    ana.send(say("x" * 256 * 1024))
    with pytest.raises(ConnectionClosed, match="1009"):
        ana.until("refusal")
    gm.order(say("Still here"))


def test_a_flood_is_refused_and_the_others_play_on(seats):
    gm, ana, _ = seats
    for number in range(2000):
        ana.send({"type": "order", "id": f"flood {number}", "command": say("Me!")})
    assert ana.until("refusal")["reason"] == "Too fast: a seat may send 50 messages a second."
    gm.order(say("Calm down"))
    assert gm.lines.count("Ana: Me!") < 1000


def test_a_flood_of_costly_messages_lets_another_table_in_between(own_server):
    flooder, other = (own_server.connect(own_server.create_campaign("nor")["gm_key"]) for _ in range(2))
    rats = {"type": "add-card", "player": next(iter(flooder.view["players"])), "line": "Rat 1/1", "count": 100}
    flood = (
        Frame(Opcode.TEXT, json.dumps({"type": "preview", "id": str(n), "command": rats}).encode()) for n in range(300)
    )
    flooder.socket.socket.sendall(b"".join(frame.serialize(mask=True) for frame in flood))
    assert flooder.until("preview")["preview"]["lines"]
    other.order(say("Our turn"))
    with suppress(TimeoutError):
        while True:
            flooder.received.append(flooder.socket.recv(0))
    assert len(flooder.received) < 150


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(tmp_path):
    with Server(tmp_path / "data", {"MANATABLE_MESSAGE_RATE": 10_000}) as server:
        gm_key = server.create_campaign("nor")["gm_key"]
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        stalled = Client(f"ws://127.0.0.1:{server.port}/ws", sock=narrow, max_queue=1)
        stalled.send({"type": "hello", "key": server.seat(gm_key, "Ana")})
        stalled.until("welcome")
        gm = server.connect(gm_key)
        for _ in range(3000):
            gm.order(say("\N{DRAGON}" * 2000))
            gm.received.clear()
            if gm.online == [gm.seat]:
                break
        assert gm.online == [gm.seat]
        stalled.close()


SOUND_MESSAGES = [
    {"type": "order", "id": "a", "command": say("Hi"), "answers": {"k": {"picks": ["x"]}}, "rolls": [1]},
    {"type": "preview", "id": "b", "command": {"type": "roll", "dice": "d6"}, "override": False},
    {"type": "rewind", "id": "c", "to": "a"},
    {"type": "older", "id": "d", "before": "a"},
    {"type": "undo", "id": "e"},
    {"type": "see_as", "seat": "x"},
    {"type": "gesture", "kind": "drag", "subject": "x", "points": [[1, 2]]},
]


def test_no_message_breaks_the_socket(tmp_path):
    chance = random.Random(SEED)
    texts = [json.dumps(mangled_json(chance.choice(SOUND_MESSAGES), chance)) for _ in range(1500)]
    texts += [text[: chance.randrange(len(text))] for text in texts[:200]]
    texts += [json.dumps({"type": "order", "id": "a", "command": say(odd)}) for odd in ("\ud800", "x" * 5000)]
    texts += [chance.randbytes(40), b"", "[" * 100_000, '{"type":"order","id":"x","command":' + "[" * 100_000]
    with Server(tmp_path / "data", {"MANATABLE_MESSAGE_RATE": 10_000}) as server:
        gm_key = server.create_campaign("nor")["gm_key"]
        gm = server.connect(gm_key)
        for text in texts:
            gm.socket.send(text)
        gm.order(say("Still here"))
        for text in texts[::40]:
            stranger = Client(f"ws://127.0.0.1:{server.port}/ws")
            stranger.socket.send(text)
            assert stranger.read()["type"] == "goodbye"
            stranger.close()
        assert server.errors == ""
