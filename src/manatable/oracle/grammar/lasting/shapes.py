"""Static abilities made of several parts: alternatives, lists of conditions, and riders."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import change, gift, permanents
from manatable.oracle.grammar.filters import bare
from manatable.oracle.grammar.keywords import keyword_line
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.statics import holds, is_it, provided, static, while_
from manatable.oracle.parser.combinators import Rule, Word, joined, listing, several
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Abilities,
    Changes,
    Mention,
    boost_pair,
    changes,
    granted,
    here,
    plain_keyword,
    quoted,
)
from manatable.oracle.text import QUOTE, tokens_of

Conditional = tuple[Changes, t.Condition]


def _about(what: Mention, test: t.Condition) -> t.Condition:
    return rewritten(test, lambda node: what if is_it(node) else None)


def _each_if(what: Mention, parts: tuple[Conditional, ...]) -> Abilities | None:
    if what.plural or what.target or what.pronoun:
        return None
    return tuple(t.Static(what, made, _about(what, test)) for made, test in parts)


changed_if: Rule[Conditional] = Rule()
changed_if.add("_ _", change, while_, lambda made, test: (made, test))
gained_if: Rule[Conditional] = Rule()
gained_if.add("_ _", gift, while_, lambda abilities, test: ((t.Grant(abilities),), test))
static.add("_ _ .", permanents, several(changed_if, "and"), _each_if)
static.add("_ has _ .", permanents, several(gained_if, "and"), _each_if)


def _instead(usual: Abilities, pair: tuple[t.Amount, t.Amount], test: t.Condition) -> Abilities | None:
    match usual:
        case (t.Static(affects=Mention() as what, changes=(t.Boost(),) as made, condition=None),):
            return _each_if(what, ((made, t.Not(test)), ((t.Boost(*pair),), test)))
    return None


static.add("_ . it gets _ instead _ .", holds, boost_pair, while_, _instead)
static.add(
    "_ . _ , it gets _ instead .", holds, while_, boost_pair, lambda usual, test, pair: _instead(usual, pair, test)
)


def _likewise(abilities: Abilities, names: tuple[str, ...]) -> Abilities | None:
    """Repeat an ability that tests for one keyword and gives it, for each of the other keywords."""
    match abilities:
        case (t.Static(changes=(t.Grant(abilities=(t.Keyword(name=first),)),)) as one,):
            if any(isinstance(node, t.Filter) and node.keywords == (first,) for node in t.walk(one)):
                return (one, *(_for_keyword(one, first, name) for name in names))
    return None


def _for_keyword(one: t.Static, old: str, new: str) -> t.Static:
    def swapped(node: t.Node) -> t.Node | None:
        if isinstance(node, t.Grant):
            return t.Grant((t.Keyword(new, text=new.capitalize()),))
        return replace(node, keywords=(new,)) if isinstance(node, t.Filter) and node.keywords == (old,) else None

    return rewritten(one, swapped)


static.add(
    "_ , _ . the same is true for _ .",
    while_,
    holds,
    listing(plain_keyword, "and"),
    lambda test, abilities, names: (first := provided(test, abilities)) and _likewise(first, names),
)
holds.add(
    "you and _ have _",
    permanents,
    granted,
    lambda what, gained: None if what.target else tuple(t.Static(it, (t.Grant(gained),)) for it in (t.YOU, what)),
)


def _the_only_one(kind: t.Filter, made: Changes) -> Abilities:
    yours = t.Each(replace(kind, controller=t.YOU))
    return (t.Static(yours, made, t.Compare(t.Count(yours), "==", 1)),)


static.add(
    "as long as you control exactly one _ , that _ _ .",
    bare,
    bare,
    changes,
    lambda kind, again, made: _the_only_one(kind.filter, made) if kind == again else None,
)


# Abilities in quotes

single.add("the attached (aura|equipment) _", here, lambda at: Mention(at=at, ref=t.Granter(), noun=t.Filter()))


def _quoted_keyword(token: str) -> Abilities | None:
    """Read a keyword that is in quotes because its cost has words in it: "Ward—Pay 2 life."."""
    if not (token.startswith(QUOTE) and "—" in token):
        return None
    readings = set(keyword_line.readings(tokens_of(token[1:])))
    return tuple(replace(one, text=token[1:]) for one in joined(readings.pop())) if len(readings) == 1 else None


quoted.include(Word(_quoted_keyword))
