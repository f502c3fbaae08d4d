"""A spell or ability resolves one effect a step, so that it can wait for an answer anywhere and be saved there."""

from msgspec.structs import replace

from manatable.cards.model import PERMANENT_TYPES
from manatable.engine.actions import targets, verbs, zones
from manatable.engine.effects import dispatch
from manatable.engine.model import marks
from manatable.engine.model.data import Data
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.modifiers import Permission
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.hooks.events import PlayResolved
from manatable.engine.table.questions import Answer, Manual
from manatable.engine.table.table import Table
from manatable.oracle import tree

_REBOUND = tree.Delay(tree.EventPattern("step", player=tree.YOU, step="upkeep"), tree.Mode((tree.CastCard(tree.THIS),)))


class Resolving(Step, frozen=True, tag="resolving"):
    play: Play

    def run(self, table: Table) -> None:
        play = self.play
        if table.find(Player, play.player) is None or (play.kind == "spell" and not _card(table, play)):
            return
        if not selectors.holds(table, play, play.condition):
            return
        legal = targets.still_legal(table, play)
        aimed = None
        if play.targets and not legal and play.paid.get("bestow"):
            table.say(f"{play.label} has lost its target, and resolves as a creature.")
        elif play.targets and not legal:
            table.say(
                table.find(GameObject, play.source) or play.label,
                " has lost its target, and does nothing.",
                reveal=True,
            )
        else:
            aimed = table.rules.aim(table, replace(play, targets=legal))
        if aimed is None or (play.targets and not aimed.targets):
            table.then(Finishing(aimed or play, failed=True))
        else:
            table.then(Perform.of(aimed), *([ByHand(aimed)] if aimed.by_hand else []), Finishing(aimed))


class Todo(Data, frozen=True):
    effect: tree.Effect
    mode: int = 0
    each: str = ""


class Perform(Step, frozen=True, tag="perform"):
    play: Play
    todo: tuple[Todo, ...]

    @classmethod
    def of(cls, play: Play) -> "Perform":
        return cls(play, tuple(Todo(effect, n) for n, mode in enumerate(play.modes) for effect in mode.effects))

    def run(self, table: Table) -> None:
        if not self.todo:
            return
        now = self.todo[0]
        context = self.play.context | {"each": (now.each,)} if now.each else self.play.context
        play, result = dispatch.advance(table, replace(self.play, mode=now.mode, context=context), now.effect)
        members = (now.each,) if result.each is None else result.each
        todo = (*(Todo(effect, now.mode, member) for member in members for effect in result.then), *self.todo[1:])
        if todo:
            table.then(Perform(play, todo))


class ByHand(Step, frozen=True, tag="by-hand"):
    play: Play

    def run(self, table: Table) -> None:
        play = self.play
        source = table.find(GameObject, play.source)
        notes = [f"X is {play.x}."] if play.x else []
        for target in play.targets:
            changed = {1: "", -1: " The effect is reversed."}.get(target.scale, f" Numbers count {target.scale} times.")
            notes.append(
                f"It reaches {table.rules.name_of_target(table, play, target) or table.name(target.id)}.{changed}"
            )
        if table.previewing:
            table.say(source or play.label, " is then played by hand.")
        Manual(
            player=play.player,
            title=f"Play {play.label} by hand",
            text=(*play.by_hand, *notes),
            topic="by-hand",
            subject=play.source if source else "",
            default=Answer(),
        ).ask(table, "by-hand")


class Finishing(Step, frozen=True, tag="finishing"):
    play: Play
    failed: bool = False

    def run(self, table: Table) -> None:
        play = self.play
        if (card := _card(table, play)) and (play.kind == "spell" or (play.kind == "copy" and card.token)):
            if self.failed and play.paid.get("bestow"):
                table.rules.summon(table, replace(play, targets=()), card)
            elif not self.failed and not table.stats(card).types.isdisjoint(PERMANENT_TYPES):
                table.rules.summon(table, play, card)
            elif card.token:
                zones.move(table, card, "aside")
            else:
                self._put_away(table, card)
        table.rules.after(table, PlayResolved(play))

    def _put_away(self, table: Table, card: GameObject) -> None:
        adventure = table.card(card).layout == "adventure" and card.face == 1 and not self.failed
        if self.play.then_exile or adventure:
            exiled = zones.move(table, card, "exile")
            if exiled and adventure:
                table.add(Permission(exiled.id, exiled.moves, until="forever", player=self.play.player))
                table.say(exiled, " waits in exile to be cast.")
        elif "rebound" in table.stats(card).keywords and marks.FROM_HAND.on(card) and not self.failed:
            self._rebound(table, card)
        elif self.play.paid.get("buyback") and not self.failed:
            zones.move(table, card, "hand")
            table.say(card, " is bought back by ", verbs.named(table, card.owner), ".")
        else:
            table.rules.put_away(table, card)

    def _rebound(self, table: Table, card: GameObject) -> None:
        if exiled := zones.move(table, card, "exile"):
            table.say(exiled, " waits in exile for the next upkeep.")
            again = Play(self.play.player, card.id, label=self.play.label, follows={card.id: exiled.moves})
            dispatch.carry_out(table, again, _REBOUND)


def _card(table: Table, play: Play) -> GameObject | None:
    card = table.find(GameObject, play.source)
    return card if card and card.zone == "stack" else None
