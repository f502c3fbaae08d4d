"""Replacements of life gain, draws, counters, tokens and going to a graveyard."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import a_noun, described, merge
from manatable.oracle.grammar.keywords import shorthand
from manatable.oracle.grammar.player_actions import made
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.replacing.outcomes import (
    AFFECTED,
    THAT_MUCH,
    Outcome,
    awaited,
    doing,
    event,
    outcome,
    standing,
    this_turn,
)
from manatable.oracle.grammar.sentences import chain
from manatable.oracle.grammar.statics import holds
from manatable.oracle.grammar.tokens import token
from manatable.oracle.parser.combinators import Rule, maybe, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Effects,
    ability,
    action,
    at_least,
    counter_kind,
    instructions,
    integer,
    keyword,
    plain,
    player,
    this,
)

someone: Rule[t.Ref] = Rule()
someone.include(player)
someone.let("a player", t.EVERYONE)
someone.let("an opponent", t.OPPONENTS)
something: Rule[t.Ref] = Rule()
something.add("_", single, lambda thing: thing if thing.noun is None or thing.noun.zone == "battlefield" else None)
something.add("_", a_noun, lambda kind: t.Each(kind) if kind.zone == "battlefield" else None)


def _becomes(kind: t.Replaceable, size: t.Amount, sort: str | None = None) -> Outcome:
    return lambda rule: replace(rule, amount=size) if rule.event == kind and sort in (None, rule.sort) else None


so_many: Rule[t.Amount] = Rule()
so_many.let("twice that many", t.Product(2, THAT_MUCH))
so_many.let("three times that many", t.Product(3, THAT_MUCH))
so_many.add("that many plus _", integer, lambda size: t.Sum((THAT_MUCH, size)))

# Life and cards

acts: Rule[t.Replaceable] = table({"gain life": "gains life", "draw a card": "draws"})
event.add("_ would _ _", someone, acts, this_turn, lambda who, kind, time: t.Replace(kind, who, duration=time))
gained: Rule[t.Amount] = Rule()
gained.let("twice that much life", t.Product(2, THAT_MUCH))
gained.let("no life", 0)
gained.add("that much life plus _", integer, lambda size: t.Sum((THAT_MUCH, size)))
outcome.add("(you gain|that player gains|they gain) _ instead", gained, lambda size: _becomes("gains life", size))
outcome.let(
    "you may skip that draw instead",
    lambda rule: replace(rule, amount=0, optional=True) if rule.event == "draws" else None,
)
outcome.let(
    "that player skips that draw instead", lambda rule: replace(rule, amount=0) if rule.event == "draws" else None
)
outcome.add(
    "instead that player skips that draw and _",
    chain,
    lambda effects: lambda rule: doing(replace(rule, amount=0), effects) if rule.event == "draws" else None,
)


def _dredge(size: int) -> Abilities:
    enough = at_least(t.Count(t.Top(t.YOU, size)), size)
    effects = (t.Mill(size), t.Move(t.THIS, "hand"))
    rule = t.Replace("draws", t.YOU, condition=enough, amount=0, effects=effects, optional=True)
    return shorthand("dredge", (t.Replacement(rule, zone="graveyard"),))


keyword.add("dredge _", integer, _dredge)

# Counters

kind_of_counter = maybe(counter_kind, "")
event.add(
    "one or more _ counters would be put on _ _",
    kind_of_counter,
    something,
    this_turn,
    lambda kind, what, time: t.Replace("counters put", what, sort=kind, duration=time),
)
event.add(
    "an effect would put one or more _ counters on _",
    kind_of_counter,
    something,
    lambda kind, what: t.Replace("counters put", what, sort=kind, by_effect=True, duration="forever"),
)
ON_IT = "on (it|~|that creature|that permanent) instead"
outcome.add(
    f"_ _ counters are put {ON_IT}", so_many, counter_kind, lambda size, kind: _becomes("counters put", size, kind)
)
THOSE = "of (those|each of those kinds of) counters"
outcome.add(f"(_ {THOSE} are put|it puts _ {THOSE}) {ON_IT}", so_many, lambda size: _becomes("counters put", size))
outcome.add(
    f"that many _ counters minus _ are put {ON_IT}",
    counter_kind,
    integer,
    lambda kind, less: _becomes("counters put", t.Sum((THAT_MUCH, -less)), kind),
)

# Tokens

kind_of_token: Rule[str] = Rule()
kind_of_token.let("", "")
kind_of_token.add(
    "_",
    described,
    lambda kind: kind.filter.types[0] if kind.is_noun and kind.filter == t.Filter(kind.filter.types[:1]) else None,
)
event.add(
    "(one or more _ tokens would be created under your control|you would create one or more _ tokens"
    "|an effect would create one or more _ tokens under your control) _",
    kind_of_token,
    this_turn,
    lambda kind, time: t.Replace("creates", t.YOU, sort=kind, duration=time),
)
event.add(
    "one or more _ tokens would be created",
    kind_of_token,
    lambda kind: t.Replace("creates", sort=kind, duration="forever"),
)
outcome.add(
    "(_ of those tokens are created|(it creates|create) _ of those tokens) instead",
    so_many,
    lambda size: _becomes("creates", size),
)
extra: Rule[t.CreateToken] = Rule()
extra.include(made)
extra.add("an additional _", token, t.CreateToken)


def _tokens(size: t.Amount | None, more: t.CreateToken) -> Outcome:
    return lambda rule: (
        doing(replace(rule, amount=size), (more,)) if (rule.event, rule.subject) == ("creates", t.YOU) else None
    )


outcome.add(
    "(those tokens plus _ are created instead|instead create those tokens plus _)",
    extra,
    lambda more: _tokens(None, more),
)
outcome.add("_ are created instead", made, lambda more: _tokens(0, more))

# Graveyards

event.add(
    "_ would (die|be put into a graveyard from the battlefield) _",
    something,
    this_turn,
    lambda what, time: t.Replace("dies", what, duration=time),
)
event.add(
    "_ would be put into a graveyard _",
    a_noun,
    this_turn,
    lambda kind, time: t.Replace("dies", t.Each(kind), duration=time) if kind.zone == "battlefield" else None,
)
event.let("~ would be put into a graveyard from anywhere", t.Replace("to graveyard", t.THIS, duration="forever"))
card_kind: Rule[t.Filter] = Rule()
card_kind.let("a card or token", t.Filter())
card_kind.add(
    "_",
    a_noun,
    lambda kind: (
        merge(replace(kind, zone="battlefield"), t.Filter(not_states=("token",))) if kind.zone is None else None
    ),
)
whose_graveyard = table({"a": t.Filter(), "your": t.Filter(owner=t.YOU), "an opponent 's": t.Filter(owner=t.OPPONENTS)})


def _binned(kind: t.Filter, owned: t.Filter, time: t.Duration) -> t.Replace | None:
    both = merge(kind, owned)
    test = None if both is None or both == t.Filter() else t.Matches(AFFECTED, both)
    return t.Replace("to graveyard", condition=test, duration=time) if both else None


event.add("_ would be put into _ graveyard from anywhere _", card_kind, whose_graveyard, this_turn, _binned)

THAT = "(it|that card|that creature|that permanent)"
elsewhere: Rule[t.Place] = table(
    {
        f"exile {THAT}": "exile",
        f"return {THAT} to its owner 's hand": "hand",
        f"put {THAT} on top of its owner 's library": "top",
        f"put {THAT} on the bottom of its owner 's library": "bottom",
        "[reveal ~ and] shuffle it into its owner 's library": "shuffled",
    }
)


def _sent(place: t.Place, effects: Effects = ()) -> Outcome:
    def apply(rule: t.Replace) -> t.Replace | None:
        if rule.event not in ("dies", "to graveyard"):
            return None
        # A named creature that is simply exiled is a `Rule`, which has its own phrasing.
        named = rule.subject if rule.event == "dies" and not isinstance(rule.subject, t.Each) else None
        if named and place == "exile" and not effects and (rule.duration == "end of turn" or plain(named) == t.THIS):
            return None
        return doing(replace(rule, place=place), effects)

    return apply


outcome.add("(_ instead|instead _)", elsewhere, _sent)
outcome.add("(instead _ and _|_ instead and _)", elsewhere, chain, _sent)

ability.add(
    "if _ , (_ instead|instead _) . _",
    awaited,
    chain,
    instructions,
    lambda rule, first, rest: (
        standing(doing(replace(rule, amount=0), first + rest))
        if rule.event == "draws" and not isinstance(first[0], t.May)
        else None
    ),
)

_NO_WAY_OUT = (t.Rule("exiled if it leaves"),)
LEAVES = "would leave the battlefield , exile it instead [of putting it anywhere else]"
holds.add(f"if _ {LEAVES}", this, lambda what: (t.Static(what, _NO_WAY_OUT),))
action.add(
    f"if _ {LEAVES}",
    single,
    lambda what: t.Modify(what, (t.Grant((t.Static(t.THIS, _NO_WAY_OUT),)),), "forever") if what.pronoun else None,
)
