"""Any seat sends any command of either game, in any order."""

import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from manatable.engine.model import codec
from manatable.engine.model.entities import Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from manatable.games import RULESETS
from tests.properties.invariants import check_invariants, saved_form
from tests.properties.monkey import Monkey, attempt, commands_of
from tests.properties.tables import TABLES
from tests.properties.tours import NEVER, tour
from tests.support.mangling import ROUNDS, SEED, seeds


class Evening(RuleBasedStateMachine):
    def __init__(self, game_name):
        super().__init__()
        self.game_name = game_name

    @initialize(seed=seeds)
    def sit_down(self, seed):
        self.take_over(TABLES[self.game_name](source := random.Random(seed)), source)

    def take_over(self, game, source):
        self.game, self.monkey, self.before = game, Monkey(game, source), {}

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
            alone = entry.chain == entry.id and entry.kind != "wait"
            self.take_back_and_redo(entry, self.game.undo if alone else lambda: self.game.rewind(entry))

    def take_back_and_redo(self, entry, take_back):
        after = saved_form(self.game.state)
        take_back()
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
    run_state_machine_as_test(
        lambda: Evening(game_name), settings=settings(max_examples=ROUNDS // 4, stateful_step_count=40)
    )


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


@pytest.mark.parametrize("game_name", TABLES)
def test_every_kind_of_command_is_carried_out_saved_and_taken_back_exactly(game_name):
    evening, chance = Evening(game_name), random.Random(SEED)
    untried = [kind for kind in commands_of(RULESETS[game_name]) if kind not in NEVER[game_name]]

    def sit_at(game):
        evening.take_over(game, chance)
        return game

    def goes_through(command, seat=None):
        game = evening.game
        if not (entry := evening.send(seat or game.gm, command)):
            return False
        check_invariants(game.state)
        evening.restart()
        if entry.id in evening.before:
            evening.take_back_and_redo(entry, lambda: game.rewind(entry))
        untried[:] = [kind for kind in untried if kind is not type(command)]
        return True

    for command in tour(game_name, sit_at):
        assert any(goes_through(command, seat) for seat in list(evening.game.state.all(Seat)) * 10), command
    for visit in range(300):
        if not untried:
            break
        if visit % 4 == 0:
            sit_at(TABLES[game_name](chance))
        offered = {type(offer.command): offer.command for offer in evening.game.view().offers if not offer.why_not}
        for kind in list(untried):
            any(goes_through(it) for _ in range(5) if (it := offered.get(kind) or evening.monkey.invent(kind)))
        evening.play(6)
    assert not untried, "No made-up order of these kinds went through. Add them to tours.py."
