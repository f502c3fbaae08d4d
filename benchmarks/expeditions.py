"""How often bots finish expeditions, what their fights cost, and how much the runs differ.

    python benchmarks/expeditions.py [RUNS] [GAME...] [--party sharp] [--difficulty D] [--seed S] [--only WORLD]
    python benchmarks/expeditions.py --variety

RUNS is for each row. Real cards come from the library in $MANATABLE_DATA, and decks from ../shared/data/decks:
each run takes another deck. It is seeded, so any machine gives the same figures.
"""

import argparse
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean

from manatable.decks.model import Deck
from manatable.decks.reader import read_deck
from manatable.errors import ManatableError
from manatable.games import GAMES
from manatable.generator import playing
from manatable.generator.expedition import generate
from manatable.generator.heroes import of_deck
from manatable.generator.templates import own_words
from manatable.generator.world import open_world
from manatable.store.library import open_library
from manatable.story.model import Recipe

BLOCKS = {"Innistrad": ("ISD", "DKA", "AVR"), "Zendikar": ("ZEN", "WWK", "ROE"), "Theros": ("THS", "BNG", "JOU")}
ROWS = {
    "sparks": [("Starter set", 3), ("Innistrad", 3), ("Zendikar", 3), ("Theros", 3), ("Mixed", 0)],
    "nor": [("Starter set", 1), ("Preconstructed", 1), ("Commander", 1), ("Mixed", 0)],
}
"""Each row's name and the size of its party. Those that name no world go round the blocks, and 0 round the sizes."""
SIZES = {"sparks": (1, 2, 4, 6), "nor": (2, 2, 3, 4)}


@cache
def library():
    return open_library()


@cache
def world_of(game, name):
    return open_world(library(), game, BLOCKS.get(name, ()))


def deck_in(file):
    try:
        return read_deck(file.read_bytes(), library())
    except ManatableError:
        return Deck()


@cache
def commander_decks(folder):
    """People's own Commander decks, of which the library has nearly every card."""
    decks = (deck_in(it) for it in sorted(folder.glob("*/*")) if it.parent.name != "precon")
    return list({it.commander[0].card.key: it for it in decks if it.commander and 90 <= it.size <= 101}.values())


def deck_for(folder, seed, *, commander):
    if commander:
        return of_deck(commander_decks(folder)[seed % len(commander_decks(folder))], "Commander")
    return of_deck(deck_in(Random(seed).choice(sorted(folder.glob("precon/*.txt")))), "Preconstructed")


def run(game, row, size, seed, arguments):
    name = row if row == "Starter set" or row in BLOCKS else list(BLOCKS)[seed % len(BLOCKS)]
    with_deck = game == "nor" and row != "Starter set"
    hero = deck_for(arguments.decks, seed, commander=row == "Commander") if with_deck else None
    size = size or SIZES[game][seed % len(SIZES[game])]
    recipe = Recipe(game, seed, BLOCKS.get(name, ()), difficulty=arguments.difficulty, party=size)
    return playing.play(generate(recipe, world_of(game, name), own_words()), arguments.party, seed, hero)


def fairness(arguments):
    print(
        f"| Game | Row | A {arguments.party} party finishes | Stuck | Fights: won, life lost, rounds | "
        "Numbers changed | Enemies met in the first ten runs | CPU a run |"
    )
    for game in arguments.games:
        for number, (row, size) in enumerate(ROWS[game]):
            if arguments.only and row not in arguments.only:
                continue
            began, first = time.process_time(), arguments.seed + 1000 * number
            runs = [run(game, row, size, seed, arguments) for seed in range(first, first + arguments.runs)]
            results, fights = [it.result for it in runs], defaultdict(list)
            for fight in (fight for it in runs for fight in it.fights):
                fights[fight.stop].append(fight)
            costs = "; ".join(
                f"{kind} {sum(it.won for it in some)}/{len(some)}, "
                f"{mean(max(0, it.before - it.after) for it in some):.0%}, {mean(it.rounds for it in some):.1f}"
                for kind, some in sorted(fights.items())
            )
            seconds = (time.process_time() - began) / len(runs)
            won, stuck = results.count("won"), results.count("stuck")
            played = [fight for it in runs for fight in it.fights]
            changed = Counter(it.on for fight in played for it in fight.twists if "/" in it.change)
            twists = ", ".join(f"{on} {count}" for on, count in sorted(changed.items())) or "none"
            met = len({key for it in runs[:10] for fight in it.fights for key in fight.enemies})
            cells = (game, row, f"{won} of {len(runs)}", stuck, costs, f"{twists} of {len(played)}", met)
            print("|", " | ".join(map(str, cells)), f"| {seconds:.1f} s |", flush=True)


def walk(adventure, chance):
    """The stops on one way through, taken at random."""
    scenes, scene = {it.title: it for it in adventure.scenes}, adventure.scenes[0]
    while scene.next:
        yield scene
        ways = [way.next for way in getattr(scene.parts[-1], "ways", ()) if way.next]
        scene = scenes[chance.choice(ways or [scene.next])]


def variety(arguments):
    """Enemies on the way through ten runs, and events that come again within five. No fight is played."""
    print("| Game | World | Enemies in ten runs | Repeated events: next seeds | Any seeds |")
    for game in arguments.games:
        for name in ("Starter set", *BLOCKS):
            chance, world = Random(arguments.seed), world_of(game, name)

            def ways(seeds, world=world, chance=chance):
                recipes = (Recipe(world.game, seed, party=3) for seed in seeds)
                return [list(walk(generate(it, world, own_words()), chance)) for it in recipes]

            in_order = ways(range(arguments.seed, arguments.seed + 20))
            at_random = ways(chance.sample(range(10**6), 20))
            met = [len(enemies(runs[at : at + 10])) for runs in (in_order, at_random) for at in (0, 10)]
            print(f"| {game} | {name} | {min(met)} to {max(met)} | {repeats(in_order)} | {repeats(at_random)} |")


def enemies(runs):
    fights = (part for stops in runs for scene in stops for part in scene.parts if part.kind == "fight")
    return {line.card for fight in fights for line in fight.enemies if not (line.when or line.reserve)}


def repeats(runs):
    """How many of the events that are met had been met in the four runs before."""
    events = [
        [next(part.title for part in scene.parts if part.kind == "choice") for scene in stops if scene.stop == "event"]
        for stops in runs
    ]
    met = [any(title in it for it in events[at - 4 : at]) for at in range(4, len(events)) for title in events[at]]
    return f"{sum(met)} of {len(met)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", type=int, nargs="?", default=30)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--party", choices=("casual", "sharp"), default="casual")
    parser.add_argument("--difficulty", choices=("easy", "fair", "tough", "deadly"), default="fair")
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--only", action="append", help="only the rows of this name")
    parser.add_argument("--decks", type=Path, default=Path(__file__).parents[2] / "shared/data/decks")
    parser.add_argument("--variety", action="store_true")
    arguments = parser.parse_args()
    (variety if arguments.variety else fairness)(arguments)


if __name__ == "__main__":
    main()
