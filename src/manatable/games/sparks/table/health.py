"""The shared Health pools, damage to creatures, and being downed (S21, S22, S23, S32)."""

from manatable.engine.actions import restrictions, state_based, verbs
from manatable.engine.model import marks
from manatable.engine.model.board_cache import STATS, reads_only, reads_only_board
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import MAX_NUMBER, GameObject, Player, Side
from manatable.engine.model.events import GameEvent
from manatable.engine.table.table import Panel, Table
from manatable.engine.table.tasks import StackItem
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Health
from manatable.games.sparks.table import figures
from manatable.games.sparks.table.figures import DOWNED

LETHAL_POISON = 10
_NO_TOUGHNESS = marks.declare("no-toughness", until=marks.ZONE_CHANGE)
"""Marks a character once the log has said that it is down for lack of toughness."""
_AFFLICTIONS = marks.MarkGroup(DOWNED, _NO_TOUGHNESS, marks.DEATHTOUCHED)
STAYS_UP = "stays up"
POOL_NAMES: dict[Side, str] = {"party": "Party Health", "enemy": "Enemy Health"}


def health(table: Table, side: Side) -> int:
    pool = table.find(Health, side)
    return pool.now if pool else 0


def poison(table: Table, side: Side) -> int:
    return sum(it.counters.get("poison", 0) for it in table.derive(_with_counters) if it.side == side)


@reads_only(Player)
def _with_counters(table: Table) -> list[Player]:
    return [it for it in table.players() if it.counters]


def is_incapacitated(table: Table, side: Side) -> bool:
    return health(table, side) <= 0 or poison(table, side) >= LETHAL_POISON


def change_health(table: Table, side: Side, change: int) -> str:
    """Change a side's Health and return the working: "Party Health 20 − 3 = 17"."""
    pool = table.get(Health, side)
    after = table.update(pool, now=min(max(0, pool.now + change), MAX_NUMBER)).now
    floor = f", so {after}" if after != pool.now + change else ""
    floor += ", the most that the table counts" if pool.now + change > MAX_NUMBER else ""
    sign = "+" if change >= 0 else "−"
    return f"{POOL_NAMES[side]} {pool.now} {sign} {abs(change)} = {pool.now + change}{floor}".replace("= -", "= −")


def gain_life(table: Table, player: Player, amount: int) -> int:
    if table.stats(player.id).under("can't gain life"):
        table.say(player, " can't gain life.")
        return 0
    total = change_health(table, player.side, amount)
    table.say(f"The {player.side} gains {amount} life.", sums=[total], rule=Anchor.HEALTH)
    table.panels.append(Panel("Life gained", amount, total, harmful=player.side == "enemy"))
    for ally in figures.characters(table, player.side):
        if DOWNED.on(body := table.obj(ally.body)):
            revive(table, body, "life gain", house=not _a_spell_is_resolving(table))
    return amount


def _a_spell_is_resolving(table: Table) -> bool:
    """Return whether a spell is resolving: its card is in the stack zone, but its stack item has gone."""
    waiting = {item.source for item in table.all(StackItem)}
    return any(id not in waiting for player in table.players() for id in table.zone(player.id, "stack"))


def lose_life(table: Table, player: Player, amount: int) -> int:
    total = change_health(table, player.side, -amount)
    table.say(f"The {player.side} loses {amount} life.", sums=[total], rule=Anchor.HEALTH)
    table.panels.append(Panel("Life lost", amount, total, harmful=player.side == "party"))
    return amount


def take_damage(table: Table, damage: Damage) -> None:
    source = table.find(GameObject, damage.source)
    keywords = table.stats(source).keywords if source else frozenset()
    dealer = source or table.find(Player, damage.player) or "The GM"
    if player := table.find(Player, damage.target):
        _hit_pool(table, dealer, player, damage, keywords)
    else:
        _hit_permanent(table, dealer, table.obj(damage.target), damage, keywords)


def _hit_pool(
    table: Table, dealer: GameObject | Player | str, player: Player, damage: Damage, keywords: frozenset[str]
) -> None:
    whom = f"the {player.side}"
    if "infect" in keywords:
        table.say(dealer, f" poisons {whom}.", sums=damage.notes, rule=Anchor.HEALTH, hit=damage)
        verbs.add_counters(table, player.id, "poison", damage.amount)
        return
    lost = restrictions.life_lost_to_damage(table, player.id, damage.amount)
    total = change_health(table, player.side, -lost)
    if lost:
        table.emit(GameEvent("life-lost", player=player.id, amount=lost))
    table.say(dealer, f" hits {whom} for {damage.amount}.", sums=[*damage.notes, total], rule=Anchor.HEALTH, hit=damage)
    label = "If nobody blocks" if damage.combat else f"Damage to {whom}"
    table.panels.append(Panel(label, damage.amount, total, " ".join(damage.notes), player.side == "party"))


def _hit_permanent(
    table: Table, dealer: GameObject | Player | str, target: GameObject, damage: Damage, keywords: frozenset[str]
) -> None:
    stats = table.stats(target)
    told = (dealer, f" deals {damage.amount} to ", target, ".")
    if not stats.is_creature or not keywords.isdisjoint(("infect", "wither")):
        table.say(*told, sums=damage.notes, hit=damage)
        if stats.is_creature:
            verbs.add_counters(table, target.id, "-1/-1", damage.amount, by_effect=not damage.combat)
        else:
            verbs.add_counters(table, target.id, "defense" if stats.is_a("Battle") else "loyalty", -damage.amount)
        return
    hurt = table.update(target, damage=min(target.damage + damage.amount, MAX_NUMBER))
    if "deathtouch" in keywords:
        marks.DEATHTOUCHED.set(table, hurt)
    earlier = f"{target.damage} + {damage.amount} = " if target.damage else ""
    total = f"{earlier}{hurt.damage} damage against toughness {stats.toughness}"
    table.say(*told, sums=[*damage.notes, total], rule=Anchor.DOWNED, hit=damage)
    if table.previewing:
        fate = fate_of(table, target, damage.amount, "deathtouch" in keywords)
        harmful = figures.side_of(table, target) == "party"
        table.panels.append(Panel(f"Damage to {table.name(target.id)}", damage.amount, total, fate, harmful))


def fate_of(table: Table, obj: GameObject, amount: int, deathtouch: bool) -> str:
    """Return what `amount` more damage would do to a creature: "stays up", "goes down" or "dies"."""
    stats = table.stats(obj)
    if amount <= 0 or not (deathtouch or obj.damage + amount >= stats.toughness):
        return STAYS_UP
    if figures.is_character(table, obj):
        return "goes down"
    return STAYS_UP if "indestructible" in stats.keywords else "dies"


@reads_only(STATS, GameObject)
def settle(table: Table) -> None:
    """Bury the summons that are dead, and down or stand up the characters."""
    bodies, summons = table.derive(_figures)
    if hurt := _in_doubt(table, summons):
        state_based.deaths(table, hurt)
        bodies, _ = table.derive(_figures)
    for body in _in_doubt(table, bodies):
        settle_character(table, table.obj(body.id))


@reads_only_board
def _figures(table: Table) -> tuple[dict[str, int], dict[str, int]]:
    """Return the toughness of each character, and of each summon."""
    bodies = {player.body: table.stats(player.body).toughness for player in table.players()}
    return bodies, {id: table.stats(id).toughness for id in table.derive(figures.creature_ids) if id not in bodies}


def _in_doubt(table: Table, toughness: dict[str, int]) -> list[GameObject]:
    """Leave out the creatures that are simply standing, as nearly all are."""
    creatures = table.state.find_each(GameObject, toughness)
    return [it for it in creatures if it.damage or toughness[it.id] <= 0 or _AFFLICTIONS.any_on(it)]


def settle_character(table: Table, body: GameObject) -> None:
    """Down a character whose damage has reached its toughness, or stand one up whose toughness has risen."""
    toughness = table.stats(body.id).toughness
    if DOWNED.find(body) == toughness and not marks.DEATHTOUCHED.on(body):
        return
    if not (body.damage or DOWNED.on(body)):
        _tell_toughness(table, body)
        return
    if touched := marks.DEATHTOUCHED.on(body):
        body = marks.DEATHTOUCHED.clear(table, body)
    if not DOWNED.on(body):
        if body.damage >= toughness or touched:
            down(table, body)
    elif toughness > DOWNED.of(body):
        revive(table, body, "a boost to toughness")
    elif toughness < DOWNED.of(body):
        note_toughness(table, body)


def _tell_toughness(table: Table, body: GameObject) -> None:
    fallen = figures.is_downed(table, body)
    if fallen != _NO_TOUGHNESS.on(body):
        _NO_TOUGHNESS.set(table, body, int(fallen))
        told = " has no toughness left, and goes down." if fallen else " has toughness again, and stands up."
        table.say(body, told, rule=Anchor.DOWNED, house=figures.side_of(table, body) == "enemy")


def down(table: Table, body: GameObject) -> None:
    marks.put(table, body, {DOWNED: table.stats(body).toughness})
    table.say(body, " goes down.", rule=Anchor.DOWNED, house=figures.side_of(table, body) == "enemy")


def note_toughness(table: Table, body: GameObject) -> None:
    """Make a downed character's present toughness the one that a boost must exceed."""
    if DOWNED.on(body):
        marks.put(table, body, {DOWNED: table.stats(body).toughness})


def revive(table: Table, body: GameObject, cause: str, *, house: bool = False) -> None:
    """Stand a downed character up. Its damage is removed too, or it would fall again at once."""
    if DOWNED.on(body):
        table.update(DOWNED.clear(table, body), damage=0)
        house = house or figures.side_of(table, body) == "enemy"
        table.say(body, f" stands up, thanks to {cause}.", rule=Anchor.DOWNED, house=house)
