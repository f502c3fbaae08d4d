"""The parts of a turn that card text cares about. Each game decides when they come."""

from collections.abc import Callable, Sequence

from manatable.engine.actions import designations, verbs
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent, PastEvents
from manatable.engine.model.modifiers import LAST_TURN, LASTING, Banished, CurrentStep, Lasting, Modifier, TurnHistory
from manatable.engine.table import command
from manatable.engine.table.questions import Answer, Confirm
from manatable.engine.table.table import Table
from manatable.oracle.tree import Step

_OUTLAST_A_SCENE = ("forever", "source leaves", "source is lost")


def announce(
    table: Table, step: Step, players: Sequence[str], *, again: bool = False, again_on_side: bool = False
) -> None:
    """Announce a step of these players' turn. Follow it with `StackEmpties` to let its triggers resolve.

    With `again`, the step was already announced for someone else, so "your upkeep" triggers but "each upkeep" does not.
    """
    table.put(CurrentStep(tuple(players), step))
    for index, player in enumerate(players):
        later = index > 0
        table.emit(
            GameEvent("step", player=player, detail=step, again=again or later, again_on_side=again_on_side or later)
        )


def expire(table: Table, ends: Callable[[Lasting], bool]) -> None:
    for kind in LASTING:
        for lasting in [lasting for lasting in table.all(kind) if ends(lasting)]:
            table.remove(lasting)


def begin_turn(table: Table, player: str) -> None:
    """Ends summoning sickness and what lasted until this player's turn."""
    designations.begin_turn(table, player)
    expire(table, lambda lasting: lasting.until == "your next turn" and lasting.player == player)
    for kind in LASTING:
        for lasting in list(table.all(kind)):
            if lasting.until == "end of your next turn" and lasting.player == player:
                table.update(lasting, until="end of turn")
    for obj in table.objects(player, "battlefield"):
        if obj.sick:
            table.update(obj, sick=False)


def untap_step(table: Table, obj: GameObject) -> bool:
    """Untap a permanent as its controller's turn begins, unless something holds it. Returns whether it is untapped."""
    if obj.tapped and not table.stats(obj).under("doesn't untap"):
        if table.stats(obj).under("may stay tapped"):
            table.start(MayUntap(obj.id), blocks_stack=True)
        else:
            _untap(table, obj)
    for modifier in [it for it in table.all(Modifier) if it.until == "next untap" and it.target == obj.id]:
        table.remove(modifier)
    return not table.obj(obj.id).tapped


def _untap(table: Table, obj: GameObject) -> None:
    if obj.counters.get("stun"):
        verbs.add_counters(table, obj.id, "stun", -1)
    else:
        verbs.set_tapped(table, obj, False)


class MayUntap(command.Step, frozen=True, tag="may-untap"):
    obj: str

    def run(self, table: Table) -> None:
        obj = table.find(GameObject, self.obj)
        if obj is None or not obj.tapped:
            return
        holds = any(
            it.until.startswith("source untaps") and it.anchor == obj.id for kind in LASTING for it in table.all(kind)
        )
        title = f"Untap {table.name(obj.id)}?"
        question = Confirm(
            "Untap",
            "Leave it tapped",
            player=obj.controller,
            title=title,
            topic="untap",
            subject=obj.id,
            default=Answer(yes=not holds),
        )
        if question.ask(table, "untap"):
            _untap(table, obj)


def end_turn(table: Table) -> None:
    """Ends what lasts "until end of turn" or counts "this turn". Damage and mana are the game's to clear."""
    table.barrier = True
    designations.end_turn(table)
    expire(table, lambda lasting: lasting.until in ("end of turn", "end of combat"))
    for obj in marks.marked(table.all(GameObject)):
        marks.END_OF_TURN.clear(table, obj)
    for lot in list(table.all(PastEvents)):
        table.remove(lot)
    for history in list(table.all(TurnHistory)):
        if cast := history.counts.get("spells cast"):
            table.update(history, counts={"spells cast last turn": cast})
        else:
            table.remove(history)
    if table.find(CurrentStep):
        table.put(TurnHistory(id=LAST_TURN))


def forget_history(table: Table) -> None:
    """Make the next turn a first turn, which has no last turn."""
    for history in list(table.all(TurnHistory)):
        table.remove(history)


def end_scene(table: Table) -> None:
    """Ends everything timed, for the close of a scene or a shift of mode."""
    designations.end_scene(table)
    end_turn(table)
    expire(table, lambda it: not isinstance(it, Modifier) or it.until not in _OUTLAST_A_SCENE)
    forget_history(table)
    table.remove(CurrentStep())
    for banished in [it for it in table.all(Banished) if it.returns_to is None]:
        table.remove(banished)
