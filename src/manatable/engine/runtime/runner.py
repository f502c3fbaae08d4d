"""Carries tasks forward until each is done or waits for an answer, and resolves the stack."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.actions import stack, state_based, zones
from manatable.engine.casting import triggers
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import OverLimit, Refused, gone
from manatable.engine.table.command import Command, Step
from manatable.engine.table.questions import Answer, Confirm, NeedsAnswer
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt, StackEmpties, StackItem, Task

MAX_STEPS = 2000
MAX_SETTLING = 50


def settle(table: Table) -> None:
    """State-based actions, then triggers, until neither has more to do."""
    # Each death may bring on the next, so a crowded table can need a round for every permanent.
    for _ in range(MAX_SETTLING + len(table.all(GameObject))):
        mark = len(table.journal)
        table.next_moment()
        table.rules.settle(table)
        state_based.cancel_counters(table)
        if len(table.journal) == mark:
            break
    if table.events:
        events, table.events = table.events, []
        triggers.trigger(table, events)
    if (aside := table.everyones("aside")) and stack.is_empty(table.state):
        # Until now, abilities on the stack could still name them.
        for obj in aside:
            if obj.token and obj.moves and not marks.PHASED_OUT.on(obj):
                zones.delete(table, obj)


def carry_on(table: Table, *, hold: bool) -> None:
    """Run tasks and resolve the stack until everything is done or waiting.

    With `hold` false, nobody else is there to respond, so the stack resolves at once.
    """
    settled = -1
    for _ in range(MAX_STEPS):
        if settled != len(table.journal) or table.events:
            settle(table)
            settled = len(table.journal)
        if task := _next_task(table):
            run_task(table, task)
        elif (item := stack.held(table.state)) and not (hold and item.held):
            stack.resolve(table, item)
        else:
            return
    _hand_loop_to_gm(table)


def _next_task(table: Table) -> Task | None:
    tasks = table.all(Task)
    if not tasks:
        return None
    prompts = table.all(Prompt)
    asked = {prompt.task for prompt in prompts} if prompts else ()
    for task in tasks:
        if task.id in asked or (task.waits_for and any(table.find(Task, other) for other in task.waits_for)):
            continue
        if _must_wait_for_the_board(table, task):
            continue
        if not (task.steps and type(task.steps[0]) is StackEmpties) or _stack_is_empty_but_for(table, task):
            return task
    return None


def _must_wait_for_the_board(table: Table, task: Task) -> bool:
    """Triggers choose their targets only after the state-based actions, which may change what there is to target."""
    stacking = bool(task.steps) and isinstance(task.steps[0], triggers.Triggering | triggers.Ordering)
    return stacking and state_based.awaits_a_choice(table)


def _stack_is_empty_but_for(table: Table, task: Task) -> bool:
    if table.all(StackItem):
        return False
    tasks = table.all(Task)
    return len(tasks) == 1 or not any(other.blocks_stack and other.id != task.id for other in tasks)


def run_task(table: Table, task: Task, *, answered: bool = False) -> None:
    """Run steps until the task ends or must wait. The table does not settle between them.

    Straight after an answer, a refusal goes back to whoever gave it, and the prompt stays open.
    """
    chain, table.chain = table.chain, task.chain
    while task.steps and type(task.steps[0]) is StackEmpties:
        # The wait is over. The task is written once its next step has run.
        task = replace(task, steps=task.steps[1:])
    for _ in range(MAX_STEPS):
        if not task.steps:
            table.remove(task)
            break
        if not _run_step(table, task, answered):
            break
        answered = False
        if len(task.steps) == 1 and not (table.next_steps or table.branches):
            table.typed = []
            table.remove(task)
            break
        task = _advance(table, task)
        if task.waits_for or (task.steps and type(task.steps[0]) is StackEmpties):
            break
    else:
        raise Refused("That would go on for ever, so it was not done.")
    table.chain = chain


def _run_step(table: Table, task: Task, answered: bool) -> bool:
    table.answers, table.rolled, table.keys_used = task.answers, dict(task.rolled), 0
    table.typed = [*task.typed, *table.typed]
    checkpoint = table.checkpoint()
    table.next_moment()
    table.in_step = True
    try:
        task.steps[0].run(table)
    except NeedsAnswer as need:
        _take_back(table, *checkpoint)
        table.update(task, steps=task.steps, rolled=table.rolled, typed=tuple(table.typed))
        table.typed = []
        table.add(Prompt(task.id, need.key, need.question))
        return False
    except Refused as refusal:
        if answered:
            raise
        # Whatever the step was about has gone. The rest of its task must still run, or the table would be stuck.
        _take_back(table, *checkpoint)
        audience = None if isinstance(refusal, OverLimit) else ()
        table.say(f"A step was passed over: {refusal.text}", kind="warning", rule=refusal.rule, only=audience)
    finally:
        table.in_step = False
    return True


def _take_back(table: Table, journal: int, lines: int, events: int) -> None:
    table.take_back(journal, lines, events)
    table.next_steps, table.branches = [], []


def _advance(table: Table, task: Task) -> Task:
    branches = []
    for branch in table.branches:
        branches.append(table.add(Task(branch, task.chain, task.blocks_stack)).id)
    steps = (*table.next_steps, *task.steps[1:])
    typed = tuple(table.typed)
    table.next_steps, table.branches, table.typed = [], [], []
    return table.put(Task(steps, task.chain, task.blocks_stack, tuple(branches), typed=typed, id=task.id, seq=task.seq))


def queue_leftovers(table: Table) -> None:
    """Turn what a command left with `then` and `together` into tasks."""
    if table.next_steps or table.branches:
        _advance(table, table.add(Task((), table.chain)))


class BreakLoop(Step, frozen=True, tag="break-loop"):
    def run(self, table: Table) -> None:
        title = "These abilities keep setting each other off. Stop them?"
        question = Confirm("Stop them", "Go on", player="", title=title, topic="loop", default=Answer(yes=True))
        if question.ask(table, "loop"):
            for item in list(table.all(StackItem)):
                stack.counter(table, item)
            table.say("The GM ends the loop.")


def _hand_loop_to_gm(table: Table) -> None:
    run_task(table, table.start(BreakLoop(), blocks_stack=True))


def may_answer(table: Table, prompt: Prompt) -> bool:
    player = table.find(Player, prompt.question.player)
    return table.controls(player) if player else table.is_gm


def take_over(table: Table, chain: str) -> None:
    """Move an earlier action's unfinished tasks and stack items to this command, so that they are undone with it."""
    left: list[Task | StackItem] = [*table.all(Task), *table.all(StackItem)]
    for work in left:
        if work.chain == chain:
            table.update(work, chain=table.chain)


class AnswerPrompt(Command, frozen=True, tag="answer"):
    prompt: str
    answer: Answer

    def run(self, table: Table) -> None:
        prompt = table.get(Prompt, self.prompt)
        if not may_answer(table, prompt):
            raise gone()
        prompt.question.check(self.answer, table)
        task = table.get(Task, prompt.task)
        if table.rules.answers_stand_alone(table):
            take_over(table, task.chain)
        else:
            table.chain = task.chain
        table.remove(prompt)
        extra = table.answers
        run_task(table, table.update(task, answers={**task.answers, **extra, prompt.key: self.answer}), answered=True)


class CancelPrompt(Command, frozen=True, tag="cancel-prompt"):
    """Pass over the step that asked. The rest of its task still runs."""

    prompt: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        prompt = table.get(Prompt, self.prompt)
        task = table.get(Task, prompt.task)
        table.chain = task.chain
        table.remove(prompt)
        table.say(f"The GM cancels a prompt: {prompt.question.title}", kind="override", only=[prompt.question.player])
        _advance(table, task)
