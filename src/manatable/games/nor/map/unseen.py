"""An enemy becomes known to players by being seen or shown, never because the map changed under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from manatable.engine.model.entities import GameObject
from manatable.engine.table import secrecy
from manatable.engine.table.table import Table
from manatable.games.nor.map.board import atlas, conceals, standing
from manatable.games.nor.map.entities import Figure, figure_id


@contextmanager
def kept_unseen(table: Table) -> Iterator[None]:
    """Wrap a change to the map, and hide every enemy that was in the fog before it and would be visible after it."""
    fogged = [obj.id for _, obj in standing(table, atlas(table).current) if conceals(table, obj)]
    yield
    for obj in list(table.state.find_each(GameObject, fogged)):
        if not secrecy.concealed(table, obj):
            hide(table, obj)


def hide(table: Table, obj: GameObject) -> None:
    """Hide an enemy that the players have not seen. If its map has left play, it reappears with that map."""
    table.update(obj, hidden=True)
    if figure := table.find(Figure, figure_id(obj.id)):
        table.update(figure, shelved=figure.map != atlas(table).current)
    table.say("The players have not seen ", obj, ", so it stays hidden until you reveal it.", only=())
