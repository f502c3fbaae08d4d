"""The verbs that manual play and card text share. Each asks the game what it means, logs it and reports it.

`target` is a player's id or, where a game treats creatures as players, an object's. `by` is the player responsible.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.engine.actions import replacements, restrictions, zones
from manatable.engine.model import marks
from manatable.engine.model.entities import MAX_AT_ONCE, MAX_NUMBER, MAX_POOL, GameObject, Mana, Player
from manatable.engine.model.errors import OverLimit, Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.oracle.tree import Occurrence


def named(table: Table, id: str) -> GameObject | Player | str:
    """Whatever has this id, as a part for `Table.say`."""
    return table.find(GameObject, id) or table.find(Player, id) or table.name(id)


def ability_label(table: Table, obj: GameObject) -> str:
    """Return the name to show for an object's ability. A body bears its player's name, so the card's is used."""
    if table.find(GameObject, obj.id) is None:
        return obj.label or table.card(obj).face(obj.face).name
    is_body = obj.zone == "battlefield" and table.player(obj.owner).body == obj.id
    return table.stats(obj).name if is_body and table.find(GameObject, obj.id) == obj else table.name(obj.id)


def listed(objects: Iterable[GameObject | Player | str]) -> list[GameObject | Player | str]:
    """Parts for `Table.say`: "A, B and C"."""
    parts: list[GameObject | Player | str] = []
    for obj in objects:
        parts += [", ", obj]
    if len(parts) > 2:
        parts[-2] = " and "
    return parts[1:]


def aimed_at(table: Table, play: Play) -> list[GameObject | Player | str]:
    """Parts for `Table.say`: " at A and B", or none."""
    names = listed(
        table.rules.name_of_target(table, play, target) or named(table, target.id) for target in play.targets
    )
    return [" at ", *names] if names else []


def cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


def gain_life(table: Table, target: str, amount: int, by: str) -> None:
    # A creature that counts as an opponent for damage counts as one for life too.
    players = (
        [target] if table.find(Player, target) else [*table.rules.players_hit(table, GameEvent("damage", "", target))]
    )
    if any(table.stats(player).under("can't gain life") for player in players):
        table.say(named(table, target), " can't gain life.")
        return
    amount = replacements.amount(table, "gains life", next(iter(players), target), amount)
    gained = table.rules.gain_life(table, target, amount, by) if amount > 0 else 0
    if gained > 0 and table.find(Player, target):
        table.emit(GameEvent("life-gained", player=target, amount=gained))


def lose_life(table: Table, target: str, amount: int, by: str) -> int:
    lost = table.rules.lose_life(table, target, amount, by) if amount > 0 else 0
    if lost > 0 and table.find(Player, target):
        table.emit(GameEvent("life-lost", player=target, amount=lost))
    return lost


def draw(table: Table, target: str, count: int, by: str, source: str = "") -> tuple[str, ...]:
    if count > 0 and table.find(Player, target):
        if count > 1 and replacements.is_awaited(table, "draws"):
            # Each card is a draw of its own, to be replaced or not.
            return tuple(id for _ in range(min(count, MAX_AT_ONCE)) for id in draw(table, target, 1, by, source))
        if (allowed := restrictions.draws_allowed(table, target, count)) < count:
            table.say(table.player(target), " can't draw more cards this turn.")
        count = replacements.amount(table, "draws", target, allowed)
    drawn = table.rules.draw(table, target, count, by, source) if count > 0 else ()
    for id in drawn:
        table.emit(GameEvent("drawn", id, player=target))
    return drawn


def discard(table: Table, objects: Iterable[GameObject]) -> None:
    """Discard these very cards. To have somebody choose, call `Ruleset.discard`."""
    for obj in objects:
        if moved := zones.move(table, obj, "graveyard"):
            table.say(table.player(obj.controller), " discards ", moved, ".")
            table.emit(GameEvent("discarded", moved.id, player=obj.controller))


def sacrifice(table: Table, obj: GameObject) -> bool:
    stats = table.stats(obj)
    moved = zones.move(table, obj, "graveyard")
    if moved:
        table.say(table.player(obj.controller), " sacrifices ", moved, ".")
        table.emit(GameEvent("sacrificed", moved.id, player=obj.controller, was=obj, stats=stats))
    return moved is not None


def set_tapped(table: Table, obj: GameObject, tapped: bool) -> None:
    """Tap or untap a permanent, with no game's rules applied. An effect that taps must use the game's `tap` hook."""
    if table.obj(obj.id).tapped != tapped:
        table.update(obj, tapped=tapped)
        table.emit(GameEvent("tapped" if tapped else "untapped", obj.id, player=obj.controller))


def regenerate(table: Table, obj: GameObject) -> None:
    marks.REGENERATION_SHIELDS.set(table, obj, marks.REGENERATION_SHIELDS.of(obj) + 1)
    table.say(obj, " will regenerate the next time it would be destroyed this turn.")


def add_counters(table: Table, target: str, kind: str, count: int, *, by_effect: bool = True) -> None:
    """Put counters on an object or player, or remove them if `count` is negative."""
    if count > 0 and table.stats(target).under("can't get counters"):
        table.say(named(table, target), " can't get counters.")
        return
    count = replacements.amount(table, "counters put", target, count, (kind,), by_effect=by_effect)
    holder = table.find(GameObject, target) or table.player(target)
    before = holder.counters.get(kind, 0)
    after = max(0, before + count)
    if after > MAX_NUMBER:
        raise OverLimit(f"Nothing can have more than {MAX_NUMBER:,} counters of a kind.")
    if after == before:
        return
    counters = {name: n for name, n in (holder.counters | {kind: after}).items() if n}
    table.update(holder, counters=counters)
    change = abs(after - before)
    what = f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind} counter" if change == 1 else f"{change} {kind} counters"
    table.say(holder, f" {'gets' if count > 0 else 'loses'} {what}.", sums=[f"{before} → {after}"])
    table.emit(GameEvent("counters" if count > 0 else "counters removed", target, amount=change, detail=kind))


def attach(table: Table, obj: GameObject, host: str) -> None:
    """Attach an object to `host`, or unattach it if `host` is empty."""
    link = table.find(GameObject, host)
    while link:
        if link.id == obj.id:
            raise Refused("A card cannot be attached to itself, or to what is attached to it.")
        link = table.find(GameObject, link.attached_to)
    table.update(marks.FITTED.clear(table, obj), attached_to=host, since=table.timestamp())
    ties: tuple[tuple[Occurrence, str], ...] = (("unattached", obj.attached_to), ("attached", host))
    for kind, other in ties:
        if other and host != obj.attached_to:
            table.emit(GameEvent(kind, obj.id, other, obj.controller))
    if host:
        table.say(obj, " is attached to ", named(table, host), ".")
    else:
        table.say(obj, " is taken off.")


def transform(table: Table, obj: GameObject) -> None:
    if table.stats(obj).under("can't transform"):
        table.say(obj, " can't transform.")
        return
    after = table.update(obj, face=(obj.face + 1) % len(table.card(obj).faces))
    if after.face != obj.face:
        after = marks.put(table, after, {marks.TRANSFORMED: marks.TRANSFORMED.of(after) + 1}, since=table.timestamp())
        old, new = (table.card(obj).face(face).name for face in (obj.face, after.face))
        table.say(*((after, f" turns into {new}.") if obj.label or obj.hidden else (f"{old} turns into ", after, ".")))
        table.emit(GameEvent("transformed", obj.id, player=obj.controller))


def add_mana(table: Table, player: str, mana: Iterable[Mana]) -> tuple[Mana, ...]:
    """Add mana to a pool and return what fitted. A full pool is no error, since the turn must still go on."""
    holder, offered = table.player(player), tuple(mana)
    added = offered[: MAX_POOL - len(holder.pool)]
    table.update(holder, pool=holder.pool + added)
    if len(added) < len(offered):
        table.say(holder, f"'s pool holds at most {MAX_POOL:,} mana, so the rest is lost.", kind="reminder")
    return added


def reveal(table: Table, objects: Iterable[GameObject]) -> None:
    """Show cards to everyone. Those in a hand stay face up until they move."""
    table.note_reveal()
    shown = [table.update(it, revealed=True) if it.zone == "hand" else replace(it, revealed=True) for it in objects]
    if shown:
        table.say(table.player(shown[0].controller), " reveals ", *listed(shown), ".", reveal=True)
