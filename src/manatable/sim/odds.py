"""The simulator's two questions about a campaign: what are a fight's odds, and which enemies would give these odds.

Both are seeded, need no server, and leave the campaign's state untouched.
"""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from manatable.engine.model.state import State
from manatable.games.sparks.model.budget import Challenge
from manatable.games.sparks.story.preparation import PreparedFight
from manatable.sim import scenes
from manatable.sim.bots.bot import Party
from manatable.sim.fight import FightSetup
from manatable.sim.lineup import Lineup, cards_of
from manatable.sim.nor.designer import NorDesigner
from manatable.sim.openings import table_of
from manatable.sim.parties import with_party
from manatable.sim.report import Report
from manatable.sim.scenes import SceneFight
from manatable.sim.simulator import simulate
from manatable.sim.sparks.designer import SparksDesigner
from manatable.sim.theme import Theme
from manatable.sim.tuning import THOROUGH, Designer, Effort, Tuning, tune
from manatable.story.model import Battle

Simulate = Callable[[FightSetup, int, int], Report]
"""Plays a fight so many times, with a seed."""


class Wishes(Struct, frozen=True):
    chance: float
    """The wanted chance that the party wins."""
    fight: SceneFight | None = None
    """The prepared fight whose enemies are to be replaced. With none, they meet the party at the table as it stands."""
    party: Party = "casual"
    challenge: Challenge | None = None
    """In SPARKS. With none, it is the prepared fight's own, or else standard."""
    terrain: str = ""
    """In SPARKS, where there is no prepared fight."""
    budgeted: bool = False
    """In SPARKS, whether to keep to the rulebook's budget, even if it is too small to be dangerous."""
    beside: bool = False
    """In NoR, where there is no prepared fight, whether the enemies on the table stay and fight too."""
    proposals: int = 3


def odds(
    state: State,
    fight: SceneFight,
    *,
    party: Party = "casual",
    fights: int = 200,
    within: float | None = None,
    seed: int = 0,
) -> Report:
    """Return how a scene's fight tends to go for the party as it stands."""
    return simulate(replace(scenes.set_up(with_party(state), fight), party=party), fights, seed, within=within)


def building(
    state: State, theme: Theme, wishes: Wishes, seed: int, play: Simulate = simulate, effort: Effort = THOROUGH
) -> Iterator[Tuning]:
    """Search for enemies, yielding the best so far after each step."""
    fight = wishes.fight
    part = scenes.part_of(state, fight) if fight else None
    # With a toll, the table would tune again what has been measured here.
    blank = replace(part, toll=0) if isinstance(part, Battle) else None
    designer: Designer
    if table_of(state).rules.name == "nor":
        designer = NorDesigner(state, theme, beside=wishes.beside)
    else:
        challenge = wishes.challenge or (part.challenge if isinstance(part, PreparedFight) else "standard")
        designer = SparksDesigner(state, theme, challenge, wishes.terrain, budgeted=wishes.budgeted)

    @cache
    def set_up(lineup: Lineup) -> FightSetup:
        if not (fight and blank):
            return replace(designer.set_up(lineup), party=wishes.party)
        old, written = fight.prepared, designer.written_into(blank, lineup)
        scene = replace(old.scene, parts=tuple(written if it is part else it for it in old.scene.parts))
        prepared = replace(old, scene=scene, cards=(*old.cards, *cards_of(lineup).values()))
        return replace(scenes.set_up(state, SceneFight(prepared, blank.title, fight.marks)), party=wishes.party)

    for tuning in tune(
        designer, wishes.chance, seed, lambda it, *dice: play(set_up(it), *dice), wishes.proposals, effort
    ):
        proposals = (replace(it, fight=blank and designer.written_into(blank, it.enemies)) for it in tuning.proposals)
        yield replace(tuning, proposals=tuple(proposals))
