"""Finding the next thing that a bot wants to do, and sending it to the table as an ordinary order."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import stack
from manatable.engine.commands.autoplay import bot_settings, has_a_bot, played_by_bot
from manatable.engine.effects import guided
from manatable.engine.model.entities import Player, Seat, Side
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import NO_CARDS, execute
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.command import Order
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.questions import Manual, NeedsAnswer
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause, Prompt
from manatable.sim.bots.bot import Decider, Party, plain_answer
from manatable.sim.bots.plans import Plan
from manatable.sim.referee import MOST_ROUNDS, StandIn, referee_for

BOTS = Seat("A bot", "gm", id="bots")
"""The seat that sends the bots' orders. It never overrides a rule, and each bot sees only its own `Sight`."""

_MOST_QUESTIONS = 200


class BotMove(Struct, frozen=True):
    order: Order
    entry: Entry


def send(
    state: State,
    rules: Ruleset,
    order: Order,
    decider: Decider | None = None,
    *,
    hold: bool = True,
    cards: Mapping[str, Card] = NO_CARDS,
    logged: bool = True,
) -> BotMove:
    """Execute an order. The decider answers the questions that it asks; without one, each takes its default."""
    for _ in range(_MOST_QUESTIONS):
        try:
            return BotMove(order, execute(state, rules, BOTS, order, hold=hold, cards=cards, logged=logged))
        except NeedsAnswer as need:
            fallback = need.question.default or plain_answer(need.question)
            answer = decider.answer(need.key, need.question) if decider else fallback
            if answer == order.answers.get(need.key):
                answer = fallback
            order = replace(order, answers=order.answers | {need.key: answer})
    raise Refused("Its questions could not be answered.")


class Driver:
    """Makes the bots' moves, one at a time. A side in `stand_ins` is played by that in place of its bots."""

    def __init__(
        self, rules: Ruleset, chance: Random, party: Party = "sharp", stand_ins: Mapping[Side, StandIn] | None = None
    ) -> None:
        self._rules = rules
        self._referee = referee_for(rules.name)
        self._chance = chance
        self._party = party
        self._stand_ins = stand_ins or {}
        self._table: Table | None = None
        self.refusals: list[str] = []
        """Why the table turned down a bot's plan, each time that it did."""

    def move(self, state: State, order_id: str, *, hold: bool, logged: bool = True) -> BotMove | None:
        """Carry out the next move of any bot, in place. None if no bot has one."""
        for decider, plan in self._plans(self._table_of(state)):
            try:
                order = Order(order_id, plan.command, plan.answers)
                return send(state, self._rules, order, decider, hold=hold, logged=logged)
            except Refused as refusal:
                self.refusals.append(f"{type(plan.command).__name__}: {refusal.text}")
        return None

    def _table_of(self, state: State) -> Table:
        """The bots only read through it, so one serves for all their moves."""
        if self._table is None or self._table.state is not state:
            self._table = Table(state, self._rules, BOTS)
            self._table.logged = False
        return self._table

    def _plans(self, table: Table) -> Iterator[tuple[Decider | None, Plan]]:
        if prompts := list(table.all(Prompt)):
            for prompt in prompts:
                yield from self._answers(table, prompt)
        elif table.all(Pause):
            return
        elif not self._is_on(table):
            yield from self._moves_of(table, self._referee.getting_ready(table))
        elif stack.top(table.state):
            for player in table.players():
                if has_a_bot(table, player):
                    decider = self._decider(table, player)
                    yield from ((decider, plan) for plan in decider.responses())
        else:
            yield from self._turns(table)

    def _is_on(self, table: Table) -> bool:
        """Whether bots should go on fighting. After a win or a draw they do so only if a person is still standing.

        That person would otherwise be left waiting for the bots' turns.
        """
        score = self._referee.score(table)
        if score is None or not (score.over or score.round > MOST_ROUNDS):
            return score is not None
        return not all(played_by_bot(table, it) or self._referee.is_down(table, it) for it in table.players())

    def _turns(self, table: Table) -> Iterator[tuple[Decider | None, Plan]]:
        if bot_settings(table).conduct and (chore := self._referee.chore(table)):
            yield None, Plan(chore)
        yield from self._moves_of(table, self._referee.due(table))

    def _moves_of(self, table: Table, players: Iterable[Player]) -> Iterator[tuple[Decider | None, Plan]]:
        for player in players:
            if has_a_bot(table, player):
                decider = self._decider(table, player)
                yield from ((decider, plan) for plan in decider.turn())

    def _answers(self, table: Table, prompt: Prompt) -> Iterator[tuple[Decider | None, Plan]]:
        """Yield the bots' answers to a prompt.

        Questions for the GM, and text that is played by hand and has no ruling, wait for a person unless the `conduct`
        setting is on.
        """
        question, player = prompt.question, table.find(Player, prompt.question.player)
        if player and not played_by_bot(table, player):
            return
        if player and (not isinstance(question, Manual) or guided.has_ruling(question)):
            decider = self._decider(table, player)
            yield decider, Plan(AnswerPrompt(prompt.id, decider.answer(prompt.key, question)))
        elif not bot_settings(table).conduct:
            return
        yield None, Plan(AnswerPrompt(prompt.id, question.default or plain_answer(question)))

    def _decider(self, table: Table, player: Player) -> Decider:
        if stand_in := self._stand_ins.get(player.side):
            return stand_in(table, player, self._chance)
        return self._referee.bot(table, player, self._chance, self._party)


def next_order(state: State, rules: Ruleset, order_id: str, chance: Random) -> Order | None:
    """The next order of any bot, with all its answers, to be sent from `BOTS`. The state is untouched."""
    move = Driver(rules, chance).move(state.fork(), order_id, hold=True, logged=False)
    return move.order if move else None
