"""Activated and triggered abilities on the stack, as targets. Only countering and copying can take them."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import aimed_at, described
from manatable.oracle.parser.combinators import Rule, maybe, table
from manatable.oracle.parser.symbols import Mention, action, here

_SPELL = t.Filter(zone="stack")
_BOTH: tuple[t.AbilityKind, ...] = ("ability", "trigger")

kinds: Rule[t.TargetSpec] = table(
    {
        "activated ability": t.TargetSpec(abilities=("ability",)),
        "triggered ability": t.TargetSpec(abilities=("trigger",)),
        "activated or triggered ability": t.TargetSpec(abilities=_BOTH),
        "(spell or ability|spell , activated ability , or triggered ability)": t.TargetSpec(_SPELL, abilities=_BOTH),
    }
)
kinds.add(
    "activated ability , triggered ability , or _ spell",
    described,
    lambda kind: t.TargetSpec(replace(kind.filter, zone="stack"), abilities=_BOTH),
)
user: Rule[t.Filter] = table(
    {
        "": t.Filter(),
        "you control": t.Filter(controller=t.YOU),
        "you don't control": t.Filter(controller=t.Players("others")),
        "an opponent controls": t.Filter(controller=t.OPPONENTS),
    }
)
limit: Rule[t.Filter] = Rule()
limit.add("from (a|an) _ source", described, lambda kind: kind.filter)
limit.add("that targets _", aimed_at, lambda aim: t.Filter(targeting=aim))


def _ability(spec: t.TargetSpec, who: t.Filter, extra: t.Filter, at: int) -> Mention | None:
    if spec.filter and extra != t.Filter(targeting=extra.targeting):
        return None
    spells = spec.filter and replace(spec.filter, controller=who.controller, targeting=extra.targeting)
    aimed = replace(spec, filter=spells, ability_filter=replace(extra, controller=who.controller))
    return Mention(at=at, target=aimed, noun=_SPELL)


ability: Rule[Mention] = Rule()
ability.add("target _ _ _ _", kinds, user, maybe(limit, t.Filter()), here, _ability)
action.add("counter _", ability, t.CounterSpell)
action.add("copy _ . you may choose new targets for the copy", ability, t.CopySpell)
