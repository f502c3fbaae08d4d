"""Backups go by the order in which they were made, whatever the clock says."""

import time

import pytest

from manatable.games import RULESETS
from manatable.store import backups
from manatable.store.campaign import create_campaign
from tests.support.play import Game

NOON, DAY = time.mktime((2030, 6, 20, 12, 0, 0, 0, 0, -1)), 86_400


@pytest.fixture
def back_up_at(tmp_path, monkeypatch):
    create_campaign(tmp_path / "campaign.sqlite", Game(RULESETS["sparks"]).state, [])

    def back_up(now, occasion="automatic"):
        monkeypatch.setattr(time, "time", lambda: now)
        return backups.back_up(tmp_path / "campaign.sqlite", tmp_path / "backups", occasion)

    return back_up


def test_with_the_clock_set_back_the_newest_are_listed_first_and_kept(back_up_at, tmp_path):
    days = [back_up_at(NOON + day * DAY) for day in range(12)]
    evening = [back_up_at(NOON + 5 * DAY - minutes * 60) for minutes in range(8)]
    assert backups.list_backups(tmp_path / "backups") == [*days[-9:], *evening[-6:]][::-1]


def test_two_in_one_instant_are_both_kept(back_up_at, tmp_path):
    made = [back_up_at(NOON, "by-hand") for _ in range(2)]
    assert backups.list_backups(tmp_path / "backups") == made[::-1]


def test_backups_named_in_format_1_come_before_any_later_one(back_up_at, tmp_path):
    (tmp_path / "backups").mkdir()
    old = [f"{int(NOON) + seconds}000-by-hand" for seconds in (9, 1)]
    for name in old:
        (tmp_path / "backups" / f"{name}.sqlite").touch()
    new = back_up_at(NOON - DAY)
    assert [backup.id for backup in backups.list_backups(tmp_path / "backups")] == [new.id, *old]
