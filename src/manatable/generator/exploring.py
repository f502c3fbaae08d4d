"""A bot's way through a dungeon outside a fight: it opens doors, walks into the fog, and hits a door that is locked."""

from collections.abc import Iterator

from manatable.engine.table.command import Order
from manatable.engine.table.table import Table
from manatable.games.nor.map import board
from manatable.games.nor.map.features import UseDoor
from manatable.games.nor.map.moving import Move, WalkUp
from manatable.games.nor.turns.active import Done
from manatable.games.nor.turns.attack import Attack
from manatable.sim.bots.plans import picking

_BLOWS = 3


def headway(table: Table) -> tuple[int, int]:
    """Return what grows as the party explores: the doors that it has got past, and the squares that it has seen."""
    if (ground := board.current(table)) is None:
        return 0, 0
    seen = sum(ground.shows(ground.grid.centre(cell)) for cell in ground.grid.cells())
    return sum(not it.bars for it in ground.features if it.kind == "door"), seen


def attempts(table: Table, goal: str) -> Iterator[list[Order]]:
    """Yield the orders that might make headway, those for the door called `goal` first. Any may be refused."""
    ground, player = board.current(table), table.own_players()[0]
    figure = board.figure_of(table, player.id)
    if ground is None or figure is None:
        return
    shut = [it for it in ground.features if it.kind == "door" and it.bars and board.is_known(table, it)]
    for door in sorted(shut, key=lambda it: it.name != goal):
        if door.hidden or (door.locked and door.name != goal):
            continue
        blow = [Order("run", Attack(player.body), {"target": picking(door.id)}), Order("run", Done(player.id, "turn"))]
        work = blow * _BLOWS if door.locked else [Order("run", UseDoor(door.id, player.body, True))]
        yield work
        yield [Order("run", WalkUp(player.body, door.id)), *work]
    for place, _ in ground.party_terrain.spread(figure.at):
        if ground.shows(place) and not all(map(ground.shows, ground.terrain.steps(place))):
            yield [Order("run", Move(player.body, place))]
