"""Any seat sends any command of either game, in any order."""

import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from manatable.engine import codec
from manatable.engine.entities import Seat
from manatable.engine.errors import Refused
from manatable.engine.log import Entry
from tests.properties.invariants import check_invariants, saved_form
from tests.properties.monkey import Monkey, attempt, commands_of
from tests.properties.tables import TABLES

seeds = st.integers(0, 2**32)


class Evening(RuleBasedStateMachine):
    def __init__(self, game_name):
        super().__init__()
        self.game_name = game_name

    @initialize(seed=seeds)
    def sit_down(self, seed):
        self.monkey = Monkey(game := TABLES[self.game_name](source := random.Random(seed)), source)
        self.game = game
        self.before = {}

    def a_seat(self):
        seats = list(self.game.state.all(Seat))
        return self.game.gm if self.monkey.random.random() < 0.45 else self.monkey.random.choice(seats)

    def send(self, seat, command):
        game = self.game
        before = saved_form(game.state)
        undoable = saved_form(game.state, rewinding_only=True)
        outcome = attempt(game.state, game, seat, self.monkey.order(seat, command))
        if not isinstance(outcome, Entry):
            assert saved_form(game.state) == before, "a refused command, and its previews, change nothing"
            return None
        assert codec.decode(codec.encode(outcome), Entry) == outcome
        game.log.append(outcome)
        if any(change.entity.rewinds for change in outcome.patch):
            self.before[outcome.id] = undoable
        return outcome

    @rule(count=st.integers(1, 6))
    def play(self, count):
        for _ in range(count):
            if command := self.monkey.command(seat := self.a_seat()):
                self.send(seat, command)

    @rule()
    def do_then_take_back(self):
        command = self.monkey.command(seat := self.a_seat())
        entry = command and self.send(seat, command)
        if entry and entry.id in self.before:
            after = saved_form(self.game.state)
            self.game.undo() if entry.chain == entry.id and entry.kind != "wait" else self.game.rewind(entry)
            assert saved_form(self.game.state, rewinding_only=True) == self.before[entry.id]
            self.game.redo()
            assert saved_form(self.game.state) == after

    @rule()
    def rewind_far(self):
        if self.before:
            ids = list(self.before)
            index = self.monkey.random.randrange(max(0, len(ids) - 8), len(ids))
            self.game.rewind(next(entry for entry in self.game.log if entry.id == ids[index]))
            assert saved_form(self.game.state, rewinding_only=True) == self.before[ids[index]]
            self.before = {id: self.before[id] for id in ids[:index]}

    @rule()
    def undo_out_of_turn(self):
        before = saved_form(self.game.state)
        try:
            self.game.undo(self.a_seat())
        except Refused:
            assert saved_form(self.game.state) == before
        else:
            self.before = {}

    @rule()
    def restart(self):
        game = self.game
        before = saved_form(game.state), [game.view(seat) for seat in game.state.all(Seat)]
        game.reload()
        assert (saved_form(game.state), [game.view(seat) for seat in game.state.all(Seat)]) == before

    @invariant()
    def holds_together(self):
        check_invariants(self.game.state)
        self.game.view()


@pytest.mark.parametrize("game_name", TABLES)
def test_an_evening_of_anything(game_name):
    run_state_machine_as_test(lambda: Evening(game_name), settings=settings(max_examples=12, stateful_step_count=40))


@pytest.mark.parametrize("game_name", TABLES)
def test_every_command_from_every_kind_of_seat(game_name):
    evening = Evening(game_name)
    evening.sit_down(1)
    gm, player, _, spectator = evening.game.seats
    for kind in commands_of(evening.game.rules):
        for seat in (spectator, player, gm):
            entry = (command := evening.monkey.invent(kind)) and evening.send(seat, command)
            if entry:
                assert seat is gm or kind.sender == "anyone" or (kind.sender, seat) == ("player", player)
                check_invariants(evening.game.state)
                if entry.id in evening.before:
                    evening.game.rewind(entry)
                    assert saved_form(evening.game.state, rewinding_only=True) == evening.before[entry.id]
