"""The round: everyone declares, then each turn runs upkeep, Move and action, end step and mana (S17)."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.actions import stack, turns, verbs
from manatable.engine.casting import activating
from manatable.engine.model.entities import Player, Side
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.modifiers import CurrentStep, Modifier
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackEmpties, Task
from manatable.games.sparks.model import options
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Attack, Fight, Intent, Turn
from manatable.games.sparks.table import figures, health, initiative, mana, positions, tapping
from manatable.games.sparks.turns import intents
from manatable.oracle import tree

SIDES: tuple[Side, ...] = ("party", "enemy")


def submit(table: Table, player: Player, intent: Intent) -> None:
    """Declare an intent during declarations, and otherwise carry it out. A preview always carries it out."""
    declaring = table.get(Fight).phase == "declare" and options.declares_first(table)
    if declaring and not table.previewing:
        _declare(table, player, replace(intent, overruled=table.override))
        return
    if declaring:
        table.say("You declare it now. It happens, and is paid for, on your turn.", kind="reminder")
    act(table, player, intent)


def _declare(table: Table, player: Player, intent: Intent) -> None:
    """Add an intent to the character's plan, replacing any that it clashes with. A pass stays last."""
    turn = table.get(Turn, player.id)
    kept = [old for old in turn.plan if not intents.clash(table, old, intent)]
    table.update(turn, plan=tuple(sorted((*kept, intent), key=lambda it: it.kind == "pass")))
    table.say(player, " will ", *intents.describe(table, player, intent), ".", reveal=True)


def act(table: Table, player: Player, intent: Intent) -> None:
    """Do it now. If the character's turn was waiting for a choice, it goes on once this has resolved."""
    intents.perform(table, player, intent)
    turn = table.get(Turn, player.id)
    if turn.choosing and not table.previewing:
        table.update(turn, choosing=False)
        table.then(StackEmpties(), Proceed(player.id))


def stalled_side(table: Table) -> Side | None:
    """Return a side whose characters are all downed, if any. Only the GM can end the fight for that (S24).

    A party that has a second wind coming is not stalled (S39).
    """
    fight = table.find(Fight)
    sides = (side for side in SIDES if side == "enemy" or not (fight and fight.second_wind))
    return next((side for side in sides if _is_all_downed(table, side)), None)


def _is_all_downed(table: Table, side: Side) -> bool:
    players = figures.characters(table, side)
    return bool(players) and all(figures.is_downed(table, table.obj(player.body)) for player in players)


class ResolveRound(Command, frozen=True, tag="sparks.resolve-round"):
    """End the declarations. Anyone who has not declared chooses on their turn."""

    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        fight = figures.need_fight(table)
        if fight.phase != "declare":
            raise Refused("The round is already resolving.")
        if reason := _why_busy(table):
            raise Refused(reason.text)
        table.say(f"Round {fight.round} {'resolves' if options.declares_first(table) else 'begins'}.")
        _resolve(table, fight)


def _why_busy(table: Table) -> Reason | None:
    return None if stack.is_empty(table.state) and not table.find(Attack) else Reason("Something is still resolving.")


def resolve_offer(table: Table, fight: Fight) -> Offer:
    label = f"{'Resolve' if options.declares_first(table) else 'Begin'} round {fight.round}"
    return Offer(label, "resolve-round", ResolveRound(), why_not=_why_busy(table))


def _resolve(table: Table, fight: Fight) -> None:
    table.barrier = True
    initiative.fix(table)
    table.update(fight, phase="resolve")
    table.then(NextTurn())


def _to_come(table: Table) -> list[Player]:
    return [table.player(it.id) for it in initiative.order(table) if not table.get(Turn, it.id).done]


def _is_running(table: Table, player: str) -> bool:
    fight = figures.running_fight(table)
    return fight is not None and fight.turn == player


def _announce(table: Table, player: Player, steps: tuple[tree.Step, ...], others: list[Player]) -> None:
    """Announce steps of a player's turn, for triggers.

    "Each upkeep" triggers only once a round, so it is skipped here if it belongs to the turn of one of `others`.
    """
    if player.hidden:
        return
    on_side = any(other.side == player.side for other in others)
    turns.announce(table, steps[-1], [player.id], after=steps[:-1], again=bool(others), again_on_side=on_side)


class NextTurn(Step, frozen=True, tag="sparks.next-turn"):
    def run(self, table: Table) -> None:
        fight = figures.running_fight(table)
        # A preview stops here, since the next turn could be a hidden enemy's.
        if fight is None or fight.phase != "resolve" or fight.turn or table.previewing:
            return
        waiting = _to_come(table)
        if not waiting:
            table.then(EndRound())
            return
        player = waiting[0]
        table.update(fight, turn=player.id)
        turns.begin_turn(table, player.id)
        earlier = [other for other in table.players() if table.get(Turn, other.id).done]
        _announce(table, player, ("upkeep", "combat", "main"), earlier)
        table.then(StackEmpties(), Proceed(player.id))


class Proceed(Step, frozen=True, tag="sparks.proceed"):
    """Carry out the next thing declared, or wait for a choice, or end the turn."""

    player: str

    def run(self, table: Table) -> None:
        if not _is_running(table, self.player):
            return
        player = table.player(self.player)
        turn = table.update(table.get(Turn, player.id), choosing=True)
        if turn.plan and not turn.done:
            self._carry_out(table, player, turn.plan[0])
        elif turn.done or not _has_choice(table, player, turn):
            table.update(turn, choosing=False)
            later = [other for other in _to_come(table) if not other.hidden and other.id != player.id]
            _announce(table, player, ("second main", "end"), later)
            table.then(StackEmpties(), EndTurn(player.id), NextTurn())

    def _carry_out(self, table: Table, player: Player, intent: Intent) -> None:
        turn = table.get(Turn, player.id)
        reason = None if intent.overruled else intents.why_impossible(table, player, intent)
        table.update(turn, plan=turn.plan[1:])
        told = (player, " cannot ", *intents.describe(table, player, intent))
        if reason:
            table.say(*told, f". {reason.text}", rule=reason.rule, reveal=True)
            if intent.kind == "give":
                table.update(turn, gave=True)
            elif intents.is_main(table, intent):
                table.update(turn, actions=max(0, turn.actions - 1))
        elif not intent.overruled and intents.is_misaimed(table, intent):
            table.say(*told, " now, and may aim again or pass.", rule=Anchor.ROUND, reveal=True)
            table.update(turn, stale=intent)
            return
        else:
            table.then(Do(player.id, intent), StackEmpties())
        table.update(turn, choosing=False)
        table.then(Proceed(player.id))


def _has_choice(table: Table, player: Player, turn: Turn) -> bool:
    if player.hidden or figures.is_surprised(table, player.id):
        return False
    idle, on_turn = figures.why_idle(table, player), not options.declares_first(table)
    if idle and player.side == "enemy":
        # All that is left is to move or give mana, which is not worth stopping the GM for in every round.
        return False
    if turn.actions and (on_turn or not (idle or turn.gave)):
        return True
    if on_turn and player.pool and not (turn.attacked or turn.cast or turn.gave):
        return True
    if on_turn and positions.in_melee(table, player) and not positions.why_not_move(table, player):
        return True
    # Equipment that has just been cast can be put on at once.
    fresh = {obj.id for obj in table.objects(player.id, "battlefield") if obj.sick and not obj.attached_to}
    usable = (it for id in fresh for it in table.stats(id).abilities if isinstance(it, tree.Activated))
    offers = activating.offers(table, player) if any(it.keyword == "equip" for it in usable) else ()
    return any(offer.kind == "equip" and offer.subject in fresh and not offer.why_not for offer in offers)


class Do(Step, frozen=True, tag="sparks.do"):
    player: str
    intent: Intent

    def run(self, table: Table) -> None:
        before, table.override = table.override, self.intent.overruled
        try:
            intents.perform(table, table.player(self.player), self.intent)
        finally:
            table.override = before


class EndTurn(Step, frozen=True, tag="sparks.end-turn"):
    player: str

    def run(self, table: Table) -> None:
        if not _is_running(table, self.player):
            return
        table.barrier = True
        mana.gain(table, table.player(self.player))
        tapping.end_of_turn(table, self.player)
        table.put(Turn(actions=0, done=True, id=self.player))
        table.update(table.get(Fight), turn="")


def drives_turn(task: Task, player: str) -> bool:
    return Proceed(player) in task.steps or EndTurn(player) in task.steps


class EndRound(Step, frozen=True, tag="sparks.end-round"):
    def run(self, table: Table) -> None:
        fight = figures.need_fight(table)
        in_play = {obj.id for obj in table.battlefield()}
        fading = dict.fromkeys(it.target for it in table.all(Modifier) if it.until == "end of turn")
        if changed := [table.obj(id) for id in fading if id in in_play]:
            told = "“Until end of turn” has lasted the round, and now ends for "
            table.say(told, *verbs.listed(changed), ".", rule=Anchor.ROUND, house=True)
        turns.end_turn(table)
        table.put(CurrentStep())
        for obj in table.battlefield():
            if obj.damage:
                table.update(obj, damage=0)
        for obj in figures.creatures(table):
            # Note the new toughness, so that a penalty wearing off does not revive a character as a boost would.
            health.note_toughness(table, obj)
        begin_round(table, table.update(fight, round=fight.round + 1))


def _second_wind(table: Table, cost: int) -> None:
    """Stand up a party that is all downed, so that only its Health decides the fight (S39)."""
    total = health.change_health(table, "party", -cost)
    table.say("The whole party is down, and finds a second wind.", sums=[total], rule=Anchor.DOWNED, house=True)
    for player in figures.characters(table, "party"):
        health.revive(table, table.obj(player.body), "a second wind", house=True)


def begin_round(table: Table, fight: Fight) -> None:
    for turn in list(table.all(Turn)):
        # An action granted after a character's turn is kept for the next.
        table.put(Turn(actions=1 + turn.actions * turn.done, id=turn.id))
    fight = table.update(fight, phase="declare", turn="")
    table.say(f"Round {fight.round}", kind="heading")
    if fight.second_wind and _is_all_downed(table, "party"):
        _second_wind(table, fight.second_wind)
    # The first round always waits, for discards for initiative. A round in which nobody can choose waits for the GM.
    if fight.round > 1 and table.players() and not options.declares_first(table):
        _resolve(table, fight)
