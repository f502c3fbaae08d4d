"""One trial of a prepared fight: the party gets ready as people would, casual bots play it, and it is weighed."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.commands.campaign import Configure
from manatable.engine.model.errors import Refused
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import new_campaign
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.table import Table
from manatable.games import RULESETS
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.nor.table import figures
from manatable.games.nor.turns import shifts
from manatable.games.sparks.model.entities import Health
from manatable.generator import readying
from manatable.sim.driver import send
from manatable.sim.fight import FightSetup, SimulatedFight, Stuck
from manatable.sim.openings import answer_prompts, carry_out, copy_of, table_of
from manatable.sim.referee import referee_for
from manatable.story import heroes, telling, tuned
from manatable.story.entities import Prepared
from manatable.story.heroes import PackedHero
from manatable.story.model import Battle, Outcome, Scene
from manatable.story.rules import story_rules

_MOST_ROUNDS = 8
"""A longer fight counts as lost, since nobody enjoys one."""
_MOST_PASSIVE_MOVES = 8
DEFEAT = 1.25


class Entrant(Struct, AnyCommand, frozen=True):
    """A member of the party, as the command that brings them into a trial. It has no tag, so no seat can send it."""

    packed: PackedHero
    kit: tuple[Card, ...]
    gets_ready: bool
    """Whether a person plays them in SPARKS, who will cast what they can beforehand. The table's companions do not."""
    counters: dict[str, int] = {}
    """Those on a NoR Token, where they last from fight to fight."""
    type: str = "enter-trial"

    def run(self, table: Table) -> None:
        hero = heroes.changed(self.packed.hero, name=f"Hero {len(table.party()) + 1}")
        player = heroes.arrive(table, replace(self.packed, hero=hero), "")
        # A trial keeps no secrets, so a card of the kit may ask its question although the deck has been dealt.
        table.revealing = False
        story_rules(table).outfit(table, player, self.kit)
        if self.counters:
            table.update(table.obj(player.body), counters=self.counters)

    def digest(self) -> str:
        return tuned.digest((self.packed.hero, [card.key for card in self.kit], self.gets_ready, self.counters))


class Trial(NamedTuple):
    cost: float
    """The share of the party's life that was gone at its lowest, so that life gained afterwards hides no danger.

    A defeat counts for a quarter more than all of it, plus half the share of the enemies' Health that was left.
    """
    rounds: int
    left: float
    """That share of the enemies' Health."""
    moves: int


def before_the_fight(
    game: str, options: dict[str, str], party: Sequence[Entrant], fight: Battle, cards: Sequence[Card]
) -> State:
    state = new_campaign(RULESETS[game], "Tuning", bytes(32))
    carry_out(state, Configure(options=options))
    for entrant in party:
        carry_out(state, entrant)
    table = copy_of(state)
    fight = replace(fight, at_once=False, success=Outcome(), failure=Outcome())
    table.put(Prepared(Scene("Tuning", parts=(fight,)), tuple(cards), id="tuning"))
    table.put_dice_back()
    carry_out(table.state, telling.StartScene("tuning"))
    for player, entrant in zip(table.party(), party, strict=True):
        if entrant.gets_ready:
            readying.get_ready(table.state, player.id)
    return table.state


def play(start: State, title: str, seed: int, number: int) -> Trial:
    """Play the fight from `before_the_fight`, which is left as it is."""
    game = table_of(start).rules.name
    fight, referee = SimulatedFight(FightSetup(game, ()), start, seed, number), referee_for(game)
    lowest = full = referee.health(table_of(start))
    if game == "nor":
        carry_out(fight.state, _DealAgain())
        for player in table_of(start).party():
            _take_a_passive_turn(fight.state, player.id, Random(seed + number))
    send(fight.state, RULESETS[game], Order("trial", telling.PlayPart(title)), logged=False)
    theirs = max(1, _enemy_health(table_of(fight.state)))
    try:
        for most_rounds in range(1, _MOST_ROUNDS + 1):
            ending = fight.play(logged=False, most_rounds=most_rounds)
            lowest = min(lowest, ending.health)
            if ending.winner or ending.rounds <= most_rounds:
                break
    except Stuck:
        return Trial(DEFEAT, _MOST_ROUNDS, 0, len(fight.moves))
    left = min(1, _enemy_health(table_of(fight.state)) / theirs)
    cost = 1 - lowest / full if ending.winner == "party" else DEFEAT + left / 2
    return Trial(cost, ending.rounds, left, len(fight.moves))


class _DealAgain(Struct, AnyCommand, frozen=True):
    """Gives a NoR party other piles in each trial, so that the tuning rests on no one deal."""

    type: str = "deal-again"

    def run(self, table: Table) -> None:
        table.then(shifts.Shifting("passive"))


def _take_a_passive_turn(state: State, id: str, chance: Random) -> None:
    """Play a land, and wear what the piles have that is better, as a companion does before a fight."""
    for _ in range(_MOST_PASSIVE_MOVES):
        table = table_of(state)
        bot = referee_for("nor").bot(table, table.player(id), chance, "casual")
        if (plan := next(iter(bot.turn()), None)) is None:
            return
        with suppress(Refused):
            send(state, table.rules, Order("trial", plan.command, plan.answers), bot, hold=False, logged=False)
        answer_prompts(state)


def _enemy_health(table: Table) -> int:
    if table.rules.name == "sparks":
        return max(0, table.get(Health, "enemy").now)
    foes = (it for it in table.objects(OPPOSITION, "battlefield") if figures.has_health(table, it))
    return sum(max(0, figures.health(table, it)) for it in foes)
