"""Instructions about damage, permanents, counters and spells."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.changes import predicate
from manatable.oracle.grammar.filters import CREATURE, described
from manatable.oracle.grammar.references import single, target
from manatable.oracle.parser.combinators import Rule, joined, listing, table
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    action,
    amount,
    clause,
    count,
    counter_kind,
    here,
    known_counter,
    number,
    objects,
    player,
    recipient,
    things,
)

AS_BEFORE = Mention(pronoun="as before")
"""The recipient that "it deals 4 damage instead" leaves unsaid."""

Hit = tuple[t.Ref | None, t.Amount]
"""The recipient and the amount of some damage. A recipient of None is the source itself."""


def _warily(size: t.Amount) -> t.Amount:
    """Mark "its" in an amount as safe only with one candidate. After "to target creature" it could mean that or ~."""
    if isinstance(size, t.StatOf | t.CountersOn) and isinstance(size.of, Mention) and size.of.pronoun == "it":
        return replace(size, of=replace(size.of, pronoun="only it"))
    return size


hit: Rule[Hit] = Rule()
hit.add("_ damage to _ _", count, recipient, multiplier, lambda size, to, factor: (to, scaled(size, factor)))
hit.add("damage equal to _ to _", amount, recipient, lambda size, to: (to, size))
hit.add("damage to _ equal to _", recipient, amount, lambda to, size: (to, _warily(size)))
hit.add("_ damage to itself", count, lambda size: (None, size))
hit.add("damage to itself equal to _", amount, lambda size: (None, size))
hit.add("_ damage", number, lambda size: (AS_BEFORE, size))


def _deals(source: Mention, hits: tuple[Hit, ...]) -> Effects | None:
    if source.plural:
        return None
    return tuple(t.Damage(to or source, size, source, along=n > 0) for n, (to, size) in enumerate(hits))


def _divided(to: Mention, size: t.Amount) -> Mention | None:
    if to.target is None or not to.plural:
        return None
    return replace(to, target=replace(to.target, divided=size))


def _deals_divided(source: Mention, size: t.Amount, to: Mention) -> Effects | None:
    shared = _divided(to, size)
    return (t.Damage(shared, size, source, divided=True),) if shared and not source.plural else None


predicate.add("deals? _", listing(hit, "and"), lambda hits: lambda source: _deals(source, hits))
predicate.add(
    "deals? _ damage divided as you choose among _",
    number,
    recipient,
    lambda size, to: lambda source: _deals_divided(source, size, to),
)
predicate.add(
    "fights? _", single, lambda foe: lambda first: None if foe.plural or first.plural else (t.Fight(first, foe),)
)

damage: Rule[tuple[bool | None]] = table({"damage": (None,), "combat damage": (True,), "noncombat damage": (False,)})
sources: Rule[t.Ref] = Rule()
sources.include(things)
Route = tuple[t.Ref | None, t.Ref | None]
route: Rule[tuple[Route, ...]] = Rule()
"""To what, and by what, damage is dealt."""
route.add("to _", recipient, lambda to: ((to, None),))
route.add("by _", sources, lambda source: ((None, source),))
route.add("to _ by _", recipient, sources, lambda to, source: ((to, source),))
route.add("to and dealt by _", things, lambda what: ((what, None), (None, what)))
route_this_turn: Rule[tuple[Route, ...]] = Rule()
route_this_turn.let("this turn", ((None, None),))
route_this_turn.add("(_ this turn|this turn _)", route, lambda routes: routes)
route_this_turn.add("to _ this turn by _", recipient, sources, lambda to, source: ((to, source),))
clause.add(
    "prevent all _ that would be dealt _",
    damage,
    route_this_turn,
    lambda kind, routes: tuple(t.Prevent(to, source, None, kind[0]) for to, source in routes),
)
action.add(
    "prevent all _ [that] _ would deal this turn",
    damage,
    single,
    lambda kind, what: t.Prevent(None, what, None, kind[0]),
)
action.add(
    "prevent the next _ _ that would be dealt to _ this turn",
    number,
    damage,
    recipient,
    lambda size, kind, to: t.Prevent(to, None, size, kind[0]),
)


chosen_source: Rule[t.Ref] = Rule()
chosen_source.let("a source of your choice", t.Chosen(t.Filter()))
chosen_source.add("(a|an) _ source of your choice", described, lambda kind: t.Chosen(kind.filter))
sources.include(chosen_source)
sources.add("_ sources", described, lambda kind: t.Each(kind.filter))
victim: Rule[tuple[t.Ref | None]] = Rule()
victim.let("", (None,))
victim.add("to _", recipient, lambda to: (to,))
action.add(
    "prevent all _ [that] _ would deal _ this turn",
    damage,
    chosen_source,
    victim,
    lambda kind, source, to: t.Prevent(to[0], source, None, kind[0]),
)
action.add(
    "the next time _ would deal _ _ this turn , prevent that damage",
    sources,
    damage,
    victim,
    lambda source, kind, to: t.Prevent(to[0], source, None, kind[0], once=True),
)


def _in(zone: t.Zone, what: Mention) -> bool:
    return what.noun is None or what.noun.zone == zone


permanents: Rule[Mention] = Rule()
permanents.add("_", objects, lambda what: what if _in("battlefield", what) else None)
action.add("destroy _", permanents, t.Destroy)
action.add("regenerate _", permanents, t.Regenerate)
action.add("tap _", permanents, t.Tap)
action.add("untap _", permanents, t.Untap)
action.add("tap or untap _", permanents, lambda what: t.OneOf(((t.Tap(what),), (t.Untap(what),))))
action.add("transform _", permanents, t.Transform)
action.add("attach _ to _", single, permanents, lambda what, to: None if to.plural else t.Attach(what, to))
action.add("counter _", things, lambda what: t.CounterSpell(what) if _in("stack", what) else None)
action.add(
    "choose _", objects, lambda what: t.Remember(what) if what.target or isinstance(what.ref, t.Chosen) else None
)
action.add("choose _", player, lambda who: t.Remember(who) if who.target else None)
action.let("choose a color", t.ChooseValue("color"))
action.let("choose a creature type", t.ChooseValue("creature type"))
action.let("counter that spell or ability", t.CounterSpell(t.Context("other"), or_ability=True))
action.let("proliferate", t.Proliferate())
action.let("take an extra turn after this one", t.ExtraTurn())
action.add("_ wins? the game", player, lambda who: t.EndGame(who, wins=True))
action.add("_ loses? the game", player, lambda who: t.EndGame(who, wins=False))

counters: Rule[tuple[str, t.Amount]] = Rule()
counters.add("_ [additional] _ counters?", count, counter_kind, lambda size, kind: (kind, size))
counters.add("another _ counter", counter_kind, lambda kind: (kind, 1))
counters.add("a number of _ counters equal to _", counter_kind, amount, lambda kind, size: (kind, size))
placing: Rule[Effects] = Rule()
placing.add(
    "_ on _ _",
    listing(counters, "and"),
    permanents,
    multiplier,
    lambda kinds, on, factor: tuple(t.PutCounters(on, kind, scaled(size, factor)) for kind, size in kinds),
)
placing.add(
    "[a number of] _ counters on _ equal to _",
    counter_kind,
    permanents,
    amount,
    lambda kind, on, size: (t.PutCounters(on, kind, _warily(size)),),
)
clause.add("put _", listing(placing, "and"), joined)
action.add(
    "distribute _ among _",
    counters,
    target,
    lambda placed, to: (
        t.PutCounters(shared, placed[0], placed[1], True) if (shared := _divided(to, placed[1])) else None
    ),
)
action.add("remove _ from _", counters, permanents, lambda taken, on: t.RemoveCounters(on, *taken))
action.add(
    "remove all _ counters from _",
    counter_kind,
    single,
    lambda kind, on: None if on.plural else t.RemoveCounters(on, kind, t.CountersOn(on, kind)),
)
action.add(
    "double the number of _ counters on _",
    known_counter,
    single,
    lambda kind, on: None if on.plural else t.PutCounters(on, kind, t.CountersOn(on, kind)),
)

GROWTH = "+1/+1"
_YOUR_CREATURES = replace(CREATURE, controller=t.YOU)
action.add(
    "adapt _",
    number,
    lambda size: t.If(t.Compare(t.CountersOn(t.THIS, GROWTH), "==", 0), (t.PutCounters(t.THIS, GROWTH, size),)),
)
action.add(
    "monstrosity _",
    number,
    lambda size: t.If(
        t.Compare(t.CountersOn(t.THIS, "monstrous"), "==", 0),
        (t.PutCounters(t.THIS, GROWTH, size), t.PutCounters(t.THIS, "monstrous")),
    ),
)
action.add(
    "support _ _",
    number,
    here,
    lambda size, at: t.PutCounters(
        Mention(at=at, target=t.TargetSpec(replace(CREATURE, other_than=t.THIS), None, 0, size), plural=True), GROWTH
    ),
)
action.add(
    "bolster _",
    number,
    lambda size: t.PutCounters(
        t.Chosen(
            replace(
                _YOUR_CREATURES,
                bounds=(t.Bound("toughness", "<=", t.StatOf(t.Each(_YOUR_CREATURES), "toughness", least=True)),),
            )
        ),
        GROWTH,
        size,
    ),
)
action.add(
    "detain _",
    things,
    lambda what: t.Modify(
        what, (t.Rule("can't attack"), t.Rule("can't block"), t.Rule("can't activate")), "your next turn"
    ),
)


def _explores(explorer: Mention) -> Effects | None:
    top = t.Top(t.ControllerOf(explorer))
    grows = (t.PutCounters(explorer, GROWTH), t.May((t.Move(top, "graveyard"),), player=t.ControllerOf(explorer)))
    found_land = t.Matches(top, t.Filter(("Land",)))
    return (
        None
        if explorer.plural
        else (t.Reveal(top), t.If(found_land, (t.Move(top, "hand"),), grows), t.Report("explores", explorer))
    )


def _connives(conniver: Mention, at: int) -> Effects | None:
    who = t.ControllerOf(conniver)
    discarded = Mention(at=at, ref=t.Context("result"), verb="connived")
    nonland = t.Matches(Mention(at=at + 0.1, pronoun="done", verb="connived"), t.Filter(not_types=("Land",)))
    steps = (
        t.Draw(1, who),
        t.Discard(1, who),
        t.Remember(discarded),
        t.If(nonland, (t.PutCounters(conniver, GROWTH),)),
        t.Report("connives", conniver),
    )
    return None if conniver.plural else steps


predicate.let("explores [again]", _explores)
predicate.add("connives _", here, lambda at: lambda conniver: _connives(conniver, at))
predicate.add(
    "endures _",
    number,
    lambda size: (
        lambda what: (
            t.May(
                (t.PutCounters(what, GROWTH, size),),
                otherwise=(t.CreateToken(t.TokenSpec("Spirit", ("Creature",), ("Spirit",), "W", size, size)),),
            ),
        )
    ),
)
