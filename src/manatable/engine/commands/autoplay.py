"""Which players the bots play, and at what pace. The bots themselves stand above the engine, in `sim`."""

from typing import ClassVar, Literal

from manatable.engine.model import marks
from manatable.engine.model.data import Data, Entity
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table


class BotSettings(Data, frozen=True):
    enemies: bool = False
    """Bots play every enemy, now and in later fights."""
    conduct: bool = False
    """Bots also do the GM's chores in a fight: they move the round along and spring the ambushes."""
    stepwise: bool = False
    """Each move waits for the GM's word."""


class Bots(Entity, frozen=True, tag="bots"):
    """The campaign's bot settings. Undo leaves them alone, so that the GM can stop the bots and undo their move."""

    settings: BotSettings

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


_NO_BOTS = BotSettings()


def bot_settings(table: Table) -> BotSettings:
    bots = table.find(Bots)
    return bots.settings if bots else _NO_BOTS


def played_by_bot(table: Table, player: Player) -> bool:
    """Return whether a bot plays this player.

    A hidden enemy stays with the GM, unless it was handed to a bot by name or the bots conduct the fight.
    """
    if player.bot or player.side != "enemy":
        return player.bot
    settings = bot_settings(table)
    return settings.enemies and (settings.conduct or not player.hidden)


def moved_by_bot(table: Table, obj: GameObject) -> bool:
    if marks.HANDED_OVER.on(obj):
        return True
    return played_by_bot(table, table.player(obj.controller)) and (not obj.hidden or bot_settings(table).conduct)


def has_a_bot(table: Table, player: Player) -> bool:
    """A bot plays this player, or one of their creatures."""
    if played_by_bot(table, player):
        return True
    return player.side == "enemy" and any(marks.HANDED_OVER.on(it) for it in table.objects(player.id, "battlefield"))


def any_bot_plays(table: Table) -> bool:
    return any(has_a_bot(table, it) for it in table.all(Player) if it.bot or it.side == "enemy")


class HandOver(Command, frozen=True, tag="hand-over"):
    """Give one of the GM's creatures to a bot, or take it back."""

    obj: str
    bot: bool = True
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        obj = table.seen(self.obj)
        controller = table.player(obj.controller)
        if obj.zone != "battlefield" or controller.side != "enemy" or controller.body:
            raise Refused("Only a creature on the GM's roster is handed over alone. Hand over its character instead.")
        marks.HANDED_OVER.set(table, obj, int(self.bot))
        table.say(obj, " is handed to a bot." if self.bot else " is taken back from the bot.", only=())


class SetBots(Command, frozen=True, tag="set-bots"):
    enemies: bool | None = None
    conduct: bool | None = None
    stepwise: bool | None = None
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        old = bot_settings(table)
        new = BotSettings(
            old.enemies if self.enemies is None else self.enemies,
            old.conduct if self.conduct is None else self.conduct,
            old.stepwise if self.stepwise is None else self.stepwise,
        )
        table.put(Bots(new))
        if new.enemies != old.enemies:
            table.say("Bots now play the enemies." if new.enemies else "The GM takes the enemies back.", only=())
        if new.stepwise != old.stepwise:
            table.say("The bots wait for the GM before each move." if new.stepwise else "The bots play on.", only=())
