"""Copies: tokens, permanents that enter as or become one, and spells."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import counters
from manatable.oracle.grammar.changes import change, gift, in_order, predicate
from manatable.oracle.grammar.filters import a_noun
from manatable.oracle.grammar.lasting.forms import form
from manatable.oracle.grammar.passages import sequel
from manatable.oracle.grammar.phrases.abilities import ability as ability_on_the_stack
from manatable.oracle.grammar.references import single
from manatable.oracle.parser.combinators import Rule, flag, joined, listing, maybe, series, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Abilities,
    Changes,
    Effects,
    Mention,
    ability,
    action,
    clause,
    condition,
    count,
    duration,
    here,
    noun,
    objects,
    per,
    player,
    pronoun,
    result,
)
from manatable.oracle.tree.verbs import ChangeTargets

_THIS_ABILITY = t.CopyDetail("this ability")

exception: Rule[Changes] = Rule()
exception.add("[it|he|she|they|the token|the tokens|those creatures] _", change, lambda made: made)
exception.add("they're _", form, lambda made: made)
exception.let("they're not legendary", (t.Become(drop=("Legendary",)),))
exception.let("(its|his|her) name is ~", (t.CopyDetail("own name"),))
exception.let("[it|he|she] has this ability", (_THIS_ABILITY,))
exception.add(
    "[it|he|she] has _ [,] and this ability", series(gift, ","), lambda gifts: (t.Grant(joined(gifts)), _THIS_ABILITY)
)


def _writable(parts: tuple[Changes, ...]) -> Changes | None:
    """Exceptions become part of the copy's face, so each must be something that a card can print."""
    made = in_order(parts)
    for it in made or ():
        printable = isinstance(it, t.Grant) and all(one.text for one in it.abilities)
        if not (printable or isinstance(it, t.SetStats | t.CopyDetail) or (isinstance(it, t.Become) and not it.chosen)):
            return None
    return made


exceptions: Rule[Changes] = Rule()
exceptions.let("", ())
exceptions.add("[,] except _", listing(exception, "and"), _writable)

# Tokens

token_copies: Rule[Effects] = Rule()


def _tokens(size: t.Amount, tapped: bool, what: Mention, made: Changes, at: int) -> Effects:
    several = size != 1 or what.plural
    return t.CopyToken(what, size, made, tapped=tapped), result(at, "created", t.Filter(states=("token",)), several)


token_copies.add(
    "_ _ tokens? (that 's a copy|that are copies) of _ _ _", count, flag("tapped"), objects, exceptions, here, _tokens
)
clause.add("[you] create _", token_copies, lambda effects: effects)
clause.add(
    "_ creates _",
    player,
    token_copies,
    lambda who, effects: tuple(replace(it, player=who) if isinstance(it, t.CopyToken) else it for it in effects),
)

# Permanents

predicate.add(
    "becomes? (a copy|copies) of _ _ _",
    objects,
    maybe(duration, "forever"),
    exceptions,
    lambda model, time, made: None if model.plural else lambda what: (t.BecomeCopy(what, model, made, time),),
)

model: Rule[t.Filter] = Rule()
model.add("any _", noun, lambda kind: None if kind.plural else kind.filter)
model.include(a_noun)
entry: Rule[Effects] = Rule()
entry.add("it enters with _ on it", counters, lambda placed: (t.PutCounters(t.THIS, *placed),))
entry.add(
    "it enters with _ on it if it 's _",
    counters,
    a_noun,
    lambda placed, kind: (t.If(t.Matches(t.THIS, kind), (t.PutCounters(t.THIS, *placed),)),),
)
differences: Rule[tuple[Changes, Effects]] = Rule()
differences.let("", ((), ()))
differences.add("_", exceptions, lambda made: (made, ()) if made else None)
differences.add(", except _", listing(entry, "and"), lambda ways: ((), joined(ways)))
differences.add(
    ", except _ [,] and _",
    series(entry, ","),
    exception,
    lambda ways, last: (made, joined(ways)) if (made := _writable((last,))) else None,
)
differences.add(
    ", except _ [,] and _",
    series(exception, ","),
    entry,
    lambda parts, way: (made, way) if (made := _writable(parts)) else None,
)


def _enter_as(tapped: bool, kind: t.Filter, time: t.Duration, but: tuple[Changes, Effects]) -> Effects | None:
    then = (*([t.Tap(t.THIS)] if tapped else []), *but[1])
    return (t.BecomeCopy(t.THIS, t.Chosen(kind, up_to=True), but[0], time, then),) if kind.zone else None


as_a_copy: Rule[Effects] = Rule()
as_a_copy.add(
    "you may have ~ enter _ as a copy of _ _ _",
    flag("tapped"),
    model,
    maybe(duration, "forever"),
    differences,
    _enter_as,
)
ability.add("_ .", as_a_copy, lambda effects: (t.AsEnters(effects, copying=True),))
ability.add(
    "if _ , _ .", condition, as_a_copy, lambda test, effects: (t.AsEnters((t.If(test, effects),), copying=True),)
)

# Spells

_SPELL = t.Filter(zone="stack")
_NEW_TARGETS = "may choose [a] new targets? for (the copy|that copy|the copies)"

spell: Rule[Mention] = Rule()
spell.add("_", single, lambda what: what if what.ref == t.THIS or (what.noun and what.noun.zone == "stack") else None)
spell.add("it _", here, lambda at: pronoun("that", at, _SPELL))
repeats: Rule[t.Amount] = table({"": 1, "twice": 2, "x times": t.X(), "three times": 3})
repeats.add("for each _", per, lambda size: size)
aimed_anew = flag(f"([,] and [you]) {_NEW_TARGETS}")
action.add("copy _ _ _", spell, repeats, aimed_anew, t.CopySpell)


def _with_new_targets(effects: Effects) -> Effects | None:
    aimed = rewritten(effects, lambda node: replace(node, new_targets=True) if isinstance(node, t.CopySpell) else None)
    return None if aimed == effects else aimed


sequel.let(f"you {_NEW_TARGETS}", _with_new_targets)


def _copies_itself(test: t.Condition | None, size: t.Amount, also: t.Condition | None, anew: bool) -> Abilities:
    copy = t.CopySpell(t.THIS, size, anew)
    mode = t.Mode((t.If(also, (copy,)) if also else copy,))
    return (t.Triggered((t.EventPattern("cast", t.THIS),), test, modes=(mode,)),)


before: Rule[tuple[t.Condition | None]] = table({"": (None,)})
before.add("if _ ,", condition, lambda test: (test,))
after: Rule[tuple[t.Condition | None]] = table({"": (None,)})
after.add("if _", condition, lambda test: (test,))
ability.add(
    "when you cast ~ , _ copy it _ _ . _",
    before,
    repeats,
    after,
    flag(f"you {_NEW_TARGETS} ."),
    lambda test, size, also, anew: _copies_itself(test[0], size, also[0], anew),
)

# New targets

aimed: Rule[Mention] = Rule()
aimed.include(ability_on_the_stack)
aimed.add("_", single, lambda what: what if what.target and what.noun and what.noun.zone == "stack" else None)


def _with_one_target(what: Mention) -> Mention | None:
    def narrowed(kind: t.Filter | None) -> t.Filter | None:
        return kind and replace(kind, states=(*kind.states, "single-target"))

    spec = what.target
    if spec is None:
        return None
    return replace(
        what, target=replace(spec, filter=narrowed(spec.filter), ability_filter=narrowed(spec.ability_filter))
    )


action.add(
    "change the target of _ with a single target",
    aimed,
    lambda what: ChangeTargets(one) if (one := _with_one_target(what)) else None,
)
action.add("you may choose new targets for _", aimed, lambda what: ChangeTargets(what, optional=True))
action.add("change a target of _ to ~", aimed, lambda what: ChangeTargets(what, to=t.THIS))
