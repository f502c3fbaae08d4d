"""Playing with doors, walls and objects: opening, closing and breaking them (rulings N36 and N46 to N49)."""

import math
from functools import lru_cache

from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Amount, Command, Offer
from manatable.engine.table.table import Panel, Table
from manatable.games.nor.map import by_hand, order
from manatable.games.nor.map.board import Board, current, face_of, figure_of, is_known, seen_feature, standing
from manatable.games.nor.map.entities import Feature
from manatable.games.nor.map.moving import interact, own_figure
from manatable.games.nor.map.scenery import change_feature, find_feature, get_feature
from manatable.games.nor.model.materials import strike
from manatable.games.nor.table.figures import side_of
from manatable.maps.geometry import Point

RULE = "materials"

# A spell can be aimed at any door or object in sight, but at only this many sections of wall, the nearest.
_WALLS_OFFERED = 12


class UseDoor(Command, frozen=True, tag="nor.use-door"):
    door: str
    figure: str
    open: bool

    def run(self, table: Table) -> None:
        board, figure = own_figure(table, self.figure)
        door, obj = seen_feature(table, self.door), table.obj(self.figure)
        if (door.kind if table.is_gm else door.apparent_kind) != "door" or door.broken or door.map != board.id:
            raise Refused("That is not a door that opens.", order.RULE)
        if door.open == self.open:
            raise Refused(f"{door.apparent_name} is already {'open' if door.open else 'closed'}.", order.RULE)
        table.require(board.touches(figure.at, door), f"{table.name(obj.id)} is not next to it.", order.RULE)
        table.obey(_why_locked(door))
        sums = interact(table, obj.id)
        door = change_feature(table, door.id, open=self.open, locked=False, hidden=False)
        verb = "opens" if self.open else "closes"
        table.say(obj, f" {verb} {door.apparent_name}.", sums=sums, rule=order.RULE, only=audience(table, door))


def _why_locked(door: Feature) -> Reason | None:
    if door.locked and not door.open:
        return Reason(f"{door.apparent_name} is locked. A blow or a spell may break it.", RULE)
    return None


class HitObject(Command, frozen=True, tag="nor.hit-object"):
    """Damage dealt by hand, for whatever the table does not play itself."""

    object: str
    amount: Amount

    def run(self, table: Table) -> None:
        if seen_feature(table, self.object).broken:
            raise Refused("That is already broken.", RULE)
        table.obey(by_hand.why_not_hit(table, self.object))
        hit_object(table, self.object, self.amount)


def audience(table: Table, feature: Feature) -> tuple[()] | None:
    """Return the `only` argument for `Table.say`: the GM alone if players do not know of the feature, else everyone."""
    return None if is_known(table, feature) else ()


def is_object(table: Table, id: str) -> bool:
    """Whether an id is that of a door, wall or object that can still be hit."""
    feature = find_feature(table, id)
    return feature is not None and not feature.broken


def name_of(table: Table, id: str) -> str:
    return get_feature(table, id).apparent_name


def hit_object(table: Table, id: str, amount: int, source: str = "") -> None:
    """Hit a door, wall or object once. A broken wall or door stops blocking movement and sight."""
    if not is_object(table, id):
        return
    feature = get_feature(table, id)
    name, blow = feature.apparent_name, strike(feature.substance, amount)
    change_feature(table, id, substance=blow.after)
    table.panels.append(Panel(name, blow.dealt, blow.steps[0], " ".join(blow.steps[1:])))
    verb = "destroys" if blow.destroyed else "tunnels into" if blow.tunnelled else "hits"
    actor = table.find(GameObject, source) or table.seat.name
    hit, only = Damage(id, blow.dealt, source, combat=True), audience(table, feature)
    table.say(actor, f" {verb} {name}.", sums=blow.steps, rule=RULE, house=blow.house, hit=hit, only=only)


def objects_in_reach(table: Table, id: str) -> list[str]:
    return _objects(table, id, touching=True)


def is_beside_a_breakable(table: Table, id: str) -> bool:
    """Return whether a figure can reach something that it may well want to hit.

    Undamaged walls and open doors do not count, since nearly every figure stands beside one.
    """
    near = (get_feature(table, it) for it in objects_in_reach(table, id))
    return any(it.substance.damage or not (it.open or it.apparent_kind == "wall") for it in near)


def objects_in_sight(table: Table, id: str) -> list[str]:
    return _objects(table, id, touching=False)


def offers(table: Table) -> list[Offer]:
    board = current(table)
    if board is None or not board.doors:
        return []
    found = []
    for figure, obj in standing(table, board.id):
        if not table.controls(table.player(obj.controller)):
            continue
        for door in _around(board, figure.at, True):
            if door.kind == "door" and (side_of(table, obj) == "enemy" or (door.id in board.known and not door.hidden)):
                label = f"{'Close' if door.open else 'Open'} with {table.name(obj.id)}"
                note = "1 movement point" if order.counts_points(table, obj) else ""
                locked = _why_locked(door)
                kind, why_not = "locked-door" if locked else "door", locked or order.why_not_spend(table, figure, 1)
                command = UseDoor(door.id, obj.id, not door.open)
                found.append(Offer(label, kind, command, obj.controller, door.id, note, why_not))
    return found


def _objects(table: Table, id: str, touching: bool) -> list[str]:
    """Return the ids of the features that a figure can touch or, without `touching`, see.

    Features that the players do not know of are left out even for the GM, since an attack on one would be announced.
    """
    board, figure = current(table), figure_of(table, id)
    loose = [item.id for item in table.all(Feature) if not (item.hidden or item.broken)]
    if board is None:
        return loose
    around = _around(board, figure.at, touching) if figure else [item for item in board.features if not item.broken]
    known = [item for item in around if item.id in board.known]
    walls = [item.id for item in known if item.apparent_kind == "wall"] if figure else []
    return [*loose, *(item.id for item in known if item.apparent_kind != "wall"), *walls[:_WALLS_OFFERED]]


@lru_cache(maxsize=1024)
def _around(board: Board, place: Point, touching: bool) -> list[Feature]:
    """Return the features in reach or in sight of a place, nearest first.

    Ties go by position, because the order in which they were drawn could give a secret door away.
    """
    found = []
    for feature in board.features:
        far = math.dist(feature.points[0], place) > (3 if touching else 13)
        if feature.broken or (far and feature.kind == "wall"):
            continue
        if board.touches(place, feature) if touching else board.faces(place, feature) and not (far and feature.hidden):
            found.append(feature)
    return sorted(found, key=lambda feature: (math.dist(face_of(feature, place), place), sorted(feature.points)))
