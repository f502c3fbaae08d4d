"""Commands for applying SPARKS's card rules by hand, and for the GM to rearrange a fight."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.engine.actions import stack
from manatable.engine.commands.manual import acting
from manatable.engine.model.entities import GameObject, Mana
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Amount, Command
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.games.sparks.actions import aiming, card_text
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Fighter, Spent
from manatable.games.sparks.table import figures, health, lands, positions

ManaLetters = Annotated[str, Meta(pattern=r"^[WUBRGC]{1,20}\Z")]


class Cascade(Command, frozen=True, tag="sparks.cascade"):
    player: str
    below: Amount
    """The cost of the spell that cascades."""

    def run(self, table: Table) -> None:
        card_text.cascade(table, table.own_player(self.player), self.below)


class SearchForLand(Command, frozen=True, tag="sparks.land-search"):
    player: str
    mana: ManaLetters
    """One letter for each land."""

    def run(self, table: Table) -> None:
        lands.gain_for_search(table, table.own_player(self.player), tuple(map(Mana, self.mana)))


class Accelerate(Command, frozen=True, tag="sparks.accelerate"):
    """Have a card in play add this mana at the end of each turn in which its character does not attack."""

    obj: str
    mana: ManaLetters

    def run(self, table: Table) -> None:
        obj = table.own(acting.permanent(table, self.obj).id)
        for kind in "WUBRGC":
            lands.ACCELERATES(kind).set(table, obj, self.mana.count(kind))
        added = lands.mana_words(tuple(map(Mana, self.mana)))
        table.say(obj, f" will add {added} after each turn without an attack.", rule=Anchor.LANDS)


class UseHexproof(Command, frozen=True, tag="sparks.hexproof"):
    """Cancel the topmost spell that targets this creature. With none on the stack, only note the use."""

    obj: str

    def run(self, table: Table) -> None:
        obj = table.own(acting.permanent(table, self.obj).id)
        used = table.find(Spent, aiming.hexproof_use(obj).id)
        table.require(not used, "It has cancelled a spell this scene.", Anchor.HEXPROOF)
        aimed = [item for item in table.all(StackItem) if item.kind == "spell" and obj.id in item.targets]
        aiming.spend_hexproof(table, obj, table.obj(aimed[-1].source) if aimed else "a spell")
        if aimed:
            stack.counter(table, aimed[-1])


class GrantAction(Command, frozen=True, tag="sparks.extra-action"):
    player: str

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        figures.need_fight(table)
        card_text.grant_action(table, player)


class SetDowned(Command, frozen=True, tag="sparks.set-downed"):
    obj: str
    downed: bool

    def run(self, table: Table) -> None:
        body: GameObject = acting.permanent(table, self.obj)
        if not figures.is_character(table, body):
            raise Refused("Only a character can be downed.", Anchor.DOWNED)
        if self.downed:
            health.down(table, body)
        else:
            health.revive(table, body, "the GM" if table.is_gm else table.seat.name)


class PlaceCharacter(Command, frozen=True, tag="sparks.place"):
    """Put a character beside another, or apart, at any time and for nothing."""

    player: str
    beside: str = ""
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        figures.need_fight(table)
        positions.place(table, table.player(self.player), table.player(self.beside).id if self.beside else "")


class SetSurprised(Command, frozen=True, tag="sparks.surprise"):
    player: str
    surprised: bool
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if figures.need_fight(table).round > 1:
            raise Refused("Surprise only affects the first round.", Anchor.SURPRISE)
        table.update(table.get(Fighter, self.player), surprised=self.surprised)
        table.say(
            table.player(self.player), " is surprised." if self.surprised else " is on guard.", rule=Anchor.SURPRISE
        )
