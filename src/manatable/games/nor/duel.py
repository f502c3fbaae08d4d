"""One attack between two creatures, on a table of their own."""

from typing import Literal

from msgspec import Struct

from manatable.cards.model import Card
from manatable.engine.actions import zones
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.runtime import runner
from manatable.engine.runtime.execute import TABLE, execute, new_campaign
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.hooks.events import HookEvent, ObjectMoved
from manatable.engine.table.questions import Answer
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt
from manatable.games.nor.ruleset import Nor
from manatable.games.nor.table import figures, health
from manatable.games.nor.turns.attack import Attack, why_not_attack

_MOST_PROMPTS = 50


class Fighter(Struct, frozen=True):
    card: Card
    health: int | None = None
    """Its present Health, or None for full Health."""
    face: int = 0


class Fate(Struct, frozen=True):
    name: str
    health: int
    state: Literal["standing", "unconscious", "dead"]


class Duel(Struct, frozen=True):
    attacker: Fate
    defender: Fate
    steps: tuple[str, ...]


class _Witness(Nor):
    """The NoR rules, also recording each creature's Health as it leaves, since a zone change resets that."""

    def __init__(self) -> None:
        self.last_health: dict[str, int] = {}

    def after(self, table: Table, event: HookEvent) -> None:
        before = event.before if isinstance(event, ObjectMoved) else None
        if before and before.zone == "battlefield":
            self.last_health.setdefault(before.id, figures.max_health(table, before) - before.damage)
        super().after(table, event)


def duel(attacker: Fighter, defender: Fighter, rolls: tuple[int, ...]) -> Duel:
    """Play one attack and return the result.

    `rolls` are the ToHit roll and then the Backfire roll. Every question gets its default answer.
    """
    rules = _Witness()
    state = new_campaign(rules, "Duel", bytes(16))
    table = Table(state, rules, TABLE)
    first = _place(table, attacker, table.add(Player("The attacker's player", "party")).id, "the attacker")
    second = _place(table, defender, table.add(Player("The defender's player", "enemy")).id, "the defender")
    # They were there already, so nothing triggers on their entering.
    table.events.clear()
    runner.carry_on(table, hold=False)
    table.put_dice_back()
    if fallen := next((it for it in (first, second) if figures.in_play(table, it.id) is None), None):
        raise Refused(f"{table.card(fallen).name} is dead before the attack begins.")
    names = [table.name(first.id), table.name(second.id)]
    if reason := why_not_attack(table, table.obj(first.id)):
        raise Refused(f"{names[0]} cannot attack. {reason.text}")
    steps: list[str] = []

    def play(command: AnyCommand, answers: dict[str, Answer], typed: tuple[int, ...] = ()) -> None:
        entry = execute(state, rules, TABLE, Order(f"step {len(steps)}", command, answers, typed))
        lines = (addressed.line for addressed in entry.lines if addressed.line.rule != "triggers")
        steps.extend(
            " ".join((*([f"[d20: {line.die}]"] if line.die else ()), line.text, *(f"{sum}." for sum in line.sums)))
            for line in lines
        )

    play(Attack(first.id), {"target": Answer(picks=(second.id,))}, rolls)
    for _ in range(_MOST_PROMPTS):
        if prompt := next(iter(state.all(Prompt)), None):
            default = prompt.question.default
            play(runner.CancelPrompt(prompt.id) if default is None else runner.AnswerPrompt(prompt.id, default), {})
    return Duel(_fate(table, rules, first, names[0]), _fate(table, rules, second, names[1]), tuple(steps))


def _place(table: Table, fighter: Fighter, player: str, role: str) -> GameObject:
    label = role.removeprefix("the ").capitalize() if fighter.card.token else ""
    obj = zones.create(table, fighter.card, player, "battlefield", label=label)
    obj = table.update(obj, face=fighter.face)
    if not figures.is_figure(table, obj):
        raise Refused(f"{fighter.card.name} is not a creature, so it cannot be {role}.")
    if fighter.health is None and figures.has_health(table, obj) and table.stats(obj).toughness == 0:
        raise Refused(f"{table.name(obj.id)} has toughness 0 on an empty table. Give it as a stat line, such as 3/3.")
    if fighter.health is not None:
        health.set_health(table, obj, fighter.health)
    return table.update(obj, sick=False, tapped=False)


def _fate(table: Table, rules: _Witness, obj: GameObject, name: str) -> Fate:
    now = figures.in_play(table, obj.id)
    if now is None:
        return Fate(name, min(0, rules.last_health.get(obj.id, 0)), "dead")
    left = figures.health(table, now) if figures.has_health(table, now) else now.counters.get("loyalty", 0)
    return Fate(name, left, "unconscious" if figures.unconscious(table, now) else "standing")
