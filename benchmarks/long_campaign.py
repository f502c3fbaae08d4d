"""Start-up, and whether a campaign of 100,000 commands opens and answers as fast as one of 1,000. Needs Linux.

python -m benchmarks.long_campaign
"""

import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path

from msgspec import convert
from msgspec.structs import replace

from benchmarks.full_table import full_table, moves
from benchmarks.process import cpu_seconds
from manatable.engine.model import codec
from manatable.engine.table.command import AnyCommand
from manatable.store.campaign import CampaignFile
from manatable.store.keys import campaign_of
from tests.support.server import Server, install

ROUNDS = 7


def campaign_with_log(data, length):
    """The same round of moves, which ends where it began, saved over and over."""
    game = full_table()
    keys, seat = install(data, game.state), game.seats[0]
    commands = moves(game, seat)
    entries = [game.do(convert(command, AnyCommand, dec_hook=codec.dec_hook), seat=seat) for command in commands]
    file = CampaignFile(data / "campaigns" / f"{campaign_of(keys[seat.id])}.sqlite", data)
    for number, entry in zip(range(length), cycle(entries)):
        file.commit(replace(entry, id=str(number), chain=str(number)), int(time.time()))
    file.close()
    return keys[seat.id], commands, file.path


def milliseconds(action, *arguments, **options):
    start = time.perf_counter()
    result = action(*arguments, **options)
    return (time.perf_counter() - start) * 1000, result


def visit(server, key, commands):
    opening, client = milliseconds(server.connect, key)
    moving = statistics.median(milliseconds(client.order, command)[0] for command in commands)
    undoing, redoing = (milliseconds(client.ask, kind) for kind in ("undo", "redo"))
    assert undoing[1]["type"] == redoing[1]["type"] == "ack"
    return opening, moving, undoing[0], milliseconds(client.ask, "older", before="500")[0]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        campaigns = {length: campaign_with_log(data, length) for length in (20, 1000, 100_000)}
        starts, visits = [], {length: [] for length in campaigns}
        for _ in range(ROUNDS):
            server, launched = Server(data, {"MANATABLE_MESSAGE_RATE": 1_000_000}), time.perf_counter()
            with server:
                server.get("/healthz")
                starts.append((time.perf_counter() - launched, cpu_seconds(server.process.pid)))
                for length, (key, commands, _) in campaigns.items():
                    visits[length].append(visit(server, key, commands))
        seconds, cpu = map(statistics.median, zip(*starts, strict=True))
        print(f"Serving {seconds:.2f} s after launch ({cpu:.2f} s of CPU).")
        print(f"The first campaign opens in {statistics.median(times[0] for times in visits.pop(20)):.0f} ms.\n")
        print("| Commands | File MB | Open ms | Move ms | Undo ms | Older log ms |\n" + "|---" * 6 + "|")
        for length, times in visits.items():
            cells = " | ".join(f"{statistics.median(column):.1f}" for column in zip(*times, strict=True))
            print(f"| {length:,} | {campaigns[length][2].stat().st_size / 2**20:.0f} | {cells} |")


if __name__ == "__main__":
    main()
