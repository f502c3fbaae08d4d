"""Holds, undo and prompts, through the real server."""

import random

import pytest

from manatable.engine.commands.campaign import Configure
from manatable.engine.model.entities import Player
from manatable.games import RULESETS
from manatable.games.sparks.commands.characters import CreateCharacter
from manatable.starter import starter_cards
from tests.properties.tables import TABLES
from tests.support.play import Game, card
from tests.support.server import install

TONIC = card("Tonic", "{0}", "Instant", "You gain 3 life.")


def with_a_tonic(server, hold):
    """A SPARKS player holds a spell. Returns the keys, and the command that casts it."""
    game = Game(RULESETS["sparks"], starter_cards())
    game.do(Configure(hold=hold))
    game.do(CreateCharacter("Ana", "rage", paper=True, line="Scout 2/2"), seat=game.sit("Ana"))
    [player] = game.state.all(Player)
    cast = {"type": "cast", "player": player.id, "obj": game.put(TONIC, player, "hand")}
    return install(server.data, game.state), cast


def party_health(client):
    return client.view["game"]["health"]["party"]["now"]


def test_alone_at_the_table_a_spell_resolves_at_once(server):
    keys, cast = with_a_tonic(server, hold=60)
    ana = server.connect(keys["ana"])
    before = party_health(ana)
    ana.order(cast)
    assert party_health(ana) == before + 3


def test_the_hold_ends_by_itself_and_one_undo_takes_back_both(server):
    keys, cast = with_a_tonic(server, hold=0.05)
    gm, ana = server.connect(keys["gm"]), server.connect(keys["ana"])
    before = party_health(ana)
    id = ana.order(cast)
    assert (party_health(ana), len(ana.view["stack"])) == (before, 1)
    ana.until("update")
    assert (party_health(ana), ana.view["stack"]) == (before + 3, [])

    assert ana.ask("undo", id="once") == ana.ask("undo", id="once") == {"type": "ack", "id": "once"}
    assert party_health(gm.catch_up()) == before
    for client in (gm, server.connect(keys["gm"])):
        assert next(entry for entry in client.log if entry["id"] == id)["undone"]
    assert b"Tonic" not in server.get("/api/recap", keys["gm"])


def test_wait_stops_the_clock_even_across_a_crash(own_server):
    keys, cast = with_a_tonic(own_server, hold=0)
    gm, ana = own_server.connect(keys["gm"]), own_server.connect(keys["ana"])
    gm.order({"type": "configure", "hold": 0.05})
    gm.order({"type": "wait"})
    ana.order(cast)
    gm = own_server.restart().connect(keys["gm"])
    own_server.connect(keys["ana"])
    assert (len(gm.view["stack"]), gm.view["held"]) == (1, "")
    gm.order({"type": "wait", "on": False})
    gm.until("update")
    assert gm.view["stack"] == []


def test_a_command_names_library_cards_and_stand_ins_by_key(server):
    keys, cast = with_a_tonic(server, hold=0)
    gm, known = server.connect(keys["gm"]), starter_cards()[0]
    for key in (known.key, "stand-in:Some Rarity"):
        gm.order({"type": "add-card", "player": cast["player"], "card": key, "zone": "hand"})
    assert {known.name, "Some Rarity"} <= {obj["name"] for obj in gm.view["objects"].values()}
    refusal = gm.ask("order", command={"type": "add-card", "player": cast["player"], "card": "nothing"})
    assert "no card" in refusal["reason"]


@pytest.mark.parametrize("game_name", TABLES)
def test_diffs_add_up_to_the_view_and_a_rewind_returns_to_the_start(server, game_name):
    game = TABLES[game_name](chance := random.Random(4))
    game.do(Configure(hold=0))
    keys = install(server.data, game.state)
    clients = [server.connect(keys[seat.id]) for seat in game.seats]
    start = [server.connect(keys[seat.id]).view for seat in game.seats]
    first = clients[0].order({"type": "configure", "name": "Renamed"})
    for client in chance.choices(clients[:3], k=40):
        view = client.catch_up().view
        commands = [offer["command"] for offer in view["offers"] if not offer["why_not"]]
        prompts = [prompt for prompt in view["prompts"].values() if prompt["question"]["default"]]
        commands += [{"type": "answer", "prompt": it["id"], "answer": it["question"]["default"]} for it in prompts]
        if commands:
            client.ask("order", command=chance.choice(commands))
    for client, seat in zip(clients, game.seats, strict=True):
        assert client.catch_up().view == server.connect(keys[seat.id]).view
    assert clients[0].ask("rewind", to=first)["type"] == "ack"
    assert [client.catch_up().view for client in clients] == start
