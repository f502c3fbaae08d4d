"""How often a party wins each fight of the bundled adventures, set up as the table would set it up.

    python benchmarks/adventures.py [FIGHTS] [GAME...] [--party sharp] [--scene N] [--only solo|group] [--file FILE]

There is a row for every solo party and for the whole group, under every combination of the fight's marks. The party
comes to each scene at full strength, with nothing cast in advance. It is seeded, so any machine gives the same figures.
"""

import argparse
from contextlib import closing, nullcontext
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from manatable.games import GAMES
from manatable.sim import adventures, scenes
from manatable.sim.files import read_whole
from manatable.sim.report import Tally, mean
from manatable.sim.simulator import WorkerProcesses, filling
from manatable.starter.adventures import starter_adventure
from manatable.store.library import open_library


def parties(adventure, only=None):
    """Each hero with the companions that solo play gives them, then the whole group."""
    everyone = range(len(adventure.heroes))
    solo = {
        tuple(sorted([hero, *[it for it in everyone if it != hero][: adventure.solo_party - 1]])) for hero in everyone
    }
    kinds = {"solo": sorted(solo), "group": [tuple(everyone)]}
    return kinds.get(only) or list(dict.fromkeys(kinds["solo"] + kinds["group"]))


def fights_of(loaded, only_scenes):
    """Each fight after its scene's number, once for each combination of its marks under which it is played."""
    for number, prepared in enumerate(loaded.scenes, 1):
        for part in prepared.scene.parts:
            if part.kind == "fight" and number in (only_scenes or [number]):
                fight = scenes.SceneFight(prepared, part.title)
                needed = scenes.marks_needed(part)
                free = [mark for mark in scenes.marks_of(loaded.state, fight) if mark not in needed]
                for flips in product((False, True), repeat=len(free)):
                    yield number, replace(fight, marks=needed | dict(zip(free, flips, strict=True)))


def measure(loaded, arguments, workers):
    states = {heroes: loaded.with_heroes(heroes) for heroes in parties(loaded.written, arguments.only)}
    for (number, fight), (heroes, state) in product(fights_of(loaded, arguments.scene), states.items()):
        setup = replace(scenes.set_up(state, fight), party=arguments.party)
        tally = Tally(setup, arguments.fights, arguments.within)
        for _ in filling(tally, setup, arguments.seed, workers):
            if arguments.sure and [it.winner for it in tally.endings[: arguments.sure]] == ["party"] * arguments.sure:
                del tally.endings[arguments.sure :]
                break
        report = tally.report()
        low, high = report.interval
        cells = (
            f"{number}. {fight.title}",
            ", ".join(mark for mark, on in fight.marks.items() if on) or "none",
            ", ".join(loaded.written.heroes[hero].name for hero in heroes),
            f"{report.party_wins / report.fights:.0%} ({low:.0%} to {high:.0%})",
            f"{report.draws} of {report.fights}",
            f"{mean(report.rounds):.1f}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fights", type=int, nargs="?", default=200, help="for each row")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--party", choices=("casual", "sharp"), default="casual")
    parser.add_argument("--scene", type=int, action="append", help="only this scene, counting from 1; repeatable")
    parser.add_argument("--only", choices=("solo", "group"), help="only these parties")
    parser.add_argument("--within", type=float, help="end a row early, once it is known to so many points")
    parser.add_argument("--sure", type=int, help="end a row early, if its first so many fights are all won")
    parser.add_argument("--file", type=Path, help="an adventure in place of the bundled ones")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, help="one a core if unset")
    arguments = parser.parse_args()
    bundled = (adventures.load(starter_adventure(game)) for game in arguments.games)
    print(f"| Fight | Marks | Party | A {arguments.party} party wins | Draws | Rounds |")
    with nullcontext() if arguments.workers == 1 else closing(WorkerProcesses(arguments.workers)) as workers:
        for loaded in [read_whole(arguments.file, open_library())] if arguments.file else bundled:
            measure(loaded, arguments, workers)


if __name__ == "__main__":
    main()
