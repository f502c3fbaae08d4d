"""A prepared check goes on without whoever will never make it."""

from collections.abc import Callable

from manatable.engine.table.table import Table
from manatable.story import telling
from manatable.story.entities import Progress


def settle(table: Table, is_making: Callable[[Table, str, str], bool]) -> None:
    """`is_making(table, player, title)` says whether the game still waits for that player's part in a check.

    However it was called off for them, the others decide the check. With nobody left, it ends without an outcome.
    """
    story = table.find(Progress)
    for title in story.begun if story else ():
        now = telling.progress(table)
        makers = now.begun.get(title, {})
        left = {id: passed for id, passed in makers.items() if passed is not None or is_making(table, id, title)}
        if left == makers:
            continue
        others = {other: each for other, each in now.begun.items() if other != title}
        table.update(now, begun=(now.begun | {title: left}) if left else others)
        if left and None not in left.values():
            player, passed = next(iter(left.items()))
            telling.check_decided(table, player, title, passed=bool(passed))
