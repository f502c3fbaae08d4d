"""What a spell can be aimed at: line of sight, body and soul, creatures as players, and objects (N9, N39, N49)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from manatable.engine.actions import targets
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.play import Play
from manatable.engine.table import secrecy, selectors
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import is_roster
from manatable.games.nor.table import figures
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk


def _origin(table: Table, play: Play) -> str:
    actor = figures.actor_of(table, play)
    return actor.id if actor else play.player


def _is_known(table: Table, play: Play, id: str) -> bool:
    obj = table.find(GameObject, id)
    return obj is None or table.player(play.player).side == "enemy" or not secrecy.concealed(table, obj)


def within_sight(table: Table, play: Play, ids: Sequence[str]) -> list[str]:
    origin = _origin(table, play)
    return [id for id in ids if _is_known(table, play, id) and board.in_sight(table, origin, id)]


def creatures_in_sight(table: Table, play: Play) -> list[GameObject]:
    ids = [obj.id for obj in figures.figures(table) if table.stats(obj).is_creature]
    return [table.obj(id) for id in within_sight(table, play, ids)]


def _as_players(table: Table, play: Play, spec: tree.TargetSpec) -> Iterator[str]:
    """Yield the creatures that "target player" may aim at. Player Tokens are left out: their players are offered."""
    side = table.player(play.player).side
    for obj in map(table.obj, figures.figure_ids(table)):
        if figures.has_health(table, obj) and (spec.players == "all" or figures.side_of(table, obj) != side):
            yield obj.id


def _can_break_objects(play: Play, spec: tree.TargetSpec) -> bool:
    if spec == targets.BY_HAND_TARGETS:
        return True
    plain = spec.players in ("all", "opponents") or spec.filter == tree.Filter(types=("Creature",))
    return plain and any(
        isinstance(node, tree.Damage) and node.to == tree.Target(mode.targets.index(spec))
        for mode in play.modes
        if spec in mode.targets
        for node in walk(mode.effects)
    )


def target_options(table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterator[Option]:
    taken = selectors.refs(table, play, spec.filter.other_than) if spec.filter and spec.filter.other_than else []
    origin, seen = _origin(table, play), set(taken)
    if spec.players in ("all", "opponents"):
        ids = chain(ids, _as_players(table, play, spec))
    for id in ids:
        if id not in seen and not is_roster(table, id) and _is_known(table, play, id):
            seen.add(id)
            yield _option(table, play, id, origin)
    objects = board.objects_in_sight(table, origin)
    if objects and _can_break_objects(play, spec):
        yield from (Option(id, table.name(id), id, "Object") for id in objects if id not in taken)


def _option(table: Table, play: Play, id: str, origin: str) -> Option:
    obj = figures.in_play(table, id)
    player = table.find(Player, id)
    why_not = targets.why_untouchable(table, play, id)
    if not why_not and (obj or player) and not board.in_sight(table, origin, id):
        why_not = "It is out of sight."
    note = ""
    if player and player.body:
        note = "Soul: no toughness, no roll"
    elif obj and figures.is_token(table, obj):
        note = "Body"
    return Option(id, table.name(id), id, note, why_not)


def name_souls(table: Table, play: Play) -> None:
    """Log that a spell targets a player's soul, since a player and their Token have the same name."""
    for target in play.targets:
        if (player := table.find(Player, target.id)) and player.body:
            table.say("It is aimed at ", player, "'s soul, not at the body.", rule="body-and-soul")
