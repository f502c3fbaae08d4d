"""What follows "if", "unless" and "as long as"."""

from msgspec.structs import replace

from manatable.cards.mana import COLORS
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import PARTY, count_of, counted, group
from manatable.oracle.grammar.filters import a_noun, bare, feature, merge, narrowed, others, relation, stat, state
from manatable.oracle.grammar.references import single
from manatable.oracle.parser.combinators import Rule, several, table
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    amount,
    at_least,
    color,
    comparison,
    condition,
    counter_kind,
    here,
    integer,
    player,
)

_ATTACKING = t.Filter(states=("attacking",))
SADDLED = t.Matches(t.THIS, t.Filter(keywords=("saddled",)))
Limit = tuple[t.Operator, t.Amount]

someone: Rule[t.Ref] = Rule()
someone.add("_", player, lambda who: None if who.target else who)
someone.let("an opponent", t.OPPONENTS)
one: Rule[Mention] = Rule()
one.add("_", single, lambda thing: None if thing.plural else thing)
some: Rule[Limit] = Rule()
some.include(comparison)
some.let("(a|an)", (">=", 1))


def _counted(kind: Noun | None, limit: Limit) -> t.Condition | None:
    size = kind and count_of(kind)
    return t.Compare(size, *limit) if size else None


def _counted_for(who: t.Ref, kind: Noun | None, limit: Limit) -> t.Condition | None:
    """Count what a player has. "An opponent" is one of them, so what several have is not added up."""
    if who != t.OPPONENTS or limit == (">=", 1) or kind is None:
        return _counted(kind, limit)
    test = _counted(Noun(replace(kind.filter, controller=t.CANDIDATE_PLAYER)), limit)
    return test and at_least(t.Count(t.PlayersWho(who, test)))


def _controls(who: t.Ref, kind: t.Filter, limit: Limit = (">=", 1)) -> t.Condition | None:
    return _counted_for(who, narrowed(Noun(kind), t.Filter(controller=who)), limit)


def _controls_each(who: t.Ref, kinds: tuple[t.Filter, ...]) -> tuple[t.Condition, ...]:
    parts = [_controls(who, kind) for kind in kinds]
    return tuple(part for part in parts if part) if all(parts) else ()


def _in_zone(kind: Noun, zone: t.Zone, who: t.Ref, limit: Limit) -> t.Condition | None:
    where = merge(kind.filter, t.Filter(zone=zone, controller=who))
    return _counted_for(who, Noun(where), limit) if where else None


def _was(thing: Mention, kind: t.Filter) -> t.Condition | None:
    """Read "it was ...". "If it was kicked" is refused here, because another rule reads it as a cost paid."""
    return None if "kicked" in kind.states and thing.pronoun != "that" else _is(thing, kind)


def _is(thing: Mention, kind: t.Filter) -> t.Condition:
    return t.Matches(thing, replace(kind, zone="battlefield"))


fact: Rule[t.Condition] = Rule()
fact.add("_ controls? _", someone, a_noun, _controls)
fact.add("_ controls? _ _", someone, comparison, others, lambda who, limit, kind: _controls(who, kind.filter, limit))
fact.add("_ (don't|doesn't) control _", someone, a_noun, lambda who, kind: _controls(who, kind, ("==", 0)))
fact.add(
    "_ controls? _",
    someone,
    several(a_noun, "or"),
    lambda who, kinds: t.AnyOf(parts) if (parts := _controls_each(who, kinds)) else None,
)
fact.add(
    "_ controls? _",
    someone,
    several(a_noun, "and"),
    lambda who, kinds: t.AllOf(parts) if (parts := _controls_each(who, kinds)) else None,
)
fact.add("there (are|is|'s) _ _", some, counted, lambda limit, size: t.Compare(size, *limit))
fact.add("_ _ (is|are) in your graveyard", some, bare, lambda limit, kind: _in_zone(kind, "graveyard", t.YOU, limit))
fact.add("no _ are on the battlefield", bare, lambda kind: _counted(kind, ("==", 0)))
fact.add(
    "_ (have|has) _ _ in (your|their) graveyard",
    someone,
    some,
    bare,
    lambda who, limit, kind: _in_zone(kind, "graveyard", who, limit),
)
fact.add(
    "_ (have|has) _ _ in [your|their] hand",
    someone,
    some,
    bare,
    lambda who, limit, kind: _in_zone(kind, "hand", who, limit),
)
fact.add(
    "_ (have|has) _ life",
    someone,
    comparison,
    lambda who, limit: t.Compare(t.StatOf(who, "life", "<" not in limit[0], "<" in limit[0]), *limit),
)
fact.add(
    "_ (have|has) _ poison counters",
    someone,
    comparison,
    lambda who, limit: t.Compare(t.CountersOn(who, "poison"), *limit),
)
fact.add("_ (is|was) _", amount, comparison, lambda size, limit: t.Compare(size, *limit))
fact.add("_ is _", amount, integer, lambda size, exact: t.Compare(size, "==", exact))
fact.add("_ (is|was) _ _", amount, relation, amount, t.Compare)
fact.let("an opponent (was|has been) dealt damage this turn", at_least(t.Tally("damage taken", t.OPPONENTS)))
fact.add(
    "_ have total _ _", group, stat, comparison, lambda things, name, limit: t.Compare(t.StatOf(things, name), *limit)
)

fact.add("_ (is|'s|was) _", one, state, _was)
fact.add("_ (is|'s|was) _", one, a_noun, _is)
fact.add(
    "_ (isn't|'s not|is not|wasn't) _",
    one,
    state,
    lambda thing, kind: t.Not(test) if (test := _was(thing, kind)) else None,
)
fact.add("_ (isn't|'s not|is not|wasn't) _", one, a_noun, lambda thing, kind: t.Not(_is(thing, kind)))
fact.add("_ (has|had) _", one, feature, _is)
fact.add("_ (doesn't|didn't) have _", one, feature, lambda thing, kind: t.Not(_is(thing, kind)))
fact.add(
    "_ (has|had) _ _ counters? on it",
    one,
    comparison,
    counter_kind,
    lambda thing, limit, kind: t.Compare(t.CountersOn(thing, kind), *limit),
)
fact.add("_ entered this turn", one, lambda thing: t.Matches(thing, t.Filter(states=("entered this turn",))))
fact.add("_ attacked this turn", one, lambda thing: t.Matches(thing, t.Filter(states=("attacked this turn",))))

fact.let("it 's your turn", t.TurnOf(t.YOU))
fact.let("it 's not your turn", t.Not(t.TurnOf(t.YOU)))
fact.let("you cast ~ during your main phase", t.TurnOf(t.YOU, ("main", "second main")))
fact.let("you cast (it|~)", t.Matches(t.THIS, t.Filter(states=("cast",))))
fact.let("you cast (it|~) from your hand", t.Matches(t.THIS, t.Filter(states=("cast from hand",))))
fact.let("(~|it) was kicked", at_least(t.TimesPaid("kicker")))
fact.let("(~|it) wasn't kicked", t.Compare(t.TimesPaid("kicker"), "==", 0))
fact.let("(~|it) was bargained", at_least(t.TimesPaid("bargain")))
fact.add(
    "(~ 's|its) _ cost was paid",
    table({name: name for name in ("surge", "spectacle", "additional", "awaken", "overload", "madness")}),
    lambda name: at_least(t.TimesPaid(name)),
)

_DIED = t.Tally("creatures died", t.EVERYONE)
fact.let("a creature died this turn", at_least(_DIED))
fact.let("a creature died under your control this turn", at_least(t.Tally("creatures died", t.YOU)))
fact.let("you attacked [with a creature] this turn", at_least(t.Tally("attackers declared", t.YOU)))
fact.let("no spells were cast last turn", t.Compare(t.Tally("spells cast last turn", t.EVERYONE), "==", 0))
fact.let("a player cast two or more spells last turn", at_least(t.Tally("spells cast last turn", t.EVERYONE, True), 2))
fact.let(
    "a permanent (you controlled left the battlefield|left the battlefield under your control) this turn",
    at_least(t.Tally("permanents left", t.YOU)),
)
fact.let(
    "(you had a land enter|a land entered) under your control this turn", at_least(t.Tally("lands entered", t.YOU))
)
life_change: Rule[t.Deed] = table({"gained": "life gained", "lost": "life lost"})
has: Rule[t.Ref] = Rule()
has.let("(you|you've)", t.YOU)
has.let("an opponent [has]", t.OPPONENTS)
fact.add("_ _ life this turn", has, life_change, lambda who, change: at_least(t.Tally(change, who)))
fact.add(
    "_ _ _ life this turn",
    has,
    life_change,
    comparison,
    lambda who, change, limit: t.Compare(t.Tally(change, who, True), *limit),
)
fact.add(
    "_ cast _ spells? this turn", has, some, lambda who, limit: t.Compare(t.Tally("spells cast", who, True), *limit)
)
fact.add(
    "_ drawn _ cards this turn",
    has,
    comparison,
    lambda who, limit: t.Compare(t.Tally("cards drawn", who, True), *limit),
)

fact.let("you didn't attack [with a creature] this turn", t.Compare(t.Tally("attackers declared", t.YOU), "==", 0))
fact.let("you (didn't|haven't) cast a spell this turn", t.Compare(t.Tally("spells cast", t.YOU), "==", 0))
fact.let("you didn't lose life this turn", t.Compare(t.Tally("life lost", t.YOU), "==", 0))
fact.let(
    "you gained or lost life this turn", at_least(t.Sum((t.Tally("life gained", t.YOU), t.Tally("life lost", t.YOU))))
)
fact.add("_ creatures died this turn", comparison, lambda limit: t.Compare(_DIED, *limit))
fact.let("~ was cast from a graveyard", at_least(t.TimesPaid("flashback")))
fact.add(
    "_ was spent to cast (it|~)",
    table({f"{{{letter.lower()}}}": letter for letter in COLORS}),
    lambda letter: at_least(t.ManaSpent(letter)),
)
fact.add(
    "at least _ _ mana was spent to cast (it|~)",
    integer,
    color,
    lambda size, letter: at_least(t.ManaSpent(letter), size),
)
fact.add(
    "you (control|controlled) _", one, lambda thing: None if thing.target else _is(thing, t.Filter(controller=t.YOU))
)
fact.add("_ didn't attack this turn", one, lambda thing: _is(thing, t.Filter(not_states=("attacked this turn",))))
fact.add(
    "_ (is|'s) attacking alone",
    one,
    lambda thing: t.AllOf(
        (_is(thing, _ATTACKING), t.Compare(t.Tally("attackers declared", t.ControllerOf(thing)), "==", 1))
    ),
)
fact.add("_ (is|'s|was) _", one, several(a_noun, "or"), lambda thing, kinds: _is(thing, t.Filter(any_of=kinds)))
fact.add(
    "~ is in your graveyard _",
    here,
    lambda at: t.Matches(Mention(at=at, ref=t.THIS, noun=t.Filter(zone="graveyard")), t.Filter()),
)

fact.let("you have a full party", at_least(PARTY, 4))
fact.add(
    "you control _ creatures with different powers",
    comparison,
    lambda limit: t.Compare(t.Variety(PARTY.of, "powers"), *limit),
)
fact.let("(~ is|it 's) saddled", SADDLED)

condition.include(fact)
condition.add("_ and _", fact, fact, lambda left, right: t.AllOf((left, right)))
condition.add("_ or [if] _", fact, fact, lambda left, right: t.AnyOf((left, right)))
