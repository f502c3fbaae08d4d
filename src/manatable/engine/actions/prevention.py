"""Protection and shields, which act before a game's formula does."""

from manatable.engine.actions import combat, verbs
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.modifiers import Shield
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree


def what_is_left(table: Table, damage: Damage) -> int:
    """Return how much of the damage is left after protection and prevention. This uses up shields."""
    target = table.find(GameObject, damage.target) or table.find(Player, damage.target)
    if target and damage.source and combat.protected_from(table, target.id, damage.source):
        table.say(target, f" has protection: {damage.amount} damage is prevented.")
        return 0
    if isinstance(target, GameObject) and target.counters.get("shield"):
        verbs.add_counters(table, target.id, "shield", -1)
        return _prevent(table, damage, damage.amount, damage.amount)
    left = damage.amount
    for obj, ability in table.derive(_standing):
        play = Play(obj.controller, obj.id)
        if left and _covers(table, play, ability.shield, damage) and selectors.holds(table, play, ability.condition):
            most = ability.shield.amount
            left = _prevent(table, damage, left, left if most is None else selectors.amount(table, play, most))
    for shield in list(table.all(Shield)):
        if left and _covers(table, shield.play, shield.prevent, damage, shield.target):
            before, left = left, _prevent(table, damage, left, left if shield.left is None else shield.left)
            if shield.prevent.once or (
                shield.left is not None and not table.update(shield, left=shield.left - (before - left)).left
            ):
                table.remove(shield)
    return left


def _standing(table: Table) -> list[tuple[GameObject, tree.Prevention]]:
    abilities = ((obj, ability) for obj in table.battlefield() for ability in table.stats(obj).abilities)
    return [(obj, ability) for obj, ability in abilities if isinstance(ability, tree.Prevention)]


def _covers(table: Table, play: Play, prevent: tree.Prevent, damage: Damage, only: str = "") -> bool:
    if prevent.combat not in (None, damage.combat) or not selectors.fits(table, play, prevent.source, damage.source):
        return False
    # A shield on a player also covers that player's body.
    victims = [damage.target, *(player.id for player in table.all(Player) if player.body == damage.target)]
    return only in victims if only else any(selectors.fits(table, play, prevent.to, id) for id in victims)


def _prevent(table: Table, damage: Damage, left: int, most: int) -> int:
    prevented = min(left, most)
    if prevented:
        sums = [f"{left} − {prevented} = {left - prevented}"]
        table.say(f"{prevented} damage to ", verbs.named(table, damage.target), " is prevented.", sums=sums)
    return left - prevented
