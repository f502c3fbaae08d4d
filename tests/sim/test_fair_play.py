"""A bot knows only what its seat knows, and does only what the engine offers."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from manatable.engine.actions import zones
from manatable.engine.actions.stack import Resolve
from manatable.engine.commands.autoplay import Bots, BotSettings
from manatable.engine.model.entities import Player, Seat
from manatable.engine.runtime.execute import execute
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.table import Table
from manatable.games.nor.map.moving import Move, Pass
from manatable.games.sparks.model.entities import Enemy
from manatable.games.sparks.turns import fights
from manatable.sim.driver import BOTS, next_order
from manatable.sim.fight import SimulatedFight
from manatable.starter import starter_card
from manatable.views.view import build_view
from tests.support.fights import four_against_four

GAMES = ("sparks", "nor")


@cache
def positions(game):
    """The state before each order of one fight, with that order."""
    setup = four_against_four(game)
    fight = SimulatedFight(setup, setup.state(), 0, 0)
    state, found = fight.state.fork(), []
    fight.play()
    for move in fight.moves:
        found.append((state.fork(), move.order))
        state.apply(move.entry.patch)
    return setup.rules, found


def with_bots_for(state, rules, side):
    table = Table(state.fork(), rules, BOTS)
    table.put(Bots(BotSettings()))
    for player in list(table.all(Player)):
        table.update(player, bot=player.side == side)
    return table


def change_the_secrets(table, side):
    """Other hands, other libraries and, against the party, a monster in ambush."""
    bomb = table.keep(starter_card("Tap the Furnace"))
    for player in list(table.all(Player)):
        for card in table.objects(player.id, "hand") if player.side != side else ():
            table.update(card, card=bomb)
        zones.set_order(table, player.id, "library", reversed(table.zone(player.id, "library")))
    if side == "party" and table.rules.name == "nor":
        zones.create(table, starter_card("Smelter Wyrm"), "opposition", "battlefield", hidden=True)
    elif side == "party":
        fights.AddEnemy(Enemy(line="Lurker 9/9", hidden=True)).run(table)
    table.put_dice_back()


@pytest.mark.parametrize("side", ["party", "enemy"])
@pytest.mark.parametrize("game", GAMES)
def test_changing_what_a_side_cannot_see_changes_none_of_its_moves(game, side):
    rules, found = positions(game)
    moves = 0
    for state, _ in found[1:]:
        plain, changed = with_bots_for(state, rules, side), with_bots_for(state, rules, side)
        change_the_secrets(changed, side)
        order = next_order(plain.state, rules, "bot", Random(1))
        assert next_order(changed.state, rules, "bot", Random(1)) == order
        moves += order is not None
    assert moves >= 10


@pytest.mark.parametrize("game", GAMES)
def test_a_party_bots_every_move_is_offered_to_that_players_own_seat_and_allowed_from_it(game):
    rules, found = positions(game)
    seat, checked = Seat("Ana", "player", id="ana"), 0
    for state, _ in found[1:]:
        table = with_bots_for(state, rules, "party")
        table.put(seat)
        for player in [it for it in table.all(Player) if it.side == "party"]:
            table.put(replace(player, seat=seat.id))
        table.put_dice_back()
        order = next_order(table.state, rules, "bot", Random(1))
        if order is None:
            continue
        view = build_view(table.state, rules, seat)
        # A view gives prompts and the reach of a figure apart from its offers.
        if not isinstance(order.command, AnswerPrompt | Move | Pass | Resolve):
            assert order.command in [offer.command for offer in view.offers if not offer.why_not]
        execute(table.state, rules, seat, order, hold=True)
        checked += 1
    assert checked >= 20
