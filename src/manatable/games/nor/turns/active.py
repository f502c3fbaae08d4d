"""The turns of a fight: the party's shared one, then the GM's (N30, N31, N35)."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.actions import combat, library, restrictions, stack, turns, verbs
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackEmpties
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import (
    OPPOSITION,
    Phase,
    Readiness,
    deck_of,
    forget_turns,
    in_fight,
    is_roster,
    is_under_way,
    players_in_turn,
    scene,
    side_in_turn,
    turn_of,
)
from manatable.games.nor.table import timing
from manatable.games.nor.turns import attack, passive
from manatable.oracle import tree
from manatable.story.entities import Solo

RULE = "turns"
HAND_SIZE = 7
PHASE_NAMES: dict[Phase, str] = {"draw": "Draw", "main1": "Main 1", "combat": "Combat", "main2": "Main 2", "end": "End"}
_TEXT_STEPS: dict[Phase, tree.Step] = {"main1": "main", "combat": "combat", "main2": "second main", "end": "end"}
_NEXT: dict[Phase, Phase] = {"main1": "combat", "combat": "main2", "main2": "end"}
_END_MY_TURN = "End my turn"


class TurnStep(Step, frozen=True):
    """A step of the turn's own structure. While one is pending, the turn is already advancing."""


def holds_cards(table: Table, player: Player) -> bool:
    """Whether the table keeps this player's library and hand."""
    return not is_roster(table, player.id) and deck_of(table, player.id) is not None


def _mover(player: str) -> str:
    return "" if player == OPPOSITION else player


def _announce(table: Table, step: tree.Step) -> None:
    turns.announce(table, step, [player.id for player in players_in_turn(table)])


class BeginTurn(TurnStep, frozen=True, tag="nor.begin-turn"):
    side: Literal["party", "gm"]

    def run(self, table: Table) -> None:
        turns.end_turn(table)
        forget_turns(table)
        passive.empty_pools(table)
        party = self.side == "party"
        now = table.update(scene(table), side=self.side, phase="draw", turn=scene(table).turn + party)
        whose = "Party" if party else "Enemy" if table.find(Solo) else "GM"
        table.say(f"{whose} turn {now.turn}", kind="heading")
        for player in players_in_turn(table):
            passive.untap(table, player)
        if party:
            board.refresh_movement(table)
        _announce(table, "upkeep")
        table.then(StackEmpties(), DrawStep(), StackEmpties(), EnterPhase("main1"))


class DrawStep(TurnStep, frozen=True, tag="nor.draw-step"):
    def run(self, table: Table) -> None:
        drawing = [it for it in players_in_turn(table) if not table.stats(it.id).under("skips draw step")]
        turns.announce(table, "draw", [player.id for player in drawing])
        for player in drawing:
            if holds_cards(table, player) and not timing.why_helpless(table, player.id):
                verbs.draw(table, player.id, 1, player.id)


class EnterPhase(TurnStep, frozen=True, tag="nor.enter-phase"):
    phase: Phase

    def run(self, table: Table) -> None:
        table.barrier = True
        passive.empty_pools(table)
        if self.phase == "main2":
            combat.end_combat(table)
            for readied in list(table.all(attack.Readied)):
                table.remove(readied)
        now = table.update(scene(table), phase=self.phase)
        if self.phase in ("main1", "main2"):
            board.start_main_phase(table)
        for player in players_in_turn(table):
            turn = turn_of(table, player.id)
            if turn.done == "phase":
                table.put(replace(turn, done=""))
            elif turn.done:
                board.stay_put(table, player.id)
        _announce(table, _TEXT_STEPS[self.phase])
        if self.phase == "end":
            table.then(StackEmpties(), CleanUp(), StackEmpties(), BeginTurn("gm" if now.side == "party" else "party"))


class CleanUp(TurnStep, frozen=True, tag="nor.clean-up"):
    def run(self, table: Table) -> None:
        overfull = [player.id for player in players_in_turn(table) if _surplus(table, player)]
        table.together(*([DiscardingDown(id)] for id in overfull))


def _surplus(table: Table, player: Player) -> int:
    if not holds_cards(table, player) or table.stats(player.id).under("no maximum hand size"):
        return 0
    return max(0, len(table.zone(player.id, "hand")) - restrictions.hand_size(table, player.id, HAND_SIZE))


class DiscardingDown(TurnStep, frozen=True, tag="nor.discarding-down"):
    player: str

    def run(self, table: Table) -> None:
        if surplus := _surplus(table, table.player(self.player)):
            hand = table.zone(self.player, "hand")
            table.note_reveal()
            library.discard_among(
                table, hand, surplus, self.player, f"A hand holds {len(hand) - surplus}", at_random=False
            )


def _compelled(table: Table, player: str) -> GameObject | None:
    objects = (it for it in table.objects(player, "battlefield") if table.stats(it).under("must attack"))
    return next((it for it in objects if attack.has_a_blow_to_strike(table, it, at_objects=False)), None)


def _is_awaited(table: Table, player: Player) -> bool:
    if timing.why_helpless(table, player.id):
        return False
    if scene(table).phase != "combat":
        return not turn_of(table, player.id).done
    if turn_of(table, player.id).done:
        return _compelled(table, player.id) is not None
    # A GM with only hidden creatures left is waited for as well, or the skip would show that none is hidden.
    return player.id == OPPOSITION or any(
        attack.has_a_blow_to_strike(table, obj) for obj in table.objects(player.id, "battlefield")
    )


def awaited(table: Table) -> list[str]:
    """Return the players that this phase waits for. In Combat, those with nothing to attack are skipped."""
    if scene(table).phase not in _NEXT:
        return []
    thinking = [_mover(player.id) for player in players_in_turn(table) if _is_awaited(table, player)]
    return list(dict.fromkeys((*thinking, *(id for id in board.awaited(table) if not id))))


def _next_attack(table: Table) -> attack.Readied | None:
    return next(iter(table.all(attack.Readied)), None) if scene(table).phase == "combat" else None


def _is_due(table: Table) -> bool:
    """Return whether the turn should advance. This runs after every command, so it stops at the first player
    awaited.
    """
    if scene(table).phase not in _NEXT:
        return False
    if _next_attack(table):
        return True
    side = side_in_turn(table)
    return not any(it.side == side and _is_awaited(table, it) for it in table.players()) and not awaited(table)


def settle(table: Table) -> None:
    idle = in_fight(table) and not table.previewing and stack.is_empty(table.state)
    if idle and not is_under_way(table, TurnStep) and _is_due(table):
        table.start(StackEmpties(), MoveOn())


class MoveOn(TurnStep, frozen=True, tag="nor.move-on"):
    def run(self, table: Table) -> None:
        if readied := _next_attack(table):
            attack.launch_readied(table, readied)
        elif _is_due(table):
            _leave_phase(table)


def _leave_phase(table: Table) -> None:
    phase = scene(table).phase
    if phase == "combat":
        _announce(table, "end of combat")
    table.then(StackEmpties(), EnterPhase(_NEXT[phase]))


def why_not_done(table: Table, player: str) -> Reason | None:
    if not in_fight(table):
        return None
    if scene(table).phase not in _NEXT or all(it.id != player for it in players_in_turn(table)):
        return Reason("It is not your turn.", RULE)
    compelled = _compelled(table, player) if scene(table).phase == "combat" else None
    return Reason(f"{table.name(compelled.id)} must attack.", "attacks") if compelled else None


class Done(Command, frozen=True, tag="nor.done"):
    """Declare a player done with this phase or with the whole turn. An empty `until` takes that back."""

    player: str
    until: Readiness = "phase"

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        table.obey(why_not_done(table, player.id))
        table.put(replace(turn_of(table, player.id), done=self.until))
        if self.until:
            board.stay_put(table, player.id)


def why_not_hurry(table: Table) -> Reason | None:
    if is_under_way(table, TurnStep) or scene(table).phase not in _NEXT or not stack.is_empty(table.state):
        return Reason("The table is waiting for a prompt or for the stack. Settle that first.", RULE)
    return None


class NextPhase(Command, frozen=True, tag="nor.next-phase"):
    """Move on without waiting for anyone."""

    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        reason = why_not_hurry(table) if in_fight(table) else Reason("Only a fight has phases.", RULE)
        if reason:
            raise Refused(reason.text, reason.rule)
        table.say(f"The GM ends {PHASE_NAMES[scene(table).phase]}.", rule=RULE)
        _leave_phase(table)


def offers(table: Table, player: Player) -> Iterator[Offer]:
    if scene(table).phase not in _NEXT or player not in players_in_turn(table):
        return
    why_not, done = why_not_done(table, player.id), turn_of(table, player.id).done
    if done:
        yield Offer("Not done yet", "not-done", Done(player.id, ""), player.id)
        return
    yield Offer(_leaving_the_phase(table, player), "done", Done(player.id), player.id, why_not=why_not)
    yield Offer(_END_MY_TURN, "end-turn", Done(player.id, "turn"), player.id, why_not=why_not)


def _leaving_the_phase(table: Table, player: Player) -> str:
    """Return the words for being done with this phase. They name the next one if no other person can hold it up."""
    phase = scene(table).phase
    if _NEXT[phase] == "end":
        return _END_MY_TURN
    is_alone = all(it.bot or it.id == player.id for it in players_in_turn(table))
    return f"Go to {PHASE_NAMES[_NEXT[phase]]}" if is_alone else f"Done with {PHASE_NAMES[phase]}"
