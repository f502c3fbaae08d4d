"""The GM is told of a condition that cannot work as it was meant to."""

import pytest
from msgspec import convert, to_builtins

from manatable.games import GAMES
from manatable.starter.adventures import starter_adventure
from manatable.story.doubts import Plot, doubts

RINGS = {"success": {"mark": "Rang the  bell"}}


def doubted(*scenes, marks=()):
    plots = {str(place): convert({"parts": parts}, Plot) for place, parts in enumerate(scenes)}
    return [doubt.text for found in doubts(plots, marks).values() for doubt in found]


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        ([RINGS, {"when": "rang the bel"}], "never holds. Did you mean “rang the bell”?"),
        ([{"when": "not seen"}], "no outcome leaves that mark, so this always holds"),
        ([{"enemies": [{}, {"when": "seen"}]}], "Enemy 2, only if “seen”: no outcome"),
        ([{"enemies": [{"surprised": "seen"}]}], "Enemy 1, surprised if “seen”: no outcome"),
        ([{"party_surprised": "seen"}], "The party is surprised if “seen”: no outcome"),
        ([{"when": "rang the bell", **RINGS}], "can never be played"),
        ([{"enemies": [{"when": "rang the bell"}], **RINGS}], "only this part leaves"),
        ([RINGS, {"when": "rang the bell", "at_once": True}], "begins with the scene"),
        ([RINGS, {"when": "not rang the bell", "enemies": [{"when": "rang the bell"}]}], "the opposite"),
        ([{"ways": [{"mark": "not seen"}]}, {"when": "not seen"}], "cannot begin with “not”"),
    ],
)
def test_a_condition_in_vain_is_named_with_its_cause(parts, told):
    [doubt] = doubted(parts)
    assert told in doubt


def test_parts_that_wait_for_each_other_are_both_named():
    assert len(doubted([{"when": "a", "failure": {"mark": "b"}}], [{"when": "b", "failure": {"mark": "a"}}])) == 2


def test_a_mark_from_any_scene_or_from_play_so_far_will_do():
    assert doubted([{"when": "RANG the bell", "at_once": True}], [RINGS]) == []
    assert doubted([{"when": "seen", **RINGS}, {"when": "rang the bell"}], marks=["seen"]) == []
    assert doubted([{"when": "not rang the bell", **RINGS}]) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_games_own_adventures_raise_no_doubt(game):
    assert doubted(*(to_builtins(scene.parts) for scene in starter_adventure(game).scenes)) == []
