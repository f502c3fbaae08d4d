"""How near "Build me a fight" and a dungeon's stocking come to the wanted chance, on real cards.

    python benchmarks/builder.py [GAME...] [--first N] [--builds N] [--proposals N] [--fights N] [--read]
    python benchmarks/builder.py --dungeons [--first N] [--builds N] [--fights N] [--read]

Each build is numbered, and its number sets its theme, difficulty, party and seed. Each proposal is then played again
with other dice. Cards come from the library in $MANATABLE_DATA, and NoR's decks from ../shared/data.
"""

import argparse
import gc
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from manatable.decks.reader import read_deck
from manatable.engine.runtime.execute import new_campaign
from manatable.games import GAMES, RULESETS
from manatable.games.nor.map.atlas import AddMap
from manatable.games.nor.map.entities import Map
from manatable.generator.dungeon.making import generate
from manatable.generator.dungeon.stocking import stocking
from manatable.server.routes.sim import theme_of
from manatable.sim.lineup import SimulatedEnemy
from manatable.sim.nor import rooms
from manatable.sim.nor import setup as nor
from manatable.sim.odds import Wishes, building
from manatable.sim.openings import carry_out, table_of
from manatable.sim.parties import PartyWanted, with_party
from manatable.sim.report import Report, mean
from manatable.sim.simulator import simulate
from manatable.sim.sparks import setup as sparks
from manatable.sim.tuning import Proposal
from manatable.store.library import open_library
from tests.support import fights, soak

DIFFICULTIES = (0.95, 0.8, 0.6, 0.35)
THEMES = {
    "nor": [(theme, ()) for theme in ("t:zombie", "t:dragon", "t:goblin", "c:g t:beast", "t:vampire")],
    "sparks": [
        (theme, fights.BLOCKS[block])
        for theme, block in (
            ("t:zombie", "Innistrad"),
            ("t:minotaur", "Theros"),
            ("t:vampire", "Zendikar"),
            ("t:spirit", "Innistrad"),
            ("c:g", "Theros"),
        )
    ],
}
FRESH = 2**31
"""Added to a seed, it gives one that no search uses."""


@dataclass
class Trial:
    wanted: float
    proposal: Proposal
    again: Report
    theme: frozenset[str]
    seconds: float

    @property
    def chance(self):
        return self.again.party_wins / self.again.fights

    @property
    def miss(self):
        return 100 * abs(self.chance - self.wanted)


def campaign(library, game, number, sets):
    """Four builds before anyone has joined, then four with people's own characters. Parties are of two to four."""
    chance, size = fights.seeded("builder", game, number), 2 + number % 3
    if number // len(DIFFICULTIES) % 2 == 0:
        empty = sparks.campaign_of([], sets) if game == "sparks" else new_campaign(RULESETS[game], "Empty", bytes(32))
        return with_party(empty, PartyWanted(size))
    if game == "sparks":
        return sparks.campaign_of(fights.sensible_party(library.in_sets(sets), sets, chance, size), sets)
    decks = (read_deck(path.read_bytes(), library).played for path in chance.sample(soak.precon_files(), 12))
    decks = (deck for deck in decks if deck)
    return nor.campaign_of([nor.PartyMember(f"Hero {n + 1}", tuple(next(decks))) for n in range(size)])


def build(library, game, number, arguments):
    """In SPARKS every third build is a hard encounter, and every seventh keeps to the budget."""
    (search, sets), wanted = THEMES[game][number % len(THEMES[game])], DIFFICULTIES[number % len(DIFFICULTIES)]
    state, began = campaign(library, game, number, sets), time.process_time()
    challenge, budgeted = "hard" if number // 2 % 3 == 2 else "standard", number % 7 == 6
    wishes = Wishes(wanted, challenge=challenge, budgeted=budgeted, proposals=arguments.proposals)
    *_, last = building(state, theme_of(table_of(state), library, search, number), wishes, number)
    seconds = (time.process_time() - began) / len(last.proposals)
    for proposal in last.proposals:
        lineup = proposal.enemies
        cards = {card.key: card for foe in lineup for card in (foe.card, *foe.spells)}
        if game == "nor":
            setup = nor.against(state, nor.roster_of(lineup), cards)
        else:
            setup = sparks.against(state, sparks.encounter_of(lineup, challenge), cards)
        again = simulate(setup, arguments.fights, FRESH + number)
        kind = f", {challenge}{', in the budget' * budgeted}" * (game == "sparks")
        yield f"{search}{kind}", Trial(wanted, proposal, again, frozenset(library.matching_keys(search)), seconds)


def stock(library, number, arguments):
    """A medium dungeon, from its own theme. Each guarded room is played twice more."""
    dungeon, wanted = generate(number), DIFFICULTIES[number % len(DIFFICULTIES)]
    state = campaign(library, "nor", number, ())
    carry_out(state, AddMap(dungeon.plan))
    (shown,), began = state.all(Map), time.process_time()
    theme = theme_of(table_of(state), library, dungeon.dwellers, number)
    stocked = stocking(state, shown.id, theme, (), wanted, number, simulate)
    seconds, state, guards = time.process_time() - began, rooms.on_the_empty_map(state, shown.id), []
    for room, held in zip(shown.rooms, stocked.rooms, strict=True):
        lineup = tuple(
            SimulatedEnemy(library.get(it.card), 1, tuple(map(library.get, it.spells))) for it in held.guards
        )
        if lineup:
            setup = rooms.in_the_room(state, shown.id, room, lineup)
            if room.holds == "leader":
                again = simulate(setup, arguments.fights, FRESH + number)
            else:
                guards.append(simulate(setup, 2, FRESH + number))
    lost = fmean(1 - mean(it.health) / it.starting_health for it in guards)
    note = f"guards beaten {sum(it.party_wins for it in guards)} of {2 * len(guards)}, for {lost:.0%} of the life"
    on_theme = frozenset(library.matching_keys(dungeon.dwellers))
    yield f"{dungeon.dwellers}; {note}", Trial(wanted, stocked.hardest, again, on_theme, seconds)


def tell(number, label, trial, *, read):
    said = f"{trial.proposal.chance:.0%}{f' ({trial.proposal.missed})' * bool(trial.proposal.missed)}"
    cells = (number, label, len(trial.again.down), f"{trial.wanted:.0%}", said, f"{trial.chance:.0%}")
    print("|", " | ".join(map(str, (*cells, trial.again.draws, f"{trial.seconds:.1f}"))), "|", flush=True)
    for foe in trial.proposal.enemies if read else ():
        face, spells = foe.card.front, ", ".join(spell.name for spell in foe.spells)
        print(
            f"    {foe.count} {face.name} {face.cost} {face.power}/{face.toughness}{' (leader)' * foe.leader} {spells}"
        )


def share(flags):
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)}"


def sum_up(trials):
    reached = [it for it in trials if not it.proposal.missed]
    misses = [it.miss for it in reached] or [0]
    print(f"Said to miss the wish: {share(bool(it.proposal.missed) for it in trials)}")
    print(f"The others miss by {fmean(misses):.1f} points on average, and at most {max(misses):.0f}")
    print(f"Easier than wished, on average: {100 * fmean(it.chance - it.wanted for it in reached or trials):+.1f}")
    print(f"The chance shown is off by {100 * fmean(abs(it.chance - it.proposal.chance) for it in trials):.1f}")
    seconds = [it.seconds for it in trials]
    print(f"CPU seconds for one: median {median(seconds):.1f}, at most {max(seconds):.1f}")
    foes = [(it, foe) for it in trials for foe in it.proposal.enemies]
    spells = [(it, foe, spell) for it, foe in foes for spell in foe.spells]
    print(f"Creatures that match the theme: {share(foe.card.key in it.theme for it, foe in foes)}")
    named = (
        spell.key in it.theme or any(kind in f"{spell.name} {spell.front.text}" for kind in foe.card.front.subtypes)
        for it, foe, spell in spells
    )
    print(f"Spells that match it or name their caster's kind: {share(named)}")
    print(f"Spells cast when played again: {share(spell.name not in it.again.unused for it, _, spell in spells)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--dungeons", action="store_true", help="stock dungeons instead")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--builds", type=int, default=16, help="for each game")
    parser.add_argument("--proposals", type=int, default=3, help="for each build")
    parser.add_argument("--fights", type=int, default=100, help="to play each proposal again")
    parser.add_argument("--read", action="store_true", help="list each proposal's enemies")
    arguments, library = parser.parse_args(), open_library()
    gc.set_threshold(50_000)
    for game in ["nor"] if arguments.dungeons else arguments.games:
        print(f"| {game} | Theme | Party | Wished | Shown | Played again | Draws | CPU seconds |")
        trials = []
        for number in range(arguments.first, arguments.first + arguments.builds):
            made = stock(library, number, arguments) if arguments.dungeons else build(library, game, number, arguments)
            for label, trial in made:
                tell(number, label, trial, read=arguments.read)
                trials.append(trial)
        sum_up(trials)


if __name__ == "__main__":
    main()
