"""The order of one player's abilities that trigger together. They are asked only if it could change the result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from msgspec.structs import replace

from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import Play
from manatable.engine.table import secrecy
from manatable.engine.table.questions import Answer, Arrange, Option, Pile
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe
from manatable.oracle.tree import verbs
from manatable.oracle.tree.verbs import (
    CopyCounters,
    DiscardCards,
    Discover,
    Manifest,
    MoveCounters,
    RevealUntil,
    SetLife,
)

_Ability = tuple[tuple[tree.Mode, ...], tree.Condition | None, tuple[str, ...]]

# The parts of the game that an effect changes, and those that its result depends on.
_CHANGES: dict[type[tree.Node], tuple[str, ...]] = {
    **dict.fromkeys((tree.Destroy, tree.Sacrifice), ("battlefield", "graveyard")),
    **dict.fromkeys((tree.CreateToken, tree.CopyToken, verbs.Manifest, verbs.PhaseOut), ("battlefield",)),
    **dict.fromkeys((tree.PutCounters, tree.RemoveCounters, tree.Modify, tree.Transform, tree.Attach), ("numbers",)),
    **dict.fromkeys((tree.Scry, tree.Shuffle), ("library",)),
    **dict.fromkeys((tree.Search, tree.Dig), ("library", "hand")),
    **dict.fromkeys((tree.GainLife, tree.LoseLife), ("life",)),
    tree.Become: ("battlefield",),
    **dict.fromkeys((MoveCounters, CopyCounters), ("numbers",)),
    Manifest: ("battlefield", "library"),
    SetLife: ("life",),
    DiscardCards: ("graveyard",),
    tree.Mill: ("graveyard",),
    tree.Draw: ("hand",),
    tree.Discard: ("graveyard",),
    tree.AddMana: ("mana",),
    tree.Tap: ("tapping",),
}
_DEPENDS_ON: dict[type[tree.Node], tuple[str, ...]] = {
    **dict.fromkeys((tree.Draw, tree.Mill, tree.Top, tree.Dig, tree.Cascade), ("library",)),
    **dict.fromkeys((verbs.RevealUntil, verbs.Discover), ("library",)),
    **dict.fromkeys((tree.CountersOn, tree.Fight, tree.Proliferate, tree.Bound), ("numbers",)),
    **dict.fromkeys((RevealUntil, Discover), ("library",)),
    **dict.fromkeys((MoveCounters, CopyCounters), ("numbers",)),
    SetLife: ("life",),
    tree.Discard: ("hand",),
    tree.PayMana: ("mana",),
    tree.Untap: ("tapping",),
}


def _changes(node: tree.Node) -> Iterator[str]:
    yield from _CHANGES.get(type(node), ())
    if isinstance(node, tree.Move):
        yield "library" if node.to in ("top", "bottom", "shuffled") else node.to


def _depends_on(node: tree.Node) -> Iterator[str]:
    yield from _DEPENDS_ON.get(type(node), ())
    if isinstance(node, tree.Each | tree.Chosen) and node.filter.zone:
        yield node.filter.zone
    elif isinstance(node, tree.StatOf) and node.stat != "mana value":
        yield "life" if node.stat == "life" else "numbers"


@lru_cache(maxsize=1024)
def _footprint(ability: _Ability) -> tuple[frozenset[str], frozenset[str]]:
    modes, condition, _ = ability
    nodes = list(tree.walk((*(mode.effects for mode in modes), *filter(None, [condition]))))
    changed = frozenset(part for node in nodes for part in _changes(node))
    return changed, frozenset(part for node in nodes for part in _depends_on(node))


def _by_ability(plays: Sequence[Play]) -> dict[_Ability, list[int]]:
    groups: dict[_Ability, list[int]] = {}
    for index, play in enumerate(plays):
        groups.setdefault((play.modes, play.condition, play.by_hand), []).append(index)
    return groups


def matters(plays: Sequence[Play]) -> bool:
    """Return whether one of these abilities changes something that a different one depends on."""
    if len(plays) < 2:
        return False
    footprints = map(_footprint, _by_ability(plays))
    return any(changed & needed for (changed, _), (_, needed) in permutations(footprints, 2))


def ask(table: Table, plays: Sequence[Play]) -> list[int]:
    """Return the plays' indices in the order in which they go on the stack. Repeats of an ability stay together."""
    groups = {str(group[0]): group for group in reversed(_by_ability(plays).values())}
    sources = Counter(plays[group[0]].source for group in groups.values())
    offered = (_option(table, id, plays[group[0]], len(group)) for id, group in groups.items())
    question = Arrange(
        # A card cannot stand for one of its abilities if another of them is there too.
        tuple(it if sources[it.ref] == 1 else replace(it, label=f"{it.label}: {it.note}", ref="") for it in offered),
        (Pile("order", "Resolves first to last"),),
        player=plays[0].player,
        title="These abilities trigger together. Which happens first?",
        topic="trigger-order",
        default=Answer(piles={"order": tuple(groups)}),
    )
    return [index for id in reversed(question.ask(table, "order")["order"]) for index in groups[id]]


def _option(table: Table, id: str, play: Play, times: int) -> Option:
    source = table.find(GameObject, play.source)
    shown = source is not None and source.zone != "aside" and secrecy.lies_open(source)
    does = " ".join(play.by_hand) or describe(tree.Spell(modes=play.modes))
    return Option(id, play.label + f" ×{times}" * (times > 1), play.source if shown else "", does)
