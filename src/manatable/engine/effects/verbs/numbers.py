"""Effects on numbers: counters of any kind, life totals, dice and X."""

from collections import Counter

from manatable.engine.actions import verbs
from manatable.engine.effects import base, counters
from manatable.engine.effects.base import handles
from manatable.engine.effects.players import to_the_gm
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import MAX_AT_ONCE, Player
from manatable.engine.model.errors import OverLimit
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Number
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.tree import verbs as nodes


@handles(nodes.MoveCounters)
def _move_counters(table: Table, play: Play, effect: nodes.MoveCounters) -> None:
    to = next(iter(base.holders(table, play, effect.to)), "") if effect.to else ""
    if effect.to and (not to or table.stats(to).under("can't get counters")):
        return
    moved: Counter[str] = Counter()
    for id in base.holders(table, play, effect.source):
        if id != to:
            count = None if effect.count is None else selectors.amount(table, play, effect.count)
            moved += counters.take(table, play, [id], effect.kind, count, up_to=effect.up_to)
    for kind, count in moved.items() if to else ():
        verbs.add_counters(table, to, kind, count)


@handles(nodes.CopyCounters)
def _copy_counters(table: Table, play: Play, effect: nodes.CopyCounters) -> None:
    for id in base.holders(table, play, effect.to):
        for model in selectors.refs(table, play, effect.model) if effect.model else [id]:
            for kind, count in counters.held(table, play, model, effect.kind).items():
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
        if is_coin:
            table.emit(GameEvent("wins flip" if values[-1] else "loses flip", player=you.id))
    if values and not is_coin:
        table.emit(GameEvent("rolls", player=you.id))
    result = max(values, default=0) if effect.keep == "highest" else sum(values)
    return EffectResult(x=max(0, result + selectors.signed(table, play, effect.plus)))


@handles(tree.Repeat)
def _repeat(table: Table, play: Play, effect: tree.Repeat) -> EffectResult:
    return EffectResult(then=effect.effects * _within_limit(selectors.amount(table, play, effect.times)))
