"""A map's numbered rooms: their notes, and the enemies and loot that wait in them. All of it is the GM's."""

import math
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from manatable.engine.commands.manual.permanents import Hide
from manatable.engine.model.data import Data
from manatable.engine.model.entities import CampaignCard
from manatable.engine.model.errors import Refused, gone
from manatable.engine.table.command import Command, Ids
from manatable.engine.table.table import Table
from manatable.games.nor.map import setting_out, visits
from manatable.games.nor.map.board import Board, atlas, board_of, standing
from manatable.games.nor.map.drawing import add, set_out_on
from manatable.games.nor.map.entities import MAX_SET_OUT, Hoard, Map, SetOut, Visit, WaitingEnemy
from manatable.games.nor.table.figures import side_of
from manatable.maps.geometry import Place, Point, rounded
from manatable.maps.plan import MAX_ROOMS, Holding, Label, NumberedRoom, RoomNote, RoomNumber, Rooms
from manatable.story.loot import giving
from manatable.story.loot.model import Loot

# How far from its number a room is taken to reach, where no wall ends it sooner.
ROOM_RADIUS = 8


def room_at(board: Board, rooms: Rooms, point: Point) -> NumberedRoom | None:
    """Return the room whose number is the nearest in sight of a point."""
    near = sorted(
        (it for it in rooms if math.dist(it.at, point) <= ROOM_RADIUS), key=lambda it: math.dist(it.at, point)
    )
    return next((room for room in near if board.terrain.sees(room.at, point)), None)


def _room(shown: Map, number: int) -> NumberedRoom:
    for room in shown.rooms:
        if room.number == number:
            return room
    raise gone()


class NumberRoom(Command, frozen=True, tag="nor.number-room"):
    """Put the lowest unused number at a point."""

    sender: ClassVar = "gm"
    map: str
    at: Place

    def run(self, table: Table) -> None:
        shown = table.get(Map, self.map)
        if not shown.grid.holds(self.at):
            raise Refused("That is off the map.")
        if len(shown.rooms) >= MAX_ROOMS:
            raise Refused(f"A map holds at most {MAX_ROOMS} numbered rooms.")
        taken = {room.number for room in shown.rooms}
        room = NumberedRoom(
            next(number for number in count(1) if number not in taken), rounded(self.at), holds="guards"
        )
        table.update(shown, rooms=tuple(sorted((*shown.rooms, room), key=lambda it: it.number)))
        table.say(f"The GM numbers room {room.number}.", only=())


class EditRoom(Command, frozen=True, tag="nor.edit-room"):
    """Change the fields that are given, or take the number and its loot off the map."""

    sender: ClassVar = "gm"
    map: str
    room: RoomNumber
    name: Label | None = None
    note: RoomNote | None = None
    holds: Holding | None = None
    remove: bool = False

    def run(self, table: Table) -> None:
        shown = table.get(Map, self.map)
        before = _room(shown, self.room)
        if self.remove:
            hoards = tuple(hoard for hoard in shown.hoards if hoard.room != self.room)
            table.update(shown, rooms=tuple(room for room in shown.rooms if room is not before), hoards=hoards)
        else:
            given = {"name": self.name, "note": self.note, "holds": self.holds}
            after = replace(before, **{field: value for field, value in given.items() if value is not None})
            table.update(shown, rooms=tuple(after if room is before else room for room in shown.rooms))
        table.say(f"The GM changes room {self.room}.", only=())


class Sentry(Data, frozen=True):
    card: str
    spells: Ids = ()


class Stocked(Data, frozen=True):
    room: RoomNumber
    guards: Annotated[tuple[Sentry, ...], Meta(max_length=MAX_SET_OUT)] = ()
    loot: Loot = Loot()


class Stock(Command, frozen=True, tag="nor.stock"):
    """Hide enemies and loot in rooms, in place of the map's loot and of the enemies that wait in those rooms."""

    sender: ClassVar = "gm"
    map: str
    rooms: Annotated[tuple[Stocked, ...], Meta(max_length=MAX_ROOMS)]

    def cards(self) -> tuple[str, ...]:
        guards = (key for room in self.rooms for guard in room.guards for key in (guard.card, *guard.spells))
        return (*guards, *(key for room in self.rooms for key in room.loot.cards))

    def run(self, table: Table) -> None:
        shown, board = table.get(Map, self.map), board_of(table, self.map)
        restocked = [_room(shown, stocked.room) for stocked in self.rooms]
        for waiting in setting_out.waiting_on(table, shown.id):
            if room_at(board, shown.rooms, waiting.enemy.at) in restocked:
                table.remove(waiting)
        placed = 0
        for room, stocked in zip(restocked, self.rooms, strict=True):
            for guard, at in zip(stocked.guards, _posts(table, board, room, len(stocked.guards)), strict=False):
                creature, *spells = (table.get(CampaignCard, key).card for key in (guard.card, *guard.spells))
                add(table, SetOut(shown.id, WaitingEnemy(creature, at, spells=tuple(spells), hidden=True)))
                placed += 1
        if len(set_out_on(table, shown.id)) > MAX_SET_OUT:
            raise Refused(f"A map holds at most {MAX_SET_OUT} enemies set out in advance.")
        hoards = (
            Hoard(it.room, tuple(table.get(CampaignCard, key).card for key in it.loot.cards), it.loot.items)
            for it in self.rooms
            if it.loot
        )
        table.update(shown, hoards=tuple(hoards))
        if played := table.find(Visit, shown.id):
            arriving = setting_out.waiting_on(table, shown.id) if shown.id == atlas(table).current else ()
            table.update(played, looted=(), arriving=tuple(each.id for each in arriving))
        table.say(f"The GM stocks {shown.name}. Enemies in hiding: {placed}.", only=())


def _posts(table: Table, board: Board, room: NumberedRoom, wanted: int) -> Iterator[Point]:
    """Yield free places round a room's number, a step apart while there is room for that."""
    taken = {each.enemy.at for each in setting_out.waiting_on(table, board.id)}
    taken |= {figure.at for figure, _ in standing(table, board.id)} | {it.points[0] for it in board.obstacles}
    around = (place for place, _ in islice(board.terrain.spread(room.at), len(taken) + 4 * wanted))
    free = [place for place in around if place not in taken]
    rooms = table.get(Map, board.id).rooms
    inside = [place for place in free if room_at(board, rooms, place) == room][: 2 * wanted]
    yield from sorted(inside, key=lambda place: int(place[0] + place[1]) % 2)
    yield from (place for place in free if place not in inside)


class RevealRoom(Command, frozen=True, tag="nor.reveal-room"):
    """Bring the hidden enemies of a room on the map in play out of hiding."""

    sender: ClassVar = "gm"
    room: RoomNumber

    def run(self, table: Table) -> None:
        shown = table.get(Map, atlas(table).current)
        board, room = board_of(table, shown.id), _room(shown, self.room)
        for figure, obj in standing(table, shown.id):
            if obj.hidden and side_of(table, obj) == "enemy" and room_at(board, shown.rooms, figure.at) == room:
                Hide(obj.id, False).run(table)


class GiveHoard(Command, frozen=True, tag="nor.give-hoard"):
    """Give the party the loot of a room on the map in play."""

    sender: ClassVar = "gm"
    room: RoomNumber

    def run(self, table: Table) -> None:
        shown = table.get(Map, atlas(table).current)
        played = visits.visit(table, shown)
        hoard = next((it for it in shown.hoards if it.room == self.room), None)
        if hoard is None or self.room in played.looted:
            raise Refused("There is no loot left in that room.")
        table.update(played, looted=(*played.looted, self.room))
        giving.give(table, Loot(tuple(map(table.keep, hoard.prizes)), hoard.items))
