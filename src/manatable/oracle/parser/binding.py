"""Turns a parsed ability into a finished one: numbers its targets and replaces its pronouns."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.parser.antecedents import Antecedents, Setting, UnclearError
from manatable.oracle.parser.rewriting import inside, rewritten
from manatable.oracle.parser.sightings import MentionPlace, Sighting, sight, verb_of
from manatable.oracle.parser.symbols import Effects, LeadingIf, Mention

_RESULT = t.Context("result")
_MEMBER = t.Context("each")
_GATHERED = 500
_BODIES: dict[type[t.Node], tuple[str, ...]] = {
    t.If: ("then", "otherwise"),
    t.May: ("do", "then", "otherwise"),
    t.ForEach: ("effects",),
    t.Repeat: ("effects",),
    t.Gamble: ("win", "lose"),
    t.AsEnters: ("effects",),
    t.Replace: ("effects",),
}
_BOUND = frozenset({*_BODIES, t.Count, t.Mode, t.Delay, t.OneOf, t.Happened, t.Involved, t.EventPattern, LeadingIf})
"""The kinds of node, besides mentions, that `_Binder.change` looks at."""


@dataclass
class _Scope:
    """A mode, or the mode of a delayed trigger."""

    delay: int | None = None
    takes_targets: bool = True
    targets: dict[Sighting, t.TargetSpec] = field(default_factory=dict)
    carried: list[t.Effect] = field(default_factory=list)
    """What must be remembered before the delayed trigger is set up."""


class _Binder:
    def __init__(self, ability: t.Ability, setting: Setting) -> None:
        self.seen: dict[Mention, Sighting] = {}
        sight(ability, MentionPlace(), self.seen)
        Antecedents(ability, self.seen, setting).resolve()
        self.wanted = {one.means for one in self.seen.values() if one.means and one.via != "member"}
        self.wanted |= {
            part for one in self.seen.values() if not one.via for part in one.others if part.is_used(t.Remember, "what")
        }
        self.ranged = {(*one.others, one.root)[0] for one in self.seen.values() if one.via == "member"}
        """Groups whose members are spoken of one at a time: "each player ... that player's life"."""
        self.ranging: Sighting | None = None
        if isinstance(ability, t.Static):
            self.ranging = next((one for one in self.ranged if one.is_used(t.Static, "affects")), None)
        self.wanted |= {part for one in self.seen.values() if one.means for part in one.others}
        self.results = {one.means for one in self.seen.values() if one.mention.pronoun in ("done", "that much")}
        self.results |= {one.means for one in self.seen.values() if one.via == "result"}
        self.slots: dict[Sighting, t.Recalled] = {}
        self.gathered = {one.means for one in self.seen.values() if one.means and one.is_outside_loop_of(one.means)}
        """What is spoken of after its loop. All that its slot has held is kept in a second slot."""
        self.slot_count = 0
        self.scopes: list[_Scope] = []
        self.around: list[tuple[list[t.Effect], list[t.Effect]]] = []
        """For each effect being rewritten, what must go before it and after it."""

    def new_slot(self, what: t.Ref, steps: list[t.Effect]) -> t.Recalled:
        steps.append(t.Remember(what, self.slot_count))
        self.slot_count += 1
        return t.Recalled(self.slot_count - 1)

    def change(self, node: t.Node) -> object | None:
        if type(node) is Mention:
            return self.reference(self.seen[node])
        if type(node) not in _BOUND:
            return None
        if isinstance(node, t.Count) and isinstance(node.of, Mention) and node.of.pronoun == "that much":
            return None if self.seen[node.of].means else t.EventAmount()
        if isinstance(node, t.Mode):
            return self.mode(node, _Scope())
        if isinstance(node, t.Delay):
            return self.delay(node)
        if isinstance(node, t.OneOf):
            return t.OneOf(tuple(self.effects(option) for option in node.options))
        if isinstance(node, t.Happened | t.Involved):
            return replace(node, events=tuple(inside(event, self.change) for event in node.events))
        if isinstance(node, t.EventPattern) and self.scopes:
            return inside(node, self.awaited)
        if isinstance(node, LeadingIf):
            node = t.If(node.condition, node.then, node.otherwise)
        if names := _BODIES.get(type(node)):
            shell = inside(replace(node, **dict.fromkeys(names, ())), self.change)
            return replace(shell, **{name: self.effects(getattr(node, name)) for name in names})
        return None

    def awaited(self, node: t.Node) -> t.Ref | None:
        """Bind a reference in a delayed trigger's event. A target or an event's object is kept in a slot until then."""
        if not isinstance(node, Mention):
            return None
        if not node.pronoun:
            return self.worded(node)
        ref = self.reference(self.seen[node])
        return self.new_slot(ref, self.around[-1][0]) if isinstance(ref, t.Target | t.Context) else ref

    def mode(self, mode: t.Mode, scope: _Scope) -> t.Mode:
        self.scopes.append(scope)
        if scope.delay is None:
            # Targets are asked for in the order in which the text names them.
            for sighting in sorted(self.seen.values(), key=lambda one: one.mention.at):
                if sighting.mention.target and not sighting.place.delays:
                    self.target(sighting, sighting.mention.target)
        effects = self.effects(mode.effects)
        self.scopes.pop()
        if not effects:
            raise UnclearError
        # A keyword's ability, such as equip, comes with its targets already numbered.
        return t.Mode(
            effects,
            tuple(scope.targets.values()) or mode.targets,
            picking=mode.picking and inside(mode.picking, self.change),
        )

    def delay(self, delay: t.Delay) -> t.Delay:
        """Bind a delayed trigger.

        "Destroy target creature at end of combat" targets now; "when you do" targets later.
        """
        event = rewritten(delay.event, self.change)
        scope = _Scope(id(delay), takes_targets=delay.event is None or delay.event.kind != "step")
        mode = self.mode(delay.mode, scope)
        self.around[-1][0].extend(scope.carried)
        return replace(delay, event=event, mode=mode)

    def effects(self, effects: Effects) -> Effects:
        bound: list[t.Effect] = []
        for effect in effects:
            if isinstance(effect, t.Remember) and isinstance(effect.what, Mention):
                sighting = self.seen[effect.what]
                if effect.what.target:
                    self.reference(sighting)
                elif sighting in self.wanted and sighting.mention.sort != "player":
                    self.slots[sighting] = self.new_slot(rewritten(effect.what.ref or _RESULT, self.change), bound)
                elif isinstance(effect.what.ref, t.Chosen) and sighting not in self.wanted:
                    # No later words were found to speak of the choice, so some were misread.
                    raise UnclearError
                continue
            self.around.append(([], []))
            effect = self.one_by_one(effect) if self.ranged else rewritten(effect, self.change)
            before, after = self.around.pop()
            bound += (*before, effect, *after)
        return tuple(step for effect in bound for step in self.gathering(effect)) if self.gathered else tuple(bound)

    def gathering(self, effect: t.Effect) -> Effects:
        slots = {self.slots[one].slot for one in self.gathered if one in self.slots}
        if not isinstance(effect, t.Remember) or effect.slot not in slots:
            return (effect,)
        whole = t.Recalled(effect.slot + _GATHERED)
        return effect, t.Remember(t.Together((whole, t.Recalled(effect.slot))), whole.slot)

    def named_by(self, word: Sighting, root: Sighting) -> t.Ref:
        if word.is_outside_loop_of(root) and root in self.slots:
            return t.Recalled(self.slots[root].slot + _GATHERED)
        return self.named(root)

    def one_by_one(self, effect: t.Effect) -> t.Effect:
        """Bind an effect, once for each member of a group if its words depend on the member."""
        group = next((one for one in self.ranged if [node for node, _ in one.uses] == [effect]), None)
        if group is None:
            return rewritten(effect, self.change)
        if type(effect) in _BODIES or any(mention.ref == _MEMBER for mention in self.seen):
            raise UnclearError
        members, self.ranging = self.first_use(group), group
        bound = inside(effect, lambda node: _MEMBER if node == group.mention else self.change(node))
        self.ranging = None
        return t.ForEach(members, (bound,))

    def indirect(self, word: Sighting) -> t.Ref:
        root = (*word.others, word.root)[0]
        if word.via == "member" and root is self.ranging:
            return _MEMBER
        if word.via == "result" and root in self.slots:
            return self.slots[root]
        if word.via in ("controller", "owner"):
            return (t.OwnerOf if word.via == "owner" else t.ControllerOf)(self.named(root))
        raise UnclearError

    def reference(self, word: Sighting) -> t.Ref:
        if word.via:
            return self.indirect(word)
        if word.mention.pronoun in ("any of", "rest"):
            return self.remainder(word)
        if word.others:
            parts = tuple(self.named(other) for other in word.others)
            return parts[0] if len(parts) == 1 else t.Together(parts)
        if word.root.fixed:
            return word.root.fixed
        if word.means is None:
            return self.first_use(word)
        if word.is_outside_loop_of(word.means):
            return self.named_by(word, word.means)
        if word.mention.pronoun in ("done", "that much") and word.means in self.slots:
            return self.slots[word.means]
        return self.named(word.means)

    def remainder(self, word: Sighting) -> t.Ref:
        """What is left of a group: those of it that have not been picked out, and are still where they were."""
        group, taken = word.root, tuple(self.named(part) for part in word.others)
        kind = group.mention.noun
        zone: t.Zone | None = kind.zone if kind and not verb_of(group) and not group.mention.target else None
        if "exiled" in (verb_of(group), group.mention.verb):
            zone = "exile"
        gone = t.Together(taken) if len(taken) > 1 else next(iter(taken), None)
        return t.Each(t.Filter(zone=zone, among=self.named_by(word, group), other_than=gone))

    def first_use(self, sighting: Sighting) -> t.Ref:
        mention = sighting.mention
        if sighting.place.event or sighting.place.role == "cost":
            return self.worded(mention)
        if mention.target:
            if sighting in self.results and sighting not in self.slots:
                self.slots[sighting] = self.new_slot(_RESULT, self.around[-1][1])
            return self.named(sighting)
        is_repeated = isinstance(mention.ref, t.Chosen) and len(sighting.uses) > 1
        if not isinstance(mention.ref, t.Each | t.Chosen | t.Top) or not (sighting in self.wanted or is_repeated):
            return self.worded(mention)
        if sighting in self.slots and len(sighting.uses) > 1 and not verb_of(sighting):
            return self.slots[sighting]
        if not self.around or sighting in self.slots or sighting.is_used(t.Prevent, "to"):
            raise UnclearError
        before, after = self.around[-1]
        if verb_of(sighting):
            self.slots[sighting] = self.new_slot(_RESULT, after)
            return self.worded(mention)
        if isinstance(mention.ref, t.Chosen) and sighting.place.branches and not mention.loose:
            raise UnclearError
        self.slots[sighting] = self.new_slot(self.worded(mention), before)
        return self.slots[sighting]

    def worded(self, mention: Mention) -> t.Ref:
        if mention.ref is None:
            raise UnclearError
        return rewritten(mention.ref, self.change)

    def named(self, root: Sighting) -> t.Ref:
        """How to refer back to something that the text has named."""
        mention, place = root.mention, root.place
        if root.is_this:
            return t.THIS
        if mention.target:
            return self.target(root, mention.target)
        if place.event and len({name for node, name in root.uses if isinstance(node, t.EventPattern)}) > 1:
            # In "becomes tapped or is dealt damage", it plays a different part in each event.
            if mention.ref != t.Attached():
                raise UnclearError
            return t.Attached()
        if place.event and place.role in ("subject", "other", "player"):
            parts = {"subject": t.Context("subject"), "other": t.Context("other"), "player": t.Context("player")}
            return self.carried(parts[place.role], len(place.delays), place.delays)
        if place.role == "cost" and isinstance(mention.ref, t.Chosen | t.Top):
            paid = (one for one in self.seen.values() if one.place.role == "cost" and not one.place.aside)
            if sum(isinstance(one.mention.ref, t.Chosen | t.Top) for one in paid) > 1:
                # What several costs took is kept as one group.
                raise UnclearError
            return self.carried(t.Context("paid"), 0, ())
        if root in self.slots:
            return self.slots[root]
        # An `Each` with no slot yet is in the sentence that this one stands in for ("instead"), so it is asked anew.
        is_replaced = isinstance(mention.ref, t.Each) and self.around and not place.aside
        if not is_replaced and (isinstance(mention.ref, t.Each | t.Chosen | t.Top) or mention.ref == _RESULT):
            raise UnclearError
        return self.worded(mention)

    def target(self, root: Sighting, spec: t.TargetSpec) -> t.Ref:
        depth = len(root.place.delays)
        if depth >= len(self.scopes):
            raise UnclearError
        while not self.scopes[depth].takes_targets:
            depth -= 1
        scope = self.scopes[depth]
        if root not in scope.targets:
            if len(self.scopes) > depth + 1 and self.scopes[-1].takes_targets:
                raise UnclearError
            scope.targets[root] = rewritten(spec, self.change)
        return self.carried(t.Target(list(scope.targets).index(root)), depth, root.place.delays[:depth])

    def carried(self, ref: t.Ref, depth: int, delays: tuple[int, ...]) -> t.Ref:
        """Return a reference that works inside the current delayed trigger, for a `ref` from `depth` delays deep.

        A reference from an outer scope is carried in through a slot.
        """
        if tuple(scope.delay for scope in self.scopes[1 : depth + 1]) != delays:
            raise UnclearError
        return self.new_slot(ref, self.scopes[depth + 1].carried) if len(self.scopes) > depth + 1 else ref


def bind(ability: t.Ability, setting: Setting, mentions: list[Mention] | None = None) -> t.Ability:
    """The ability with no `Mention` left in it. Raises `UnclearError` where the wording leaves doubt.

    The mentions that it had are added to `mentions`.
    """
    if isinstance(ability, t.Resolving) and len(ability.modes) > 1:
        singles = [bind(replace(ability, modes=(mode,)), setting, mentions) for mode in ability.modes]
        modes = tuple(one.modes[0] for one in singles if isinstance(one, t.Resolving))
        return replace(singles[0], modes=modes)
    binder = _Binder(ability, setting)
    if mentions is not None:
        mentions += binder.seen
    bound = rewritten(ability, binder.change)
    if isinstance(bound, t.Static) and _undoes_its_condition(bound):
        raise UnclearError
    if isinstance(bound, t.Resolving) and any(map(_copies_the_countered, bound.modes)):
        raise UnclearError
    return _for_each_affected(bound) if binder.ranged and isinstance(bound, t.Static) else bound


def _copies_the_countered(mode: t.Mode) -> bool:
    """Whether it counters a spell and then copies one. The table keeps nothing of a spell that has left the stack."""
    kinds = [type(node) for node in t.walk(mode.effects) if isinstance(node, t.CounterSpell | t.CopySpell)]
    return kinds[:2] == [t.CounterSpell, t.CopySpell]


def _undoes_its_condition(static: t.Static) -> bool:
    """Whether it makes a creature of what "isn't a creature". Conditions are not judged layer by layer."""
    match static.condition:
        case t.Not(t.Matches(what, kind)) if what == static.affects:
            return any(isinstance(it, t.Become) and set(it.types) & set(kind.types) for it in static.changes)
    return False


def _for_each_affected(static: t.Static) -> t.Static:
    """Finish "each land gets +2/+2 as long as it's a creature", whose condition picks the lands out."""
    others = tuple(change for change in static.changes if not isinstance(change, t.Boost | t.SetStats))
    if not isinstance(static.affects, t.Each) or static.affects.filter.where or _MEMBER in t.walk(others):
        raise UnclearError
    if _MEMBER not in t.walk((static.condition,)):
        return static
    test = rewritten(static.condition, lambda node: t.CANDIDATE if node == _MEMBER else None)
    return replace(static, affects=t.Each(replace(static.affects.filter, where=test)), condition=None)
