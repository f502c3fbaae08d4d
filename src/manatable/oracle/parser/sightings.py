"""Each mention in a parsed ability, with where it stands and what is done to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple

from manatable.oracle import tree as t
from manatable.oracle.parser.rewriting import branches
from manatable.oracle.parser.symbols import Mention
from manatable.oracle.tree.walk import SHAPES


class MentionPlace(NamedTuple):
    """Where in an ability a mention stands."""

    role: str = "effect"
    """ "effect", "cost", or the part of an event: "subject", "other" or "player"."""
    aside: bool = False
    """Inside an amount or a description, where it is not what the sentence is about."""
    delays: tuple[int, ...] = ()
    branches: tuple[int, ...] = ()
    event: t.EventPattern | None = None
    loops: tuple[int, ...] = ()
    forks: tuple[int, ...] = ()
    """Each enclosing "if" that has two arms."""
    guards: tuple[int, ...] = ()
    """Those of the branches that test a target already named: "destroy target creature if it's white"."""


@dataclass(eq=False)
class Sighting:
    mention: Mention
    place: MentionPlace
    uses: list[tuple[t.Node, str]] = field(default_factory=list)
    """Each node that holds it, and in which field."""
    means: Sighting | None = None
    """A pronoun's antecedent."""
    fixed: t.Ref | None = None
    """A pronoun's meaning, where no words name it."""
    others: tuple[Sighting, ...] = ()
    """For "other": what it is other than."""

    via: Literal["", "controller", "owner", "member", "result"] = ""
    """How a pronoun gets from its antecedent to its meaning, if they are not the same."""

    @property
    def root(self) -> Sighting:
        return self.means or self

    @property
    def is_this(self) -> bool:
        return t.THIS in (self.root.mention.ref, self.root.fixed)

    @property
    def is_worked_out(self) -> bool:
        """Whether it has a meaning only once its own effect has happened."""
        return isinstance(self.mention.ref, t.Each | t.Chosen | t.Top) or self.mention.ref == t.Context("result")

    def is_outside_loop_of(self, root: Sighting) -> bool:
        """Whether `root` means something new in each round of a loop that has ended by here."""
        return root.is_worked_out and not set(root.place.loops) <= set(self.place.loops)

    def is_used(self, kind: type[t.Node], name: str) -> bool:
        return any(isinstance(node, kind) and used == name for node, used in self.uses)


_ASIDES = (
    t.Happened,
    t.Involved,
    t.ThisWay,
    t.Filter,
    t.Count,
    t.StatOf,
    t.CountersOn,
    t.Variety,
    t.Alike,
    t.ManaSymbols,
    t.ManaSpent,
    t.PlayersWho,
    t.Tally,
)


def sight(node: Any, place: MentionPlace, seen: dict[Mention, Sighting], use: tuple[t.Node, str] | None = None) -> None:
    """Records every mention under `node` in `seen`."""
    kind: type = type(node)
    shape = SHAPES[kind]
    if shape is tuple:
        for item in node:
            sight(item, place, seen, use)
        return
    if shape is None or kind is t.Grant:
        return
    if kind is Mention:
        sighting = seen.get(node) or seen.setdefault(node, Sighting(node, place))
        sighting.uses += [use] if use else []
        if node.ref or node.target:
            sight(node.ref or node.target, place._replace(role="effect") if place.event else place, seen)
        return
    fields = branches(node)
    within = _inside(node, place) if fields and _is_a_place(kind) else place
    for name, value in fields:
        where = place if name == "of" and kind is t.ForEach else within
        if kind is t.EventPattern and not place.aside:
            where = where._replace(role=name, event=node)
        sight(value, where._replace(role="cost") if name == "costs" else where, seen, (node, name))


@cache
def _is_a_place(kind: type) -> bool:
    """Whether `_inside` has anything to say of this kind of node."""
    return issubclass(kind, (*_ASIDES, t.If, t.May, t.ForEach, t.Repeat, t.Delay, t.Gamble))


def _inside(node: t.Node, place: MentionPlace) -> MentionPlace:
    if isinstance(node, t.If) and node.otherwise:
        place = place._replace(forks=(*place.forks, id(node)))
    if isinstance(node, t.ForEach | t.Repeat):
        place = place._replace(loops=(*place.loops, id(node)))
    if isinstance(node, _ASIDES):
        return place if place.aside else place._replace(aside=True)
    if isinstance(node, t.Delay):
        return place._replace(delays=(*place.delays, id(node)))
    if type(node) is t.If and not node.otherwise and _tests_its_target(node):
        place = place._replace(guards=(*place.guards, id(node)))
    if isinstance(node, t.ForEach | t.Gamble) or (isinstance(node, t.If | t.May) and not node.otherwise):
        return place._replace(branches=(*place.branches, id(node)))
    return place


def _tests_its_target(branch: t.If) -> bool:
    aimed = [node.at for node in t.walk(branch.then) if isinstance(node, Mention) and node.target]
    asked = [node.at for node in t.walk(branch.condition) if isinstance(node, Mention) and node.pronoun == "it"]
    return bool(aimed and asked) and max(aimed) < min(asked)


def verb_of(sighting: Sighting) -> str:
    """What the ability does to the objects mentioned, if it moves them."""
    for node, name in sighting.uses:
        if name == "what" and isinstance(node, t.Sacrifice | t.Destroy):
            return "sacrificed" if isinstance(node, t.Sacrifice) else "destroyed"
        if name == "what" and isinstance(node, t.Move):
            return "exiled" if node.to == "exile" else "returned"
    return ""


def drawn_from(sighting: Sighting) -> Mention | None:
    """The words for the group that these objects are picked from, if they are."""
    ref = sighting.mention.ref
    among = ref.filter.among if isinstance(ref, t.Each | t.Chosen) else None
    return among if isinstance(among, Mention) else None
