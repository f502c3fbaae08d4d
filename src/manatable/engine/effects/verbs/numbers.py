"""Effects on numbers: counters of any kind, life totals, dice and X."""

from collections import Counter

from manatable.engine.actions import verbs
from manatable.engine.effects import base
from manatable.engine.effects.base import handles
from manatable.engine.effects.players import to_the_gm
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import MAX_AT_ONCE, GameObject, Player
from manatable.engine.model.errors import OverLimit
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Number
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.tree import verbs as nodes

_DESIGNATIONS = ("monstrous", "renowned", "suspected", "ring-bearer")
"""The table keeps these as counters, but text about counters does not mean them."""


def _counters(table: Table, play: Play, id: str, kind: str) -> dict[str, int]:
    """The counters of a kind, or of every kind, that a player has or that an object has or last had."""
    holder: GameObject | Player | None = table.find(Player, id)
    if holder is None and (found := selectors.facts(table, play, id)):
        holder = found[0]
    held = holder.counters if holder else {}
    return {name: n for name, n in held.items() if kind == name or not (kind or name in _DESIGNATIONS)}


def _picked(table: Table, play: Play, id: str, held: dict[str, int], effect: nodes.MoveCounters) -> dict[str, int]:
    """Ask, kind by kind, how many of the counters to take. A number that is forced is not asked for."""
    left = sum(held.values())
    due = left if effect.count is None else min(left, selectors.amount(table, play, effect.count))
    taken = {}
    for kind, count in held.items():
        left -= count
        least, most = 0 if effect.up_to else max(0, due - left), min(count, due)
        title = f"{play.label}: how many {kind} counters from {table.name(id)}?"
        question = Number(least, most, player=play.player, title=title, subject=id, default=Answer(number=most))
        taken[kind] = most if least == most else question.ask(table, table.next_key("counters"))
        due -= taken[kind]
    return taken


@handles(nodes.MoveCounters)
def _move_counters(table: Table, play: Play, effect: nodes.MoveCounters) -> None:
    to = next(iter(base.holders(table, play, effect.to)), "") if effect.to else ""
    if effect.to and not to:
        return
    moved: Counter[str] = Counter()
    for id in base.holders(table, play, effect.source):
        if id != to:
            taken = _picked(table, play, id, _counters(table, play, id, effect.kind), effect)
            moved.update(taken)
            for kind, count in taken.items():
                verbs.add_counters(table, id, kind, -count)
    for kind, count in moved.items() if to else ():
        verbs.add_counters(table, to, kind, count)


@handles(nodes.CopyCounters)
def _copy_counters(table: Table, play: Play, effect: nodes.CopyCounters) -> None:
    for id in base.holders(table, play, effect.to):
        for model in selectors.refs(table, play, effect.model) if effect.model else [id]:
            for kind, count in _counters(table, play, model, effect.kind).items():
                verbs.add_counters(table, id, kind, count)


@handles(nodes.SetLife)
def _set_life(table: Table, play: Play, effect: nodes.SetLife) -> None:
    total = selectors.amount(table, play, effect.amount)
    for id in base.recipients(table, play, effect.player, effect):
        if table.find(Player, id) is None:
            to_the_gm(table, play, f"The life total of {table.name(id)} would become {total}.")
            continue
        change = total - table.rules.life(table, id)
        (verbs.gain_life if change > 0 else verbs.lose_life)(table, id, abs(change), play.player)


@handles(nodes.SetX)
def _set_x(table: Table, play: Play, effect: nodes.SetX) -> EffectResult:
    return EffectResult(play.context.get("result", ()), x=selectors.amount(table, play, effect.amount))


@handles(nodes.ChooseX)
def _choose_x(table: Table, play: Play, effect: nodes.ChooseX) -> EffectResult:
    most = selectors.amount(table, play, effect.most)
    title = f"{play.label}: how much {effect.of}?" if effect.of else f"{play.label}: choose a number"
    default = Answer(number=effect.least if effect.of == "life" else most)
    question = Number(effect.least, most, player=play.player, title=title, subject=play.source, default=default)
    number = question.ask(table, table.next_key("number")) if most > effect.least else most
    table.say(table.player(play.player), f" chooses {number}.")
    return EffectResult(x=number)


def _within_limit(count: int) -> int:
    if count > MAX_AT_ONCE:
        raise OverLimit(f"That would be done {count:,} times, and the limit is {MAX_AT_ONCE:,} at once.")
    return count


@handles(nodes.RollDice)
def _roll_dice(table: Table, play: Play, effect: nodes.RollDice) -> EffectResult:
    you, is_coin = table.player(play.player), effect.sides == 2
    count = MAX_AT_ONCE if effect.keep == "until lost" else _within_limit(selectors.amount(table, play, effect.count))
    values: list[int] = []
    while len(values) < count and not (effect.keep == "until lost" and 0 in values[-1:]):
        die = table.rules.roll(table, effect.sides, you.id, "for the coin: 2 wins" if is_coin else f"for {play.label}")
        values.append(die.value - is_coin)
        told = f" {'wins' if values[-1] else 'loses'} the flip." if is_coin else f" rolls {die.value}."
        table.say(you, told, die=die)
    result = max(values, default=0) if effect.keep == "highest" else sum(values)
    return EffectResult(x=max(0, result + selectors.signed(table, play, effect.plus)))


@handles(tree.Repeat)
def _repeat(table: Table, play: Play, effect: tree.Repeat) -> EffectResult:
    return EffectResult(then=effect.effects * _within_limit(selectors.amount(table, play, effect.times)))
