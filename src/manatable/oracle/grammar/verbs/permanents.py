"""More that is done to permanents and players: counters of any kind, attaching, exchanging, life totals."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import loyalty_cost
from manatable.oracle.grammar.actions import counters, permanents, placing
from manatable.oracle.grammar.changes import Predicate, predicate, timed
from manatable.oracle.grammar.filters import a_noun, others
from manatable.oracle.grammar.player_actions import payment, victims
from manatable.oracle.grammar.references import DAMAGEABLE, ONE, one_recipient, single, targeted, together
from manatable.oracle.grammar.verbs.groups import either_person
from manatable.oracle.grammar.verbs.libraries import loosely
from manatable.oracle.grammar.verbs.structure import EACH, acting
from manatable.oracle.parser.combinators import Rule, joined, listing, maybe, several, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Costs,
    Deed,
    Effects,
    Mention,
    Noun,
    Quantity,
    action,
    amount,
    boost_pair,
    clause,
    cost,
    count,
    counter_kind,
    deeds,
    duration,
    here,
    its,
    loose,
    noun,
    number,
    objects,
    picked,
    plain,
    player,
    pronoun,
    quantity,
    result,
    things,
    whose,
)
from manatable.oracle.tree import verbs as v

any_kind = maybe(counter_kind, "")
_TAKE = v.MoveCounters(t.THIS)
some_counters: Rule[v.MoveCounters] = Rule()
some_counters.add("_ _ counters?", count, any_kind, lambda size, kind: replace(_TAKE, kind=kind, count=size))
some_counters.add(
    "up to _ _ counters?", number, any_kind, lambda n, kind: replace(_TAKE, kind=kind, count=n, up_to=True)
)
some_counters.add("any number of _ counters", any_kind, lambda kind: replace(_TAKE, kind=kind, count=None, up_to=True))
some_counters.add("all _ counters", any_kind, lambda kind: replace(_TAKE, kind=kind, count=None))


def _taken(how: v.MoveCounters, source: Mention, at: int, to: Mention | None = None) -> Effects | None:
    if (to and to.plural) or (to and source.plural and how.count is not None):
        return None
    return replace(how, source=source, to=to), loose(at)


clause.add("remove _ from _ _", some_counters, permanents, here, _taken)
clause.add("move _ from _ _ onto _", some_counters, permanents, here, permanents, _taken)
clause.add(
    "double the number of _ on _ _",
    table({"each kind of counter": ""}),
    things,
    here,
    lambda kind, on, at: (v.CopyCounters(on, kind=kind), loose(at)),
)
clause.add(
    "double the number of _ counters on _ _",
    counter_kind,
    things,
    here,
    lambda kind, on, at: (v.CopyCounters(on, kind=kind), loose(at)),
)
action.add("put _ _ counters on _", its, any_kind, permanents, lambda model, kind, to: v.CopyCounters(to, model, kind))
action.add(
    "put those counters _ on _", here, permanents, lambda at, to: v.CopyCounters(to, pronoun("had counters", at))
)
kinds: Rule[tuple[tuple[str, t.Amount], ...]] = Rule()
kinds.add("[your choice of] _", several(counters, "or"), lambda options: options)
kinds.add(
    "your choice of (a|an) _ counter", several(counter_kind, "or"), lambda names: tuple((name, 1) for name in names)
)
action.add(
    "put _ on _",
    kinds,
    things,
    lambda options, on: t.OneOf(tuple((t.PutCounters(on, *it),) for it in options)),
)
either_person("put{s} _ _", listing(placing, "and"), here, lambda parts, at: loosely(at, acting(joined(parts))))
either_person("tap{s} _ _", permanents, here, lambda what, at: loosely(at, acting((t.Tap(what),))))
either_person("untap{s} _ _", permanents, here, lambda what, at: loosely(at, acting((t.Untap(what),))))
action.add(
    "exile _ with _ on it",
    objects,
    counters,
    lambda what, placed: (
        None if placed[0] == "time" and what.ref != t.THIS else t.Move(what, "exile", counters=(placed,))
    ),
)


def _that_many(at: int, kind: Noun, end: int) -> Mention | None:
    choice = t.Chosen(kind.filter, t.Count(pronoun("that much", at)))
    return Mention(at=end, ref=choice, plural=True, noun=kind.filter, loose=True) if kind.filter.zone else None


picked.add("that many _ _ _", here, others, here, _that_many)
action.add(
    "attach _ to _",
    picked,
    permanents,
    lambda what, to: None if to.plural or what.loose else t.Attach(what, to),
)
action.add("unattach _", things, v.Unattach)
action.add("turn _ face down", things, v.TurnFaceDown)
clause.add("turn _ face up _", permanents, here, lambda what, at: (t.TurnFaceUp(what), loose(at)))
action.add("exchange control of _", things, lambda pair: v.ExchangeControl(pair) if pair.plural else None)
clause.add(
    "choose _ _",
    things,
    here,
    lambda what, at: (t.Remember(what), loose(at)) if _are_targets(what) else None,
)


def _are_targets(what: Mention) -> bool:
    parts = what.ref.parts if isinstance(what.ref, t.Together) else ()
    return bool(parts) and all(isinstance(part, Mention) and part.target for part in parts)


action.add("_ fight each other", things, lambda pair: t.Fight(pair, t.Together((pair,))) if pair.plural else None)


def _doubles(both: bool, what: Mention, time: t.Duration) -> t.Effect | None:
    boost = t.Boost(t.StatOf(EACH, "power"), t.StatOf(EACH, "toughness") if both else 0)
    return t.ForEach(what, (t.Modify(EACH, (boost,), time),)) if what.plural else None


action.add("double the _ of _ _", table({"power": False, "power and toughness": True}), things, duration, _doubles)

# Keeping some and losing the rest

_KEPT = -20


def _keeps(choices: tuple[t.Chosen, ...], pool: t.Filter, exile: bool) -> Deed:
    def do(who: t.Ref) -> Effects:
        chooser = None if plain(who) == t.YOU else who
        slots = tuple(t.Recalled(_KEPT - n) for n in range(len(choices)))
        picks = tuple(
            t.Remember(replace(it, filter=replace(it.filter, controller=who), chooser=chooser), slot.slot)
            for it, slot in zip(choices, slots, strict=True)
        )
        rest = t.Each(replace(pool, controller=who, other_than=t.Together(slots)))
        return *picks, t.Move(rest, "exile") if exile else t.Sacrifice(rest)

    return do


def _keeps_some(what: Mention, exile: bool) -> Deed | None:
    choice = what.ref
    if not isinstance(choice, t.Chosen) or not choice.filter.controller or choice.filter.other_than:
        return None
    whose_they_are = choice.filter.controller
    is_own = isinstance(whose_they_are, Mention) and (whose_they_are.pronoun == "they" or whose_they_are.ref == t.YOU)
    return _keeps((choice,), choice.filter, exile) if is_own else None


fate = table({"sacrifices?": False, "exiles?": True})
either_person("choose{s} _ (, then|and) _ the rest", picked, fate, _keeps_some)
deeds.add(
    "chooses (from among the permanents they control _|_ from among the permanents they control) , then _ the rest",
    several(a_noun, "and"),
    fate,
    lambda options, exile: _keeps(tuple(map(t.Chosen, options)), t.Filter(), exile),
)

# Life totals

total: Rule[t.Amount] = Rule()
total.include(number)
total.add("[equal to] _", amount, lambda size: size)
action.add("_ life total becomes _", whose, total, lambda who, size: v.SetLife(size, who))
action.add("double _ life total", whose, lambda who: None if who.plural else t.GainLife(t.StatOf(who, "life"), who))
rounded = table({"up": True, "down": False})
either_person(
    "mill{s} half (your|their) library , rounded _ _",
    rounded,
    here,
    lambda up, at: (
        lambda who: (
            t.Mill(t.Half(t.Count(t.Each(t.Filter(zone="library", controller=who))), up), who),
            result(at, "milled", plural=True),
        )
    ),
)
player.add(
    "the _ of _ _",
    table({"owner": True, "controller": False}),
    single,
    here,
    lambda owner, what, at: (
        None
        if what.plural
        else Mention(at=at, ref=t.OwnerOf(what) if owner else t.ControllerOf(what), sort="player", loose=True)
    ),
)


# Counters as costs, and other costs


def _paid_in_counters(how: v.MoveCounters, source: Mention, shared: bool = False) -> Costs | None:
    if source.target or (how.up_to and how.count is not None) or source.plural != shared:
        return None
    if how.count is None:
        is_x = how.up_to and not shared and bool(how.kind) and source.ref == t.THIS
        return (t.RemoveCounters(source, how.kind, t.X()),) if is_x else None
    if how.kind and not shared:
        return None
    if isinstance(source.ref, t.Chosen):
        source = replace(source, ref=replace(source.ref, filter=replace(source.ref.filter, counter="")))
    return (t.RemoveCounters(source, how.kind, how.count, shared),)


cost.add("remove _ from _", some_counters, permanents, _paid_in_counters)
cost.add("remove _ from among _", some_counters, things, lambda how, source: _paid_in_counters(how, source, True))
loyalty_cost.let("-x", (t.RemoveCounters(t.THIS, "loyalty", t.X()),))
action.add("remove _ from combat", things, v.RemoveFromCombat)

# Choices of what to gain


def _protection(kind: t.Filter) -> Abilities:
    return (t.Keyword("protection", filter=kind),)


def _gains_one(options: tuple[Abilities, ...], time: t.Duration) -> Predicate:
    return lambda what: (t.OneOf(tuple((t.Modify(what, (t.Grant(one),), time),) for one in options)),)


predicate.add(
    "gains? protection from _ or from the color of your choice _",
    table({"artifacts": t.Filter(("Artifact",)), "colorless": t.Filter(states=("colorless",))}),
    duration,
    lambda kind, time: _gains_one(tuple(map(_protection, (kind, *(t.Filter(colors=it) for it in "WUBRG")))), time),
)


def _boost_and_choice(size: tuple[t.Amount, t.Amount], choose: Predicate) -> Predicate:
    """Read "gets +1/+1 and gains your choice of ... until end of turn", where one duration covers both."""

    def say(what: Mention) -> Effects | None:
        match choose(what):
            case (t.OneOf(options=((t.Modify(duration=time),), *_)) as choice,):
                return t.Modify(what, (t.Boost(*size),), time), choice
        return None

    return say


predicate.add("gets? _ and _", boost_pair, predicate, _boost_and_choice)
timed.let(
    "(doesn't|don't) untap during (their|the player 's) next untap step", ((t.Rule("doesn't untap"),), "next untap")
)

# Several things at once


def _with_this(parts: tuple[Mention, ...]) -> tuple[Mention, ...] | None:
    return parts if parts[0].ref == t.THIS and all(isinstance(it.ref, t.Chosen) for it in parts[1:]) else None


def _other_than_this(part: Mention) -> Mention:
    choice = part.ref
    if not isinstance(choice, t.Chosen) or choice.filter.other_than:
        return part
    return replace(part, ref=replace(choice, filter=replace(choice.filter, other_than=t.THIS)))


this_and_more: Rule[tuple[Mention, ...]] = Rule()
this_and_more.add("_", several(objects, "and"), lambda parts: _with_this(tuple(map(_other_than_this, parts))))
victims.include(this_and_more)


def _any_other(size: Quantity, start: int, at: int) -> Mention:
    kind = replace(DAMAGEABLE, other_than=pronoun("other target", start))
    spec = t.TargetSpec(kind, "all", size.least, size.most)
    return Mention(at=at, target=spec, sort="either", plural=size.most != 1, noun=kind, loose=True)


one_recipient.add(
    "(any other|another|a third) _ target _", here, here, lambda start, at: _any_other(ONE, start - 1, at)
)
one_recipient.add("each of _ other _ targets _", quantity, here, here, _any_other)

buried: Rule[Mention] = Rule()


def _in_your_graveyard(size: Quantity, kind: Noun, at: int) -> Mention | None:
    here_it_is = Noun(replace(kind.filter, zone="graveyard", controller=t.YOU), kind.plural)
    return None if kind.filter.zone else targeted(size, here_it_is, at)


buried.add("_ target _ _", maybe(quantity, ONE), noun, here, _in_your_graveyard)
things.add(
    "_ from your graveyard _", several(buried, "and"), here, lambda parts, at: replace(together(parts, at), loose=True)
)

# Energy

payment.add(
    "_ {e}",
    number,
    lambda size: lambda who: (t.RemoveCounters(who, "energy", size),) if isinstance(size, int) else None,
)
either_person("get{s} _ {e}", count, lambda size: lambda who: (t.PutCounters(who, "energy", size),))
either_person(
    "get{s} an amount of {e} equal to _", amount, lambda size: lambda who: (t.PutCounters(who, "energy", size),)
)
