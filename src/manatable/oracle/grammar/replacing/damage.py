"""Damage that is prevented, redirected or changed in size."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import chosen_source, damage, route, sources
from manatable.oracle.grammar.amounts import scaled
from manatable.oracle.grammar.changes import Predicate, predicate
from manatable.oracle.grammar.filters import a_noun, described, detail, merge, other
from manatable.oracle.grammar.passages import Sequel, on_last, sequel
from manatable.oracle.grammar.references import one_recipient
from manatable.oracle.grammar.replacing.outcomes import (
    DEALER,
    PREVENTED,
    THAT_MUCH,
    Outcome,
    about,
    awaited,
    doing,
    event,
    outcome,
    replaced,
    standing,
    this_turn,
)
from manatable.oracle.grammar.sentences import chain, real, statement, whole
from manatable.oracle.grammar.statics import holds
from manatable.oracle.parser.combinators import Rule, listing, maybe, series, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Abilities,
    Effects,
    Mention,
    Noun,
    ability,
    action,
    amount,
    clause,
    comparison,
    duration,
    here,
    instructions,
    integer,
    its,
    loose,
    number,
    per,
    recipient,
    times,
)

Pattern = tuple[t.Ref | None]
"""Wrapped, because None is a meaning here: anything at all."""
_ANYTHING: Pattern = (None,)


def _source_with(kind: t.Filter, details: tuple[t.Filter, ...]) -> t.Filter | None:
    merged: t.Filter | None = kind
    for extra in details:
        merged = merge(merged, extra) if merged and extra.zone == "battlefield" else None
    return merged


source_kind: Rule[t.Filter] = Rule()
source_kind.let("", t.Filter())
source_kind.add("_", described, lambda kind: kind.filter)
details = series(detail, "")
one_source: Rule[t.Filter] = Rule()
one_source.add("_ source _", source_kind, maybe(details, ()), _source_with)
sources.add(
    "_ sources _", source_kind, details, lambda *parts: t.Each(kind) if (kind := _source_with(*parts)) else None
)
sources.add(
    "_ sources (and|and/or) _ sources",
    described,
    described,
    lambda first, second: t.Each(t.Filter(any_of=(first.filter, second.filter))),
)
chosen_source.add(
    "(a|an) _ source of your choice _",
    source_kind,
    details,
    lambda *parts: t.Chosen(kind) if (kind := _source_with(*parts)) else None,
)
chosen_source.add("_ of your choice", a_noun, lambda kind: t.Chosen(kind) if kind.zone == "battlefield" else None)

dealer: Rule[Pattern] = Rule()
dealer.add("_", sources, lambda source: (source,))
dealer.add("(a|an|any) _", one_source, lambda kind: _ANYTHING if kind == t.Filter() else (t.Each(kind),))
dealer.add("another _ _", here, one_source, lambda at, kind: (rest := other(Noun(kind), at)) and (t.Each(rest.filter),))
dealer.add("_", a_noun, lambda kind: (t.Each(kind),) if kind.zone in ("battlefield", "stack") else None)

one_victim: Rule[t.Ref] = Rule()
one_victim.include(one_recipient)
one_victim.let("a player", t.EVERYONE)
one_victim.let("an opponent", t.OPPONENTS)
one_victim.add("_", a_noun, lambda kind: t.Each(kind) if kind.zone == "battlefield" else None)
victim: Rule[Pattern] = Rule()
victim.let("", _ANYTHING)
victim.let("to a (permanent|creature) or player", _ANYTHING)
victim.add(
    "to _", listing(one_victim, "or|and/or|and"), lambda parts: (parts[0] if len(parts) == 1 else t.Together(parts),)
)
by_whom: Rule[Pattern] = Rule()
by_whom.let("", _ANYTHING)
by_whom.add("by _", dealer, lambda source: source)

sized_damage: Rule[t.Replace] = Rule()
sized_damage.add("_", damage, lambda kind: t.Replace("damage", combat=kind[0]))
sized_damage.add(
    "_ _",
    comparison,
    damage,
    lambda limit, kind: t.Replace("damage", combat=kind[0], condition=t.Compare(THAT_MUCH, *limit)),
)

Course = tuple[Pattern, t.Duration]
to_whom: Rule[Course] = Rule()
to_whom.let("", (_ANYTHING, "forever"))
to_whom.add("_ _", victim, this_turn, lambda to, time: (to, time))
to_whom.add("this turn _", victim, lambda to: None if to == _ANYTHING else (to, "end of turn"))


def _dealt(hit: t.Replace, course: Course, source: Pattern) -> t.Replace:
    return replace(hit, subject=course[0][0], source=source[0], duration=course[1])


event.add("_ would deal _ _", dealer, sized_damage, to_whom, lambda source, hit, course: _dealt(hit, course, source))
event.add("_ would be dealt _ _", sized_damage, to_whom, by_whom, _dealt)

event.add(
    "_ would be dealt _ _",
    one_victim,
    sized_damage,
    this_turn,
    lambda to, hit, time: _dealt(hit, ((to,), time), _ANYTHING),
)

coming: Rule[t.Replace] = Rule()
"""Damage as a noun: "combat damage that would be dealt to you this turn"."""
coming.add("_ that would be dealt _ _", sized_damage, to_whom, by_whom, _dealt)
coming.add(
    "_ that would be dealt _ by _ this turn",
    sized_damage,
    victim,
    dealer,
    lambda hit, to, source: _dealt(hit, (to, "end of turn"), source),
)
coming.add(
    "_ [that] _ would deal _", sized_damage, dealer, to_whom, lambda hit, source, course: _dealt(hit, course, source)
)
share: Rule[t.Replace] = Rule()
share.add("all _", coming, lambda rule: rule)
share.add("the next _ _", number, coming, lambda size, rule: replace(rule, most=size))


def _redirected(rule: t.Replace, to: t.Ref) -> t.Replace | None:
    if rule.event != "damage" or (isinstance(to, Mention) and to.plural):
        return None
    return replace(rule, amount=0, to=about(rule, to))


replaced.add("_ is dealt to _ instead", share, recipient, _redirected)


def _shield(rule: t.Replace) -> t.Prevent | None:
    """Return the plain shield that says the same, for the shapes that have one."""
    if rule.condition or (rule.most is not None and not isinstance(rule.subject, Mention)):
        return None
    subject = rule.subject
    if isinstance(subject, t.Together) and all(isinstance(part, Mention) for part in subject.parts):
        return None
    return t.Prevent(subject, rule.source, rule.most, rule.combat, rule.duration)


def _prevented(rule: t.Replace, at: int) -> Effects | None:
    if rule.duration == "forever":
        return None
    return (_shield(rule) or replace(rule, amount=0, prevents=True), loose(at))


def _always_prevented(rule: t.Replace, at: int) -> Abilities | None:
    shield = _shield(rule) if standing(rule) else None
    if shield is None:
        return None
    # The other order of words, "damage that would be dealt to ...", has its own phrasing.
    source = Mention(at=at, ref=shield.source or t.THIS, verb="unnamed", loose=True) if shield.source else None
    return (t.Prevention(replace(shield, source=source, duration="end of turn")),) if source else None


clause.add("prevent _ _", share, here, _prevented)
holds.add("prevent _ _", share, here, _always_prevented)
whole.add(
    "_ , prevent all _ that would be dealt _",
    duration,
    damage,
    route,
    lambda time, kind, routes: tuple(t.Prevent(to, source, None, kind[0], time) for to, source in routes),
)


def _divided(size: t.Amount, to: Mention) -> t.Effect | None:
    if to.target is None or not to.plural:
        return None
    return t.Prevent(replace(to, target=replace(to.target, divided=size)), amount=size, divided=True)


action.add(
    "prevent the next _ damage that would be dealt this turn to _ , divided as you choose", number, recipient, _divided
)

prevention: Rule[t.Amount] = Rule()
"""What is left of the damage."""
prevention.let("prevent that damage", 0)
prevention.add("prevent _ of that damage", number, lambda size: t.Sum((THAT_MUCH, times(-1, size))))
prevention.add("prevent all but _ of that damage", number, lambda size: size)
prevention.let("prevent half that damage , rounded up", t.Half(THAT_MUCH))
prevention.let("prevent half that damage , rounded down", t.Half(THAT_MUCH, round_up=True))


def _preventing(left: t.Amount, effects: Effects = ()) -> Outcome:
    return lambda rule: doing(replace(rule, amount=left, prevents=True), effects) if rule.event == "damage" else None


def _preventing_only(left: t.Amount, at: int) -> Outcome:
    """ "The next time ..., prevent that damage" is a plain shield where that has a phrasing."""
    return lambda rule: _preventing(left, (loose(at),))(rule)


outcome.add("_ _", prevention, here, _preventing_only)
outcome.add("_ (and|,) _", prevention, chain, _preventing)
ability.add(
    "if _ , _ . _",
    awaited,
    prevention,
    instructions,
    lambda rule, left, effects: standing(_preventing(left, effects)(rule)),
)

changed: Rule[t.Amount] = Rule()
changed.let("(double that|twice that much) damage", t.Product(2, THAT_MUCH))
changed.let("triple that damage", t.Product(3, THAT_MUCH))
changed.add("that much damage plus _", number, lambda size: t.Sum((THAT_MUCH, size)))
changed.add("that much damage minus _", number, lambda size: t.Sum((THAT_MUCH, times(-1, size))))
changed.add("half that damage , rounded _ ,", table({"up": True, "down": False}), lambda up: t.Half(THAT_MUCH, up))
changed.add("_ damage", integer, lambda size: size)

IT = "(it|~|that source|that creature|that spell)"
SAME = "[to that (permanent or player|player or permanent|creature or player|player|creature|permanent)]"
outcome.add(
    f"({IT} deals _ {SAME} instead|instead {IT} deals _ {SAME})",
    changed,
    lambda size: lambda rule: replace(rule, amount=size) if rule.event == "damage" else None,
)
outcome.add(
    f"(that damage is dealt|{IT} deals that damage) to _ instead",
    recipient,
    lambda to: lambda rule: _redirected(rule, to),
)
outcome.let(f"{IT} deals that damage to itself instead", lambda rule: _redirected(rule, DEALER))

its.add("(the|that) source 's _", here, lambda at: Mention(at=at, pronoun="dealer"))
amount.let("the [amount of] damage prevented this way", PREVENTED)
per.let("1 damage prevented this way", PREVENTED)


def _as_replacement(effect: t.Effect) -> t.Replace | None:
    if isinstance(effect, t.Replace):
        return effect if effect.prevents else None
    if not isinstance(effect, t.Prevent) or effect.divided:
        return None
    if effect.amount is not None and isinstance(effect.to, Mention) and effect.to.plural:
        return None
    shield = t.Replace("damage", effect.to, effect.source, effect.combat, amount=0, prevents=True)
    return replace(shield, most=effect.amount, once=effect.once, duration=effect.duration)


def _on_prevention(effects: Effects) -> Sequel:
    change = on_last(lambda effect: (rule := _as_replacement(effect)) and doing(rule, effects))
    return lambda before: change(before) if sum(isinstance(it, t.Prevent) for it in before) < 2 else None


def _for_each_point(effects: Effects) -> Sequel | None:
    match real(effects):
        case (t.PutCounters() | t.CreateToken() as only,):
            return _on_prevention((replace(only, count=scaled(only.count, PREVENTED)),))
    return None


sequel.add("_", statement, lambda effects: _on_prevention(effects) if PREVENTED in t.walk(effects) else None)
sequel.add("for each 1 damage prevented this way , _", clause, _for_each_point)
sequel.add(
    "if damage is prevented this way , _",
    statement,
    lambda effects: _on_prevention((t.If(t.Compare(THAT_MUCH, ">", 0), effects),)),
)


sequel.add(
    "(if|whenever) damage from (a|an) _ is prevented this way [this turn] , _",
    one_source,
    statement,
    lambda kind, effects: _on_prevention((t.If(t.Matches(DEALER, kind), effects),)),
)


def _unpreventable(effects: Effects) -> Effects | None:
    sure = rewritten(effects, lambda node: replace(node, unpreventable=True) if isinstance(node, t.Damage) else None)
    return None if sure == effects else sure


sequel.let("(the|that) damage can't be prevented", _unpreventable)
whole.add("_ and the damage can't be prevented", clause, _unpreventable)
_SURE = (t.Rule("damage can't be prevented"),)
action.let("damage can't be prevented this turn", t.Modify(t.EVERYONE, _SURE))
holds.let("damage can't be prevented", (t.Static(t.EVERYONE, _SURE),))
holds.let(
    "damage that would be dealt by ~ can't be prevented",
    (t.Static(t.THIS, (t.Rule("its damage can't be prevented"),)),),
)
_UNSTOPPABLE = (t.Rule("can't be countered"), t.Rule("its damage can't be prevented"))
holds.let("~ can't be countered and the damage can't be prevented", (t.Static(t.THIS, _UNSTOPPABLE),))
holds.add(
    "double all damage [that] _ would deal",
    dealer,
    lambda source: standing(t.Replace("damage", source=source[0], amount=t.Product(2, THAT_MUCH), duration="forever")),
)


def _to_the_wounded(say: Predicate) -> Sequel:
    """Return the sequel for "a creature dealt damage this way ...", after one `Damage`."""

    def apply(effects: Effects) -> Effects | None:
        hit = effects[0]
        if len(effects) != 1 or not isinstance(hit, t.Damage):
            return None
        wounded = t.Filter(("Creature",), among=hit.to, damaged_by=hit.source)
        said = say(Mention(at=-1, ref=t.Each(wounded), plural=True, verb="unnamed"))
        return (hit, *said) if said and all(isinstance(it, t.Modify) for it in said) else None

    return apply


sequel.add("((a|each) creature|creatures) dealt damage this way _", predicate, _to_the_wounded)
sequel.let(
    "if a permanent dealt damage this way would die this turn , exile it instead",
    lambda effects: (
        (
            effects[0],
            t.Modify(
                t.Each(t.Filter(among=effects[0].to, damaged_by=effects[0].source)), (t.Rule("exiled if it dies"),)
            ),
        )
        if len(effects) == 1 and isinstance(effects[0], t.Damage)
        else None
    ),
)
