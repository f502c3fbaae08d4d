"""Static abilities that make other abilities trigger twice, or not at all."""

from collections.abc import Callable

from manatable.oracle import tree as t
from manatable.oracle.grammar.events import Events, subject
from manatable.oracle.grammar.filters import a_noun, others
from manatable.oracle.parser.combinators import Rule, listing
from manatable.oracle.parser.symbols import ability

_CASTING: tuple[t.EventKind, ...] = ("cast", "copies")
Cause = Callable[[t.Ref], t.EventPattern]
cause: Rule[Cause] = Rule()
"""An event worded as "entering" or "dying". It awaits its subject."""
cause.let("entering [the battlefield]", lambda what: t.EventPattern("enters", what))
cause.let("dying", lambda what: t.EventPattern("dies", what))
cause.let("attacking", lambda what: t.EventPattern("attacks", what))
cause.let("being dealt damage", lambda what: t.EventPattern("damage", other=what))
cause.let("dealing combat damage to a player", lambda what: t.EventPattern("damage", what, t.EVERYONE, combat=True))

causes: Rule[Events] = Rule()
causes.add("_ _", subject, listing(cause, "or"), lambda what, kinds: tuple(kind(what) for kind in kinds))
causes.let(
    "you casting or copying an instant or sorcery spell",
    tuple(
        t.EventPattern(
            kind, t.Each(t.Filter(zone="stack", any_of=(t.Filter(("Instant",)), t.Filter(("Sorcery",))))), player=t.YOU
        )
        for kind in _CASTING
    ),
)

_AGAIN = ", (that ability|it) triggers an additional time ."
ability.add(
    f"if _ causes a triggered ability of _ to trigger {_AGAIN}",
    causes,
    a_noun,
    lambda events, sources: (t.TriggerCount(events, sources),),
)
ability.add(f"if (a triggered|an) ability of _ triggers {_AGAIN}", a_noun, lambda it: (t.TriggerCount((), it),))
ability.add(
    "_ _ don't cause abilities to trigger .",
    others,
    listing(cause, "or"),
    lambda kind, kinds: (t.TriggerCount(tuple(it(t.Each(kind.filter)) for it in kinds), never=True),),
)
