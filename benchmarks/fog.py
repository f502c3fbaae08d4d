"""What fog costs on the largest map, in CPU time and in bytes of log."""

import time

from manatable.engine.model import codec
from manatable.games.nor.map.atlas import RevealArea, SetFog
from manatable.games.nor.map.moving import Move
from manatable.maps.plan import MapPlan, PlanPiece
from tests.support.maps import Skirmish

MAZE = tuple(PlanPiece("wall", ((x, 0), (x, 190))) for x in range(10, 200, 10))


def measure(game, label, command):
    start = time.process_time()
    entry = game.do(command)
    game.view(game.ana)
    game.view()
    print(f"  {label}: {(time.process_time() - start) * 1000:.0f} ms, {len(codec.encode(entry)) / 1000:.1f} KB")


def main():
    for name, walls in (("Open ground", ()), ("3,610 units of wall", MAZE)):
        print(name)
        game = Skirmish(
            MapPlan("Waste", "square", 200, 200, pieces=walls, start=(105.5, 100.5), fog=True), active=False
        )
        id = game.board().id
        measure(game, "A step", Move(game.vessa, (104.5, 101.5)))
        measure(game, "Revealing it all with a box", RevealArea(id, (0, 0), (200, 200)))
        game.do(SetFog(id, "all"))
        measure(game, "Revealing it all as one room", RevealArea(id, (5, 5)))


if __name__ == "__main__":
    main()
