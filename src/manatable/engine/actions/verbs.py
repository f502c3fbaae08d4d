"""The verbs that manual play and card text share. Each asks the game what it means, logs it and reports it.

`target` is a player's id or, where a game treats creatures as players, a thing's. `by` is the player responsible.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.engine.actions import zones
from manatable.engine.model.entities import MAX_NUMBER, MAX_POOL, Mana, Player, Thing
from manatable.engine.model.errors import OverLimit, Refused
from manatable.engine.model.events import Happening
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table


def named(table: Table, id: str) -> Thing | Player | str:
    """Whatever has this id, as a part for `Table.say`."""
    return table.find(Thing, id) or table.find(Player, id) or table.name(id)


def ability_label(table: Table, thing: Thing) -> str:
    """What to call one of its abilities. A character's body bears the player's name, so that goes by the card."""
    is_body = thing.zone == "battlefield" and table.player(thing.owner).body == thing.id
    return table.stats(thing).name if is_body and table.find(Thing, thing.id) == thing else table.name(thing.id)


def listed(things: Iterable[Thing | Player | str]) -> list[Thing | Player | str]:
    """Parts for `Table.say`: "A, B and C"."""
    parts: list[Thing | Player | str] = []
    for thing in things:
        parts += [", ", thing]
    if len(parts) > 2:
        parts[-2] = " and "
    return parts[1:]


def aimed_at(table: Table, play: Play) -> list[Thing | Player | str]:
    """Parts for `Table.say`: " at A and B", or none."""
    names = listed(table.rules.name_of_aim(table, play, aim) or named(table, aim.id) for aim in play.aims)
    return [" at ", *names] if names else []


def cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


def gain_life(table: Table, target: str, amount: int, by: str) -> None:
    if table.find(Player, target) and table.stats(target).under("can't gain life"):
        table.say(table.player(target), " can't gain life.")
        return
    gained = table.rules.gain_life(table, target, amount, by) if amount > 0 else 0
    if gained > 0 and table.find(Player, target):
        table.emit(Happening("life-gained", player=target, amount=gained))


def lose_life(table: Table, target: str, amount: int, by: str) -> None:
    lost = table.rules.lose_life(table, target, amount, by) if amount > 0 else 0
    if lost > 0 and table.find(Player, target):
        table.emit(Happening("life-lost", player=target, amount=lost))


def draw(table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
    drawn = table.rules.draw(table, target, count, by) if count > 0 else ()
    for id in drawn:
        table.emit(Happening("drawn", id, player=target))
    return drawn


def discard(table: Table, things: Iterable[Thing]) -> None:
    """Discard these very cards. To have somebody choose, call `Ruleset.discard`."""
    for thing in things:
        if moved := zones.move(table, thing, "graveyard"):
            table.say(table.player(thing.controller), " discards ", moved, ".")
            table.emit(Happening("discarded", moved.id, player=thing.controller))


def sacrifice(table: Table, thing: Thing) -> bool:
    stats = table.stats(thing)
    moved = zones.move(table, thing, "graveyard")
    if moved:
        table.say(table.player(thing.controller), " sacrifices ", moved, ".")
        table.emit(Happening("sacrificed", moved.id, player=thing.controller, was=thing, stats=stats))
    return moved is not None


def set_tapped(table: Table, thing: Thing, tapped: bool) -> None:
    """Turn it sideways or back, and no more. An effect that taps goes through `Ruleset.tap`."""
    if table.thing(thing.id).tapped != tapped:
        table.update(thing, tapped=tapped)
        table.emit(Happening("tapped" if tapped else "untapped", thing.id, player=thing.controller))


def regenerate(table: Table, thing: Thing) -> None:
    table.update(thing, marks=thing.marks | {"turn:regenerate": thing.marks.get("turn:regenerate", 0) + 1})
    table.say(thing, " will regenerate the next time it would be destroyed this turn.")


def add_counters(table: Table, target: str, kind: str, count: int) -> None:
    """A negative count removes them."""
    holder = table.find(Thing, target) or table.player(target)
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
    if count > 0:
        table.emit(Happening("counters", target, amount=change, detail=kind))
    table.rules.changed(table, target, raised=(count > 0 and kind == "+1/+1") or (count < 0 and kind == "-1/-1"))


def attach(table: Table, thing: Thing, host: str) -> None:
    """An empty host takes it off."""
    link = table.find(Thing, host)
    while link:
        if link.id == thing.id:
            raise Refused("A card cannot be attached to itself, or to what is attached to it.")
        link = table.find(Thing, link.attached_to)
    bearer = table.find(Thing, host)
    toughness = table.stats(bearer).toughness if bearer else 0
    table.update(thing, attached_to=host)
    if host:
        table.say(thing, " is attached to ", named(table, host), ".")
        table.rules.changed(table, host, raised=bearer is not None and table.stats(bearer).toughness > toughness)
    else:
        table.say(thing, " is taken off.")


def transform(table: Table, thing: Thing) -> None:
    after = table.update(thing, face=(thing.face + 1) % len(table.card(thing).faces))
    if after.face != thing.face:
        old, new = (table.card(thing).face(face).name for face in (thing.face, after.face))
        table.say(
            *((after, f" turns into {new}.") if thing.label or thing.hidden else (f"{old} turns into ", after, "."))
        )
        table.emit(Happening("transformed", thing.id, player=thing.controller))


def add_mana(table: Table, player: str, mana: Iterable[Mana]) -> tuple[Mana, ...]:
    """Returns what fitted. A full pool is no refusal, since a turn that brings mana must still go on."""
    holder, offered = table.player(player), tuple(mana)
    added = offered[: MAX_POOL - len(holder.pool)]
    table.update(holder, pool=holder.pool + added)
    if len(added) < len(offered):
        table.say(holder, f"'s pool holds at most {MAX_POOL:,} mana, so the rest is lost.", kind="reminder")
    return added


def reveal(table: Table, things: Iterable[Thing]) -> None:
    """Show cards to everyone. Those in a hand stay face up until they move."""
    table.learn()
    shown = [table.update(it, revealed=True) if it.zone == "hand" else replace(it, revealed=True) for it in things]
    if shown:
        table.say(table.player(shown[0].controller), " reveals ", *listed(shown), ".", reveal=True)
