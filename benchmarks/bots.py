"""How well the bots play, and how SPARKS's budgets fare, on real cards. Needs ../shared/data.

    python benchmarks/bots.py strength [--pairs N] [--first N] [--game GAME] [--against COMMIT|random]
    python benchmarks/bots.py budgets [--parties N] [--fights N]

Both are seeded, so they give the same figures on any machine. `strength` plays the sharp bot from each side of a
mirror, against the bot of an earlier commit, which it reads from Git and runs on the present rules. It exits with 1 if
the sharp bot wins under 60%, or under 80% against a random player.
"""

import argparse
import io
import subprocess
import sys
import tarfile
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from manatable.engine.casting import casting
from manatable.engine.model.entities import GameObject
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table
from manatable.sim.fight import FightSetup
from manatable.sim.referee import StandIn
from manatable.sim.report import mean, wilson_interval
from manatable.sim.simulator import simulate
from manatable.sim.sparks.setup import campaign_of
from tests.support import fights, soak

YARDSTICK = "aff5c2d"
"""The last commit at which one bot played everyone."""
TARGET, TARGET_AGAINST_RANDOM = 0.6, 0.8


def card_offers(table: Table, player: str, obj: GameObject) -> list[Offer]:
    """What the yardstick's bot asks the engine for, in the form that it expects."""
    casts = ((cast, casting.stats_of(table, play)) for cast, play in casting.possible_casts(table, player, obj))
    return [Offer("", "land" if "Land" in stats.types else "cast", cast) for cast, stats in casts]


def bot_of(commit: str, game: str) -> StandIn:
    """Import a commit's `sim` package under another name, and return its bot."""
    command = ("git", "archive", f"{commit}:src/manatable/sim")
    packed = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        for member in archive:
            if source := archive.extractfile(member):
                path = Path(folder, f"earlier_{game}", member.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(source.read().replace(b"manatable.sim", f"earlier_{game}".encode()))
        sys.path.append(folder)
        casting.card_offers = card_offers
        bot: StandIn = import_module(f"earlier_{game}.{game}.referee").REFEREE.bot
    return bot


def mirror(game: str, number: int) -> FightSetup:
    chance = fights.seeded("mirror", number)
    if game == "nor":
        return fights.nor_mirror(soak.precon(chance.choice(soak.precon_files())))
    name = chance.choice(list(fights.BLOCKS))
    sets = fights.BLOCKS[name]
    return fights.sparks_mirror(fights.sensible_party(soak.block(name), sets, chance), sets)


def strength(games: list[str], numbers: range, against: str) -> bool:
    met, pairs = True, len(numbers)
    for game in games:
        rival = None if against == "random" else bot_of(against, game)
        wins = sum(fights.bot_wins(mirror(game, number), number, rival) for number in numbers)
        low, high = wilson_interval(wins, 2 * pairs)
        print(f"{game}: the sharp bot won {wins} of {2 * pairs} ({low:.0%} to {high:.0%})", flush=True)
        met &= wins >= (TARGET if rival else TARGET_AGAINST_RANDOM) * 2 * pairs
    return met


def budgets(parties: int, each: int) -> None:
    print("| Block | Budget | Party wins | Encounters ever lost | Rounds | Health left | Characters down |")
    for name, sets in fights.BLOCKS.items():
        pool = soak.block(name)
        states = [campaign_of(fights.sensible_party(pool, sets, fights.seeded(name, n)), sets) for n in range(parties)]
        for challenge in ("standard", "hard"):
            setups = (
                fights.budget_setup(it, pool, challenge, fights.seeded(challenge, n)) for n, it in enumerate(states)
            )
            reports = [simulate(setup, each, seed) for seed, setup in enumerate(setups)]
            cells = (
                f"{fmean(it.party_wins / each for it in reports):.0%}",
                f"{sum(it.enemy_wins > 0 for it in reports)} of {parties}",
                f"{fmean(mean(it.rounds) for it in reports):.1f}",
                f"{fmean(mean(it.health) for it in reports):.1f}",
                f"{fmean(sum(hero.fights for hero in it.down) / each for it in reports):.1f}",
            )
            print(f"| {name} | {challenge.capitalize()} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("strength", "budgets"))
    parser.add_argument("--pairs", type=int, default=200, help="mirror fights from each side, in each game")
    parser.add_argument("--first", type=int, default=10_000, help="the first seed; the bot is tuned on those below")
    parser.add_argument("--game", choices=("sparks", "nor"), action="append")
    parser.add_argument("--against", default=YARDSTICK, help="a commit, or “random”")
    parser.add_argument("--parties", type=int, default=30)
    parser.add_argument("--fights", type=int, default=4, help="for each party and budget")
    arguments = parser.parse_args()
    if arguments.what == "budgets":
        budgets(arguments.parties, arguments.fights)
    else:
        numbers = range(arguments.first, arguments.first + arguments.pairs)
        sys.exit(not strength(arguments.game or ["sparks", "nor"], numbers, arguments.against))


if __name__ == "__main__":
    main()
