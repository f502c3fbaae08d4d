"""Abilities that spells are given as they are cast, and casting a copy of a card."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import merge
from manatable.oracle.grammar.keywords import names, shorthand
from manatable.oracle.grammar.passages import Sequel, sequel
from manatable.oracle.grammar.playing.permissions import FREE, terms
from manatable.oracle.grammar.playing.prices import narrowing
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.sentences import statement
from manatable.oracle.grammar.statics import holds
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.symbols import (
    OWN_COST,
    Abilities,
    Effects,
    Mention,
    Noun,
    action,
    at_least,
    clause,
    keyword,
    noun,
)

_ON_SPELLS = {
    *("affinity", "cascade", "casualty", "conspire", "convoke", "delve", "improvise"),
    *("rebound", "replicate", "split second", "storm"),
}
_COPIED = t.Triggered(
    (t.EventPattern("cast", t.THIS),),
    at_least(t.TimesPaid("replicate")),
    modes=(t.Mode((t.CopySpell(t.THIS, t.TimesPaid("replicate")),)),),
)

lent: Rule[Abilities] = Rule()
lent.add("_", keyword, lambda found: found if getattr(found[0], "name", "") in _ON_SPELLS else None)
lent.let(
    "replicate . the replicate cost is equal to its mana cost",
    shorthand("replicate", (t.AdditionalCost((OWN_COST,), "replicate", True, True), _COPIED)),
)
lent.add("_", names("lifelink|deathtouch"), lambda name: (t.Keyword(name, text=name.capitalize()),))


def _rule(kind: Noun, how: t.CostChange, abilities: Abilities, once: bool = False) -> t.Rule | None:
    cards = how.spells and merge(kind.filter, how.spells)
    if cards is None or cards.zone != "stack" or cards.targeting or cards.controller or how.aimed_at:
        return None
    given = t.Terms(once=True) if once else None
    return t.Rule("spells have", replace(cards, zone=how.cast_from), terms=given, grant=t.Grant(abilities))


def _always(kind: Noun, how: t.CostChange, abilities: Abilities) -> Abilities | None:
    rule = _rule(kind, how, abilities)
    return (t.Static(t.YOU, (rule,)),) if rule else None


def _first(kind: Noun, how: t.CostChange, abilities: Abilities) -> Abilities | None:
    rule = _rule(kind, how, abilities)
    if rule is None or rule.others is None:
        return None
    origins = (how.cast_from,) if how.cast_from else ()
    cast = t.EventPattern("cast", t.Each(replace(rule.others, zone="stack")), player=t.YOU, origins=origins)
    return (t.Static(t.YOU, (rule,), t.Compare(t.Happened((cast,)), "==", 0)),)


holds.add("[each] _ you cast _ (has|have) _", noun, narrowing, lent, _always)
holds.add("the first _ you cast _ each turn has _", noun, narrowing, lent, _first)

boon: Rule[Abilities] = Rule()
boon.add("has _", lent, lambda found: found)
boon.let("can't be countered", (t.Static(t.THIS, (t.Rule("can't be countered"),), text="It can't be countered."),))
boon.let("can be cast as though it had flash", (t.Keyword("flash", text="Flash"),))
action.add(
    "the next _ you cast this turn _",
    noun,
    boon,
    lambda kind, abilities: (
        t.Modify(t.YOU, (rule,)) if (rule := _rule(kind, t.CostChange(0, t.Filter()), abilities, once=True)) else None
    ),
)


def _copy_of(what: Mention, given: t.Terms) -> Effects | None:
    is_a_card = what.pronoun or (what.noun is not None and what.noun.zone in ("graveyard", "exile"))
    is_a_spell = what.noun is not None and what.noun.zone == "stack"
    return (
        (t.CastCard(what, terms=None if given == FREE else given, copy=True),) if is_a_card and not is_a_spell else None
    )


copies = table({"(the copy|the copies|any number of the copies)": True})
clause.add("copy _ (.|, then|, and|and) you may cast _ _", single, copies, terms, lambda a, _, c: _copy_of(a, c))
clause.add("you may copy _ . if you do , you may cast the copy _", single, terms, _copy_of)


def _played_now(what: Mention, given: t.Terms) -> t.Effect | None:
    is_a_card = what.pronoun or (what.noun is not None and what.noun.zone == "graveyard")
    return t.CastCard(what, or_land=True) if is_a_card and given == FREE else None


action.add("you may play _ _", single, terms, _played_now)
_WAS_CAST = at_least(t.Count(t.Each(t.Filter(zone="stack", among=t.Context("result")))))


def _after_casting(was: bool, then: Effects) -> Sequel:
    def apply(effects: Effects) -> Effects | None:
        last = effects[-1]
        if not isinstance(last, t.CastCard) or last.copy or last.or_land:
            return None
        return (*effects, t.If(_WAS_CAST if was else t.Not(_WAS_CAST), then))

    return apply


sequel.add("if you _ , _", table({"do": True, "don't": False}), statement, _after_casting)
