"""A map as an adventure carries it."""

from msgspec.structs import replace

from manatable.engine.errors import Refused
from manatable.engine.scenes import model
from manatable.engine.table import Table
from manatable.errors import ManatableError
from manatable.games.nor.map import atlas, fog
from manatable.games.nor.map.entities import Feature, Fog, Map, fog_id
from manatable.games.nor.map.plan import USUAL_SUBSTANCE, MapPlan, Nudge, Picture, Piece


class PackedMap(MapPlan, model.AnyMap, frozen=True, tag="nor.map"):
    picture: model.Label = ""
    nudge: tuple[Nudge, Nudge] = (0.0, 0.0)
    """How far the picture is shifted against the grid."""
    floor: fog.Mask = ()
    """In place of a sketch: for each unit square, 1 where floor is drawn."""

    def install(self, table: Table, picture: model.KeptPicture | None) -> str:
        plan = MapPlan(**{field: getattr(self, field) for field in MapPlan.__struct_fields__})
        try:
            added = atlas.add_map(table, plan)
        except ManatableError as error:
            raise Refused(f"The map “{self.name}”: {error}") from None
        if picture:
            size = (added.grid.width, added.grid.height)
            table.update(added, picture=Picture(picture.key, picture.pixels, self.nudge, size))
        if self.floor:
            shape = fog.all_covered(replace(added.grid, kind="square"))
            if tuple(row.replace(fog.SHOWN, fog.COVERED) for row in self.floor) != shape:
                raise Refused(f"The floor of “{self.name}” needs {len(shape)} rows of {len(shape[0])} 0s and 1s.")
            table.update(added, floor=self.floor)
        return added.id


def pack_map(table: Table, id: str) -> PackedMap:
    """Whole again, and under all its fog: what the party has broken or seen is not part of it."""
    map = table.get(Map, id)
    return PackedMap(
        name=map.name,
        grid=map.grid.kind,
        width=map.grid.width,
        height=map.grid.height,
        pieces=tuple(_piece(feature) for feature in table.all(Feature) if feature.map == id),
        lights=map.lights,
        start=map.start,
        fog=table.find(Fog, fog_id(id)) is not None,
        picture=map.picture.key if map.picture else "",
        nudge=map.picture.corner if map.picture else (0.0, 0.0),
        floor=map.floor or (),
    )


def _piece(feature: Feature) -> Piece:
    made, usual = feature.substance, USUAL_SUBSTANCE[feature.kind]
    material = None if made.material == usual.material else made.material
    inches = None if made.inches == usual.inches else made.inches
    return Piece(
        feature.kind, feature.points, feature.name, material, inches, feature.open, feature.locked, feature.hidden
    )
