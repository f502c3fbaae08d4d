"""Magic's turns, steps and priority."""

from collections import defaultdict
from itertools import count

from manatable.engine.actions import combat as engine_combat
from manatable.engine.actions import restrictions, turns, verbs
from tests.conformance import combat
from tests.conformance.calls import A, Stuck
from tests.conformance.rules import is_over, note, noted

HAND_SIZE = 7
MOST_PASSES = 1000
STEPS = (
    *("UNTAP", "UPKEEP", "DRAW", "PRECOMBAT_MAIN", "BEGIN_COMBAT", "DECLARE_ATTACKERS", "DECLARE_BLOCKERS"),
    *("FIRST_COMBAT_DAMAGE", "COMBAT_DAMAGE", "END_COMBAT", "POSTCOMBAT_MAIN", "END_TURN", "CLEANUP"),
)
_ANNOUNCED = {
    "UPKEEP": "upkeep",
    "DRAW": "draw",
    "PRECOMBAT_MAIN": "main",
    "BEGIN_COMBAT": "combat",
    "END_COMBAT": "end of combat",
    "POSTCOMBAT_MAIN": "second main",
    "END_TURN": "end",
}


class Turns:
    def __init__(self, match):
        self.match = match
        self.agenda = defaultdict(list)
        """By turn, step and seat: (description, action). An action returns False to wait for the stack."""
        self.attacks = defaultdict(list)
        self.blocks = defaultdict(list)
        self._moments = self._every_moment()
        self._next = next(self._moments)
        self._struck_first = set()

    def _every_moment(self):
        in_order = A
        for turn in count(1):
            if extra := noted(self.match.table, "extra turns"):
                self.match.change(lambda table, rest=extra[:-1]: note(table, "extra turns", rest))
                seat = next(seat for seat, id in self.match.ids.items() if id == extra[-1])
            else:
                seat, in_order = in_order, in_order.other
            yield from ((turn, step, seat) for step in STEPS)

    def play_until(self, last_turn, last_step):
        """Play through that step. To stop at an untap step is to stop before its turn."""
        last = (last_turn, STEPS.index(last_step) - (last_step == "UNTAP"))
        while (self._next[0], STEPS.index(self._next[1])) <= last and not is_over(self.match.table):
            self._play_step(*self._next)
            self._next = next(self._moments)

    def _play_step(self, turn, step, seat):
        match, player = self.match, self.match.ids[seat]
        if step == "UNTAP":
            match.log.append(f"Turn {turn}: {seat}")
            match.change(lambda table: _untap(table, player))
        elif step == "CLEANUP":
            match.change(lambda table: _clean_up(table, player))
        elif step not in _ANNOUNCED:
            self._fight(turn, step, seat)
        elif (turn, step) != (1, "DRAW"):
            match.change(lambda table: _begin(table, _ANNOUNCED[step], player))
        if step != "UNTAP":
            self._pass_priority(turn, step, seat)
        if step == "END_COMBAT":
            match.change(engine_combat.end_combat)
        if any(it.pool for it in match.table.players()):
            match.change(lambda table: [table.update(it, pool=()) for it in list(table.players())])

    def _fight(self, turn, step, seat):
        match = self.match
        if step == "DECLARE_ATTACKERS":
            combat.declare_attackers(match, seat, self.attacks[turn, seat])
        elif not combat.attackers(match.table):
            return
        elif step == "DECLARE_BLOCKERS":
            combat.declare_blockers(match, seat.other, self.blocks[turn, seat.other])
        elif step == "FIRST_COMBAT_DAMAGE":
            self._struck_first = combat.strikes_first(match.table)
            combat.deal_damage(match, lambda it: it.id in self._struck_first)
        else:
            stats = match.table.stats
            combat.deal_damage(
                match, lambda it: it.id not in self._struck_first or "double strike" in stats(it).keywords
            )

    def _pass_priority(self, turn, step, active):
        holder, passes = active, 0
        for _ in range(MOST_PASSES):
            if is_over(self.match.table):
                return
            due = self.agenda[turn, step, holder]
            if due and due[0][1]():
                due.pop(0)
                passes = 0
            elif passes == 0:
                holder, passes = holder.other, 1
            elif self.match.stack:
                self.match.resolve_top()
                holder, passes = active, 0
            else:
                return
        raise Stuck("The stack never empties.")


def _untap(table, player):
    note(table, "lands played", [])
    turns.begin_turn(table, player)
    turns.untap_all(table, player, table.objects(player, "battlefield"))


def _begin(table, step, player):
    if step == "draw" and table.stats(player).under("skips draw step"):
        return
    turns.announce(table, step, [player])
    if step == "draw":
        verbs.draw(table, player, 1, player)


def _clean_up(table, player):
    excess = len(table.zone(player, "hand")) - restrictions.hand_size(table, player, HAND_SIZE)
    if excess > 0 and not table.stats(player).under("no maximum hand size"):
        table.rules.discard(table, player, excess, player, at_random=False)
    for obj in table.battlefield():
        if obj.damage:
            table.update(obj, damage=0)
    turns.end_turn(table)
