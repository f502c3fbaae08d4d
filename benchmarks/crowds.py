"""CPU time of commands at a crowded table: the rules, every seat's view and its update. Saves are left out.

    python -m benchmarks.crowds [--only WORD]

For each kind of creature, a player adds a hundred tokens at a time until there are 400. Then come commands on one of
them. Exits with 1 if adding the second hundred takes a second, or a command on one takes 20 ms.
"""

import argparse
import statistics
import sys
import time

from benchmarks.full_table import full_table
from manatable.engine.commands.campaign import AddSeat
from manatable.engine.commands.manual.cards import AddCard
from manatable.engine.commands.manual.numbers import AddCounters, AddMana, ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Destroy, Tap
from manatable.engine.model import codec
from manatable.engine.model.entities import GameObject, Seat
from manatable.games.nor.map.atlas import AddMap
from manatable.games.sparks.commands.actions import Pass
from manatable.games.sparks.table import figures
from manatable.maps.plan import MapPlan
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree import Unread
from manatable.views.diff import differences
from manatable.views.view_cache import ViewCache
from tests.support.fights import four_against_four
from tests.support.play import Game, card

MOST_FOR_A_HUNDRED, MOST_FOR_ONE = 1000, 20
REPEATS = 3
TEXTS = {
    "plain": "",
    "counts its kind": "This creature gets +1/+1 for each other creature on the battlefield named Barn Vole.",
    "as large as the crowd": "Barn Vole's power and toughness are each equal to the number of creatures you control.",
    "anthem": "Other Rat creatures you control get +1/+1.",
    "grants a keyword": "Other Rat creatures you control have flying.",
    "conditional": "This creature gets +1/+1 as long as you control an artifact.",
    "enters trigger": "When this creature enters, you gain 1 life.",
}


def nor():
    return full_table()


def nor_on_a_map():
    game = full_table()
    game.do(AddMap(MapPlan(width=40, height=30), show=True))
    return game


def sparks():
    setup = four_against_four("sparks")
    game = Game(setup.rules)
    game.state = setup.state()
    game.gm = game.sit("Keeper", "gm")
    for number in range(6):
        game.do(AddSeat(f"seat-{number}", f"Player {number}", "player"))
    for enemy in figures.characters(game.table, "enemy"):
        game.do(Pass(enemy.id), override=True)
    return game


TABLES = {"NoR": nor, "NoR, map": nor_on_a_map, "SPARKS": sparks}


class Watched:
    def __init__(self, game):
        self.game, self.cache, self.seats = game, ViewCache(game.state, game.rules), list(game.state.all(Seat))
        self.shown = {seat.id: self.cache.parts(seat) for seat in self.seats}

    def milliseconds(self, command):
        began = time.process_time()
        self.cache.note(self.game.do(command).patch)
        before, self.shown = self.shown, {seat.id: self.cache.parts(seat) for seat in self.seats}
        codec.encode(differences(before, self.shown))
        return (time.process_time() - began) * 1000


def crowd_of(game, text):
    """Returns the command that adds some of them."""
    vole = card("Barn Vole", "{B}", "Creature — Rat", text, "*/*" if "each equal" in text else "1/3")
    assert not any(isinstance(it, Unread) for it in compile_face(vole.front)), text
    game.library[vole.key] = vole
    player = next(player for player in game.table.players() if player.side == "party")
    return lambda count: AddCard(player.id, vole.key, count=count, token=True)


def measure(game, text):
    add, table = crowd_of(game, text), Watched(game)
    hundreds = [table.milliseconds(add(100)) for _ in range(4)]
    voles = [obj.id for obj in game.state.all(GameObject) if obj.card == add(1).card][:REPEATS]
    commands = (
        [Tap((id,)) for id in voles],
        [DealDamage(id, 1) for id in voles],
        [ChangeLife(add(1).player, 1) for _ in voles],
        [AddMana(add(1).player, "G") for _ in voles],
        [AddCounters(id, "+1/+1") for id in voles],
        [add(1) for _ in voles],
        [Destroy((id,)) for id in voles],
    )
    return hundreds[1], *(statistics.median(map(table.milliseconds, alike)) for alike in commands)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", help="the rows whose label holds this")
    only, met = parser.parse_args().only, True
    print("| Table | Creatures | From 100 to 200 | Tap | Damage | Life | Mana | Counter | Add one | Destroy |")
    print("|---" * 10 + "|")
    for name, table in TABLES.items():
        for kind, text in TEXTS.items():
            if only in f"{name} | {kind}":
                hundred, *ones = times = measure(table(), text)
                met &= hundred < MOST_FOR_A_HUNDRED and max(ones) < MOST_FOR_ONE
                print(f"| {name} | {kind} | {' | '.join(f'{it:,.0f}' for it in times)} |", flush=True)
    sys.exit(not met)


if __name__ == "__main__":
    main()
