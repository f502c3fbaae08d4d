"""Killing the server at random moments while several tables play and write, and checking what it kept."""

import json
import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed

from manatable.engine.model import codec
from manatable.engine.model.entities import Player
from manatable.paths import SHELF_FILE
from manatable.store.binder_tables import unpacked
from manatable.store.keys import campaign_of
from tests.properties.tables import TABLES
from tests.support import documents
from tests.support.forked import ForkedServer
from tests.support.server import PATIENCE, install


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


class Writer:
    """Types in one document as an editor does, and sends an unanswered save again, under its stamp, after a restart."""

    def __init__(self, key, body_of, path, home, chance):
        self.key, self.body_of, self.path, self.home, self.chance = key, body_of, path, home, chance
        self.id, self.base = chance.randbytes(8).hex(), 0
        self.acknowledged = []
        self.unanswered = None

    def play(self, url):
        headers = {"authorization": f"Bearer {self.key}"}
        http = httpx.Client(base_url=url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False)
        with http, suppress(httpx.TransportError):
            while True:
                self.unanswered = self.unanswered or self._next_save()
                answer = http.post("/api/binder/document", json=self.unanswered)
                assert answer.is_success, answer.text
                assert (answer.json()["stale"], answer.json()["problem"]) == (False, "")
                self.base = answer.json()["document"]["head"]["revision"]
                self.acknowledged.append((self.unanswered["body"], self.unanswered["draft"]))
                self.unanswered = None

    def _next_save(self):
        serial = len(self.acknowledged) + 1
        save = {"id": self.id, "home": self.home, "base": self.base, "stamp": {"writer": self.id, "serial": serial}}
        return save | {"body": self.body_of(f"Text {serial}"), "draft": self.chance.random() < 0.5}

    def check(self):
        """Returns whether the kill caught a save that was made but not yet answered."""
        with _read_only(self.path) as db:
            query = "SELECT body, draft FROM revisions WHERE document = ? ORDER BY number"
            saved = [(json.loads(unpacked(body)), draft) for body, draft in db.execute(query, (self.id,))]
            head = db.execute("SELECT revision, finished FROM documents WHERE id = ?", (self.id,)).fetchone()
        in_flight = [*self.acknowledged, (self.unanswered["body"], self.unanswered["draft"])]
        assert saved in (self.acknowledged, in_flight), "a revision was lost, changed or saved twice"
        finished = max((number for number, (_, draft) in enumerate(saved, 1) if not draft), default=0)
        assert head == ((len(saved), finished) if saved else None), "a document and its revisions disagree"
        return saved == in_flight


def kill_under_load(folder, kills, seed):
    """Counts the "commands" and "saves" that were acknowledged, and those "caught" saved but not yet answered."""
    chance, data, tables, writers = random.Random(seed), folder / "data", [], []
    for make in TABLES.values():
        game = make(chance)
        keys = install(data, game.state)
        players = [player for player in game.state.all(Player) if player.seat]
        hands = [Hand(keys[player.seat], player.id, random.Random(chance.random())) for player in players]
        path = data / "campaigns" / f"{campaign_of(keys[game.gm.id])}.sqlite"
        tables.append((path, _rows(map(codec.encode, game.state)), hands))
        writers.append(Writer(keys[game.gm.id], documents.scene, path, "campaign", random.Random(chance.random())))
    writers.append(Writer(hands[0].key, documents.deck, path, "campaign", random.Random(chance.random())))
    writers.append(Writer(keys[game.gm.id], documents.deck, data / SHELF_FILE, "shelf", random.Random(chance.random())))
    everyone, counts = [hand for _, _, hands in tables for hand in hands], Counter()
    with ForkedServer(data) as server, ThreadPoolExecutor(len(everyone) + len(writers)) as threads:
        server.get("/api/binder", server.host_key, home="shelf")
        for _ in range(kills):
            clients = [server.connect(hand.key) for hand in everyone]
            playing = [threads.submit(hand.play, client) for hand, client in zip(everyone, clients, strict=True)]
            playing += [threads.submit(writer.play, server.url) for writer in writers]
            time.sleep(chance.uniform(0.01, 0.3))
            server.process.kill()
            for each in playing:
                each.result()
            server.restart()
            counts["caught commands"] += sum(_check(*table) for table in tables)
            counts["caught saves"] += sum(writer.check() for writer in writers)
        assert server.errors == ""
    counts["commands"] = sum(len(hand.acknowledged) for hand in everyone)
    counts["saves"] = sum(len(writer.acknowledged) for writer in writers)
    return counts


@contextmanager
def _read_only(path):
    """So that the server, and not a check, recovers what the crash left."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        yield db


def _rows(encoded):
    return {(entity["type"], entity["id"]): entity for entity in map(json.loads, encoded)}


def _check(path, first_rows, hands):
    with _read_only(path) as db:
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
