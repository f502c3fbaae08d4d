"""A map in the binder: all that the GM drew, uploaded or set out on it, and nothing that happened there."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta

from manatable.binder.document import Body
from manatable.cards.model import Card
from manatable.engine.model.data import Entity
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.games.nor.map import drawing
from manatable.games.nor.map.entities import MAX_MAPS, MAX_SET_OUT, Drawn, Hoards, Map, SetOut, WaitingEnemy
from manatable.maps.floors import Floor
from manatable.maps.fog import Patch
from manatable.maps.geometry import Place
from manatable.maps.grid import Grid
from manatable.maps.plan import MAX_FEATURES, MAX_LIGHTS, Label, MapPicture, PlanPiece, Rooms, check_piece, check_rooms

# A section of wall is cut to about a unit, but may straddle the edge of a map that has shrunk.
_FURTHEST = 1000


class MapDocument(Body, frozen=True, omit_defaults=True, tag="nor.map"):
    """Its id is the map's. The fields are those of `Map`, with the pieces and enemies by their ids."""

    name: Label
    grid: Grid
    picture: MapPicture | None = None
    lights: Annotated[tuple[Place, ...], Meta(max_length=MAX_LIGHTS)] = ()
    start: Place | None = None
    floor: Floor | None = None
    fog: bool = False
    lifts: bool = True
    revealed: tuple[Patch, ...] = ()
    pieces: Annotated[dict[str, PlanPiece], Meta(max_length=2 * MAX_FEATURES)] = {}
    enemies: Annotated[dict[str, WaitingEnemy], Meta(max_length=MAX_SET_OUT)] = {}
    rooms: Rooms = ()
    hoards: Hoards = ()

    noun: ClassVar[str] = "map"
    title_at: ClassVar[tuple[str | int, ...]] = ("name",)
    most: ClassVar[int] = MAX_MAPS
    edited_as: ClassVar[tuple[type[Entity], ...]] = (Map, Drawn, SetOut)

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        if table and table.rules.name != "nor":
            raise ManatableError("Only [NoR]RPG is played on a map.")
        if self.start and not self.grid.holds(self.start):
            raise ManatableError("The party's start is off the map.")
        if not all(self.grid.holds(enemy.at) and enemy.creature.faces for enemy in self.enemies.values()):
            raise ManatableError("An enemy is off the map, or its card is blank.")
        check_rooms(self.rooms, self.grid)
        if not all(card.faces for hoard in self.hoards for card in hoard.prizes):
            raise ManatableError("A card in a room's loot is blank.")
        for piece in self.pieces.values():
            check_piece(piece)
            if any(abs(value) > _FURTHEST for point in piece.points for value in point):
                raise ManatableError(f"A {piece.kind} is off the map.")

    def copy_into(self, table: Table, id: str, cards: Mapping[str, Card]) -> None:
        if self.from_copy(table, id) not in (None, self):
            # The log's lines about drawing stay, so it must also say when drawing is taken back.
            table.say(f"The drawing of “{self.name}” is put back to an earlier revision.", kind="undo", only=())
        table.put(Map(**{field: getattr(self, field) for field in _SHARED_FIELDS}, id=id))
        for drawn in drawing.drawn_on(table, id):
            if drawn.id not in self.pieces:
                table.remove(drawn)
        for each in drawing.set_out_on(table, id):
            if each.id not in self.enemies:
                table.remove(each)
        parts: list[Drawn | SetOut] = [
            *(Drawn(id, piece, id=key) for key, piece in self.pieces.items()),
            *(SetOut(id, enemy, id=key) for key, enemy in self.enemies.items()),
        ]
        for part in parts:
            if (table.find(type(part), part.id) or part).map != id:
                raise ManatableError(f"“{self.name}” has a piece with the id of one on another map.")
            table.put(part)

    @classmethod
    def is_wanted(cls, table: Table, id: str) -> bool:
        return table.rules.name == "nor"

    @classmethod
    def withdraw(cls, table: Table, id: str, *, for_good: bool) -> None:
        if removed := table.find(Map, id):
            drawing.remove_map(table, removed)

    @classmethod
    def written_by(cls, entity: Entity) -> str:
        if isinstance(entity, Drawn | SetOut):
            return entity.map
        return entity.id if isinstance(entity, Map) else ""

    @classmethod
    def from_copy(cls, table: Table, id: str) -> "MapDocument | None":
        copy = table.find(Map, id)
        if copy is None:
            return None
        return cls(
            **{field: getattr(copy, field) for field in _SHARED_FIELDS},
            pieces={drawn.id: drawn.piece for drawn in drawing.drawn_on(table, id)},
            enemies={each.id: each.enemy for each in drawing.set_out_on(table, id)},
        )


_SHARED_FIELDS = [field for field in MapDocument.__struct_fields__ if field in Map.__struct_fields__]
