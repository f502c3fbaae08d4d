"""A kept view is the one that would be built afresh."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from manatable.engine.model.entities import Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from manatable.engine.model.state import Change
from manatable.engine.runtime.execute import revert
from manatable.engine.table.table import Table
from manatable.sim.driver import BOTS
from manatable.sim.fight import SimulatedFight
from manatable.views.view import build_view
from manatable.views.view_cache import ViewCache
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import AMBUSHES, TABLES
from tests.support.fights import four_against_four


def as_sent(view):
    """An update cannot carry the order of a dictionary, so a zone's order travels in the zone's own list."""
    return msgspec.json.encode(view, order="deterministic")


def something_happens(game, monkey, chance):
    seat = chance.choice([game.gm, *game.state.all(Seat)])
    if chance.random() < 0.08:
        try:
            return game.undo()
        except Refused:
            return None
    ambush = seat.role == "gm" and chance.random() < 0.05
    command = AMBUSHES[game.rules.name](game, chance) if ambush else monkey.command(seat)
    entry = command and attempt(game.state, game, seat, monkey.order(seat, command))
    if isinstance(entry, Entry):
        game.log.append(entry)
        return entry
    return None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game_name", TABLES)
def test_kept_views_follow_any_play(game_name, seed):
    game = TABLES[game_name](chance := random.Random(seed))
    monkey, cache = Monkey(game, chance), ViewCache(game.state, game.rules)
    for _ in range(200):
        if entry := something_happens(game, monkey, chance):
            cache.note(entry.patch)
            # Seats come and go, so a view may be asked for after many commands.
            for seat in [seat for seat in game.state.all(Seat) if chance.random() < 0.6]:
                kept, fresh = cache.parts(seat).whole(), game.view(seat)
                assert (as_sent(kept), list(kept.players)) == (as_sent(fresh), list(fresh.players)), entry.kind
            if chance.random() < 0.05:
                revert(game.state, game.log.pop())
                cache.note(entry.patch)


@pytest.mark.parametrize("game_name", TABLES)
def test_kept_views_follow_each_tap_all_through_a_fight(game_name):
    """Some pieces are marked as ignoring a tap, and a wrong mark would leave a view stale."""
    setup = four_against_four(game_name)
    fight = SimulatedFight(setup, setup.state(), 0, 0)
    state = fight.state.fork()
    fight.play()
    cache = ViewCache(state, setup.rules)
    for number, move in enumerate(fight.moves):
        state.apply(move.entry.patch)
        cache.note(move.entry.patch)
        for obj in Table(state, setup.rules, BOTS).battlefield() if number % 15 == 0 else ():
            tap = Change(obj, replace(obj, tapped=not obj.tapped))
            for change in (tap, tap.reversed()):
                state.apply([change])
                cache.note([change])
                assert cache.parts(BOTS).whole() == build_view(state, setup.rules, BOTS)
