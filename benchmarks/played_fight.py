"""CPU time of each command in a whole NoR fight on a map, as bots play it: the rules, seven views and their updates.

    python -m benchmarks.played_fight [--commands 600]

`table_speed` only taps and untaps, as the peer does. This shows what dearer commands cost. Saves are left out.
"""

import argparse
import statistics
import time
from collections import defaultdict
from random import Random

from benchmarks.full_table import full_table
from manatable.engine.actions import stack
from manatable.engine.commands.autoplay import SetBots
from manatable.engine.commands.campaign import SetPlayer
from manatable.engine.model import codec
from manatable.engine.model.entities import Seat
from manatable.engine.runtime.execute import execute
from manatable.engine.table.command import Order
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.map.atlas import AddMap
from manatable.maps.plan import MapPlan
from manatable.sim.driver import BOTS, next_order
from manatable.views.diff import differences
from manatable.views.view_cache import ViewCache

ENEMIES = ("3/3/9", "4/4/12 trample", "2/3/6 flying") * 4


def bots_table(seed):
    game = full_table(seed)
    game.do(AddMap(MapPlan(width=24, height=16), show=True))
    for line in ENEMIES:
        game.do(AddEnemy(line=line))
    for player in game.table.players():
        if player.seat:
            game.do(SetPlayer(player.id, bot=True))
    game.do(SetBots(enemies=True, conduct=True))
    return game


def recorded_fight(seed, most):
    """The table at the start, and the orders that bots then send."""
    game, chance, orders = bots_table(seed), Random(seed), []
    state = game.state.fork()
    while len(orders) < most:
        id = f"move-{len(orders)}"
        order = next_order(state, game.rules, id, chance)
        if order is None and (item := stack.held(state)):
            order = Order(id, stack.Resolve(item.id))
        if order is None:
            break
        execute(state, game.rules, BOTS, order, hold=True)
        orders.append(order)
    return game, orders


def timed(game, orders):
    """Each order's kind and milliseconds."""
    cache, seats = ViewCache(game.state, game.rules), list(game.state.all(Seat))
    shown = {seat.id: cache.parts(seat) for seat in seats}
    for order in orders:
        started = time.process_time()
        entry = execute(game.state, game.rules, BOTS, order, hold=True)
        cache.note(entry.patch)
        before, shown = shown, {seat.id: cache.parts(seat) for seat in seats}
        codec.encode(differences(before, shown))
        yield entry.kind, (time.process_time() - started) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--commands", type=int, default=600)
    by_kind = defaultdict(list)
    for kind, milliseconds in timed(*recorded_fight(0, parser.parse_args().commands)):
        by_kind["all"].append(milliseconds)
        by_kind[kind].append(milliseconds)
    print("| Command | Count | Median ms | Slowest ms |\n|---|---|---|---|")
    for kind, times in sorted(by_kind.items(), key=lambda item: -len(item[1])):
        print(f"| {kind} | {len(times)} | {statistics.median(times):.1f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
