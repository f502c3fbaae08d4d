"""Damage, from any source, by hand or by card text: prevention first, then the game's own formula."""

from msgspec.structs import replace

from manatable.engine.actions import prevention, verbs
from manatable.engine.model import marks
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.table.table import Table


def deal(table: Table, damage: Damage) -> int:
    """Deal damage, and return the amount after prevention and before toughness. Creatures die later, in `settle`."""
    if damage.amount <= 0:
        return 0
    source = table.find(GameObject, damage.source)
    lifelink = source is not None and "lifelink" in table.stats(source).keywords
    damage = table.rules.amplify(table, damage)
    damage = replace(damage, amount=prevention.what_is_left(table, damage))
    if damage.amount <= 0:
        return 0
    table.rules.take_damage(table, damage)
    if victim := table.find(GameObject, damage.target):
        marks.put(table, victim, {marks.DAMAGED: 1, marks.DAMAGED_BY(damage.source): 1})
    dealt = GameEvent("damage", damage.source, damage.target, damage.player, damage.amount, damage.combat)
    table.emit(replace(dealt, players_hit=tuple(table.rules.players_hit(table, dealt))))
    if source and lifelink:
        verbs.gain_life(table, source.controller, damage.amount, source.controller)
    return damage.amount
