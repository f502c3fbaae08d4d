"""Two campaigns differ only in what one seat may not know. That seat is sent the same bytes by both."""

import random
import re

import msgspec
import pytest

from manatable.engine.campaign import Configure
from manatable.engine.entities import Thing
from manatable.store.keys import campaign_of
from tests.properties.monkey import Monkey
from tests.properties.tables import AMBUSHES, TABLES
from tests.properties.test_nothing_leaks import with_other_cards
from tests.support.server import Server, install

PROBES = 40


@pytest.fixture(scope="module")
def unlimited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("twins") / "data", {"MANATABLE_MESSAGE_RATE": 100_000}) as server:
        yield server


def keep_secrets(server, keys, game, seat, chance):
    """Things that the seat must not even hear of: an ambush, played with and undone; a secret roll; a whisper."""
    gm = server.connect(keys[game.gm.id])
    before = set(gm.view["things"])
    gm.order(msgspec.to_builtins(AMBUSHES[game.rules.name](game, chance)), override=True)
    [lurker] = [id for id, thing in gm.view["things"].items() if id not in before and thing["zone"] == "battlefield"]
    gm.order({"type": "counters", "target": lurker, "kind": "+1/+1"})
    gm.order({"type": "tap", "things": [lurker]})
    assert [gm.ask(kind)["type"] for kind in ("undo", "redo")] == ["ack", "ack"]
    gm.send({"type": "gesture", "kind": "drag", "subject": lurker, "points": [[1.5, 1.5]]})
    gm.order({"type": "roll", "dice": "d20", "secret": True})
    gm.order({"type": "say", "text": "It is behind them.", "to": [game.seats[2].id]})
    return lurker


def evening(server, state, game, seat, probes, secrets):
    """Everything that the seat is sent, but for the time of day and the campaign's own id."""
    keys = install(server.data, state)
    gm, watcher = server.connect(keys[game.gm.id]), server.connect(keys[seat.id])
    gm.order({"type": "say", "text": "Before"}, id="before")
    unknown = keep_secrets(server, keys, game, seat, secrets) if secrets else "nothing at all"
    gm.order({"type": "say", "text": "After"}, id="after")
    for player in game.table.players():
        gm.order({"type": "counters", "target": player.id, "kind": "luck"}, id=f"luck {player.id}")
    watcher.catch_up()
    for probe in probes:
        watcher.ask("preview", **probe)
    for command in ({"type": "tap", "things": [unknown]}, {"type": "damage", "target": unknown, "amount": 1}):
        watcher.ask("order", id="guess", command=command)
    watcher.ask("undo", id="undo")
    watcher.ask("older", id="older", before="after")
    watcher.send({"type": "resync"})
    watcher.until("welcome")
    answers = [server.request("GET", path, keys[seat.id]).text for path in ("/api/whoami", "/api/recap?secrets=true")]
    sent = "\n".join([*watcher.received, *answers]).replace(campaign_of(keys[seat.id]), "")
    return re.sub(r'"at":\d{9,}', "", sent).splitlines()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("role", ["player", "spectator"])
@pytest.mark.parametrize("game_name", TABLES)
def test_twin_campaigns_send_a_seat_the_same_bytes(unlimited, game_name, role, seed):
    game = TABLES[game_name](chance := random.Random(seed))
    game.do(Configure(hold=0))
    seat = next(seat for seat in game.seats if seat.role == role)
    monkey = Monkey(game, chance)
    commands = filter(None, (monkey.command(seat) for _ in range(PROBES)))
    probes = [msgspec.to_builtins(monkey.order(seat, command)) for command in commands]
    twin = with_other_cards(game, seat, chance)
    assert list(twin.all(Thing)) != list(game.state.all(Thing))

    plain = evening(unlimited, game.state, game, seat, probes, secrets=None)
    assert evening(unlimited, twin, game, seat, probes, secrets=chance) == plain
    assert sum('"type":"update"' in line for line in plain) == 2 + len(game.table.players())
