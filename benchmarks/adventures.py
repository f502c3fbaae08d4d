"""How often bots win each fight of the two adventures: python benchmarks/adventures.py [FIGHTS] [GAME]

Each fight starts at full strength with nothing cast in advance, once with none of the story's marks and once with all.
"""

import sys

from manatable.engine.commands import Order
from manatable.engine.entities import Seat
from manatable.engine.execute import TABLE, execute, new_campaign
from manatable.engine.scenes.entities import ReadyMade
from manatable.engine.scenes.preparing import LoadAdventure, TakeHero, programme
from manatable.engine.scenes.telling import PlayPart, StartScene, progress
from manatable.engine.table import Table
from manatable.games import GAMES, RULESETS
from manatable.sim.simulator import simulate
from manatable.sim.trial import trial_of
from manatable.starter.adventures import starter_adventure


def trial(adventure, heroes, number, fight, marks):
    rules = RULESETS[adventure.game]
    state = new_campaign(rules, adventure.title, bytes(32))
    state.write(Seat, TABLE.id, TABLE)
    execute(state, rules, TABLE, Order("load", LoadAdventure(adventure)))
    table = Table(state, rules, TABLE)
    ready = [it.id for it in state.all(ReadyMade)]
    for command in [*(TakeHero(ready[hero]) for hero in heroes), StartScene(programme(table).order[number])]:
        execute(state, rules, TABLE, Order("set up", command))
    table.update(progress(table), marks=marks)
    return trial_of(state, opening=[PlayPart(fight.title)])


def parties(adventure):
    """Each hero with the companions that solo play gives them, then the whole group."""
    everyone = range(len(adventure.heroes))
    solo = {
        tuple(sorted([hero, *[it for it in everyone if it != hero][: adventure.solo_party - 1]])) for hero in everyone
    }
    return [*sorted(solo), tuple(everyone)]


def main(fights, games):
    for adventure in map(starter_adventure, games):
        parts = [(number, part) for number, scene in enumerate(adventure.scenes) for part in scene.parts]
        every_mark = tuple(outcome.mark for _, part in parts for outcome in part.outcomes().values() if outcome.mark)
        for number, fight in ((number, part) for number, part in parts if part.kind == "fight"):
            helped = any(foe.when or getattr(foe, "surprised", "") for foe in fight.enemies)
            for heroes in parties(adventure):
                names = ", ".join(adventure.heroes[hero].name.split()[0] for hero in heroes)
                for marks in ((), every_mark)[: 1 + helped]:
                    report = simulate(trial(adventure, heroes, number, fight, marks), fights)
                    least, most = report.interval
                    won = f"{report.party_wins / fights:.0%} ({least:.0%} to {most:.0%})"
                    story = "all marks" if marks else "no marks"
                    print(fight.title, names, story, won, f"{report.draws} drawn", sep=" | ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:] or GAMES)
