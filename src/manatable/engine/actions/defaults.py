"""Magic's own rules for the hooks whose bodies are too long for `MagicRules`."""

from manatable.engine.actions import restrictions, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table


def destination(table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
    if obj.zone == "battlefield" and zone != "battlefield":
        stats = table.parting_stats(obj)
        final = stats.under("exiled if it dies") or "finality" in obj.counters
        if stats.under("exiled if it leaves") or (zone == "graveyard" and final):
            return "exile"
    return zone


def change_life(table: Table, target: str, change: int) -> int:
    player = table.player(target)
    table.update(player, life=player.life + change)
    verb = "gains" if change > 0 else "loses"
    table.say(player, f" {verb} {abs(change)} life.", sums=[f"Life {player.life} → {player.life + change}"])
    return change


def excess_damage(table: Table, damage: Damage) -> int:
    victim = table.find(GameObject, damage.target)
    if victim is None:
        return 0
    stats = table.stats(victim)
    if not stats.is_creature:
        return max(0, damage.amount - victim.counters.get("defense" if stats.is_a("Battle") else "loyalty", 0))
    lethal = max(0, stats.toughness - victim.damage)
    if table.find(GameObject, damage.source) and "deathtouch" in table.stats(damage.source).keywords:
        lethal = min(lethal, 1)
    return max(0, damage.amount - lethal)


def take_damage(table: Table, damage: Damage) -> None:
    source = table.find(GameObject, damage.source)
    keywords = table.stats(source).keywords if source else frozenset()
    table.say(verbs.named(table, damage.target), f" is dealt {damage.amount} damage.")
    if table.find(Player, damage.target):
        if "infect" in keywords:
            verbs.add_counters(table, damage.target, "poison", damage.amount)
        else:
            lost = restrictions.life_lost_to_damage(table, damage.target, damage.amount)
            verbs.lose_life(table, damage.target, lost, damage.player)
        return
    obj = table.obj(damage.target)
    if "Planeswalker" in table.stats(obj).types:
        verbs.add_counters(table, obj.id, "loyalty", -damage.amount)
    elif not keywords.isdisjoint(("infect", "wither")):
        verbs.add_counters(table, obj.id, "-1/-1", damage.amount, by_effect=not damage.combat)
    else:
        table.update(obj, damage=obj.damage + damage.amount)
    if "deathtouch" in keywords:
        marks.DEATHTOUCHED.set(table, obj)


def summon(table: Table, play: Play, card: GameObject) -> None:
    """Put a resolving permanent spell onto the battlefield. It remembers X and its costs, and an Aura is attached."""
    host = play.targets[0].id if play.targets and table.stats(card).is_a("Aura") else ""
    kept = {mark: n for mark, n in marks.all_on(card).items() if mark != marks.EXILE_AFTER}
    permanent = zones.move(
        table,
        card,
        "battlefield",
        controller=play.player,
        face=play.face,
        face_down=card.face_down,
        attached_to=host,
        marked=kept if card.token else kept | {marks.WAS_CAST: 1},
    )
    if permanent:
        table.say(permanent, *((" enters, attached to ", verbs.named(table, host), ".") if host else (" enters.",)))
