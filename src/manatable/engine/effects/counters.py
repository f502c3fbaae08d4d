"""Taking counters of any kind off objects and players, as their controller chooses."""

from collections import Counter
from collections.abc import Sequence

from manatable.engine.actions import verbs
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Number
from manatable.engine.table.table import Table

_DESIGNATIONS = ("monstrous", "renowned", "suspected", "ring-bearer")
"""The table keeps these as counters, but text about counters does not mean them."""


def held(table: Table, play: Play, id: str, kind: str) -> dict[str, int]:
    """The counters of a kind, or for "" of every kind, that a player has or that an object has or last had."""
    holder: GameObject | Player | None = table.find(Player, id)
    if holder is None and (found := selectors.facts(table, play, id)):
        holder = found[0]
    counters = holder.counters if holder else {}
    return {name: n for name, n in counters.items() if kind == name or not (kind or name in _DESIGNATIONS)}


def take(
    table: Table, play: Play, holders: Sequence[str], kind: str, count: int | None, *, up_to: bool = False
) -> Counter[str]:
    """Remove `count` counters, or all, from among the holders, and return them. A forced number is not asked for."""
    stocks = [(id, name, n) for id in holders for name, n in held(table, play, id, kind).items()]
    left = sum(n for _, _, n in stocks)
    due = left if count is None else min(left, count)
    numbers = []
    for id, name, stock in stocks:
        left -= stock
        least, most = 0 if up_to else max(0, due - left), min(stock, due)
        title = f"{play.label}: how many {name} counters from {table.name(id)}?"
        question = Number(least, most, player=play.player, title=title, subject=id, default=Answer(number=most))
        numbers.append(most if least == most else question.ask(table, table.next_key("counters")))
        due -= numbers[-1]
    taken: Counter[str] = Counter()
    for (id, name, _), number in zip(stocks, numbers, strict=True):
        verbs.add_counters(table, id, name, -number)
        taken[name] += number
    return taken
