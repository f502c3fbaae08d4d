"""Moves a second, latency and memory of the real server, beside boardgame.io on the same load. Needs Linux and Node.

    python -m benchmarks.table_speed PEER [--seconds 8] [--rounds 3]

PEER is a folder holding the peer's `bench.js`, after `npm install`. Our client uses the WebSocket library that the
peer's does, from that folder. The servers take turns, and each figure is the median of the rounds.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.full_table import full_table, moves
from benchmarks.process import cpu_seconds, memory_mb
from tests.support.server import Server, install

WARM_UP = 200
FIGURES = ("moves_s", "p50", "p99", "srv_cpu_ms_move", "rss_mb", "bytes_msg")


def peers_run(peer, tables, mode, seconds):
    command = ["node", "bench.js", str(tables), mode, str(seconds)]
    return json.loads(subprocess.run(command, cwd=peer, capture_output=True, check=True).stdout)


def our_run(peer, games, seconds):
    with tempfile.TemporaryDirectory() as scratch:
        data, tables = Path(scratch) / "data", []
        for game in games:
            keys = install(data, game.state)
            tables.append([{"key": keys[seat.id], "commands": moves(game, seat)} for seat in game.seats])
        with Server(data, {"MANATABLE_MESSAGE_RATE": 1_000_000}) as server:
            plan = {"url": f"ws://127.0.0.1:{server.port}/ws", "tables": tables, "seconds": seconds, "warm_up": WARM_UP}
            client = subprocess.Popen(
                ["node", Path(__file__).with_name("load_client.cjs")],
                env={**os.environ, "NODE_PATH": str(peer / "node_modules")},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            with client:
                client.stdin.write(json.dumps(plan))
                client.stdin.close()
                client.stdout.readline()
                cpu = cpu_seconds(server.process.pid)
                result = json.loads(client.stdout.readline())
                cpu, memory = cpu_seconds(server.process.pid) - cpu, memory_mb(server.process.pid)
    latencies = sorted(result["latencies"])
    count = len(latencies)
    return {
        "moves_s": count / result["seconds"],
        "p50": latencies[count // 2],
        "p99": latencies[int(count * 0.99)],
        "srv_cpu_ms_move": cpu * 1000 / count,
        "rss_mb": memory,
        "bytes_msg": result["bytes"] / count / len(games[0].seats),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", type=lambda path: Path(path).resolve())
    parser.add_argument("--seconds", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    games = [full_table(seed) for seed in range(50)]
    print("| Tables | Server | Moves a second | p50 ms | p99 ms | CPU ms a move | Memory MB | Bytes an update |")
    print("|---" * 8 + "|")
    for tables in (1, 50):
        runs = {"Manatable": [], "boardgame.io, delta": [], "boardgame.io, full": []}
        for _ in range(options.rounds):
            runs["Manatable"].append(our_run(options.peer, games[:tables], options.seconds))
            for mode in ("delta", "full"):
                runs[f"boardgame.io, {mode}"].append(peers_run(options.peer, tables, mode, options.seconds))
        for name, results in runs.items():
            medians = [statistics.median(result[figure] for result in results) for figure in FIGURES]
            cells = " | ".join(f"{median:.2f}" if median < 20 else f"{median:,.0f}" for median in medians)
            print(f"| {tables} | {name} | {cells} |", flush=True)
    print(f"\nLoad average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
