"""Killing the server at random moments while several tables play, and checking what it kept."""

import json
import random
import sqlite3
import threading
import time
from contextlib import closing, suppress

from websockets.exceptions import ConnectionClosed

from manatable.engine import codec
from manatable.engine.entities import Player
from manatable.store.keys import campaign_of
from tests.properties.tables import TABLES
from tests.support.server import Server, install


class Hand:
    """Plays one seat as the page does: whatever was not answered is sent again, under its id, after a restart."""

    def __init__(self, key, player, chance):
        self.key, self.player, self.chance = key, player, chance
        self.acknowledged, self.shown = [], set()
        self.unanswered = None

    def play(self, client):
        with suppress(ConnectionClosed):
            while True:
                self.unanswered = self.unanswered or self._next_order()
                answer = client.ask("order", **self.unanswered)
                if answer["type"] == "ack":
                    self.acknowledged.append(answer["id"])
                self.unanswered = None
        self.shown |= {entry["id"] for entry in client.log}

    def _next_order(self):
        """Most of these change several rows at once."""
        commands = [
            {"type": "counters", "target": self.player, "kind": "tally"},
            {"type": "add-card", "player": self.player, "line": "Clue", "zone": "exile"},
            {"type": "roll", "dice": "3d6"},
            {"type": "shuffle", "player": self.player},
        ]
        return {"id": self.chance.randbytes(8).hex(), "command": self.chance.choices(commands, (10, 1, 5, 2))[0]}


def kill_under_load(folder, kills, seed):
    """Returns how many commands were acknowledged, and how many a kill caught saved but not yet answered."""
    chance, data, tables = random.Random(seed), folder / "data", []
    for make in TABLES.values():
        game = make(chance)
        keys = install(data, game.state)
        players = [player for player in game.state.all(Player) if player.seat]
        hands = [Hand(keys[player.seat], player.id, random.Random(chance.random())) for player in players]
        tables.append((campaign_of(keys[game.gm.id]), _rows(map(codec.encode, game.state)), hands))
    everyone = [hand for _, _, hands in tables for hand in hands]
    saved_unanswered = 0
    with Server(data, {"MANATABLE_MESSAGE_RATE": 1_000_000}) as server:
        for _ in range(kills):
            threads = [threading.Thread(target=hand.play, args=(server.connect(hand.key),)) for hand in everyone]
            for thread in threads:
                thread.start()
            time.sleep(chance.uniform(0.01, 0.3))
            server.process.kill()
            for thread in threads:
                thread.join()
            server.restart()
            for campaign, first_rows, hands in tables:
                saved_unanswered += _check(data / "campaigns" / f"{campaign}.sqlite", first_rows, hands)
        assert server.errors == ""
    return sum(len(hand.acknowledged) for hand in everyone), saved_unanswered


def _rows(encoded):
    return {(entity["type"], entity["id"]): entity for entity in map(json.loads, encoded)}


def _check(path, first_rows, hands):
    # Read-only, so that the server, and not this check, recovers what the crash left.
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        saved = _rows(data for (data,) in db.execute("SELECT data FROM entities"))
        entries = [json.loads(entry) for (entry,) in db.execute("SELECT entry FROM log ORDER BY number")]
    ids = {entry["id"] for entry in entries}
    assert len(ids) == len(entries), "a command was saved twice"
    assert _replayed(first_rows, entries) == saved, "the state and the log disagree"
    for hand in hands:
        assert ids >= {*hand.acknowledged, *hand.shown}, "something acknowledged or shown was lost"
        seat = saved["player", hand.player]["seat"]
        tallies = sum(entry["seat"] == seat and entry["kind"] == "counters" for entry in entries)
        assert saved["player", hand.player]["counters"].get("tally", 0) == tallies, "a command took effect twice"
    return sum(hand.unanswered["id"] in ids for hand in hands)


def _replayed(first_rows, entries):
    rows = dict(first_rows)
    for change in (change for entry in entries for change in entry["patch"]):
        entity = change["after"] or change["before"]
        assert rows.pop((entity["type"], entity["id"]), None) == change["before"], "the log has a hole"
        if change["after"]:
            rows[entity["type"], entity["id"]] = entity
    return rows
