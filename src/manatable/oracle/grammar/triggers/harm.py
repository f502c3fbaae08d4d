"""Events in which something is damaged, attacked, blocked or targeted."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar import abilities
from manatable.oracle.grammar.actions import damage
from manatable.oracle.grammar.events import (
    act,
    actor,
    event,
    happening,
    spell,
    subject,
    victim,
    watched,
    with_subject,
)
from manatable.oracle.grammar.filters import CREATURE, a_noun, merge, narrowed, others, state
from manatable.oracle.grammar.references import named
from manatable.oracle.parser.combinators import Rule, maybe, table
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    at_least,
    clause,
    here,
    integer,
    mana,
    noun,
    player,
    this,
)


def _either_sort(who: t.Ref, kind: t.Filter, at: int) -> Mention:
    return Mention(at=at, ref=t.Together((who, t.Each(kind))), sort="either", noun=kind)


# Sources and victims

holder: Rule[t.Filter] = table(
    {
        "": t.Filter(),
        "you control": t.Filter(controller=t.YOU),
        "you control other than ~": t.Filter(controller=t.YOU, other_than=t.THIS),
        "an opponent controls": t.Filter(controller=t.OPPONENTS),
        "of the chosen color": t.Filter(states=("chosen color",)),
    }
)
subject.add(
    "a _ source _ _",
    maybe(state, t.Filter()),
    holder,
    here,
    lambda sort, kind, at: (
        replace(watched(replace(both, zone=None), at), verb="source", loose=True)
        if (both := merge(sort, kind))
        else None
    ),
)
subject.add(
    "~ and/or one or more _ _",
    others,
    here,
    lambda kind, at: Mention(at=at, ref=t.Together((t.THIS, t.Each(kind.filter))), noun=kind.filter, plural=True),
)
you_or: Rule[Mention] = Rule()
you_or.add("you or _ _", a_noun, here, lambda kind, at: _either_sort(t.YOU, kind, at))
victim.include(you_or)
victim.add(
    "a _ or player _",
    table({"creature": t.Filter(("Creature",)), "permanent": t.Filter()}),
    here,
    lambda kind, at: _either_sort(t.EVERYONE, kind, at),
)
victim.add("a creature or opponent _", here, lambda at: _either_sort(t.OPPONENTS, CREATURE, at))
victim.let("one or more players", t.EVERYONE)
victim.let("[one or more of] your opponents", t.OPPONENTS)

# Damage

happening.add(
    "deals _ to one or more permanents and/or players",
    damage,
    lambda kind: (t.EventPattern("damage", combat=kind[0]),),
)
named.add("that source _", here, lambda at: Mention(at=at, pronoun="done", verb="source"))

happening.add(
    "deals _ or more _ to _",
    integer,
    damage,
    victim,
    lambda size, kind, to: (t.EventPattern("damage", other=to, combat=kind[0], least=size),),
)
event.add("_ is dealt to _", damage, victim, lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0]),))
event.add(
    "_ is dealt _ by _",
    victim,
    damage,
    subject,
    lambda to, kind, source: None if source.plural else (t.EventPattern("damage", source, to, combat=kind[0]),),
)
event.add(
    "_ _ or is dealt damage",
    subject,
    happening,
    lambda what, first: (found := with_subject(what, first)) and (*found, t.EventPattern("damage", other=what)),
)

event.add(
    "_ is dealt _ or more damage",
    this,
    integer,
    lambda what, size: (t.EventPattern("damage", other=what, least=size),),
)

event.add(
    "_ (is|are) dealt excess _",
    subject,
    damage,
    lambda what, kind: (
        t.EventPattern(
            "damage",
            other=replace(what, verb="unnamed") if what.plural else what,
            combat=kind[0],
            batch=what.plural,
            excess=True,
        ),
    ),
)
happening.add(
    "deals excess _ to _",
    damage,
    victim,
    lambda kind, to: (t.EventPattern("damage", other=to, combat=kind[0], excess=True),),
)

# Attacks. They are made one at a time, so "two or more attack" is the second of the turn.

defender: Rule[t.Ref] = Rule()
defender.include(actor)
defender.let(
    "you (or a planeswalker|and/or one or more planeswalkers) you control",
    t.Together((t.YOU, t.Each(t.Filter(("Planeswalker",), controller=t.YOU)))),
)
defender.let("a player or planeswalker", t.Together((t.EVERYONE, t.Each(t.Filter(("Planeswalker",))))))
happening.add("attacks? _", defender, lambda foe: (t.EventPattern("attacks", other=foe),))
act.add("attacks? _", defender, lambda foe: (t.EventPattern("attacks", t.Each(CREATURE), foe, batch=True),))
act.add(
    "attacks? _ with _",
    defender,
    subject,
    lambda foe, what: with_subject(what, (t.EventPattern("attacks", other=foe),)) if what.plural else None,
)
event.add("_ is attacked", actor, lambda who: (t.EventPattern("attacks", t.Each(CREATURE), who, batch=True),))
several_attack: Rule[t.EventPattern] = Rule()
several_attack.add(
    "_ or more _ _",
    integer,
    noun,
    here,
    lambda size, kind, at: (
        t.EventPattern("attacks", replace(watched(kind.filter, at, True), loose=True), ordinal=size)
        if size > 1
        else None
    ),
)
act.add("attacks? with _", several_attack, lambda pattern: (pattern,))
event.add("_ attack", several_attack, lambda pattern: (pattern,))
event.add("_ attack _", several_attack, defender, lambda pattern, foe: (replace(pattern, other=foe),))


def _with_fellows(what: Mention, size: int, kind: Noun, at: int) -> abilities.Trigger | None:
    fellows = narrowed(kind, t.Filter(controller=t.YOU, other_than=what.ref))
    if fellows is None or what.ref not in (t.THIS, t.Attached()):
        return None
    attackers = Mention(at=at, ref=t.Each(fellows.filter), verb="unnamed", loose=True)
    attacked = t.Count(t.Involved((t.EventPattern("attacks", attackers),)))
    return (t.EventPattern("attacks", what),), at_least(attacked, size)


abilities.trigger.add("whenever _ and at least _ other _ attack _", subject, integer, noun, here, _with_fellows)

foes: Rule[Mention] = Rule()
foes.add("_", subject, lambda what: replace(what, verb="unnamed") if what.plural else None)
happening.add("blocks _", foes, lambda what: (t.EventPattern("blocks", other=what, batch=True),))
happening.add("becomes blocked by _", foes, lambda what: (t.EventPattern("becomes blocked", other=what, batch=True),))
happening.add(
    "blocks or becomes blocked by _",
    foes,
    lambda what: tuple(t.EventPattern(kind, other=what, batch=True) for kind in ("blocks", "becomes blocked")),
)

# Becoming a target

happening.add(
    "becomes? the target of _",
    spell,
    lambda what: (t.EventPattern("targeted", other=what),) if what.noun and not what.plural else None,
)
event.add("_ becomes? the target of _", actor, spell, lambda who, what: (t.EventPattern("targeted", who, what),))
event.add(
    "_ becomes the target of a spell or ability _ controls",
    you_or,
    actor,
    lambda what, who: (t.EventPattern("targeted", what, player=who),),
)
player.add(
    "that spell or ability 's controller _", here, lambda at: Mention(at=at, ref=t.Context("player"), sort="player")
)

clause.add(
    "counter that spell or ability unless its controller pays _",
    mana,
    lambda price: (
        t.May(
            (t.PayMana(price),),
            otherwise=(t.CounterSpell(t.Context("other"), or_ability=True),),
            player=t.Context("player"),
        ),
    ),
)
