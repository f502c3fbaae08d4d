"""How long a move at one table takes while another table on the same server does its heaviest work.

    python -m benchmarks.neighbours

The neighbour plays from a process of its own, with a move every 10 ms: it taps a permanent, or adds a card from the
library. Twenty more tables are open, for the garbage collector to walk. Exits with 1 if a move takes over 250 ms.
"""

import argparse
import base64
import json
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

from PIL import Image

from benchmarks.crowds import TEXTS, crowd_of
from benchmarks.full_table import full_table, moves
from benchmarks.long_campaign import campaign_with_log
from manatable.engine.actions import zones
from manatable.engine.model.entities import GameObject
from manatable.starter import starter_cards
from manatable.store.keys import campaign_of
from tests.map.files import at, encoded
from tests.support.server import Client, Server, install

MOST_MS = 250
IDLE_TABLES, CROWD, LOG = 20, 4000, 20_000


def neighbour(url, key, commands, stop, results):
    """Sends back when each move began and ended."""
    client, times = Client(url), []
    client.send({"type": "hello", "key": key})
    client.until("welcome")
    results.send("ready")
    for command in cycle(commands):
        if stop.wait(0.01):
            break
        began = time.monotonic()
        client.order(command)
        times.append((began, time.monotonic()))
        if command["type"] == "add-card":
            client.ask("undo")
        client.received.clear()
    results.send(times)


def crowded_table(data):
    """Its key, and the command that adds ten more creatures, each of which counts all the others."""
    game = full_table()
    add = crowd_of(game, TEXTS["counts its kind"])(10)
    table, player = game.table, add.player
    key = table.keep(game.library[add.card])
    made = [table.add(GameObject(key, player, player, "battlefield", token=True)).id for _ in range(CROWD)]
    zones.set_order(table, player, "battlefield", (*table.zone(player, "battlefield"), *made))
    table.put_dice_back()
    return install(data, game.state)["gm"], {"type": "add-card", "player": player, "card": key, "count": add.count}


class Heavy:
    """The other table's work, in the order in which it runs."""

    def __init__(self, data):
        self.crowd_key, self.more = crowded_table(data)
        self.long_id = campaign_of(campaign_with_log(data, LOG)[0])
        self.picture = encoded(Image.linear_gradient("L").resize((7000, 7000)).convert("RGB"), "JPEG")
        noise = encoded(Image.frombytes("RGB", (2600, 2600), os.urandom(2600 * 2600 * 3)), compress_level=0)
        uvtt = {"resolution": {"map_size": at(200, 200)}, "image": base64.b64encode(noise).decode()}
        self.uvtt = json.dumps(uvtt).encode()

    def jobs(self, server):
        host, own = server.host_key, f"/api/campaigns/{self.long_id}"
        long_key = next(it["gm_key"] for it in server.get("/api/campaigns", host) if it["id"] == self.long_id)

        def upload(path, key, content):
            response = server.request("POST", path, key, content=content)
            assert response.is_success, response.text

        def ask(client, kind, **fields):
            answer = client.ask(kind, **fields)
            assert answer["type"] != "refusal", answer

        yield "Nothing", lambda: time.sleep(1)
        gm = yield f"Opening a table of {CROWD:,} creatures, and its view", lambda: server.connect(self.crowd_key)
        yield "A command that changes them all", lambda: gm.order(self.more)
        yield "Its preview", lambda: ask(gm, "preview", command=self.more)
        yield "Its undo", lambda: ask(gm, "undo")
        player = self.more["player"]
        yield (
            "Handing them to a bot",
            lambda: (
                gm.order({"type": "set-bots", "stepwise": True})
                and gm.order({"type": "set-player", "player": player, "bot": True})
            ),
        )
        yield "The bot's move", lambda: server.post("/api/bots/step", self.crowd_key)
        keeper = server.connect(long_key)
        yield f"Recap of {LOG:,} commands", lambda: server.get("/api/recap", long_key, everything=True)
        yield "Rewinding them all", lambda: ask(keeper, "rewind", to="1")
        yield "Uploading a picture of 49 megapixels", lambda: upload("/api/maps", long_key, self.picture)
        yield "Uploading a 200 × 200 map of 26 MB", lambda: upload("/api/maps", long_key, self.uvtt)
        yield "Playing on it, and lifting all its fog", lambda: lift_the_fog(keeper)
        archive = yield "Export", lambda: server.get("/api/export", long_key)
        yield "Import", lambda: upload("/api/import", host, archive)
        backup = yield "Backup", lambda: server.post(f"{own}/backups", host)
        yield "Restore", lambda: server.post(f"{own}/restore", host, backup=backup["id"])
        yield "Starting a rehearsal", lambda: server.post("/api/rehearsal", long_key)
        together = (
            lambda: gm.order(self.more),
            lambda: server.get("/api/export", long_key),
            lambda: server.get("/api/recap", long_key, everything=True),
            lambda: upload("/api/maps", long_key, self.uvtt),
        )
        yield "A command, an export, a recap and an upload at once", lambda: at_once(together)


def lift_the_fog(gm):
    map = gm.catch_up().view["game"]["map"]["maps"][-1]["id"]
    gm.order({"type": "nor.show-map", "map": map})
    gm.order({"type": "nor.set-fog", "map": map, "cover": "all"})
    gm.order({"type": "nor.reveal-area", "map": map, "at": [0, 0], "to": [200, 200]})


def at_once(jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        for running in [threads.submit(job) for job in jobs]:
            running.result()


def spans(jobs):
    """Runs each job and hands its result back. Yields its label, and when it began and ended."""
    result = None
    while True:
        try:
            label, job = jobs.send(result)
        except StopIteration:
            return
        began, result = time.monotonic(), job()
        yield label, began, time.monotonic()


def main():
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data, game = Path(scratch) / "data", full_table()
        heavy, (keys, *idle) = Heavy(data), [install(data, game.state) for _ in range(1 + IDLE_TABLES)]
        player = next(player.id for player in game.table.players() if player.seat)
        commands = [*moves(game, game.seats[0]), {"type": "add-card", "player": player, "card": starter_cards()[0].key}]
        with Server(data, {"MANATABLE_MESSAGE_RATE": 1_000_000}) as server:
            for table in idle:
                for key in table.values():
                    server.connect(key)
            context = multiprocessing.get_context("spawn")
            stop, (results, sent) = context.Event(), context.Pipe(duplex=False)
            url = f"ws://127.0.0.1:{server.port}/ws"
            context.Process(target=neighbour, args=(url, keys["gm"], commands, stop, sent), daemon=True).start()
            sent.close()
            results.recv()
            time.sleep(1)
            done = list(spans(heavy.jobs(server)))
            stop.set()
            times = results.recv()
    print("| The other table | Its seconds | Moves meanwhile | Median ms | Slowest ms |\n" + "|---" * 5 + "|")
    for label, began, ended in done:
        waits = [(end - start) * 1000 for start, end in times if start < ended + 0.02 and end > began]
        print(f"| {label} | {ended - began:.1f} | {len(waits)} | {statistics.median(waits):.0f} | {max(waits):.0f} |")
    slowest = max(end - start for start, end in times if end > done[0][1]) * 1000
    print(f"\nSlowest of all: {slowest:.0f} ms. Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(slowest > MOST_MS)


if __name__ == "__main__":
    main()
