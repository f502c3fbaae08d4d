"""The parts of a turn that card text cares about. Each game decides when they come."""

from collections.abc import Callable, Sequence

from manatable.engine.actions import designations, restrictions, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent, PastEvents
from manatable.engine.model.modifiers import LAST_TURN, LASTING, Banished, CurrentStep, Lasting, Modifier, TurnHistory
from manatable.engine.model.play import Play
from manatable.engine.table import command, selectors
from manatable.engine.table.questions import Answer, Confirm, Option, Pick
from manatable.engine.table.table import Table
from manatable.oracle.tree import RuleName, Step

_OUTLAST_A_SCENE = ("forever", "end of fight", "source leaves", "source is lost")


def announce(
    table: Table,
    step: Step,
    players: Sequence[str],
    *,
    after: Sequence[Step] = (),
    again: bool = False,
    again_on_side: bool = False,
) -> None:
    """Announce a step of these players' turn. Follow it with `StackEmpties` to let its triggers resolve.

    `after` lists steps that pass first, with nothing between them. With `again`, the step was already announced for
    someone else, so "your upkeep" triggers but "each upkeep" does not.
    """
    table.put(CurrentStep(tuple(players), step))
    for each in (*after, step):
        for index, player in enumerate(players):
            repeat, on_side = again or index > 0, again_on_side or index > 0
            table.emit(GameEvent("step", player=player, detail=each, again=repeat, again_on_side=on_side))


def expire(table: Table, ends: Callable[[Lasting], bool]) -> None:
    for of_one_kind in filter(None, map(table.all, LASTING)):
        for lasting in [lasting for lasting in of_one_kind if ends(lasting)]:
            table.remove(lasting)


def begin_turn(table: Table, player: str) -> None:
    """Ends summoning sickness and what lasted until this player's turn."""
    zones.phase_in(table, player)
    designations.begin_turn(table, player)
    expire(table, lambda lasting: lasting.until == "your next turn" and lasting.player == player)
    for of_one_kind in filter(None, map(table.all, LASTING)):
        for lasting in list(of_one_kind):
            if lasting.until == "end of your next turn" and lasting.player == player:
                table.update(lasting, until="end of turn")
    for obj in table.objects(player, "battlefield"):
        if obj.sick:
            table.update(obj, sick=False)


def untap_step(table: Table, obj: GameObject) -> bool:
    """Untap a permanent as its controller's turn begins, unless something holds it. Returns whether it is untapped."""
    if obj.tapped and not table.stats(obj).under("doesn't untap") and not _held_by_a_player_rule(table, obj):
        if table.stats(obj).under("may stay tapped"):
            table.start(MayUntap(obj.id), blocks_stack=True)
        else:
            _untap(table, obj)
    for modifier in [it for it in table.all(Modifier) if it.until == "next untap" and it.target == obj.id]:
        table.remove(modifier)
    return not table.obj(obj.id).tapped


def _held_by_a_player_rule(table: Table, obj: GameObject) -> bool:
    if not table.stats(obj.controller).restrictions:
        return False
    names: tuple[RuleName, ...] = ("skips untapping", "untaps at most")
    return any(restrictions.regarding(table, obj.controller, name, obj.id) for name in names)


def untap_all(table: Table, player: str, objects: Sequence[GameObject]) -> None:
    """Run a player's untap step for these permanents. Where a rule lets only some untap, the player then chooses."""
    rationed = [
        obj.id
        for obj in objects
        if table.stats(player).restrictions
        and obj.tapped
        and not table.stats(obj).under("doesn't untap")
        and restrictions.regarding(table, player, "untaps at most", obj.id)
        and not restrictions.regarding(table, player, "skips untapping", obj.id)
    ]
    for obj in objects:
        untap_step(table, obj)
    for modifier in [it for it in table.all(Modifier) if it.until == "next untap" and it.target == player]:
        table.remove(modifier)
    for obj in map(table.obj, table.derive(_untapping_for_others)):
        if obj.tapped and obj.controller != player:
            _untap(table, obj)
    if rationed:
        table.start(UntapSome(player, tuple(rationed)), blocks_stack=True)


@reads_only_board
def _untapping_for_others(table: Table) -> list[str]:
    ruled = (id for id in table.permanents() if table.stats(id).restrictions)
    return [id for id in ruled if table.stats(id).under("untaps for others")]


class UntapSome(command.Step, frozen=True, tag="untap-some"):
    player: str
    among: tuple[str, ...]

    def run(self, table: Table) -> None:
        among = [id for id in self.among if table.find(GameObject, id)]
        default: list[str] = []
        for id in among:
            default += [id] if self._allows(table, (*default, id)) else []
        offered = tuple(Option(id, table.name(id), id) for id in among)
        question = Pick(
            offered,
            0,
            len(offered),
            player=self.player,
            title="Only some can untap. Which?",
            topic="untap",
            default=Answer(tuple(default)),
        )
        picks = among if default == among else question.ask(table, "untap")
        table.require(self._allows(table, picks), "That is more than can untap.")
        for id in picks:
            _untap(table, table.obj(id))

    def _allows(self, table: Table, picks: Sequence[str]) -> bool:
        for limit in table.stats(self.player).restrictions:
            if limit.rule.name == "untaps at most":
                counted = sum(limit in restrictions.regarding(table, self.player, "untaps at most", id) for id in picks)
                if counted > selectors.amount(table, Play(limit.player, limit.source), limit.rule.amount):
                    return False
        return True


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
    zones.phase_in(table)
    designations.end_scene(table)
    end_turn(table)
    expire(table, lambda it: not isinstance(it, Modifier) or it.until not in _OUTLAST_A_SCENE)
    forget_history(table)
    table.remove(CurrentStep())
    for banished in [it for it in table.all(Banished) if it.returns_to is None]:
        table.remove(banished)
