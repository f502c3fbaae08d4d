"""A page that applies each update holds exactly the view that it would be sent afresh."""

import random

import msgspec
import pytest

from manatable.engine.model import codec
from manatable.engine.model.entities import Seat
from manatable.views.diff import differences
from manatable.views.view_cache import ViewCache
from tests.engine.test_view_cache import something_happens
from tests.properties.monkey import Monkey
from tests.properties.tables import TABLES
from tests.support.server import apply_diff


def as_sent(value):
    return msgspec.json.decode(codec.encode(value))


@pytest.mark.parametrize("game_name", TABLES)
def test_updates_add_up_to_the_view_after_any_play(game_name):
    game = TABLES[game_name](chance := random.Random(7))
    monkey, cache = Monkey(game, chance), ViewCache(game.state, game.rules)
    shown = {seat.id: cache.parts(seat) for seat in game.state.all(Seat)}
    pages = {id: as_sent(parts.whole()) for id, parts in shown.items()}
    for _ in range(250):
        if entry := something_happens(game, monkey, chance):
            cache.note(entry.patch)
            seats = [seat for seat in game.state.all(Seat) if seat.id in shown]
            now = {seat.id: cache.parts(seat) for seat in seats}
            diffs = differences({id: shown[id] for id in now}, now)
            for seat in seats:
                unchanged = pages[seat.id] == as_sent(game.view(seat))
                apply_diff(pages[seat.id], as_sent(diffs[seat.id]))
                assert pages[seat.id] == as_sent(game.view(seat)), entry.kind
                assert bool(diffs[seat.id]) != unchanged, entry.kind
            shown = now
