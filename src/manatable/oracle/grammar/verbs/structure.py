"""Sentences that repeat, offer a choice of deeds, or replace the one before. Most give way to a closer reading."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted
from manatable.oracle.grammar.changes import Predicate, permanents, predicate, predicated
from manatable.oracle.grammar.costs import as_costs
from manatable.oracle.grammar.passages import Sequel, on_last, passage, replaces_only_part, sequel
from manatable.oracle.grammar.player_actions import chosen_by, doings, done_by, in_a_row, offers, payment
from manatable.oracle.grammar.sentences import chain, has_target, is_open_ended, price, real, sentence, statement, whole
from manatable.oracle.grammar.verbs.libraries import loosely
from manatable.oracle.parser.combinators import Rule, listing, several, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Deed,
    Effects,
    LeadingIf,
    Mention,
    action,
    amount,
    clause,
    condition,
    deeds,
    here,
    its,
    loose,
    number,
    per,
    plain,
    player,
    things,
)
from manatable.oracle.parser.vocabulary import CARD_TYPES
from manatable.oracle.tree import verbs as v

EACH = t.Context("each")


def _mentions(effects: Effects) -> list[Mention]:
    return [node for node in t.walk(effects) if isinstance(node, Mention)]


def _types(kind: t.Filter | None) -> set[str]:
    return {name for node in t.walk(kind or ()) if isinstance(node, t.Filter) for name in node.types}


# Repeating


def _for_each(size: t.Amount, at: int, effects: Effects) -> Effects | None:
    """Read "for each ..., do this". If a pronoun follows, it means the present one."""
    if has_target(effects):
        return None
    words = [it for it in _mentions(effects) if it.pronoun in ("it", "that", "they")]
    if not words:
        # Twice loose, since a multiplied amount says the same more simply.
        return t.Repeat(size, effects), loose(at), loose(at + 0.1)
    if not isinstance(size, t.Count):
        return None
    if isinstance(size.of, t.Players):
        one = Mention(at=at, ref=EACH, sort="player")
    elif isinstance(size.of, t.Each):
        kind = size.of.filter
        called = {name for it in words for name in _types(it.noun)}.intersection(CARD_TYPES)
        if not called <= _types(kind) or kind.zone == "hand":
            return None
        one = Mention(at=at, ref=EACH, noun=kind)
    else:
        return None
    return t.ForEach(size.of, (t.Remember(one), *effects)), loose(at)


def _for_each_of(group: Mention, at: int, effects: Effects) -> Effects | None:
    one = Mention(at=at, ref=EACH, noun=group.noun)
    return (t.ForEach(group, (t.Remember(one), *effects)),) if group.plural and not has_target(effects) else None


sentence.add("for each _ _ , _", counted, here, statement, _for_each)
sentence.add("for each of _ _ , _", things, here, statement, _for_each_of)
_COUNTABLE = (t.Sacrifice, t.CreateToken, t.CopyToken, t.Proliferate, t.Discard, v.Manifest)


def _once_for_each(effects: Effects, at: int, size: t.Amount) -> Effects | None:
    steps = real(effects)
    if len(steps) == 1 and isinstance(steps[0], _COUNTABLE):
        return t.Repeat(size, effects), loose(at)
    if len(steps) == 1 and isinstance(steps[0], t.ForEach) and (inner := _once_for_each(steps[0].effects, at, size)):
        return (replace(steps[0], effects=inner),)
    return None


how_often: Rule[t.Amount] = Rule()
how_often.let("twice", 2)
how_often.add("_ times", number, lambda size: size)
how_often.add("that many times _", here, lambda at: t.Count(Mention(at=at, pronoun="that much")))
chain.add("_ [once] for each _ _", clause, here, per, _once_for_each)


def _so_often(effects: Effects, size: t.Amount, at: int) -> Effects | None:
    is_vague = any(isinstance(node, t.May | t.Modify) for node in effects) or len(real(effects)) > 3
    return None if is_vague else (t.Repeat(size, effects), loose(at))


chain.add("_ _ _", clause, how_often, here, _so_often)


def _each_does(what: Mention, at: int, predicates: tuple[Predicate, ...]) -> Effects | None:
    """Read a deed of one permanent as done by each of several: "each Elf you control explores"."""
    if not what.plural or predicated(what, predicates):
        return None
    effects = predicated(Mention(at=what.at + 0.1, ref=EACH, verb="subject", noun=what.noun), predicates)
    if effects is None or any(isinstance(it, t.Damage) and it.divided for it in effects):
        return None
    return t.ForEach(what if what.target else replace(what, verb="unnamed"), effects), loose(at)


clause.add("_ _ _", permanents, here, listing(predicate, "and"), _each_does)
its.add("their _", here, lambda at: Mention(at=at, pronoun="each", loose=True))


def _sharing_duration(first: Effects, at: int, second: Effects) -> Effects | None:
    """Read "A gets +1/+0 and B gains haste until end of turn". A boost is never for good, so both are timed."""
    boost, timed = first[-1], second[0]
    if len(first) > 1 or not (isinstance(boost, t.Modify) and isinstance(timed, t.Modify)):
        return None
    if not is_open_ended(boost) or is_open_ended(timed) or not any(isinstance(it, t.Boost) for it in boost.changes):
        return None
    return replace(boost, duration=timed.duration), *second, loose(at)


chain.add("_ [,] and _ _", clause, here, clause, _sharing_duration)


# Who does it


def acting(effects: Effects) -> Deed:
    """Return a deed that makes its player the one who picks whatever the effects leave to choose."""

    def do(who: t.Ref) -> Effects:
        return rewritten(effects, lambda node: chosen_by(who, node) if isinstance(node, Mention) else None)

    return do


clause.add(
    "(you|also|you also) _ _",
    here,
    action,
    lambda at, it: None if isinstance(it, t.Modify) and not _is_theft(it) else (it, loose(at)),
)
doings.add("also _", doings, lambda do: do)


def _is_theft(effect: t.Modify) -> bool:
    return effect.changes == (t.Control(),)


# A choice of deeds


def _one_of(options: tuple[Deed, ...], who: t.Ref) -> t.OneOf | None:
    made = [option(who) for option in options]
    steps = tuple(real(it or ()) for it in made)
    aims = any(has_target(option(t.YOU) or ()) for option in options)
    return t.OneOf(steps) if all(steps) and not aims else None


def _must_choose(options: tuple[Deed, ...], at: int) -> Deed:
    def do(who: t.Ref) -> Effects | None:
        choice = _one_of(options, who)
        return (loose(at), t.May((choice,), player=who, forced=True)) if choice else None

    return do


def _may_choose(options: tuple[Deed, ...], at: int) -> Deed:
    return lambda who: (loose(at), t.May((choice,), player=who)) if (choice := _one_of(options, who)) else None


either_price = several(price, "or")
doings.add("_ _", either_price, here, _must_choose)
doings.add("may _ _", either_price, here, _may_choose)
whole.add("_ _", either_price, here, lambda options, at: _must_choose(options, at)(t.YOU))
whole.add("you may _ _", either_price, here, lambda options, at: _may_choose(options, at)(t.YOU))


def _unless_either(effects: Effects, who: Mention, options: tuple[Deed, ...], at: int) -> Effects | None:
    choice = None if who.plural else _one_of(options, who)
    return (loose(at), t.May((choice,), otherwise=effects, player=who)) if choice else None


def _unless(effects: Effects, who: Mention, at: int, pay: Deed) -> Effects | None:
    paid = None if who.plural else as_costs(pay(who))
    return paid and (loose(at), t.May(paid, otherwise=effects, player=who))


def _each_unless_either(who: Mention, do: Deed, options: tuple[Deed, ...], at: int) -> Effects | None:
    def decide(one: t.Ref) -> Effects | None:
        choice, effects = _one_of(options, one), do(one)
        return (t.May((choice,), otherwise=effects, player=one),) if choice and effects else None

    return done_by(who, loosely(at, decide)) if who.plural else None


whole.add("_ unless _ _ _", clause, player, either_price, here, _unless_either)
whole.add("_ _ unless (they|that player) _ _", player, doings, either_price, here, _each_unless_either)
whole.add(
    "you may _ unless _ _ _", clause, player, here, price, lambda do, who, at, pay: _unless((t.May(do),), who, at, pay)
)
whole.add("unless _ _ _ , _", player, here, price, chain, lambda who, at, pay, do: _unless(do, who, at, pay))

# "Any player may"

anyone = table({"any player": t.EVERYONE, "any opponent": t.OPPONENTS})
dare: Rule[Deed] = Rule()
"""What a player can choose to do or to have happen."""
dare.include(offers)
lets: Rule[Deed] = Rule()
lets.add("(have|has) _ _", permanents, predicate, lambda what, say: lambda _: say(what))
lets.add("(have|has) you _", in_a_row, lambda do: lambda _: do(t.YOU))
dare.include(lets)
doings.add("may _", lets, lambda do: lambda who: (steps := do(who)) and (t.May(steps, player=who),))


def _anyone_may(who: t.Ref, at: int, do: Deed, otherwise: Effects = ()) -> Effects | None:
    one = Mention(at=at, ref=EACH, sort="player")
    steps = do(one)
    return steps and (t.May((t.Remember(one), *steps), otherwise=otherwise, player=who, anyone=True),)


whole.add("_ _ may _", anyone, here, dare, _anyone_may)
pays: Rule[Deed] = Rule()
pays.add("pays _", payment, lambda pay: pay)
whole.add(
    "_ unless _ _ _", clause, anyone, here, pays, lambda effects, who, at, pay: _anyone_may(who, at, pay, effects)
)
whole.add("unless _ _ _ , _", anyone, here, pays, chain, _anyone_may)
whole.add(
    "_ unless _ _",
    clause,
    player,
    lets,
    lambda effects, who, do: (
        (t.May(steps, otherwise=effects, player=who),) if not who.plural and (steps := do(who)) else None
    ),
)


def _if_anyone(taken: bool, effects: Effects) -> Sequel:
    def change(offer: t.Effect) -> t.Effect | None:
        if not (isinstance(offer, t.May) and offer.anyone) or (offer.then if taken else offer.otherwise):
            return None
        return replace(offer, then=effects) if taken else replace(offer, otherwise=effects)

    return on_last(change)


sequel.add("if _ does , _", table({"a player": True, "no one": False}), statement, _if_anyone)

# Outcomes


def _can_fail(effect: t.Effect) -> bool:
    """Whether the table can tell beforehand if an effect will be done."""
    vague = any(isinstance(node, t.Chosen) and (node.up_to or node.count is None) for node in t.walk(effect))
    return isinstance(effect, t.Cost) and not vague and not isinstance(effect, t.PutCounters | t.LoseLife)


def _if_done(at: int, then: Effects, otherwise: Effects) -> Sequel:
    """Return the sequel for "if you do" or "if you can't" after an instruction that is not a choice."""

    def apply(before: Effects) -> Effects | None:
        steps = real(before)
        if len(steps) == 1 and isinstance(branch := steps[0], t.If) and not (branch.otherwise or otherwise):
            inner = apply(branch.then)
            return (replace(branch, then=inner),) if inner else None
        if not steps or (then and len(steps) > 1) or not _can_fail(steps[-1]):
            return None
        index = max(n for n, step in enumerate(before) if step is steps[-1])
        return *before[:index], loose(at), t.May(before[index:], then, otherwise, forced=True)

    return apply


def _is_one_role(loop: t.ForEach) -> bool:
    """Whether a loop only makes a Role for one required target."""
    bearer = loop.of.target if isinstance(loop.of, Mention) else None
    is_role = any(isinstance(it, t.TokenSpec) and "Role" in it.subtypes for it in t.walk(loop))
    return is_role and bearer is not None and bearer.least == bearer.most == 1


def _when_done(at: int, effects: Effects) -> Sequel:
    reflex = (t.Delay(None, t.Mode(effects)),)

    def apply(before: Effects) -> Effects | None:
        steps = real(before)
        if len(steps) == 1 and isinstance(steps[0], t.CreateToken) and isinstance(steps[0].count, int):
            return *before, loose(at), t.May((), reflex, forced=True)
        if len(steps) == 1 and isinstance(placed := steps[0], t.PutCounters) and plain(placed.on) == t.THIS:
            is_there = t.Compare(t.Count(t.Each(t.Filter(among=t.THIS))), ">=", 1)
            return *before, loose(at), t.May((), (t.If(is_there, reflex),), forced=True)
        if len(steps) == 1 and isinstance(role := steps[0], t.ForEach) and _is_one_role(role):
            is_made = t.Compare(t.Count(t.ThisWay("created")), ">=", 1)
            return *before, loose(at), t.May((), (t.If(is_made, reflex),), forced=True)
        return _if_done(at, reflex, ())(before)

    return apply


sequel.add("if you do _ , _", here, statement, lambda at, effects: _if_done(at, effects, ()))
sequel.add("if you can't _ , _", here, statement, lambda at, effects: _if_done(at, (), effects))
sequel.add("when you do _ , _", here, statement, _when_done)
passage.add(
    "pay _ . if you can't , _ .",
    payment,
    statement,
    lambda pay, effects: (due := pay(t.YOU)) and (t.May(due, otherwise=effects, forced=True),),
)


def _if_they_cannot(effects: Effects) -> Sequel:
    def change(step: t.Effect) -> t.Effect | None:
        who = _actor(step)
        return t.May((step,), otherwise=effects, player=who, forced=True) if who and not who.plural else None

    return lambda before: on_last(change)(before) if len(real(before)) == 1 else None


def _actor(step: t.Effect) -> Mention | None:
    """The player who must discard or sacrifice something."""
    who = step.player if isinstance(step, t.Discard) else None
    if isinstance(step, t.Sacrifice) and isinstance(choice := plain(step.what), t.Chosen):
        who = choice.chooser
    return who if isinstance(who, Mention) else None


sequel.add("if (they|that player|the player) can't , _", statement, _if_they_cannot)


def _each_who(outcome: str, at: int, do: Deed) -> Sequel:
    """Return the sequel for "each opponent who can't ...", after something that each of them may or must do."""
    one = Mention(at=at, ref=EACH, sort="player")

    def change(loop: t.Effect) -> t.Effect | None:
        if isinstance(loop, t.Discard) and isinstance(loop.player, Mention) and loop.player.plural:
            loop = t.ForEach(loop.player, (replace(loop, player=replace(one, at=loop.player.at + 0.1)),))
        effects = do(one)
        if not isinstance(loop, t.ForEach) or len(real(loop.effects)) != 1 or not effects or has_target(effects):
            return None
        (step,) = real(loop.effects)
        if outcome == "can't" and (who := _actor(step)):
            step = t.May((step,), player=who, forced=True)
        elif outcome == "can't" or not isinstance(step, t.May) or step.then or step.otherwise:
            return None
        effects = (t.Remember(one), *effects)
        step = replace(step, then=effects) if outcome == "does" else replace(step, otherwise=effects)
        return replace(loop, effects=(step,))

    return lambda before: on_last(change)(before) if len(real(before)) == 1 else None


outcome = table({"can't": "can't", "(does|did)": "does", "(doesn't|didn't)": "doesn't"})
side = table({"opponent": t.OPPONENTS, "player": t.EVERYONE})


def _among(who: t.Ref, change: Sequel) -> Sequel:
    """Limit a sequel to a sentence that is about these same players."""
    return lambda before: change(before) if any(it.ref == who and it.plural for it in _mentions(before)) else None


sequel.add(
    "[then] each _ who _ _ _", side, outcome, here, deeds, lambda who, it, at, do: _among(who, _each_who(it, at, do))
)
sequel.add(
    "for each _ who _ _ , _",
    side,
    outcome,
    here,
    statement,
    lambda who, it, at, effects: _among(who, _each_who(it, at, lambda _: effects)),
)

# "Instead"


def _replaces(old: t.Effect, new: Effects) -> bool:
    """Whether new effects plainly stand in for the old one: one is of its kind, or they act on what it targets."""
    kinds = {type(node) for node in t.walk(new)}
    if isinstance(old, t.May):
        return not old.then and bool(old.otherwise) and type(old.otherwise[0]) in kinds
    if isinstance(old, t.CreateToken):
        return bool(kinds & {t.CreateToken, t.CopyToken})
    if isinstance(old, t.If) and not isinstance(old, LeadingIf):
        return not old.otherwise and type(old.then[0]) in kinds
    refers_back = has_target((old,)) and any(it.pronoun in ("it", "that", "them") for it in _mentions(new))
    return not isinstance(old, t.If | t.Search | t.Dig) and (type(old) in kinds or refers_back)


def _instead(test: t.Condition, at: int, effects: Effects) -> Sequel:
    def apply(before: Effects) -> Effects | None:
        steps = real(before)
        if len(steps) != 1 or has_target(effects) or any(it.pronoun == "as before" for it in _mentions(effects)):
            return None
        (old,), new = steps, effects
        if isinstance(old, t.May) and old.then and not old.otherwise:
            inner = apply(old.then)
            return (replace(old, then=inner),) if inner else None
        if replaces_only_part(old, new) or not _replaces(old, new):
            return None
        if isinstance(old, t.Modify) and len(new) == 1 and isinstance(again := new[0], t.Modify):
            # "It gets -4/-4 instead" lasts as long as what it replaces.
            new = (replace(again, duration=old.duration),) if is_open_ended(again) else new
        if isinstance(offer := new[-1], t.May):
            if len(real(new)) > 1 or offer.then or offer.otherwise:
                return None
            new = (replace(offer, otherwise=before),)
        return loose(at), t.If(test, new, before)

    return apply


sequel.add("if _ _ , (_ instead|instead _)", condition, here, statement, _instead)
sequel.add("_ instead _ if _", chain, here, condition, lambda effects, at, test: _instead(test, at, effects))

# A condition on the last clause alone


def _last_if(first: Effects, effects: Effects, at: int, test: t.Condition) -> Effects:
    return *first, loose(at), t.If(test, effects)


# The empty second arm keeps "if you don't" away, which would have to cover a false condition too.
whole.add("you may _ _ if _", clause, here, condition, lambda do, at, test: (t.If(test, (t.May(do),), (loose(at),)),))
whole.add("_ , then _ _ if _", clause, clause, here, condition, _last_if)
whole.add(
    "you may pay _ and _ _",
    payment,
    here,
    clause,
    lambda pay, at, more: (
        (due := pay(t.YOU)) and (loose(at), t.May((*due, *more))) if t.X() not in t.walk(pay(t.YOU) or ()) else None
    ),
)

# An X that is defined once and used again later


def _uses_x(effect: t.Effect) -> bool:
    return t.X() in t.walk(effect)


def _with_x(effects: Effects, size: t.Amount, at: int, rest: Effects = ()) -> Effects | None:
    first = next((n for n, effect in enumerate(effects) if _uses_x(effect)), None)
    if first is None or isinstance(effects[first], t.ForEach) or _uses_x(v.SetX(size)):
        return None
    return *effects[:first], v.SetX(size), loose(at), *effects[first:], *rest


sentence.add("_ , where x is _ _ , [then|and] _", whole, amount, here, statement, _with_x)
sentence.add("_ , where x is _ _", whole, amount, here, _with_x)
