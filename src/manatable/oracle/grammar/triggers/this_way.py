"""What the spell or ability itself has done so far: "for each card discarded this way"."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted, group, term
from manatable.oracle.grammar.conditions import fact, one
from manatable.oracle.grammar.filters import merge
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.sentences import sentence, statement
from manatable.oracle.grammar.triggers.deeds import any_counter
from manatable.oracle.grammar.triggers.history import past_noun
from manatable.oracle.parser.combinators import Rule, joined, series, table
from manatable.oracle.parser.symbols import (
    Costs,
    Effects,
    Mention,
    Noun,
    comparison,
    cost,
    costs,
    counter_kind,
    here,
    instructions,
    per,
    picked,
    player,
    quantity,
    this,
)

Done = tuple[t.Outcome, t.Filter]
"""What was done, and what that says of whose object it was."""

_ANY = t.Filter()
_YOURS = t.Filter(owner=t.YOU)
_VERBS: dict[t.Outcome, str] = {
    "created": "create",
    "destroyed": "destroy",
    "discarded": "discard",
    "drawn": "draw",
    "exiled": "exile",
    "milled": "mill",
    "returned": "return",
    "revealed": "reveal",
    "sacrificed": "sacrifice",
    "tapped": "tap",
    "untapped": "untap",
    "countered": "counter",
}
_OF_ONES_OWN = ("created", "discarded", "drawn", "milled", "sacrificed")
"""These are done by the object's controller. The rest are done by the ability's."""

whither: Rule[Done] = table(
    {
        "into exile": ("exiled", _ANY),
        "into (a graveyard|graveyards|their graveyard)": ("put into a graveyard", _ANY),
        "into your graveyard": ("put into a graveyard", _YOURS),
        "into your hand": ("put into a hand", _YOURS),
        "onto the battlefield": ("put onto the battlefield", _ANY),
    }
)
done: Rule[Done] = table({outcome: (outcome, _ANY) for outcome in _VERBS})
done.let("dealt excess damage", ("dealt excess damage", _ANY))
done.let("dealt damage", ("dealt damage", _ANY))
done.let("returned to your hand", ("put into a hand", _YOURS))
done.let("returned to (its owner 's hand|their owners ' hands)", ("put into a hand", _ANY))
done.let("returned to the battlefield", ("put onto the battlefield", _ANY))
done.add("put _", whither, lambda what: what)
befell: Rule[Done] = Rule()
befell.add("(is|are|was|were) _", done, lambda what: what)
befell.let("(dies|die|died)", ("put into a graveyard", t.Filter(not_types=("Instant", "Sorcery"))))
does: Rule[t.Outcome] = table({f"({verb}s?|{outcome})": outcome for outcome, verb in _VERBS.items()})
does.let("drew", "drawn")


def _by(who: Mention, outcome: t.Outcome) -> Done | None:
    if outcome in _OF_ONES_OWN:
        return outcome, t.Filter(controller=who)
    return (outcome, _ANY) if who.ref == t.YOU else None


def _those(kind: Noun, what: Done | None, at: int) -> Mention | None:
    both = what and merge(kind.filter, what[1])
    if not (what and both) or kind.filter.zone not in (None, "battlefield", "stack"):
        return None
    if kind.filter.zone is None:
        both = replace(both, not_states=(*both.not_states, "token"))
    ref = t.ThisWay(what[0], None if both == _ANY else both)
    return Mention(at=at, ref=ref, noun=kind.filter, plural=kind.plural, verb=what[0], loose=True)


those: Rule[Mention] = Rule()
"""Objects with no article: "creature cards exiled this way"."""
those.add("_ _ this way _", past_noun, done, here, _those)
those.add("_ that _ this way _", past_noun, befell, here, _those)
those.add("_ _ _ this way _", past_noun, player, does, here, lambda kind, who, did, at: _those(kind, _by(who, did), at))

those.add("_ you put _ this way _", past_noun, whither, here, _those)

counted.add("_", those, t.Count)
group.add("[the|all] _", those, lambda things: things if things.plural else None)
single.add("(the|all) _", those, lambda things: things)
single.add("each _", those, lambda things: None if things.plural else replace(things, plural=True))
single.add("_", those, lambda things: replace(things, bare=True) if things.plural else None)


wounded: Rule[Mention] = Rule()
"""Any one of those that were dealt damage: "a creature dealt damage this way"."""
wounded.add("(a|an) _", those, lambda things: things if things.verb == "dealt damage" and not things.plural else None)
single.add("_", wounded, lambda things: replace(things, plural=True))
sentence.add(
    "(when|whenever) _ dies this turn , _",
    wounded,
    statement,
    lambda things, effects: (t.Delay(t.EventPattern("dies", things), t.Mode(effects), this_turn=True, repeats=True),),
)


def _pick(least: t.Amount, most: t.Amount | None, things: Mention) -> Mention | None:
    if things.ref is None or least not in (0, most) or things.plural == (most == 1):
        return None
    return replace(things, ref=t.Chosen(t.Filter(zone=None, among=things.ref), most, up_to=least == 0), verb="")


picked.add("(a|an) _", those, lambda things: _pick(1, 1, things))
picked.add("_ _", quantity, those, lambda how_many, things: _pick(how_many.least, how_many.most, things))


def _for_each(things: Mention, effects: Effects) -> Effects | None:
    nodes = list(t.walk(effects))
    speaks_of_it = any(isinstance(node, Mention) and node.pronoun in ("it", "that") for node in nodes)
    if things.plural or any(isinstance(node, t.ForEach) for node in nodes):
        return None
    if not speaks_of_it and any(isinstance(node, Mention) and node.target for node in nodes):
        return None
    member = Mention(at=things.at + 0.25, ref=t.Context("each"), noun=things.noun, loose=True)
    return (t.ForEach(replace(things, plural=True), (t.Remember(member), *effects)),)


sentence.add("for each _ , _", those, statement, _for_each)

# Conditions

Counted = tuple[Noun, tuple[t.Operator, t.Amount]]
so_many: Rule[Counted] = Rule()
so_many.add("(a|an) _", past_noun, lambda kind: None if kind.plural else (kind, (">=", 1)))
so_many.add("another _", past_noun, lambda kind: (Noun(replace(kind.filter, other_than=t.THIS)), (">=", 1)))
so_many.add("_", past_noun, lambda kind: (kind, (">=", 1)) if kind.plural else None)
so_many.add("_ _", comparison, past_noun, lambda limit, kind: (kind, limit))


def _were(how_many: Counted, what: Done | None, at: int) -> t.Condition | None:
    things = _those(how_many[0], what, at)
    if things is None:
        return None
    # `Matches` leaves the object where "it" and "that card" can mean it.
    return t.Matches(things, _ANY) if how_many[1] == (">=", 1) else t.Compare(t.Count(things), *how_many[1])


def _is_among(thing: Mention, what: Done, at: int) -> t.Condition:
    among = Mention(at=at, ref=t.ThisWay(what[0]), verb="unnamed", loose=True)
    return t.Matches(thing, replace(what[1], among=among))


happened: Rule[t.Condition] = Rule()
happened.add("_ _ this way _", so_many, befell, here, _were)
happened.add("_ _ _ this way _", player, does, so_many, here, lambda who, did, kind, at: _were(kind, _by(who, did), at))
happened.add(
    "you returns? _ to your hand this way _",
    so_many,
    here,
    lambda kind, at: _were(kind, ("put into a hand", _YOURS), at),
)
happened.add("you put _ _ this way _", so_many, whither, here, _were)
happened.add("_ _ this way _", one, befell, here, _is_among)
fact.include(happened)
fact.add(
    "_ (didn't|don't|doesn't) _ _ this way _",
    player,
    does,
    so_many,
    here,
    lambda who, did, kind, at: (test := _were(kind, _by(who, did), at)) and t.Not(test),
)
fact.add(
    "you (didn't|don't) put _ _ this way _",
    so_many,
    whither,
    here,
    lambda kind, what, at: (test := _were(kind, what, at)) and t.Not(test),
)
instructions.add(
    "when _ , _", happened, instructions, lambda test, effects: (t.If(test, (t.Delay(None, t.Mode(effects)),)),)
)


def _did(did: t.Outcome, kind: Noun) -> t.Condition | None:
    theirs = merge(kind.filter, t.Filter(controller=t.CANDIDATE_PLAYER))
    return t.Compare(t.Count(t.ThisWay(did, theirs)), ">=", 1) if theirs and did in _OF_ONES_OWN else None


did_so: Rule[t.Condition] = Rule()
did_so.add("_ (a|an) _ this way", does, past_noun, _did)
did_so.add(
    "didn't _ (a|an) _ this way", does, past_noun, lambda did, kind: t.Not(test) if (test := _did(did, kind)) else None
)
did_so.add(
    "controlled (a|an) _ _ this way",
    past_noun,
    done,
    lambda kind, what: (
        t.Compare(t.Count(t.ThisWay(what[0], replace(kind.filter, controller=t.CANDIDATE_PLAYER))), ">=", 1)
        if what[1] == _ANY
        else None
    ),
)
those_who: Rule[t.PlayersWho] = Rule()
those_who.add("_ who _", table({"players?": t.EVERYONE, "opponents?": t.OPPONENTS}), did_so, t.PlayersWho)
counted.add("_", those_who, t.Count)
player.add("each _ _", those_who, here, lambda who, at: Mention(at=at, ref=who, sort="player", plural=True, loose=True))

# Amounts

term.add(
    "the greatest number of _ a player _ this way",
    past_noun,
    does,
    lambda kind, did: (
        t.MostOf(t.EVERYONE, t.Count(t.ThisWay(did, replace(kind.filter, controller=t.CANDIDATE_PLAYER))))
        if did in _OF_ONES_OWN
        else None
    ),
)

_DEALT = t.AmountThisWay("dealt damage")
removed: Rule[t.Amount] = Rule()
removed.add("_ counters?", any_counter, lambda kind: t.AmountThisWay("counters removed", counter=kind))
counted.add("_ removed this way", removed, lambda size: size)
fact.add("_ _ (are|were) removed this way", comparison, removed, lambda limit, size: t.Compare(size, *limit))


cost_list: Rule[Costs] = Rule()
cost_list.add("_", series(cost, ","), joined)


def _any_number_removed(others: Costs, kind: str, source: Mention) -> Costs | None:
    """The number is chosen as X is, so the rest of the cost may not have an X."""
    has_x = any(node == t.X() or (isinstance(node, t.PayMana) and "X" in node.cost) for node in t.walk(others))
    return None if has_x else (*others, t.RemoveCounters(source, kind, t.X()))


costs.add("_ , remove any number of _ counters from _", cost_list, counter_kind, this, _any_number_removed)
term.let("the [amount of] damage dealt this way", _DEALT)
per.let("1 damage dealt this way", _DEALT)
counted.let("cards? looked at while scrying this way", t.EventAmount())
_EXCESS = t.AmountThisWay("dealt excess damage")
term.let("the [amount of] excess damage dealt this way", _EXCESS)
fact.let("excess damage was dealt [to a permanent] this way", t.Compare(_EXCESS, ">=", 1))
fact.add(
    "excess damage was dealt to a _ this way _",
    past_noun,
    here,
    lambda kind, at: None if kind.filter == _ANY else _were((kind, (">=", 1)), ("dealt excess damage", _ANY), at),
)
fact.add(
    "excess damage was dealt to _ this way _",
    one,
    here,
    lambda thing, at: _is_among(thing, ("dealt excess damage", _ANY), at),
)
