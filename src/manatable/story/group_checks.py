"""Keeping a prepared group check from waiting for a player who will never roll."""

from collections.abc import Callable

from manatable.engine.table.table import Table
from manatable.story import telling
from manatable.story.entities import Progress


def settle(table: Table, is_making: Callable[[Table, str, str], bool]) -> None:
    """Drop from each check under way the players who are no longer making it.

    `is_making(table, player, title)` says whether the game still waits for that player's roll. The remaining players
    decide the check. If none remain, it ends without an outcome.
    """
    story = table.find(Progress)
    if story is None:
        return
    for title in story.begun:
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
