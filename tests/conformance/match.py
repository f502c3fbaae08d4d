"""Two players at the real engine. The stack waits for priority, and every question goes to the scenario's answers."""

import re
from itertools import count

from msgspec.structs import replace

from manatable.engine.actions import stack
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.runtime import runner
from manatable.engine.runtime.execute import TABLE, begin, new_campaign
from manatable.engine.table.command import Order
from manatable.engine.table.questions import NeedsAnswer
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause, Prompt, StackItem
from tests.conformance.answers import Answers
from tests.conformance.calls import A, B, Seat, Stuck
from tests.conformance.rules import MAGIC

MOST_QUESTIONS = 500


class _AskingTable(Table):
    def answer_to(self, key, question):
        """Ask even what people are spared, such as how to pay, since a scenario may have chosen."""
        return super().answer_to(key, replace(question, quiet=False))


class Match:
    def __init__(self):
        self.state = new_campaign(MAGIC, "Scenario", b"a fixed key for dice")
        self.answers = Answers(self)
        self.aliases = {}
        self.log = []
        self._orders = count()
        self.ids = self.change(self._sit_down)

    def _sit_down(self, table):
        # A pause that nobody lifts keeps even untargeted triggers on the stack until both players pass.
        table.put(Pause("priority", id="pause:priority"))
        sides = {A: "party", B: "enemy"}
        return {seat: table.add(Player(repr(seat), side, life=20)).id for seat, side in sides.items()}

    @property
    def table(self):
        return _AskingTable(self.state, MAGIC, TABLE)

    @property
    def stack(self):
        return list(self.state.all(StackItem))

    def send(self, command):
        """Send a command, answering its own questions. The prompts that follow are left for `answer_prompts`."""
        self._commit(lambda table: begin(table, Order(f"order-{next(self._orders)}", command, table.answers), {}))

    def change(self, action):
        """Take a turn-based action, for which Magic has no command: `action(table)`."""
        result = self._commit(action)
        self.answer_prompts()
        return result

    def _commit(self, action):
        answers = {}
        for _ in range(MOST_QUESTIONS):
            table = self.table
            table.answers = dict(answers)
            try:
                result = action(table)
                runner.queue_leftovers(table)
                table.answers = {}
                runner.carry_on(table, hold=True)
            except NeedsAnswer as need:
                table.roll_back()
                self.answers.pass_over_unasked(need, answers)
                answers[need.key] = self.answers.to(need.question)
            except Refused:
                table.roll_back()
                raise
            else:
                table.put_dice_back()
                self._keep(table.lines)
                return result
        raise Stuck("The questions never end.")

    def snapshot(self):
        """Return a function that takes the match back to this moment."""
        state, queues, lines = self.state.fork(), self.answers.saved(), len(self.log)

        def go_back():
            self.state, self.answers.queues = state, queues
            del self.log[lines:]

        return go_back

    def answer_prompts(self):
        for _ in range(MOST_QUESTIONS):
            prompt = next(iter(self.state.all(Prompt)), None)
            if prompt is None:
                return
            self.send(runner.AnswerPrompt(prompt.id, self.answers.to(prompt.question)))
        raise Stuck("The prompts never end.")

    def _keep(self, lines):
        for line in (it.line for it in lines):
            self.log.append(line.text)
            if line.kind == "warning":
                raise Stuck(line.text)

    def resolve_top(self):
        self.change(lambda table: stack.resolve(table, stack.top(table.state)))

    def objects(self, zone, seat=None, name=None):
        """What is in a zone, oldest first. `seat` is a permanent's controller, or a card's owner."""
        found = self.table.everyones(zone)
        if seat:
            found = [it for it in found if self.ids[seat] == (it.controller if zone == "battlefield" else it.owner)]
        return [it for it in found if name is None or self.is_named(it.id, name)]

    def is_named(self, id, name):
        """Whether a scenario's word for something (a player, a name, "@alias", "Name[only copy]") means this id."""
        if isinstance(name, Seat):
            return self.ids[name] == id
        if player := re.fullmatch(r"(?:targetPlayer=)?Player([AB])", name):
            return self.ids[Seat(player[1])] == id
        if name.startswith("@"):
            return self.aliases.get(name[1:]) == id
        if name.startswith("stack ability ("):
            return any(id in (it.id, it.source) for it in self.stack if it.kind != "spell")
        obj = self.state.find(GameObject, id)
        if obj is None:
            return False
        table = self.table
        card, shown = table.card(obj), table.stats(obj).name
        if wish := re.fullmatch(r"(.*)\[(only|no) copy\]", name):
            is_copy = obj.token or all(face.name != shown for face in card.faces)
            return is_copy == (wish[2] == "only") and self.is_named(id, wish[1])
        name = re.sub(r"-[A-Z0-9]{3}$", "", name)
        if obj.token and name == f"{shown} Token":
            return True
        return name == shown or (obj.zone != "battlefield" and name in (card.name, card.front.name))
