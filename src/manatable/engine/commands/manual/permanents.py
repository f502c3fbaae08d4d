"""Changing permanents by hand."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.cards.model import Face
from manatable.engine.actions import verbs
from manatable.engine.commands.manual import acting
from manatable.engine.commands.stat_line import is_keyword
from manatable.engine.effects.lasting import modify
from manatable.engine.model.entities import Player
from manatable.engine.model.errors import Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Modifier
from manatable.engine.table.command import Command, Ids, Name, Signed
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face

Words = Annotated[tuple[Name, ...], Meta(max_length=20)]


class Tap(Command, frozen=True, tag="tap"):
    objects: Ids
    tapped: bool = True

    def run(self, table: Table) -> None:
        for id in dict.fromkeys(self.objects):
            (table.rules.tap if self.tapped else table.rules.untap)(table, acting.permanent(table, id))


class Destroy(Command, frozen=True, tag="destroy"):
    objects: Ids

    def run(self, table: Table) -> None:
        for id in dict.fromkeys(self.objects):
            table.rules.destroy(table, acting.permanent(table, id))


class Sacrifice(Command, frozen=True, tag="sacrifice"):
    objects: Ids

    def run(self, table: Table) -> None:
        for id in dict.fromkeys(self.objects):
            verbs.sacrifice(table, table.own(acting.permanent(table, id).id))


class Regenerate(Command, frozen=True, tag="regenerate"):
    obj: str

    def run(self, table: Table) -> None:
        verbs.regenerate(table, acting.permanent(table, self.obj))


class Transform(Command, frozen=True, tag="transform"):
    """Turn a permanent to its next face."""

    obj: str

    def run(self, table: Table) -> None:
        obj = acting.permanent(table, self.obj)
        if obj.face_down or len(table.card(obj).faces) < 2:
            raise Refused("It has no other face to show.")
        verbs.transform(table, obj)


class TurnOver(Command, frozen=True, tag="turn-over"):
    """Turn a permanent face down, or face up again."""

    obj: str

    def run(self, table: Table) -> None:
        obj = table.own(self.obj)
        if obj.zone not in ("battlefield", "exile") or table.player(obj.owner).body == obj.id:
            raise Refused("Only a card on the battlefield or in exile can be turned over, and not a character.")
        turned = table.update(obj, face_down=not obj.face_down)
        table.say(obj, f" is turned face {'down' if turned.face_down else 'up'}.")
        if obj.face_down:
            table.revealing = True
            table.emit(GameEvent("turned-face-up", obj.id, player=obj.controller))


class Attach(Command, frozen=True, tag="attach"):
    obj: str
    host: str = ""
    """A permanent or a player; empty takes it off."""

    def run(self, table: Table) -> None:
        obj = acting.permanent(table, self.obj)
        if table.player(obj.owner).body == obj.id:
            raise Refused("A character cannot be attached to anything.")
        verbs.attach(table, obj, acting.target(table, self.host).id if self.host else "")


class Modify(Command, frozen=True, tag="modify"):
    target: str
    power: Signed = 0
    toughness: Signed = 0
    gains: Words = ()
    """Abilities as a card words them: "flying", "protection from red". Other text stays on it as a note."""
    loses: Words = ()
    until: Literal["end of turn", "your next turn", "next untap", "end of scene", "forever"] = "end of turn"

    def changes(self) -> tuple[tree.Change, ...]:
        changes: list[tree.Change] = [tree.Boost(self.power, self.toughness)] if self.power or self.toughness else []
        if self.gains:
            lines = (text.capitalize() if is_keyword(text) else text for text in self.gains)
            changes.append(tree.Grant(compile_face(Face("It", types=("Creature",), text="\n".join(lines)))))
        if self.loses:
            changes.append(tree.LoseAbilities(tuple(keyword.lower().strip() for keyword in self.loses)))
        if not changes:
            raise Refused("Give a number or an ability to change.")
        return tuple(changes)

    def run(self, table: Table) -> None:
        target = acting.target(table, self.target)
        modify(table, Modifier(target.id, self.changes(), until=self.until, player=acting.actor(table)))


class EndModifier(Command, frozen=True, tag="end-modifier"):
    modifier: str

    def run(self, table: Table) -> None:
        modifier = table.get(Modifier, self.modifier)
        table.say("An effect on ", acting.target(table, modifier.target), " ends.")
        table.remove(modifier)


class Rename(Command, frozen=True, tag="rename"):
    obj: str
    label: Annotated[str, Meta(max_length=200)]

    def run(self, table: Table) -> None:
        obj = table.own(acting.permanent(table, self.obj).id)
        if not obj.face_down:
            table.say(obj, f" is now called {self.label.strip() or table.card(obj).name}.")
        table.update(obj, label=self.label.strip())


class Hide(Command, frozen=True, tag="hide"):
    """Hide a permanent or one of the GM's characters from the players, or bring it out."""

    target: str
    hidden: bool = True
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        target = acting.target(table, self.target)
        owner = target if isinstance(target, Player) else table.player(target.controller)
        if owner.side == "party":
            raise Refused("The party's own cannot be hidden from them.")
        if self.hidden:
            table.say(target, " slips out of sight.")
        after = table.update(owner if owner.body == target.id else target, hidden=self.hidden)
        if not self.hidden:
            table.say(after, " is revealed.")
            table.revealing = True
