"""However play, undo, redo, rewind and return are mixed, every moment that was set aside can be had again."""

import random

import pytest

from manatable.engine.model.dice import Dice
from manatable.engine.model.entities import Seat
from manatable.engine.model.errors import Refused
from manatable.engine.model.log import Entry
from tests.properties.invariants import check_invariants, saved_form
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import TABLES
from tests.support.mangling import SEED


class Evening:
    """Keeps a copy of the table, and of which entries stood, from just before each step back."""

    def __init__(self, game_name, seed):
        self.chance = random.Random(seed)
        self.game = TABLES[game_name](self.chance)
        self.monkey = Monkey(self.game, self.chance)
        self.played, self.struck, self.moments = {}, set(), {}
        self.returns = 0

    def moment(self):
        return saved_form(self.game.state, rewinding_only=True), self.played.keys() - self.struck

    def a_seat(self):
        return self.chance.choice([self.game.gm, *self.game.state.all(Seat)])

    def play(self):
        game, seat = self.game, self.a_seat()
        command = self.monkey.command(seat)
        entry = command and attempt(game.state, game, seat, self.monkey.order(seat, command))
        if isinstance(entry, Entry):
            game.log.append(entry)
            if any(change.entity.rewinds for change in entry.patch):
                self.played[entry.id] = entry

    def go_back(self, how, *arguments):
        before, dice = self.moment(), self.game.state.get(Dice)
        try:
            entry = how(*arguments)
        except Refused:
            assert self.moment() == before
            return None
        assert all(change.entity.rewinds for change in entry.patch)
        assert self.game.state.get(Dice) == dice
        assert self.struck.isdisjoint(entry.undoes)
        assert self.struck.issuperset(entry.restores)
        self.struck = self.struck.union(entry.undoes).difference(entry.restores)
        self.moments[entry.id] = entry, before
        return entry

    def undo(self):
        if self.played.keys() - self.struck:
            self.go_back(self.game.undo, self.a_seat())

    def redo(self):
        self.go_back(self.game.redo, self.a_seat())

    def rewind(self):
        if standing := [entry for entry in self.played.values() if entry.id not in self.struck]:
            assert self.go_back(self.game.rewind, self.chance.choice(standing))

    def return_somewhere(self):
        if self.moments:
            self.return_to(*self.chance.choice(list(self.moments.values())))

    def return_to(self, entry, then):
        self.returns += bool(self.go_back(self.game.return_to, entry))
        assert self.moment() == then
        check_invariants(self.game.state)


@pytest.mark.parametrize("game_name", TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_a_return_gives_exactly_the_table_and_the_log_marks_of_that_time(game_name, seed):
    evening = Evening(game_name, f"{SEED} {seed}")
    steps = [evening.play, evening.undo, evening.redo, evening.rewind, evening.return_somewhere, evening.game.reload]
    for step in evening.chance.choices(steps, weights=[24, 4, 3, 2, 3, 1], k=200):
        step()
    for entry, then in list(evening.moments.values()):
        evening.return_to(entry, then)
    assert evening.returns > 10
