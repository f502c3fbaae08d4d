"""Making things and moving them between zones. Nothing here writes to the log but a move that a rule forbids."""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.model.entities import MAX_THINGS, Player, Thing, Zone, ZoneKind, zone_id
from manatable.engine.model.errors import OverLimit, Reason
from manatable.engine.model.events import Happening
from manatable.engine.model.modifiers import Modifier
from manatable.engine.table import secrecy
from manatable.engine.table.table import Table

ZONE_NAMES: dict[ZoneKind, str] = {
    "library": "the library",
    "hand": "the hand",
    "battlefield": "the battlefield",
    "graveyard": "the graveyard",
    "exile": "exile",
    "stack": "the stack",
    "aside": "one side",
}


def set_order(table: Table, player: str, kind: ZoneKind, things: Iterable[str]) -> None:
    """Reorder a zone. The things must be exactly those that are in it."""
    zone = Zone(tuple(things), id=zone_id(player, kind))
    if zone.things:
        table.put(zone)
    else:
        table.remove(zone)


def _take_out(table: Table, thing: Thing) -> None:
    others = (id for id in table.zone(thing.controller, thing.zone) if id != thing.id)
    set_order(table, thing.controller, thing.zone, others)


def _put_in(table: Table, thing: Thing, index: int | None) -> None:
    order = list(table.zone(thing.controller, thing.zone))
    order.insert(len(order) if index is None else index, thing.id)
    set_order(table, thing.controller, thing.zone, order)


def create(
    table: Table,
    card: Card,
    owner: str,
    zone: ZoneKind,
    *,
    token: bool = False,
    hidden: bool = False,
    tapped: bool = False,
    label: str = "",
) -> Thing:
    """A new thing, at the end of its zone. On the battlefield it enters as any permanent does."""
    if len(table.all(Thing)) >= MAX_THINGS:
        raise OverLimit(f"A table holds at most {MAX_THINGS:,} cards and tokens.")
    key = table.keep(card)
    sick = zone == "battlefield"
    thing = table.add(Thing(key, owner, owner, zone, label=label, token=token, tapped=tapped, sick=sick, hidden=hidden))
    _put_in(table, thing, None)
    return _arrive(table, None, thing, Happening("moves", thing.id, player=owner, destination=zone))


def move(
    table: Table,
    thing: Thing,
    zone: ZoneKind,
    *,
    controller: str = "",
    index: int | None = None,
    face: int = 0,
    tapped: bool = False,
    face_down: bool = False,
    attached_to: str = "",
    marks: dict[str, int] | None = None,
    force: bool = False,
) -> Thing | None:
    """Move a thing, which forgets its counters, damage and modifiers. Returns it as it arrived, or None if it did not.

    It goes to its owner's zone unless `controller` says otherwise, and to the end (a library's bottom) unless `index`
    does. The game may forbid a permanent to leave, or send another in its place; `force` does not ask it.
    """
    before = table.thing(thing.id)
    if before.zone == "battlefield" and zone != "battlefield" and not force:
        leaver = table.rules.leaver(table, before, zone)
        if isinstance(leaver, Reason):
            table.say(before, " stays. ", leaver.text, rule=leaver.rule)
            return None
        before = leaver
    if not force:
        zone = table.rules.destination(table, before, zone)
    if not face_down and zone not in ("hand", "library"):
        _unmask(table, before)
    stats = table.stats(before) if before.zone == "battlefield" else None
    _take_out(table, before)
    _cut_ties(table, before)
    after = Thing(
        before.card,
        before.owner,
        controller or before.owner,
        "aside" if before.token and zone != "battlefield" else zone,
        face=face,
        label=before.label,
        token=before.token,
        tapped=tapped,
        sick=zone == "battlefield",
        face_down=face_down,
        hidden=before.hidden,
        attached_to=attached_to,
        marks=marks or {},
        moves=before.moves + 1,
        id=before.id,
    )
    if face_down and not before.face_down:
        table.remove(before)
        after = table.add(replace(after, label="", moves=0))
    else:
        after = table.put(after)
    _put_in(table, after, index)
    happening = Happening(
        "moves", after.id, player=before.controller, origin=before.zone, destination=zone, was=before, stats=stats
    )
    return _arrive(table, before, after, happening)


def _unmask(table: Table, thing: Thing) -> None:
    """A face-down card is about to be seen. Unless it is the sender's own, no player may preview or undo that."""
    if thing.face_down and table.seat.id not in secrecy.readers(table, thing):
        if not table.is_gm:
            table.learn()
        table.revealing = True


def _arrive(table: Table, before: Thing | None, after: Thing, happening: Happening) -> Thing:
    if after.zone == "battlefield":
        table.rules.entering(table, after)
    table.emit(happening)
    table.rules.moved(table, before, table.thing(after.id))
    return table.find(Thing, after.id) or after


def _cut_ties(table: Table, thing: Thing) -> None:
    for modifier in [modifier for modifier in table.all(Modifier) if thing.id in (modifier.target, modifier.anchor)]:
        table.remove(modifier)


def delete(table: Table, thing: Thing) -> None:
    """Take a thing out of the game without its dying or leaving for anywhere."""
    thing = table.thing(thing.id)
    _take_out(table, thing)
    _cut_ties(table, thing)
    table.remove(thing)
    table.rules.deleted(table, thing)


def change_controller(table: Table, thing: Thing, player: str) -> Thing:
    thing = table.thing(thing.id)
    if thing.controller != player:
        _take_out(table, thing)
        _unmask(table, thing)
        thing = table.update(thing, controller=player, sick=True)
        _put_in(table, thing, None)
    return thing


def shuffle(table: Table, player: str) -> None:
    """Every card gets a new id, so that nobody can follow one that they saw."""
    old = table.shuffled(table.things(player, "library"))
    for thing in old:
        table.remove(thing)
    fresh = [table.add(Thing(thing.card, thing.owner, thing.controller, "library", token=thing.token)) for thing in old]
    set_order(table, player, "library", (thing.id for thing in fresh))


def attachments(table: Table, host: str) -> list[Thing]:
    return [thing for thing in table.battlefield() if thing.attached_to == host]


def remove_player(table: Table, player: Player) -> None:
    """Take a player out of the game with all they own. What they only controlled goes back to its owner."""
    for thing in list(table.all(Thing)):
        if table.find(Thing, thing.id) is None:
            continue
        if thing.owner == player.id:
            delete(table, thing)
        elif thing.controller == player.id:
            change_controller(table, thing, thing.owner)
    for modifier in [modifier for modifier in table.all(Modifier) if modifier.target == player.id]:
        table.remove(modifier)
    table.remove(player)


def reorder(table: Table, thing: Thing, index: int | None) -> None:
    """Move a thing within its zone; None is to the end."""
    _take_out(table, thing)
    _put_in(table, thing, index)
