"""Says when a card cannot work in a game. It asks the effect tree, so any wording and any custom card is covered."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from manatable.cards.model import Card, Face
from manatable.engine.model.caution import Caution
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face

Judge = Callable[[tree.Ability, Face], Iterable[Caution]]


@lru_cache(maxsize=16384)
def of_card(card: Card, judge: Judge) -> tuple[Caution, ...]:
    """Return each distinct caution that a game's `judge` gives for the card's abilities."""
    found = (it for face in card.outward_faces for one in understood(face) for it in _on_ability(one, face, judge))
    return tuple(dict.fromkeys(found))


def understood(face: Face) -> Iterator[tree.Ability]:
    """Yield a face's abilities. One that is unread is followed by the clauses that can be read in it."""
    for ability in compile_face(face):
        yield ability
        if isinstance(ability, tree.Unread) and ability.kind != "other":
            # Imported here because importing the grammar builds it, which start-up should not wait for.
            from manatable.oracle.clauses import clauses

            if modes := tuple(clause.mode for clause in clauses(ability.text, face)):
                yield tree.Spell(modes=modes, text=ability.text)


def _on_ability(ability: tree.Ability, face: Face, judge: Judge) -> list[Caution]:
    """Return an ability's cautions. A choice of modes has none while any one mode works."""
    if not isinstance(ability, tree.Resolving) or len(ability.modes) < 2:
        return list(judge(ability, face))
    by_mode = [list(judge(replace(ability, modes=(mode,)), face)) for mode in ability.modes]
    return [caution for found in by_mode for caution in found] if all(by_mode) else []


def with_targets(ability: tree.Ability) -> Iterator[tuple[tree.Node, tuple[tree.TargetSpec, ...]]]:
    """Yield each node of an ability, with the targets of the mode that it stands in."""
    targets: tuple[tree.TargetSpec, ...] = ()
    for node in tree.walk(ability):
        if isinstance(node, tree.Mode):
            targets = node.targets or targets
        yield node, targets


def sought(ref: tree.Ref, targets: tuple[tree.TargetSpec, ...]) -> tree.Filter | None:
    """Return what a reference looks for, if it is a target, a choice or "each"."""
    if isinstance(ref, tree.Target):
        return targets[ref.index].filter if ref.index < len(targets) else None
    return ref.filter if isinstance(ref, tree.Each | tree.Chosen) else None


def only(filter: tree.Filter | None, *types: str) -> bool:
    """Return whether everything that matches the filter has one of these types."""
    if filter is None:
        return False
    either = bool(filter.any_of) and all(only(option, *types) for option in filter.any_of)
    return either or any(kind in filter.types for kind in types)


def is_yours(filter: tree.Filter) -> bool:
    return tree.YOU in (filter.controller, filter.owner)


def needs_other_attackers(node: tree.Node) -> bool:
    """Return whether a node means nothing unless several creatures are attacking at the same time."""
    if isinstance(node, tree.Compare) and isinstance(node.left, tree.Count) and isinstance(node.left.of, tree.Each):
        return "attacking" in node.left.of.filter.states and asks_for(node, 2)
    return isinstance(node, tree.Filter) and "attacking" in node.states and node.other_than == tree.THIS


def asks_for(test: tree.Compare, least: int) -> bool:
    """Return whether a comparison holds only if its left side is `least` or more."""
    return isinstance(test.right, int) and test.op in (">=", ">", "==") and test.right + (test.op == ">") >= least
