"""What every effect's handler uses."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree

N = TypeVar("N", bound=tree.Node)


DONE = EffectResult()

Handler = Callable[[Table, Play, N], EffectResult | None]
HANDLERS: dict[type[tree.Node], Handler[Any]] = {}


def handles(kind: type[N]) -> Callable[[Handler[N]], Handler[N]]:
    def register(handler: Handler[N]) -> Handler[N]:
        HANDLERS[kind] = handler
        return handler

    return register


def present(table: Table, play: Play, ids: Iterable[str]) -> list[GameObject]:
    """Return the objects with these ids, except any that have changed zone since the play referred to them."""
    objects = (table.find(GameObject, id) for id in ids)
    return [obj for obj in objects if obj and play.follows.get(obj.id, obj.moves) == obj.moves]


def reached(table: Table, play: Play, ref: tree.Ref) -> list[str]:
    """Return the ids that a reference means, except permanents that this game puts out of an untargeted effect's
    reach.
    """
    if isinstance(ref, tree.Together):
        return list(dict.fromkeys(id for part in ref.parts for id in reached(table, play, part)))
    ids = selectors.refs(table, play, ref)
    if isinstance(ref, tree.Each) and ref.filter.zone == "battlefield":
        return table.rules.within_reach(table, play, ids)
    return ids


def objects(table: Table, play: Play, ref: tree.Ref) -> list[GameObject]:
    return present(table, play, reached(table, play, ref))


def permanents(table: Table, play: Play, ref: tree.Ref) -> list[GameObject]:
    return [obj for obj in objects(table, play, ref) if obj.zone == "battlefield"]


def holders(table: Table, play: Play, ref: tree.Ref) -> list[str]:
    """The permanents and the players that a reference yields."""
    ids = reached(table, play, ref)
    in_play = {obj.id for obj in present(table, play, ids) if obj.zone == "battlefield"}
    return [id for id in ids if id in in_play or table.find(Player, id)]


def recipients(table: Table, play: Play, ref: tree.Ref, effect: tree.Effect) -> Sequence[str]:
    """Whoever an effect on players reaches: players, permanents that stand in for them, or the game's own objects."""
    ids = reached(table, play, ref)
    lost = {id for id in ids if id in play.follows or table.find(GameObject, id)}
    lost -= {obj.id for obj in present(table, play, ids) if obj.zone == "battlefield"}
    ids = [id for id in ids if id not in lost]
    if isinstance(ref, tree.Target) or ref == tree.Context("each"):
        return ids
    players = [id for id in ids if table.find(Player, id)]
    ruled = table.rules.recipients(table, play, players, effect) if players else ()
    return [*(id for id in ids if id not in players), *ruled]


def scale(play: Play, ref: tree.Ref, id: str) -> int:
    if not isinstance(ref, tree.Target):
        return 1
    return next(
        (
            target.scale
            for target in play.targets
            if (target.id, target.mode, target.spec) == (id, play.mode, ref.index)
        ),
        1,
    )


def amount_for(table: Table, play: Play, value: tree.Amount, ref: tree.Ref, id: str, *, divided: bool = False) -> int:
    """How much of an effect one recipient gets. Negative if the effect is reversed on them."""
    if divided and isinstance(ref, tree.Target):
        shares = (
            target.share
            for target in play.targets
            if (target.id, target.mode, target.spec) == (id, play.mode, ref.index)
        )
        return sum(shares) * scale(play, ref, id)
    return selectors.amount(table, play, value) * scale(play, ref, id)


def can_leave(table: Table, obj: GameObject) -> bool:
    return obj.zone != "battlefield" or not isinstance(table.rules.what_leaves(table, obj, "graveyard"), Reason)


def following(table: Table, play: Play, mark: int) -> Play:
    """Return the play, updated to keep track of the objects that it has moved itself.

    `mark` is the length that `table.events` had before those moves.
    """
    moves = [it for it in table.events[mark:] if it.kind == "moves"]
    if not moves:
        return play
    follows = {it.subject: obj.moves for it in moves if (obj := table.find(GameObject, it.subject))}
    known = {it.subject: selectors.last_known(it.was, it.stats) for it in moves if it.was and it.stats}
    return replace(play, follows=play.follows | follows, last_known=play.last_known | known)
