"""One simulated fight: the real engine, a seed, and bots in every seat."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import stack
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.autoplay import Bots, BotSettings
from manatable.engine.model.data import AnyEntity, Data, Entity
from manatable.engine.model.dice import Dice
from manatable.engine.model.entities import Campaign, GameObject, Player, Seat, Side
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import NO_CARDS
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause, Prompt
from manatable.errors import ManatableError
from manatable.games import RULESETS
from manatable.sim.bots.bot import Party
from manatable.sim.driver import BOTS, BotMove, Driver, send
from manatable.sim.referee import MOST_ROUNDS, Score, StandIn, referee_for

_MOST_ORDERS = 20_000
_SWARM = 50
"""A side with so many creature tokens has won. Those that multiply each round could take hours to play out."""
_LOOK_FOR_A_SWARM = 16
"""After every so many orders."""


class FightSetup(Data, frozen=True):
    """A fight that is ready to be played many times. It is plain data, so it can be sent to another process."""

    game: str
    entities: tuple[AnyEntity, ...]
    opening: tuple[AnyCommand, ...] = ()
    """Commands sent at the start of each fight, after it has its own seed. Anything that shuffles belongs here."""
    party: Party = "casual"

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.game]

    def state(self) -> State:
        return State(entity for entity in self.entities if isinstance(entity, Entity))


def setup_of(
    state: State,
    setup: Iterable[AnyCommand] = (),
    opening: Iterable[AnyCommand] = (),
    cards: Mapping[str, Card] = NO_CARDS,
) -> FightSetup:
    """Copy a campaign, send it `setup` as the GM, and hand everyone to bots.

    The key of the campaign's dice is not copied, so a simulation cannot foretell real rolls.
    """
    game = state.get(Campaign).game
    copy = State(entity for entity in state if not isinstance(entity, Seat | Pause | Bots))
    copy.write(Dice, "", replace(copy.get(Dice), key=bytes(32)))
    for number, command in enumerate(setup):
        send(copy, RULESETS[game], Order(f"setup-{number}", command, override=True), cards=cards)
    table = Table(copy, RULESETS[game], BOTS)
    for player in list(table.all(Player)):
        table.update(player, seat="", bot=True, types_rolls=False)
    table.put(Bots(BotSettings(enemies=True, conduct=True)))
    table.put_dice_back()
    return FightSetup(game, tuple(copy), tuple(opening))


class Ending(Struct, frozen=True):
    winner: Side | None
    rounds: int
    health: int
    down: tuple[str, ...]
    """The party's players who are down at the end."""
    cast: frozenset[str]
    """The keys of the cards that were played."""


class Stuck(ManatableError):
    """The fight is not over, yet no bot can move."""


class SimulatedFight:
    """One simulated fight. The same `seed` and `number` give the same fight, in any process and in any order."""

    def __init__(
        self, setup: FightSetup, start: State, seed: int, number: int, stand_ins: Mapping[Side, StandIn] | None = None
    ) -> None:
        key = blake2b(f"{seed}:{number}".encode(), digest_size=32).digest()
        self._setup = setup
        self._rules = setup.rules
        self.state = start.fork()
        self.state.write(Dice, "", replace(start.get(Dice), key=key, rolled=0))
        self.driver = Driver(self._rules, Random(key), setup.party, stand_ins)
        self.moves: list[BotMove] = []

    def play(self, *, logged: bool = True, most_rounds: int = MOST_ROUNDS) -> Ending:
        """Without `logged` it is the same fight, but quicker, since the entries in `moves` are left empty."""
        referee, table = referee_for(self._setup.game), Table(self.state, self._rules, BOTS)
        cast: set[str] = set()
        opening = list(self._setup.opening)
        while len(self.moves) < _MOST_ORDERS:
            if opening and stack.is_empty(self.state):
                self._send(opening.pop(0), logged)
                continue
            score = referee.verdict(table)
            if score and (score.over or score.round > most_rounds):
                return self._ending(table, score, cast)
            if score and len(self.moves) % _LOOK_FOR_A_SWARM == 0 and (side := _swarming(table)):
                return self._ending(table, replace(score, winner=side), cast)
            move = self.driver.move(self.state, self._next_id(), hold=True, logged=logged)
            if move:
                self.moves.append(move)
                if isinstance(command := move.order.command, Cast) and (card := table.find(GameObject, command.obj)):
                    cast.add(card.card)
            elif item := stack.held(self.state):
                self._send(stack.Resolve(item.id), logged)
            else:
                break
        asked = [prompt.question.title for prompt in table.all(Prompt)]
        raise Stuck(f"The fight is stuck after {len(self.moves)} orders: {[*asked, *self.driver.refusals[-3:]]}")

    def _next_id(self) -> str:
        return f"bot-{len(self.moves)}"

    def _send(self, command: AnyCommand, logged: bool) -> None:
        self.moves.append(send(self.state, self._rules, Order(self._next_id(), command), logged=logged))

    def _ending(self, table: Table, score: Score, cast: set[str]) -> Ending:
        referee = referee_for(self._setup.game)
        down = (it.id for it in table.players() if it.side == "party" and referee.is_down(table, it))
        rounds = max(1, min(score.round, MOST_ROUNDS))
        return Ending(score.winner, rounds, referee.health(table), tuple(down), frozenset(cast))


def _swarming(table: Table) -> Side | None:
    tokens = [obj for obj in table.battlefield() if obj.token]
    if len(tokens) < _SWARM:
        return None
    sides = Counter(table.player(obj.controller).side for obj in tokens if table.stats(obj).is_creature)
    return next((side for side, count in sides.most_common(1) if count >= _SWARM), None)
