"""Every command and every other message, over the socket, from every kind of seat and from none."""

import json
import random
from pathlib import Path

import msgspec
import pytest

from manatable.engine.commands.campaign import Configure
from manatable.engine.table.command import AnyCommand
from tests.properties.monkey import Monkey, commands_of
from tests.properties.tables import TABLES
from tests.support.everything import every
from tests.support.server import Client, install

PLAYERS_MAY = set(Path(__file__).with_name("player_commands.txt").read_text("utf-8").split())
SPECTATORS_MAY = {"say"}
OTHER_MESSAGES = [
    {"type": "undo", "id": "undo"},
    {"type": "redo", "id": "redo"},
    {"type": "rewind", "id": "rewind", "to": "first"},
    {"type": "older", "id": "older", "before": "first"},
    {"type": "see_as", "seat": "gm"},
    {"type": "resync"},
    {"type": "gesture", "kind": "ping", "points": [[1, 1]]},
]


def test_a_command_is_open_to_players_only_on_purpose():
    """A new command is a player's unless it says otherwise. If that is meant, add it to player_commands.txt."""
    assert {tag for tag, kind in every(AnyCommand).items() if kind.sender != "gm"} == PLAYERS_MAY


@pytest.fixture(params=TABLES)
def table(request, unlimited):
    """Each seat's key, the GM's socket, and one command of every kind."""
    game = TABLES[request.param](chance := random.Random(1))
    game.do(Configure(hold=0))
    monkey, kinds = Monkey(game, chance), commands_of(game.rules)
    commands = [next(filter(None, (monkey.invent(kind) for _ in range(200)))) for kind in kinds]
    keys = install(unlimited.data, game.state)
    gm = unlimited.connect(keys["gm"])
    gm.order({"type": "say", "text": "Welcome"}, id="first")
    return keys, gm, msgspec.to_builtins(commands)


def changes_seen_by(gm):
    gm.catch_up()
    kinds = [json.loads(text)["type"] for text in gm.received]
    gm.received.clear()
    return kinds.count("update") + kinds.count("gesture")


@pytest.mark.parametrize(("seat", "may"), [("ana", PLAYERS_MAY), ("cy", SPECTATORS_MAY)], ids=["player", "spectator"])
def test_a_seat_is_refused_whatever_is_not_its_to_do(unlimited, table, seat, may):
    keys, gm, commands = table
    client = unlimited.connect(keys[seat])
    changes_seen_by(gm)
    for command in commands:
        for kind in ("order", "preview"):
            answers = [client.ask(kind, command=command, override=True)]
            answers += [] if command["type"] in may else [client.ask(kind, command=command)]
            for answer in answers:
                assert "Only the GM" in json.dumps(answer) or "A spectator" in json.dumps(answer), (command, answer)
    assert changes_seen_by(gm) == 0


@pytest.mark.parametrize("seat", ["ana", "gm"])
def test_whatever_a_seat_may_send_is_answered_and_leaves_its_view_true(unlimited, table, seat):
    keys, _, commands = table
    client = unlimited.connect(keys[seat])
    answers = [client.ask(kind, command=command) for command in commands for kind in ("preview", "order")]
    assert not [answer for answer in answers if "went wrong" in answer.get("reason", "")]
    assert sum(answer["type"] == "ack" for answer in answers) >= 5
    assert client.catch_up().view == unlimited.connect(keys[seat]).view


def test_without_a_seat_nothing_is_done_and_nothing_is_shown(unlimited, table):
    keys, gm, commands = table
    invitation = unlimited.post("/api/door/invitations", keys["gm"])["key"]
    waiting = unlimited.connect(unlimited.post("/api/join", invitation, name="Dee")["key"], expect="waiting")
    changes_seen_by(gm)
    orders = [{"type": kind, "id": "mine", "command": it} for it in commands for kind in ("order", "preview")]
    for message in [*orders, *OTHER_MESSAGES]:
        waiting.send(message)
        assert waiting.read()["reason"] == "The GM has not admitted you yet."
        if message["type"] != "preview":
            stranger = Client(f"ws://127.0.0.1:{unlimited.port}/ws")
            stranger.send(message)
            assert stranger.read() == {"type": "goodbye", "reason": "The first message must be a hello, with a key."}
            stranger.close()
    assert changes_seen_by(gm) == 0
