"""Mana whose kind depends on the table, mana with a purpose, and text about commanders."""

from itertools import combinations

from msgspec.structs import replace

from manatable.cards.mana import COLORS
from manatable.oracle import tree as t
from manatable.oracle.grammar.conditions import fact
from manatable.oracle.grammar.filters import a_noun, bare, narrowed, others
from manatable.oracle.grammar.passages import Sequel, sequel
from manatable.oracle.grammar.player_actions import produced, pure_mana
from manatable.oracle.parser.combinators import Rule, joined, listing, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import Effects, Noun, ability, amount, at_least, its, noun, number

_ANY = t.AddMana(tuple(COLORS))
_CHOSEN = t.AddMana(())
produced.add("_ or one mana of the chosen color", pure_mana, lambda kind: t.AddMana((kind, "?")))
produced.let("two mana of different colors", t.AddMana(tuple(map("".join, combinations(COLORS, 2)))))
produced.let("one mana of any color in your commander 's color identity", replace(_ANY, like="identity"))
produced.add(
    "one mana of any _ that _ could produce",
    table({"color": tuple(COLORS), "type": (*COLORS, "C")}),
    a_noun,
    lambda options, kind: t.AddMana(options, like="could produce", model=t.Each(kind)),
)
produced.add(
    "one mana of any color among _",
    others,
    lambda kind: replace(_ANY, like="colors", model=t.Each(kind.filter)) if kind.plural and kind.filter.zone else None,
)
produced.add("one mana of any of _ colors", its, lambda model: replace(_ANY, like="colors", model=model))
produced.add("_ mana of the chosen color", number, lambda size: replace(_CHOSEN, times=size))
produced.add("an amount of mana of the chosen color equal to _", amount, lambda size: replace(_CHOSEN, times=size))

Uses = tuple[t.Filter, ...]
spell: Rule[t.Filter] = Rule()
spell.add("[a|an] _", noun, lambda kind: kind.filter if kind.filter.zone == "stack" else None)
source: Rule[t.Filter] = Rule()
source.add("[a|an] _", noun, lambda kind: kind.filter if kind.filter.zone == "battlefield" else None)
source.add("[a|an] _ sources?", bare, lambda kind: None if kind.plural else replace(kind.filter, zone=None))
source.add(
    "[a|an] _ source of the chosen type", bare, lambda kind: replace(kind.filter, zone=None, states=("chosen type",))
)
use: Rule[Uses] = Rule()
use.add("cast _", listing(spell, "or"), lambda kinds: kinds)
use.let("foretell (cards|a card from your hand)", (t.Filter(zone="exile", keywords=("foretell",)),))
use.let("turn (permanents|a permanent|creatures) face up", (t.Filter(zone="exile", keywords=("morph",)),))
use.let("unlock (doors|a door)", (t.Filter(zone="exile", keywords=("unlock",)),))
use.let("pay a disturb cost", (t.Filter(zone="stack", where=at_least(t.TimesPaid("disturb"))),))
use.let("activate (abilities|an ability)", (t.Filter(zone=None),))
use.add("activate (abilities|an ability) of _", source, lambda kind: (kind,))


def _only_for(purpose: t.Filter) -> Sequel:
    def apply(effects: Effects) -> Effects | None:
        bound = rewritten(effects, lambda it: replace(it, only_for=purpose) if isinstance(it, t.AddMana) else None)
        return None if bound == effects else bound

    return apply


def _spent_on(uses: tuple[Uses, ...]) -> Sequel | None:
    every = joined(uses)
    is_one_kind_of_spell = len(every) == 1 and every[0].zone == "stack" and not every[0].where
    return None if is_one_kind_of_spell else _only_for(t.Filter(zone=None, any_of=every))


sequel.add("spend this mana only to _", listing(use, "or [to]|and"), _spent_on)
sequel.let(
    "this mana can't be spent to cast (a nonartifact spell|nonartifact spells)",
    _only_for(t.Filter(("Artifact",), zone=None)),
)

COMMANDER = t.Filter(states=("commander",))
bare.let("commander", Noun(COMMANDER))
bare.let("commanders", Noun(COMMANDER, True))
bare.add("commander _", bare, lambda kind: narrowed(kind, COMMANDER))
bare.add("noncommander _", bare, lambda kind: narrowed(kind, t.Filter(not_states=("commander",))))
fact.let("you control your commander", at_least(t.Count(t.Each(replace(COMMANDER, controller=t.YOU, owner=t.YOU)))))
ability.let("~ can be your commander .", (t.Keyword("can be your commander", shorthand=True),))
