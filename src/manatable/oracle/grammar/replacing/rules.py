"""Restrictions, requirements and permissions for permanents and players."""

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.changes import change, foes, permanents, predicate, timed
from manatable.oracle.grammar.filters import described, merge
from manatable.oracle.grammar.keywords import shunned
from manatable.oracle.grammar.references import target
from manatable.oracle.grammar.statics import holds, static, while_
from manatable.oracle.parser.combinators import Rule, listing, maybe, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Changes,
    Effects,
    Mention,
    action,
    amount,
    clause,
    duration,
    granted,
    here,
    integer,
    its,
    mana,
    noun,
    per,
    plain_keyword,
    player,
    pronoun,
    this,
    whose,
)

_ANY_NUMBER = 1000
_USUAL_HAND = 7
_YOUR_PLANESWALKERS = t.Filter(("Planeswalker",), controller=t.YOU)

# Attacking

guarded = table({"you": (None,), "you or (planeswalkers|a planeswalker) you control": (_YOUR_PLANESWALKERS,)})
change.add("can't attack _", guarded, lambda also: (t.Rule("can't attack you", also[0]),))
toll: Rule[t.Amount] = Rule()
generic: Rule[int] = Rule()
generic.add("_", mana, lambda symbols: None if (cost := parse_cost(symbols)).pips or cost.xs else cost.generic)
toll.let("{x}", t.X())
toll.add("_ _", generic, multiplier, lambda size, factor: scaled(size, factor))
ATTACKER = "(creature they control that 's attacking you|(attacking|blocking) creature they control)"
EACH = f"for each (of those creatures|{ATTACKER})"
change.add(
    f"can't attack _ unless their controller pays _ {EACH}",
    guarded,
    toll,
    lambda also, size: (t.Rule("pays to attack you", also[0], amount=size),),
)
tolled: Rule[tuple[t.RuleName, ...]] = table(
    {"attack": ("pays to attack",), "block": ("pays to block",), "attack or block": ("pays to attack", "pays to block")}
)


def _tolls(names: tuple[t.RuleName, ...], size: t.Amount) -> Changes:
    return tuple(t.Rule(name, amount=size) for name in names)


change.add("can't _ unless its controller pays _", tolled, toll, _tolls)
change.add(f"can't _ unless their controller pays _ {EACH}", tolled, toll, _tolls)
holds.add(
    "_ can't _ unless you pay _", this, tolled, toll, lambda what, names, size: (t.Static(what, _tolls(names, size)),)
)
change.let("attacks or blocks each combat if able", (t.Rule("must attack"), t.Rule("must block")))
change.let(
    "can't attack , block , or crew vehicles", (t.Rule("can't attack"), t.Rule("can't block"), t.Rule("can't crew"))
)

change.let(
    "can't attack , block , or transform", (t.Rule("can't attack"), t.Rule("can't block"), t.Rule("can't transform"))
)
change.add(
    "_ as though its power were _ greater",
    table({"crews vehicles": t.Filter(("Vehicle",)), "saddles mounts and crews vehicles": t.Filter()}),
    integer,
    lambda kind, size: (t.Rule("crews for more", kind if kind.types else None, amount=size),),
)

# Blocking

change.add("can block _ as though it had reach", foes, lambda kind: (t.Rule("blocks as if with reach", kind),))
change.let("can block creatures with shadow as though (they didn't have|it had) shadow", (t.Rule("can block shadow"),))
timed.let(
    "can't be blocked by more than one creature each combat this turn",
    ((t.Rule("can't be blocked by more than one"),), "end of turn"),
)
change.let("blocks? each (combat|turn) if able", (t.Rule("must block"),))
timed.let("blocks? this turn if able", ((t.Rule("must block"),), "end of turn"))
timed.let("attacks? or blocks? this turn if able", ((t.Rule("must attack"), t.Rule("must block")), "end of turn"))
timed.let("attacks? this combat if able", ((t.Rule("must attack"),), "end of combat"))
timed.let("must be blocked this combat if able", ((t.Rule("must be blocked"),), "end of combat"))
attacker: Rule[Mention] = Rule()
attacker.include(this, target)
attacker.add("it _", here, lambda at: pronoun("it", at))


def _start_of(blocker: Mention) -> float:
    """A place in the text just before everything that the blocker's own words mention."""
    return min(node.at for node in t.walk(blocker) if isinstance(node, Mention)) - 0.25


def _must_block(foe: Mention, time: t.Duration, blocker: Mention) -> Effects:
    """ "It" cannot be the blocker, so it is placed before the blocker is named."""
    foe = replace(foe, at=_start_of(blocker)) if foe.pronoun else foe
    return (t.Modify(blocker, (t.Rule("must block", t.Filter(among=foe)),), time),)


predicate.add("blocks? _ _ if able", attacker, duration, lambda foe, time: lambda what: _must_block(foe, time, what))
change.let("can block any number of creatures", (t.Rule("can block another", amount=_ANY_NUMBER),))
change.add(
    "can block an additional _ creatures each combat", integer, lambda size: (t.Rule("can block another", amount=size),)
)
change.add(
    "can't be blocked except by _ or more creatures", integer, lambda size: (t.Rule("blockers needed", amount=size),)
)
change.add(
    "can't block or be blocked by _", foes, lambda kind: (t.Rule("can't block", kind), t.Rule("can't be blocked", kind))
)
timed.add("can't block _ _", duration, foes, lambda time, kind: ((t.Rule("can't block", kind),), time))

# Combat damage

change.let(
    "assigns? combat damage equal to (its|their) toughness rather than (its|their) power",
    (t.Rule("assigns toughness"),),
)
change.let("assigns? no combat damage", (t.Rule("assigns no damage"),))
_PAST = (t.Rule("may ignore blockers"),)
UNBLOCKED = "as though (it|they) weren't blocked"
holds.add(
    f"you may have _ assign (its|their) combat damage {UNBLOCKED}",
    permanents,
    lambda what: None if what.target else (t.Static(what, _PAST),),
)
action.add(
    f"you may have _ assign (its|their) combat damage this turn {UNBLOCKED}",
    permanents,
    # For a group it is one choice for all, later arrivals included, which a rule on each creature is not.
    lambda what: None if what.plural else t.Modify(what, _PAST),
)

# Other rules for permanents

holds.let("you may choose not to untap ~ during your untap step", (t.Static(t.THIS, (t.Rule("may stay tapped"),)),))
change.let("can't have counters put on (it|them)", (t.Rule("can't get counters"),))
change.add("can't have or gain _", plain_keyword, lambda name: (t.Rule("can't gain", t.Filter(keywords=(name,))),))
BUT_MANA = "unless they're mana abilities"
change.let(f"(its|their) activated abilities can't be activated {BUT_MANA}", (t.Rule("can't activate but for mana"),))
barred: Rule[tuple[t.Rule, ...]] = table(
    {"": (t.Rule("can't activate"),), BUT_MANA: (t.Rule("can't activate but for mana"),)}
)
holds.add(
    "activated abilities of _ can't be activated _",
    permanents,
    barred,
    lambda what, rules: None if what.target else (t.Static(what, rules),),
)
holds.add(
    "its activated abilities can't be activated _ _",
    barred,
    here,
    lambda rules, at: (t.Static(pronoun("it", at), rules),),
)
action.add(
    "_ activated abilities can't be activated _",
    its,
    duration,
    lambda what, time: t.Modify(what, (t.Rule("can't activate"),), time),
)

spells: Rule[t.Filter] = Rule()
spells.add("_", noun, lambda kind: kind.filter if kind.plural and kind.filter.zone == "stack" else None)
_ALL_SPELLS = t.Filter(zone="stack")
whose_sources = table({"": t.Filter(), "your opponents control": t.Filter(controller=t.OPPONENTS)})
targeter: Rule[t.Rule] = Rule()
targeter.add("_", spells, lambda kind: t.Rule("can't be targeted by spells", None if kind == _ALL_SPELLS else kind))
targeter.add(
    "abilities from _ sources _",
    described,
    whose_sources,
    lambda kind, held: t.Rule("can't be targeted by abilities", both) if (both := merge(kind.filter, held)) else None,
)
change.add("can't be the targets? of _", listing(targeter, "or"), lambda rules: rules)
change.let(
    "can't be the targets? of abilities your opponents control",
    (t.Rule("can't be targeted by abilities", t.Filter(controller=t.OPPONENTS)),),
)

# Protection

shunned.let("creatures of the chosen type", t.Filter(("Creature",), states=("chosen type",)))
shunned.let("the chosen (card type|type)", t.Filter(states=("chosen type",)))
shunned.let("creatures your opponents control", t.Filter(("Creature",), controller=t.OPPONENTS))
shunned.let("snow", t.Filter(("Snow",)))
shunned.let("arcane", t.Filter(("Arcane",)))
shunned.let("instant spells", t.Filter(("Instant",)))
shunned.let("sorcery spells", t.Filter(("Sorcery",)))
shunned.let("the chosen card name", t.Filter(states=("chosen name",)))
shunned.add("mana value _ or greater", integer, lambda size: t.Filter(bounds=(t.Bound("mana value", ">=", size),)))
shunned.add("mana value _ or less", integer, lambda size: t.Filter(bounds=(t.Bound("mana value", "<=", size),)))
_COLORS = tuple(t.Filter(colors=letter) for letter in "WUBRG")


def _protection_of_choice(what: t.Ref, kinds: tuple[t.Filter, ...], time: t.Duration) -> Effects:
    grants = (t.Grant((t.Keyword("protection", filter=kind),)) for kind in kinds)
    return (t.OneOf(tuple((t.Modify(what, (grant,), time),) for grant in grants)),)


predicate.add(
    "gains? protection from _ or from the color of your choice _",
    shunned,
    duration,
    lambda kind, time: lambda what: _protection_of_choice(what, (*_COLORS, kind), time),
)
clause.add(
    "you gain protection from the color of your choice _",
    duration,
    lambda time: _protection_of_choice(t.YOU, _COLORS, time),
)
action.add("you gain _ _", granted, duration, lambda abilities, time: t.Modify(t.YOU, (t.Grant(abilities),), time))


def _staying_on(abilities: Abilities) -> Abilities:
    return (*abilities, t.Static(t.THIS, (t.Rule("stays despite its protection"),)))


static.add("_ . this effect doesn't remove ~ .", holds, _staying_on)

# Players

ruling: Rule[t.Rule] = Rule()
ruling.add("can't cast _", spells, lambda kind: t.Rule("can't cast", None if kind == _ALL_SPELLS else kind))
ruling.add("can't cast more than _ spells? each turn", integer, lambda size: t.Rule("spells a turn", amount=size))
ruling.add("can't draw more than _ cards? each turn", integer, lambda size: t.Rule("draws a turn", amount=size))
ruling.let("can't draw cards", t.Rule("draws a turn", amount=0))
ruling.let("can't play lands", t.Rule("can't play lands"))
ruling.let("may play an additional land on each of their turns", t.Rule("extra land"))
ruling.add(
    "may play [up to] _ additional lands [on each of your turns]",
    integer,
    lambda size: t.Rule("extra land", amount=size),
)
ruling.let("skips? (your|their) draw steps?", t.Rule("skips draw step"))
ruling.let("skips? (your|their) untap steps?", t.Rule("skips untapping", t.Filter()))
ruling.add(
    "can't untap more than _ _ during (your|their) untap steps?",
    integer,
    noun,
    lambda size, kind: (
        t.Rule("untaps at most", kind.filter, amount=size) if kind.filter.zone == "battlefield" else None
    ),
)
ruling.let("can't activate abilities that aren't mana abilities", t.Rule("can't activate but for mana"))
holds.add(
    "_ can't cast spells or activate abilities of _",
    player,
    foes,
    lambda who, kind: None if who.target else (t.Static(who, (t.Rule("can't cast"), t.Rule("can't activate", kind))),),
)
holds.add("_ can't be cast", spells, lambda kind: (t.Static(t.EVERYONE, (t.Rule("can't cast", kind),)),))
holds.add(
    "activated abilities of sources with the chosen name can't be activated _",
    barred,
    lambda rules: (
        t.Static(t.EVERYONE, tuple(replace(it, others=t.Filter(zone=None, states=("chosen name",))) for it in rules)),
    ),
)
holds.add(
    "your maximum hand size is _",
    integer,
    lambda size: (t.Static(t.YOU, (t.Rule("hand size", amount=size - _USUAL_HAND),)),),
)


def _skips_untapping(who: t.Ref, kind: t.Filter) -> t.Effect:
    return t.Modify(who, (t.Rule("skips untapping", kind),), "next untap")


action.add("_ skips? (your|their) next untap step", player, lambda who: _skips_untapping(who, t.Filter()))
action.add(
    "_ don't untap during _ next untap step",
    foes,
    whose,
    lambda kind, who: _skips_untapping(who, kind) if who.target and not kind.controller else None,
)
holds.add(
    "you and _ have _",
    permanents,
    granted,
    lambda what, given: (
        None if what.target else (t.Static(t.YOU, (t.Grant(given),)), t.Static(what, (t.Grant(given),)))
    ),
)
clause.add(
    "you and _ gain _ _",
    permanents,
    granted,
    duration,
    lambda what, given, time: (t.Modify(t.YOU, (t.Grant(given),), time), t.Modify(what, (t.Grant(given),), time)),
)
holds.add("_ _", player, ruling, lambda who, rule: None if who.target else (t.Static(who, (rule,)),))
holds.let("skip your draw step", (t.Static(t.YOU, (t.Rule("skips draw step"),)),))
action.add("_ _ _", player, ruling, maybe(duration, "forever"), lambda who, rule, time: t.Modify(who, (rule,), time))
action.let(
    "you have no maximum hand size until your next turn",
    t.Modify(t.YOU, (t.Rule("no maximum hand size"),), "your next turn"),
)
holds.add(
    "_ maximum hand size is _ by _",
    whose,
    table({"increased": 1, "reduced": -1}),
    integer,
    lambda who, sign, size: None if who.target else (t.Static(who, (t.Rule("hand size", amount=sign * size),)),),
)
holds.add(
    "_ can't be countered", spells, lambda kind: (t.Static(t.EVERYONE, (t.Rule("spells can't be countered", kind),)),)
)
action.add(
    "_ can't be countered this turn",
    spells,
    lambda kind: t.Modify(t.EVERYONE, (t.Rule("spells can't be countered", kind),)),
)
action.add(
    "_ you cast this turn can't be countered",
    spells,
    lambda kind: t.Modify(t.YOU, (t.Rule("spells can't be countered", kind),)),
)
while_.let("during combat", t.TurnOf(t.EVERYONE, ("combat", "end of combat")))
holds.let(
    "cards in graveyards can't be the targets of spells or abilities",
    (t.Static(t.EVERYONE, (t.Rule("can't target graveyards"),)),),
)
holds.let(
    "~ has protection from the chosen player",
    (t.Static(t.THIS, (t.Grant((t.Keyword("protection", filter=t.Filter(controller=t.Players("chosen"))),)),)),),
)
change.add(
    "can block an additional creature each combat for each _",
    per,
    lambda size: (t.Rule("can block another", amount=size),),
)
holds.add(
    "your maximum hand size is equal to _",
    amount,
    lambda size: (t.Static(t.YOU, (t.Rule("hand size", amount=t.Sum((size, -_USUAL_HAND))),)),),
)
holds.add(
    "untap _ during each other player 's untap step",
    permanents,
    lambda what: None if what.target else (t.Static(what, (t.Rule("untaps for others"),)),),
)
floor: Rule[Changes] = Rule()
floor.add(
    "damage that would reduce your life total to less than _ reduces it to _ instead",
    integer,
    integer,
    lambda least, same: (t.Rule("life floor", amount=least),) if least == same else None,
)
holds.add("_", floor, lambda rules: (t.Static(t.YOU, rules),))
