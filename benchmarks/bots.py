"""How well the bots play, and how SPARKS's budgets fare, on real cards. Needs ../shared/data.

    python benchmarks/bots.py strength [--pairs N]
    python benchmarks/bots.py budgets [--parties N] [--fights N]

Both are seeded, so they give the same figures on any machine. `strength` exits with 1 if a bot wins under 80%.
"""

import argparse
import sys
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from manatable.sim.fight import FightSetup
from manatable.sim.report import mean, wilson_interval
from manatable.sim.simulator import simulate
from manatable.sim.sparks.setup import campaign_of
from tests.support import fights, soak

TARGET = 0.8


def mirror(game: str, number: int) -> FightSetup:
    chance = fights.seeded("mirror", number)
    if game == "nor":
        return fights.nor_mirror(soak.precon(chance.choice(soak.precon_files())))
    name = chance.choice(list(fights.BLOCKS))
    sets = fights.BLOCKS[name]
    return fights.sparks_mirror(fights.sensible_party(soak.block(name), sets, chance), sets)


def strength(pairs: int) -> bool:
    met = True
    for game in ("sparks", "nor"):
        wins = sum(fights.bot_wins(mirror(game, number), number) for number in range(pairs))
        low, high = wilson_interval(wins, 2 * pairs)
        print(f"{game}: the bot won {wins} of {2 * pairs} ({low:.0%} to {high:.0%})", flush=True)
        met &= wins >= TARGET * 2 * pairs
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
    parser.add_argument("--pairs", type=int, default=50, help="mirror fights from each side, in each game")
    parser.add_argument("--parties", type=int, default=30)
    parser.add_argument("--fights", type=int, default=4, help="for each party and budget")
    arguments = parser.parse_args()
    if arguments.what == "budgets":
        budgets(arguments.parties, arguments.fights)
    else:
        sys.exit(not strength(arguments.pairs))


if __name__ == "__main__":
    main()
