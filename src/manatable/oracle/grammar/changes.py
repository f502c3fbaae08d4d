"""Lasting changes: "gets +1/+1", "has flying", "can't block", "becomes a 3/3 Bear creature"."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES, sorted_colors
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.filters import Run
from manatable.oracle.parser.combinators import Rule, joined, listing, maybe, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Changes,
    Effects,
    Mention,
    action,
    boost_pair,
    changes,
    clause,
    color,
    duration,
    granted,
    its,
    keyword,
    noun,
    plain_keyword,
    player,
    quoted,
    size_pair,
    things,
    this,
)

STILL = "((it|he) 's still (a|an) (land|cave land|artifact|enchantment|planeswalker)|they're still lands)"
_CONTROLLERS = "your|its controller 's|their controller 's|their controllers '"

duration.let("(until end of turn|this turn)", "end of turn")
duration.let("(until end of combat|this combat)", "end of combat")
duration.let("until your next (turn|upkeep)", "your next turn")
duration.let("until the end of your next turn", "end of your next turn")
duration.let("(for as long as ~ remains on the battlefield|until ~ leaves the battlefield)", "source leaves")
duration.let("for as long as you control ~", "source is lost")
duration.let("for as long as ~ remains tapped", "source untaps")
duration.let("for as long as you control ~ and ~ remains tapped", "source untaps or is lost")

gift: Rule[Abilities] = Rule()
gift.include(keyword, quoted)
granted.add("_", listing(gift, "and"), joined)

colors: Rule[str] = Rule()
colors.add("_", listing(color, "and"), lambda letters: sorted_colors(letters))
colors.let("colorless", "")
colors.let("all colors", "WUBRG")

change: Rule[Changes] = Rule()
change.add(
    "gets? [an additional] _ _",
    boost_pair,
    multiplier,
    lambda pair, factor: (t.Boost(scaled(pair[0], factor), scaled(pair[1], factor)),),
)
change.add("(gains?|has|have) _", granted, lambda abilities: (t.Grant(abilities),))
change.add("loses? _", listing(plain_keyword, "and"), lambda names: (t.LoseAbilities(names),))
change.let("((is|are) every creature type|gains? all creature types)", (t.Grant((t.Keyword("changeling"),)),))
_THEIRS = t.Filter(controller=t.OPPONENTS)
# This is not hexproof: the opponents are those of the effect's controller, whoever controls the permanent.
change.let(
    "can't be the targets? of spells or abilities your opponents control",
    (t.Rule("can't be targeted by spells", _THEIRS), t.Rule("can't be targeted by abilities", _THEIRS)),
)
change.let("loses? all abilities", (t.LoseAbilities(),))
change.add("(has|have) base power and toughness _", size_pair, lambda pair: (t.SetStats(*pair),))

_RULES: dict[str, tuple[t.RuleName, ...]] = {
    "can't attack": ("can't attack",),
    "can't block": ("can't block",),
    "can't attack or block": ("can't attack", "can't block"),
    "can't be blocked": ("can't be blocked",),
    "(is|are) unblockable": ("can't be blocked",),
    "can't block or be blocked": ("can't block", "can't be blocked"),
    "can't be blocked by more than one creature": ("can't be blocked by more than one",),
    "can't attack alone": ("can't attack alone",),
    "can't block alone": ("can't block alone",),
    "can't attack or block alone": ("can't attack alone", "can't block alone"),
    "can't be regenerated": ("can't be regenerated",),
    "(its|their) activated abilities can't be activated": ("can't activate",),
    "(doesn't|don't) untap during (your|its controller 's|their controllers ') untap steps?": ("doesn't untap",),
    "attacks? each (combat|turn) if able": ("must attack",),
    "must be blocked if able": ("must be blocked",),
    "can attack as though (it|they) didn't have defender": ("can attack with defender",),
    "can block an additional creature [each combat]": ("can block another",),
}
for phrasing, names in _RULES.items():
    change.let(phrasing, tuple(t.Rule(name) for name in names))

foes: Rule[t.Filter] = Rule()
foes.add("_", noun, lambda kind: kind.filter if kind.plural and kind.filter.zone == "battlefield" else None)
limited: Rule[t.Rule] = Rule()
limited.add("by _", foes, lambda kind: t.Rule("can't be blocked", kind))
limited.add("except by _", foes, lambda kind: t.Rule("can't be blocked", kind, excepted=True))
change.add("can't be blocked _", limited, lambda rule: (rule,))
change.add("can't block _", foes, lambda kind: (t.Rule("can't block", kind),))
change.add("can block only _", foes, lambda kind: (t.Rule("can't block", kind, excepted=True),))
change.add("can't block _", this, lambda _: (t.Rule("can't block", t.Filter(among=t.THIS)),))


def type_words(qualities: Run) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The card types and the subtypes in a run of words, if it holds nothing else."""
    if not all(quality.is_noun for quality in qualities):
        return None
    types, subtypes = (
        tuple(quality.filter.types[0] for quality in qualities if quality.sort == sort) for sort in ("type", "subtype")
    )
    return types, subtypes


OTHER_ABILITIES = t.LoseAbilities(("other",))
OTHER_CARD_TYPES = t.Become(replace_types=True)
OTHER_CREATURE_TYPES = t.Become(replace_subtypes=True)
"""These stand for "loses all other ...", until `in_order` has put them together with what is gained."""


def in_order(parts: tuple[Changes, ...]) -> Changes | None:
    """Join changes. Abilities are lost first, so that those gained in the same breath stay."""
    made = joined(parts)
    if len(made) == 1 and made[0] not in (OTHER_ABILITIES, OTHER_CARD_TYPES, OTHER_CREATURE_TYPES):
        return made
    rest = [it for it in made if it not in (OTHER_ABILITIES, OTHER_CARD_TYPES, OTHER_CREATURE_TYPES)]
    if OTHER_CARD_TYPES in made or OTHER_CREATURE_TYPES in made:
        new = next((it for it in rest if isinstance(it, t.Become) and it.types), None)
        if new is None:
            return None
        rest[rest.index(new)] = replace(
            new, replace_types=OTHER_CARD_TYPES in made, replace_subtypes=bool(new.subtypes)
        )
    if OTHER_ABILITIES in made:
        return (t.LoseAbilities(), *rest) if any(isinstance(it, t.Grant) for it in rest) else None
    return tuple(rest)


changes.add("_", listing(change, "and"), in_order)

timed: Rule[tuple[Changes, t.Duration]] = Rule()
timed.add("_ _", changes, duration, lambda made, time: (made, time))
timed.add(
    "gets? [an additional] _ _ _",
    boost_pair,
    duration,
    multiplier,
    lambda pair, time, factor: (
        None if factor == 1 else ((t.Boost(scaled(pair[0], factor), scaled(pair[1], factor)),), time)
    ),
)
timed.add("can't be blocked _ _", duration, limited, lambda time, rule: ((rule,), time))
timed.let("attacks? this turn if able", ((t.Rule("must attack"),), "end of turn"))
timed.let("must be blocked this turn if able", ((t.Rule("must be blocked"),), "end of turn"))
timed.let(
    "can attack this turn as though (it|they) didn't have defender",
    ((t.Rule("can attack with defender"),), "end of turn"),
)
timed.let(
    f"(doesn't|don't) untap during ({_CONTROLLERS}|that player 's) next untap steps?",
    ((t.Rule("doesn't untap"),), "next untap"),
)

permanents: Rule[Mention] = Rule()
permanents.add(
    "_ [each|also]", things, lambda what: what if what.noun is None or what.noun.zone == "battlefield" else None
)

Predicate = Callable[[Mention], Effects | None]
predicate: Rule[Predicate] = Rule()
"""What an instruction says of permanents, such as "gets +1/+1 until end of turn". It awaits its subject."""
predicate.add("_", timed, lambda made: lambda what: (t.Modify(what, *made),))
predicate.add(
    "gains? your choice of _ _",
    listing(keyword, "or"),
    duration,
    lambda options, time: lambda what: (t.OneOf(tuple((t.Modify(what, (t.Grant(one),), time),) for one in options)),),
)
predicate.add(
    "gains? protection from the color of your choice _",
    duration,
    lambda time: (
        lambda what: (
            t.OneOf(
                tuple(
                    (t.Modify(what, (t.Grant((t.Keyword("protection", filter=t.Filter(colors=letter)),)),), time),)
                    for letter in "WUBRG"
                )
            ),
        )
    ),
)
predicate.add(
    "becomes? the color of your choice _",
    duration,
    lambda time: (
        lambda what: (t.OneOf(tuple((t.Modify(what, (t.Become(colors=letter),), time),) for letter in "WUBRG")),)
    ),
)
predicate.add(
    "gets _ or _ _",
    boost_pair,
    boost_pair,
    duration,
    lambda first, second, time: (
        lambda what: (t.OneOf(tuple((t.Modify(what, (t.Boost(*pair),), time),) for pair in (first, second))),)
    ),
)


def predicated(what: Mention, predicates: tuple[Predicate, ...]) -> Effects | None:
    parts = [say(what) for say in predicates]
    return None if None in parts else joined(tuple(part for part in parts if part))


clause.add("_ _", permanents, listing(predicate, "and"), predicated)
action.add("_ _", permanents, changes, lambda what, made: t.Modify(what, made, "forever"))
action.add(
    "gain control of _ _", things, maybe(duration, "forever"), lambda what, time: t.Modify(what, (t.Control(),), time)
)
action.add(
    "_ gains control of _",
    player,
    things,
    lambda who, what: None if who.plural else t.Modify(what, (t.Control(who),), "forever"),
)
action.add("switch _ power and toughness _", its, duration, lambda what, time: t.Modify(what, (t.SwitchStats(),), time))
action.add(
    "all creatures able to block _ this turn do so", things, lambda what: t.Modify(what, (t.Rule("all must block"),))
)
action.add(
    "if _ would die this turn , exile it instead", things, lambda what: t.Modify(what, (t.Rule("exiled if it dies"),))
)
player_rule: Rule[t.RuleName] = table(
    {
        "(have|has) no maximum hand size": "no maximum hand size",
        "can't gain life": "can't gain life",
        "may play an additional land [on each of your turns]": "extra land",
    }
)
action.add("_ _ this turn", player, player_rule, lambda who, name: t.Modify(who, (t.Rule(name),)))


def _doubled(what: Mention, both: bool, time: t.Duration) -> t.Effect | None:
    boost = t.Boost(t.StatOf(what, "power"), t.StatOf(what, "toughness") if both else 0)
    return None if what.plural else t.Modify(what, (boost,), time)


doubled = table({"power": False, "power and toughness": True})
action.add("double _ _ _", its, doubled, duration, _doubled)
action.add("double the _ of _ _", doubled, things, duration, lambda both, what, time: _doubled(what, both, time))


def keeping_types(node: t.Node) -> t.Node | None:
    """Make a `Become` add its types in place of replacing them, for "it's still a land"."""
    return replace(node, replace_types=False, replace_subtypes=False) if isinstance(node, t.Become) else None


predicate.add(
    "becomes? the basic land type of your choice _",
    duration,
    lambda time: (
        lambda what: (
            t.OneOf(
                tuple(
                    (t.Modify(what, (t.Become(subtypes=(land,), replace_subtypes=True),), time),)
                    for land in BASIC_LAND_TYPES
                )
            ),
        )
    ),
)
