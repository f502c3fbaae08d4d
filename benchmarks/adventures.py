"""How often bots win each fight of the two adventures: python benchmarks/adventures.py [FIGHTS] [GAME]

Each fight starts at full strength with nothing cast in advance, and with none of the marks that would help the party.
"""

import sys

from manatable.binder.adventures import documents_of
from manatable.binder.copies import Copy, FollowBinder
from manatable.binder.scenes import SceneDocument
from manatable.engine.model.entities import Seat
from manatable.engine.runtime.execute import TABLE, execute, new_campaign
from manatable.engine.table.command import Order
from manatable.engine.table.table import Table
from manatable.games import GAMES, RULESETS
from manatable.sim.fight import setup_of
from manatable.sim.simulator import simulate
from manatable.starter.adventures import starter_adventure
from manatable.story.entities import ReadyMade
from manatable.story.heroes import TakeHero
from manatable.story.telling import PlayPart, StartScene


def set_up(adventure, heroes, number, fight):
    rules = RULESETS[adventure.game]
    state = new_campaign(rules, adventure.title, bytes(32))
    state.write(Seat, TABLE.id, TABLE)
    bodies = documents_of(adventure, {}, Table(state.fork(), rules, TABLE), b"ids")
    copies = [Copy(id, body, {card.key: card for card in adventure.carried}) for id, body in bodies.items()]
    execute(state, rules, TABLE, Order("load", FollowBinder()), originals=copies)
    scenes = [id for id, body in bodies.items() if isinstance(body, SceneDocument)]
    ready = [it.id for it in state.all(ReadyMade)]
    for command in [*(TakeHero(ready[hero]) for hero in heroes), StartScene(scenes[number])]:
        execute(state, rules, TABLE, Order("set up", command), originals=copies)
    return setup_of(state, opening=[PlayPart(fight.title)])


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
        for number, fight in ((number, part) for number, part in parts if part.kind == "fight"):
            for heroes in parties(adventure):
                report = simulate(set_up(adventure, heroes, number, fight), fights)
                least, most = report.interval
                names = ", ".join(adventure.heroes[hero].name for hero in heroes)
                won = f"{report.party_wins / fights:.0%} ({least:.0%} to {most:.0%})"
                print(fight.title, names, won, f"{report.draws} drawn", sep=" | ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:] or GAMES)
