"""How many times an ability triggers, where permanents add to that or stop it."""

from collections.abc import Callable, Iterable

from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree

InForce = list[tuple[Play, tree.TriggerCount]]


@reads_only_board
def _on_the_battlefield(table: Table) -> list[tuple[str, tree.TriggerCount]]:
    abilities = ((id, it) for id in table.permanents() for it in table.stats(id).abilities)
    return [(id, it) for id, it in abilities if isinstance(it, tree.TriggerCount)]


def in_force(table: Table, departures: Iterable[GameEvent], known: dict[str, LastKnown]) -> InForce:
    """Such abilities of permanents, and of those that have just left: a permanent sees others die along with it."""
    found = [(table.obj(id), it) for id, it in table.derive(_on_the_battlefield)]
    departed = ((it.was, it.stats) for it in departures if it.was and it.stats)
    found += [(obj, it) for obj, stats in departed for it in stats.abilities if isinstance(it, tree.TriggerCount)]
    return [(Play(obj.controller, obj.id, last_known=known), it) for obj, it in found]


def times(table: Table, rules: InForce, source: str, is_cause: Callable[[Play, tree.EventPattern], bool]) -> int:
    """`source` has the triggered ability, and `is_cause` says whether a pattern fits the event that sets it off."""
    count = 1
    for play, rule in rules:
        if rule.events and not any(is_cause(play, pattern) for pattern in rule.events):
            continue
        if rule.never:
            return 0
        facts = selectors.facts(table, play, source)
        count += bool(facts and facts[0].zone == "battlefield" and selectors.matches(table, play, rule.sources, source))
    return count
