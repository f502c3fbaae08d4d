"""The four events that can turn a Passive scene into a fight. The GM is offered the shift and may decline (N26)."""

from typing import ClassVar, Literal

from manatable.engine.casting import casting
from manatable.engine.model.data import Entity
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.games.nor.model.entities import in_fight

BIG_SPELL = 6
BIG_SORCERY = 4


class Trigger(Entity, frozen=True, tag="nor.shift-trigger"):
    text: str

    bears_on_rules: ClassVar[bool] = False


def offer_shift(table: Table, text: str) -> None:
    if not in_fight(table) and all(trigger.text != text for trigger in table.all(Trigger)):
        table.add(Trigger(text))
        table.say(f"This could start a fight: {text}", rule="triggers", only=())


def after_spell(table: Table, play: Play) -> None:
    card = table.find(GameObject, play.source)
    if play.kind != "spell" or card is None or in_fight(table):
        return
    stats = casting.face_stats(table, card, play.face)
    value = stats.mana_value + play.x * stats.cost.count("{X}")
    if value >= BIG_SPELL:
        offer_shift(table, f"{play.label} is a spell of mana value {value}.")
    elif value >= BIG_SORCERY and "Sorcery" in stats.types:
        offer_shift(table, f"{play.label} is a sorcery of mana value {value}.")


def forget(table: Table) -> None:
    for trigger in list(table.all(Trigger)):
        table.remove(trigger)


class StayPassive(Command, frozen=True, tag="nor.stay-passive"):
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        forget(table)
        table.say("The scene stays Passive.", only=())
