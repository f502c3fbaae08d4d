"""Copies of spells. Each is a token on the stack, so that it can be targeted and countered as any spell can."""

from msgspec.structs import replace

from manatable.engine.actions import targets, zones
from manatable.engine.casting import announcing
from manatable.engine.effects.base import handles
from manatable.engine.effects.resolving import Resolving
from manatable.engine.model import marks
from manatable.engine.model.entities import MAX_AT_ONCE, Player
from manatable.engine.model.errors import OverLimit
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Confirm
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.oracle import tree


def _is(item: StackItem, id: str) -> bool:
    return id == (item.source if item.kind == "spell" else item.id)


def _on_the_stack(table: Table, ids: list[str]) -> list[Play]:
    """The plays of these spells and abilities. An ability is known by the id of its item."""
    steps = (step for id in ids for item in table.all(StackItem) if _is(item, id) for step in item.steps)
    return [step.play for step in steps if isinstance(step, Resolving)]


def as_triggered(table: Table, play: Play) -> Play:
    """Note the spell that a trigger copies, and fix storm's count, so that no response can change either."""
    match play.modes:
        case (tree.Mode(effects=(tree.CopySpell(what=tree.This() | tree.Context()) as effect,)) as mode,):
            if isinstance(effect.count, tree.Sum | tree.TimesPaid):
                effect = replace(effect, count=selectors.amount(table, play, effect.count))
            spells = _on_the_stack(table, selectors.refs(table, play, effect.what))
            paid = spells[0].paid if spells and effect.what == tree.THIS else play.paid
            return replace(play, modes=(replace(mode, effects=(effect,)),), paid=paid, copies=tuple(spells))
    return play


@handles(tree.CopySpell)
def _copy_spell(table: Table, play: Play, effect: tree.CopySpell) -> None:
    count = selectors.amount(table, play, effect.count)
    resolving = [play] if effect.what == tree.THIS and play.kind in ("spell", "copy") else []
    for spell in resolving or _on_the_stack(table, selectors.refs(table, play, effect.what)) or play.copies:
        if count > MAX_AT_ONCE:
            raise OverLimit(f"That would make {count:,} copies, and the limit is {MAX_AT_ONCE:,} at once.")
        # A copy has the choices made for its original, but was not cast, and so not from a graveyard.
        paid = {name: times for name, times in spell.paid.items() if name != "flashback"}
        kind = "copy" if spell.kind == "spell" else spell.kind
        copy = replace(spell, kind=kind, player=play.player, paid=paid, spent="", then_exile=False)
        table.then(*[Copying(copy, effect.new_targets)] * count)


class Copying(Step, frozen=True, tag="copying"):
    play: Play
    new_targets: bool = True

    def run(self, table: Table) -> None:
        play = self.play
        question = Confirm(
            player=play.player, title=f"Choose new targets for the copy of {play.label}?", default=Answer()
        )
        may_aim = self.new_targets and play.targets and not targets.why_not_aimable(table, play, len(play.modes))
        if may_aim and question.ask(table, "new"):
            play = targets.choose_targets(table, replace(play, targets=()))
        if play.kind != "copy":
            table.say(table.get(Player, play.player), f" copies the ability of {play.label}.")
            announcing.push(table, play)
            return
        copy = zones.create(table, table.card(table.obj(play.source)), play.player, "stack", token=True)
        noted = {marks.PAID(name): times for name, times in play.paid.items()} | ({marks.X: play.x} if play.x else {})
        copy = marks.put(table, copy, noted, face=play.face, face_down=play.face_down)
        table.say(table.get(Player, play.player), f" copies {play.label}.")
        table.emit(GameEvent("copied", copy.id, player=play.player))
        announcing.push(table, replace(play, source=copy.id, follows=play.follows | {copy.id: copy.moves}))
