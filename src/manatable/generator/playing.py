"""A whole expedition played by bots, through the commands that a solo player sends."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import cards_by_key
from manatable.engine.actions import stack
from manatable.engine.commands.campaign import AddSeat, Configure
from manatable.engine.model.dice import Dice
from manatable.engine.model.entities import Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.execute import execute
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.table import Table
from manatable.games import RULESETS
from manatable.games.nor.story.preparation import PreparedTask
from manatable.games.sparks.turns import checks
from manatable.generator import exploring, readying, spending, tuning
from manatable.generator.expedition import PRESETS
from manatable.sim import adventures
from manatable.sim.bots.bot import Party
from manatable.sim.driver import Driver, send
from manatable.sim.fight import Stuck
from manatable.sim.openings import table_of
from manatable.sim.referee import referee_for
from manatable.story import route, solo, telling, tuned
from manatable.story.heroes import Admit, PackedHero
from manatable.story.loot.commands import SettleLoot
from manatable.story.loot.model import Haul
from manatable.story.model import Adventure, AnyPart, Battle, Choice, Twist, Way
from manatable.story.rules import story_rules
from manatable.story.solo import BeginSolo, GoOn
from manatable.story.tuned import KeepTuning
from manatable.story.votes import ChooseWay

log = logging.getLogger(__name__)

_MOST_MOVES = 20_000
_HURT = {"casual": 0.5, "sharp": 0.75}
"""The share of its life below which a party heals when it can, and keeps out of fights."""
_MOST_CARDS_PAID = 2


class FightPlayed(Struct, frozen=True):
    stop: str
    enemies: tuple[str, ...]
    twists: tuple[Twist, ...]
    """Those that its tuning added."""
    before: float
    after: float
    """The party's life, as shares of its full life."""
    rounds: int
    won: bool


class RunPlayed(Struct, frozen=True):
    result: Literal["won", "lost", "stuck"]
    fights: tuple[FightPlayed, ...]
    closing: route.Closing | None
    told: tuple[str, ...]
    """All that was read aloud."""


def play(adventure: Adventure, party: Party, seed: int, hero: PackedHero | None = None) -> RunPlayed:
    """Play one run. With no `hero`, the seed picks a ready-made one. The others make up the adventure's party."""
    run = _Run(adventure, party, seed, hero)
    try:
        closing = run.to_the_end()
    except (Stuck, Refused) as error:
        log.warning("Seed %s is stuck: %s", seed, error)
        return RunPlayed("stuck", tuple(run.fights), None, tuple(run.told))
    return RunPlayed(closing.result, tuple(run.fights), closing, tuple(run.told))


class _Run:
    def __init__(self, adventure: Adventure, party: Party, seed: int, hero: PackedHero | None) -> None:
        loaded, key = adventures.load(adventure), blake2b(f"run {seed}".encode(), digest_size=32).digest()
        self._state, self._rules, self._party = loaded.state, RULESETS[adventure.game], party
        self._state.write(Dice, "", replace(self._state.get(Dice), key=key))
        self._chance = Random(key)
        self._driver = Driver(self._rules, self._chance, party)
        self._before = 1.0
        self._shop = cards_by_key(adventure.carried)
        self._shopped_at = ""
        self._ready_for: AnyPart | None = None
        self._met: tuple[str, ...] = ()
        self.fights: list[FightPlayed] = []
        self.told: list[str] = []
        name = "" if hero else self._chance.choice(adventure.heroes).name
        for command in (
            Configure(options=dict(self._rules.presets.get(PRESETS[adventure.game], {}))),
            AddSeat("gm", "The GM", "gm"),
            AddSeat("player", "The player", "player"),
            *([Admit(hero, "player")] if hero else []),
            BeginSolo("player", name, tuple(it.id for it in loaded.scenes), adventure.solo_party),
        ):
            self._as_table(command)

    def _table(self) -> Table:
        return Table(self._state, self._rules, self._state.get(Seat, "player"))

    def _as_table(self, command: AnyCommand, *, hold: bool = False) -> None:
        send(self._state, self._rules, Order("run", command), hold=hold, logged=False)

    def _as_player(self, command: AnyCommand) -> None:
        before = telling.progress(self._table())
        execute(self._state, self._rules, self._state.get(Seat, "player"), Order("run", command), logged=False)
        if telling.progress(self._table()).scene != before.scene:
            self.told += filter(None, (part for it in before.told for part in (it.heading.upper(), it.text)))

    def to_the_end(self) -> route.Closing:
        for _ in range(_MOST_MOVES):
            table = self._table()
            self._hand_over(table, bot=True)
            part = telling.current_part(table)
            if part and part.kind == "fight" and part.title in telling.progress(table).begun:
                self._fight_on(table, part)
            elif haul := next(iter(table.all(Haul)), None):
                self._as_table(SettleLoot(haul.id))
            elif self._rules.name == "sparks" and self._shopped_at != telling.progress(table).scene:
                self._spend_xp()
            elif job := tuning.wanted(self._state):
                self._as_table(KeepTuning(tuning.work_out(job)))
            elif part and part.kind == "fight" and self._rules.name == "sparks" and part is not self._ready_for:
                self._ready_for = part
                readying.get_ready(self._state, table.own_players()[0].id)
            elif self._bots_move():
                continue
            elif closing := route.closing(table):
                self.told += (it.text for it in telling.progress(table).told)
                return closing
            else:
                self._hand_over(table, bot=False)
                if not (isinstance(part, PreparedTask) and self._explores(table, part)):
                    self._as_player(self._story_move(table, part))
        raise Stuck(f"It has not ended after {_MOST_MOVES:,} moves.")

    def _hand_over(self, table: Table, *, bot: bool) -> None:
        """The hero is a bot's for all but the story's own moves, which only a person is offered."""
        for player in [it for it in table.own_players() if it.bot != bot]:
            self._state.write(Player, player.id, replace(player, bot=bot))

    def _spend_xp(self) -> None:
        """Make one purchase for a character, or else leave off until the next scene."""
        table, shop = table_of(self._state), list(self._shop.values())
        if purchase := next((it for player in table.party() for it in spending.purchases(table, player, shop)), None):
            send(self._state, self._rules, Order("run", purchase), hold=False, cards=self._shop, logged=False)
        else:
            self._shopped_at = telling.progress(table).scene

    def _explores(self, table: Table, task: PreparedTask) -> bool:
        """Try to get past one more door or see more of the map, and return whether that worked."""
        if task.title not in telling.progress(table).begun or task.verdict(table):
            return False
        before = exploring.headway(table)
        for orders in exploring.attempts(table, task.feature):
            with suppress(Refused):
                for order in orders:
                    send(self._state, self._rules, order, hold=False, logged=False)
            if exploring.headway(self._table()) > before:
                return True
        return False

    def _bots_move(self) -> bool:
        if self._driver.move(self._state, "run", hold=True, logged=False):
            return True
        if item := stack.held(self._state):
            self._as_table(stack.Resolve(item.id), hold=True)
        return item is not None

    def _fight_on(self, table: Table, fight: AnyPart) -> None:
        if (won := fight.verdict(table)) is None:
            if not self._bots_move():
                raise Stuck(f"No bot can move in “{fight.title}”: {self._driver.refusals[-3:]}")
            return
        scene, score = telling.current_scene(table), referee_for(self._rules.name).score(table)
        assert scene
        assert score
        tuning_used = tuned.tuning_of(table, fight) if isinstance(fight, Battle) else None
        twists = tuning_used.twists if tuning_used else ()
        self.fights.append(
            FightPlayed(scene.stop, self._met, twists, self._before, self._life(table), score.round, won)
        )
        self._as_player(GoOn("won" if won else "lost"))

    def _life(self, table: Table) -> float:
        rules = story_rules(table)
        return sum(rules.lives(table).values()) / sum(rules.full_lives(table).values())

    def _story_move(self, table: Table, part: AnyPart | None) -> AnyCommand:
        if isinstance(part, Choice):
            open_ways = telling.open_ways(table, part)
            return ChooseWay(self._choose(table, [it for it in part.ways if it.label in open_ways]).label)
        if offered := list(checks.offers(table)):
            paying = [it.command for it in offered if isinstance(it.command, checks.AttemptCheck)]
            cheapest = min(paying, key=lambda it: len(it.objects), default=None)
            return cheapest if cheapest and len(cheapest.objects) <= _MOST_CARDS_PAID else offered[-1].command
        if isinstance(part, Battle):
            lines = tuned.enemies(table, part, part.lines())
            self._met, self._before = tuple(it.card or it.line for it in lines), self._life(table)
        if (offer := next(solo.offers(table), None)) is None:
            raise Stuck(f"Nothing is offered at “{telling.progress(table).title}”.")
        return offer.command

    def _choose(self, table: Table, ways: Sequence[Way]) -> Way:
        """Choose at random, except that a hurt party looks for healing and keeps away from harm."""
        scenes, hurt = route.scenes_in_play(table), self._life(table) < _HURT[self._party]

        def comfort(way: Way) -> float:
            ahead = scenes[way.next].stop if way.next in scenes else ""
            return way.heal + 5 * way.life + {"rest": 50, "trader": 20, "fight": -20, "elite": -40}.get(ahead, 0)

        mixed = self._chance.sample(ways, len(ways))
        return max(mixed, key=comfort) if hurt else mixed[0]
