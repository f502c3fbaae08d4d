"""Doors, walls and objects as they stand: what the GM drew, with what play has done to it."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from manatable.engine.model.errors import gone
from manatable.engine.table.table import Table
from manatable.games.nor.map.entities import Drawn, Feature, FeatureState


def as_drawn(drawn: Drawn) -> Feature:
    piece = drawn.piece
    flags = (piece.open, piece.locked, piece.hidden)
    return Feature(drawn.map, piece.kind, piece.points, piece.substance(), piece.name, *flags, id=drawn.id)


def _as_played(drawn: Drawn, state: FeatureState | None) -> Feature:
    feature = as_drawn(drawn)
    if state is None:
        return feature
    return replace(
        feature,
        substance=state.substance if state.substance and state.made_of == feature.substance else feature.substance,
        open=feature.open if state.open is None else state.open,
        locked=feature.locked if state.locked is None else state.locked,
        hidden=feature.hidden if state.hidden is None else state.hidden,
    )


def features_on(table: Table, map_id: str) -> tuple[Feature, ...]:
    return _features_on(map_id, tuple(table.all(Drawn)), tuple(table.all(FeatureState)))


@lru_cache(maxsize=16)
def _features_on(map_id: str, drawn: tuple[Drawn, ...], states: tuple[FeatureState, ...]) -> tuple[Feature, ...]:
    by_id = {state.id: state for state in states}
    return tuple(_as_played(each, by_id.get(each.id)) for each in drawn if each.map == map_id)


def find_feature(table: Table, id: str) -> Feature | None:
    drawn = table.find(Drawn, id)
    return _as_played(drawn, table.find(FeatureState, id)) if drawn else table.find(Feature, id)


def get_feature(table: Table, id: str) -> Feature:
    feature = find_feature(table, id)
    if feature is None:
        raise gone()
    return feature


def change_feature(table: Table, id: str, **changes: Any) -> Feature:
    """Change `open`, `locked`, `hidden` or `substance` in play, which leaves the drawing as it is."""
    drawn = table.find(Drawn, id)
    if drawn is None:
        return table.update(table.get(Feature, id), **changes)
    first, now = as_drawn(drawn), replace(get_feature(table, id), **changes)
    worn = now.substance != first.substance
    state = FeatureState(
        open=None if now.open == first.open else now.open,
        locked=None if now.locked == first.locked else now.locked,
        hidden=None if now.hidden == first.hidden else now.hidden,
        substance=now.substance if worn else None,
        made_of=first.substance if worn else None,
        id=id,
    )
    if now == first:
        table.remove(state)
    else:
        table.put(state)
    return now
