"""What may follow a noun to narrow it: "that isn't a Demon", "with the greatest power"."""

from msgspec.structs import replace

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import group
from manatable.oracle.grammar.filters import (
    ANY,
    a_noun,
    aimed_at,
    bare,
    bound,
    detail,
    feature,
    head,
    likeness,
    narrowed,
    quality,
    relation,
    stat,
    state,
    zone_name,
)
from manatable.oracle.grammar.references import attached, named, single
from manatable.oracle.parser.combinators import Rule, several, table
from manatable.oracle.parser.implied import ChosenHere
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    color,
    comparison,
    here,
    integer,
    known_counter,
    noun,
    plain_keyword,
    player,
    pronoun,
    size_pair,
    things,
    this,
    whose,
)

_OTHERS = t.Players("others")


def where(test: t.Condition) -> t.Filter:
    return t.Filter(where=test)


def unlike(kind: t.Filter) -> t.Filter:
    return where(t.Not(t.Matches(t.CANDIDATE, kind)))


def _limit(name: t.Stat, op: t.Operator, size: t.Amount) -> t.Filter:
    return t.Filter(bounds=(t.Bound(name, op, size),))


def sized(pair: tuple[t.Amount, t.Amount]) -> t.Filter:
    return t.Filter(bounds=(t.Bound("power", "==", pair[0]), t.Bound("toughness", "==", pair[1])))


# What it is

sort_of: Rule[t.Filter] = Rule()
"""Kinds of object with no details, as they follow "that's": "a Wolf or a Werewolf"."""
one_sort: Rule[t.Filter] = Rule()
one_sort.add("(a|an) _", bare, lambda kind: None if kind.plural or kind.filter.zone != "battlefield" else kind.filter)
sort_of.include(one_sort)
sort_of.add("_", several(one_sort, "or"), lambda kinds: t.Filter(any_of=kinds))
sort_of.add("_", bare, lambda kind: kind.filter if kind.plural and kind.filter.zone == "battlefield" else None)
ISNT = "(that isn't|that 's not|that aren't|that are not)"
detail.add("(that 's|that is|that are) _", sort_of, lambda kind: kind)
detail.add(f"{ISNT} _", sort_of, unlike)
detail.add(f"{ISNT} _", state, unlike)
detail.let(f"{ISNT} of the chosen type", t.Filter(not_states=("chosen type",)))
detail.let(f"{ISNT} of the chosen color", t.Filter(not_states=("chosen color",)))
state.let("one or more colors", t.Filter(not_states=("colorless",)))
state.let("all colors", where(t.Compare(t.Variety(t.CANDIDATE, "colors"), "==", 5)))
state.add("exactly _ colors", integer, lambda size: where(t.Compare(t.Variety(t.CANDIDATE, "colors"), "==", size)))
state.add("_", size_pair, sized)
bare.add("renowned _", bare, lambda kind: narrowed(kind, t.Filter(counter="renowned")))
bare.add(
    "urza 's _",
    table({name.lower(): name for name in ("Mine", "Power-Plant", "Tower")}),
    lambda name: Noun(t.Filter(("Urza's", name))),
)
detail.add("other than (a|an) _", bare, lambda kind: unlike(replace(kind.filter, zone="battlefield")))


def _chosen_here(is_color: bool, is_implied: bool) -> t.Filter:
    value = t.ChooseValue("color" if is_color else "creature type")
    mark = ChosenHere(t.AllOf(()), value, is_implied)
    return t.Filter(states=("chosen color" if is_color else "chosen type",), where=mark)


detail.let("of that color", _chosen_here(True, False))
detail.let("of that type", _chosen_here(False, False))
detail.let("of the color of your choice", _chosen_here(True, True))
detail.let("of the creature type of your choice", _chosen_here(False, True))
bare.add(
    "_ _", size_pair, bare, lambda pair, kind: None if "token" in kind.filter.states else narrowed(kind, sized(pair))
)
bare.add(
    "_ _ _",
    several(color, "or"),
    several(quality, "or"),
    head,
    lambda letters, kinds, base: (
        narrowed(base, t.Filter(colors="".join(letters), any_of=tuple(kind.filter for kind in kinds)))
        if all(kind.is_noun for kind in kinds)
        else None
    ),
)

# What it has

detail.add("(that has|that have|that each have) _", feature, lambda has: has)
detail.add(
    "(without|that doesn't have|that don't have) _",
    feature,
    lambda has: unlike(has) if has.counter is not None else None,
)
detail.add("(that doesn't have|that don't have) _", plain_keyword, lambda name: t.Filter(not_keywords=(name,)))
feature.add(
    "_",
    several(plain_keyword, "and/or"),
    lambda names: t.Filter(any_of=tuple(t.Filter(keywords=(name,)) for name in names)),
)
feature.add(
    "_",
    table({name: name for name in ("cascade", "convoke", "devoid", "fading", "madness", "modular")}),
    lambda name: t.Filter(keywords=(name,)),
)
feature.let("{x} in (its|their) mana costs?", t.Filter(states=("costs X",)))
feature.let("(a cycling ability|cycling abilities)", t.Filter(keywords=("cycling",)))
feature.let(
    "(a morph ability|morph abilities)",
    t.Filter(any_of=tuple(t.Filter(keywords=(name,)) for name in ("morph", "megamorph"))),
)
feature.let("disturb", t.Filter(keywords=("disturb",)))
feature.let("level up", t.Filter(keywords=("level up",)))
feature.let("an adventure", t.Filter(states=("adventurer",)))
feature.let("a basic land type", t.Filter(any_of=tuple(t.Filter((name,)) for name in BASIC_LAND_TYPES)))
feature.add("(a|an) _ counter on (him|her)", known_counter, lambda kind: t.Filter(counter=kind))
feature.add(
    "_ counters on (it|them)",
    comparison,
    lambda limit: None if limit == (">=", 1) else where(t.Compare(t.CountersOn(t.CANDIDATE, ""), *limit)),
)
detail.add(
    "with _ _ counters on (it|them)",
    comparison,
    known_counter,
    lambda limit, kind: (
        None if limit in ((">=", 1), ("==", 0)) else where(t.Compare(t.CountersOn(t.CANDIDATE, kind), *limit))
    ),
)

# Its numbers

parity = table({"even": False, "odd": True})


def has_parity(size: t.Amount, odd: bool) -> t.Condition:
    return t.Compare(t.Product(2, t.Half(size)), "<" if odd else "==", size)


feature.add("[an] _ _", parity, stat, lambda odd, name: where(has_parity(t.StatOf(t.CANDIDATE, name), odd)))
feature.add("an _ number of counters on it", parity, lambda odd: where(has_parity(t.CountersOn(t.CANDIDATE, ""), odd)))
bound.add(
    "_ _",
    stat,
    several(integer, "or"),
    lambda name, sizes: t.Filter(any_of=tuple(_limit(name, "==", n) for n in sizes)),
)
bound.add("_ x plus _", stat, integer, lambda name, extra: _limit(name, "==", t.Sum((t.X(), extra))))
bound.add(
    "total power and toughness _",
    comparison,
    lambda limit: where(t.Compare(t.Sum((t.StatOf(t.CANDIDATE, "power"), t.StatOf(t.CANDIDATE, "toughness"))), *limit)),
)
base: Rule[t.Stat] = table({"base power": "base power", "base toughness": "base toughness"})
bound.add("_ _", base, integer, lambda name, size: _limit(name, "==", size))
bound.add("_ _", base, comparison, lambda name, limit: _limit(name, *limit))
bound.add(
    "base power and toughness _",
    size_pair,
    lambda pair: t.Filter(bounds=(t.Bound("base power", "==", pair[0]), t.Bound("base toughness", "==", pair[1]))),
)
bound.add(
    "base power or toughness _",
    integer,
    lambda size: t.Filter(any_of=(_limit("base power", "==", size), _limit("base toughness", "==", size))),
)
bound.let(
    "power greater than (its|their) base power",
    where(t.Compare(t.StatOf(t.CANDIDATE, "power"), ">", t.StatOf(t.CANDIDATE, "base power"))),
)
relation.let("greater than or equal to", ">=")
bound.add("_ _ _ 's", stat, relation, named, lambda name, op, model: _limit(name, op, t.StatOf(model, name)))
bound.add(
    "_ _ their _",
    stat,
    relation,
    stat,
    lambda name, op, own: (
        where(t.Compare(t.StatOf(t.CANDIDATE, name), op, t.StatOf(t.CANDIDATE, own)))
        if {name, own} == {"power", "toughness"}
        else None
    ),
)
model: Rule[Mention] = Rule()
"""One object that another is measured against."""
model.add("_", single, lambda thing: None if thing.plural else thing)
bound.add("the same _ as _", stat, model, lambda name, other: _limit(name, "==", t.StatOf(other, name)))
bound.add("_ 's _", named, stat, lambda other, name: _limit(name, "==", t.StatOf(other, name)))
degree: Rule[t.Operator] = table(
    {"(lesser|less)": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">="}
)
bound.add("_ _ than _", degree, stat, model, lambda op, name, other: _limit(name, op, t.StatOf(other, name)))
bound.add("_ _ _", degree, stat, here, lambda op, name, at: _limit(name, op, t.StatOf(pronoun("only it", at), name)))
bound.add(
    "greater power or toughness than _",
    model,
    lambda other: t.Filter(
        any_of=(_limit("power", ">", t.StatOf(other, "power")), _limit("toughness", ">", t.StatOf(other, "toughness")))
    ),
)

extreme = table({"(greatest|highest)": True, "(least|lowest)": False})


def foremost(greatest: bool, name: t.Stat, among: t.Ref) -> t.Filter:
    """One of the group, with no other of them above it (or below it)."""
    limit = _limit(name, "==", t.StatOf(among, name, greatest, not greatest))
    return (
        replace(limit, where=t.Matches(t.CANDIDATE, among.filter))
        if isinstance(among, t.Each)
        else replace(limit, among=among)
    )


bound.add("the _ _ among _", extreme, stat, group, foremost)
held: Rule[Noun] = Rule()
held.include(bare)
held.add("_ _ controls?", bare, player, lambda kind, who: narrowed(kind, t.Filter(controller=who)))
noun.add(
    "_ with the _ _",
    held,
    extreme,
    stat,
    lambda kind, greatest, name: (
        narrowed(kind, foremost(greatest, name, t.Each(kind.filter))) if kind.filter.zone == "battlefield" else None
    ),
)

# Whose it is, and where

detail.let("you own but don't control", t.Filter(controller=_OTHERS, owner=t.YOU))
detail.let("you control but don't own", t.Filter(controller=t.YOU, owner=_OTHERS))
detail.let("you don't own", t.Filter(owner=_OTHERS))
detail.let("you both own and control", t.Filter(controller=t.YOU, owner=t.YOU))
detail.let("(an opponent owns|your opponents own)", t.Filter(owner=t.OPPONENTS))
detail.let("(that your opponents control|[that] one of your opponents controls)", t.Filter(controller=t.OPPONENTS))
detail.add("controlled by _", player, lambda who: t.Filter(controller=who))
detail.let("owned by another player", t.Filter(owner=_OTHERS))
detail.let("you already control", t.Filter(controller=t.YOU, other_than=t.Context("subject")))
detail.add("they own _", here, lambda at: t.Filter(owner=Mention(at=at, pronoun="they", sort="player")))
detail.let("in exile", t.Filter(zone="exile"))
detail.let("(an opponent owns|your opponents own) from exile", t.Filter(zone="exile", owner=t.OPPONENTS))
bare.let("face-up exiled card", Noun(t.Filter(zone="exile", not_states=("face down",))))
detail.add("_ owns? from exile", player, lambda who: t.Filter(zone="exile", owner=who))
whose.add("(all players|players) ' _", here, lambda at: Mention(at=at, ref=t.EVERYONE, sort="player", plural=True))
whose.add("all opponents ' _", here, lambda at: Mention(at=at, ref=t.OPPONENTS, sort="player", plural=True))

plain_noun: Rule[Noun] = Rule()
plain_noun.include(bare)
plain_noun.add("_ with _", bare, feature, narrowed)


def _in_each(kind: Noun, who: t.Ref, zones: tuple[t.Zone, ...]) -> Noun | None:
    if kind.filter.zone is not None or kind.filter.controller:
        return None
    first, *rest = (replace(kind.filter, zone=zone, controller=who) for zone in zones)
    return Noun(replace(first, or_else=tuple(rest)), kind.plural)


noun.add("_ (from|in) _ _", plain_noun, whose, several(zone_name, "or|and/or"), _in_each)
noun.add(
    "_ (from|in) _ _",
    plain_noun,
    whose,
    several(zone_name, "and"),
    lambda kind, who, zones: _in_each(kind, who, zones) if kind.plural else None,
)
noun.add("_ you own in exile and in your graveyard", bare, lambda kind: _in_each(kind, t.YOU, ("graveyard", "exile")))


def _spell_or(kind: Noun, extra: t.Filter = ANY) -> Noun | None:
    """Read "spell or permanent". It counts as a spell, so that only verbs that work in any zone accept it."""
    if kind.filter.zone != "battlefield" or kind.plural:
        return None
    return narrowed(Noun(t.Filter(zone="stack", or_else=(kind.filter,))), extra)


noun.add("spell or _", bare, _spell_or)
noun.add("spell or _ an opponent controls", bare, lambda kind: _spell_or(kind, t.Filter(controller=t.OPPONENTS)))

# How it stands to other things

exception: Rule[t.Ref] = Rule()
exception.add("_", single, lambda thing: None if thing.bare else thing)
exception.add("_", several(model, "or|and"), t.Together)
detail.add("(other than|except for) _", exception, lambda what: t.Filter(other_than=what))
detail.add("(except for|except) _", group, lambda what: t.Filter(other_than=what) if isinstance(what, t.Each) else None)
detail.add("attached to _", a_noun, lambda host: t.Filter(attached_to=t.Each(host)) if host.zone else None)
detail.add("(that 's|that are) attached to _", a_noun, lambda host: t.Filter(attached_to=t.Each(host)))
detail.add("enchanting _", things, lambda host: t.Filter(attached_to=host))
detail.add("attached to _", player, lambda who: t.Filter(attached_to=who) if who.ref == t.YOU else None)

defender: Rule[t.Ref] = Rule()
defender.let("you", t.YOU)
defender.let("(one of your opponents|an opponent|your opponents)", t.OPPONENTS)
defender.let("a player", t.EVERYONE)
defender.let(
    "you (or|and/or) (a planeswalker|planeswalkers) you control",
    t.Together((t.YOU, t.Each(t.Filter(("Planeswalker",), controller=t.YOU)))),
)
defender.add("(that player|them) _", here, lambda at: Mention(at=at, pronoun="they", sort="player"))
detail.add("[that 's|that are] attacking _", defender, lambda who: t.Filter(attacking=who))
foe: Rule[Mention] = Rule()
foe.include(attached)
foe.add("that creature _", here, lambda at: pronoun("that", at, t.Filter(("Creature",))))
detail.add("blocking _", foe, lambda other: t.Filter(states=("blocking",), in_combat_with=other))
detail.add("(that 's|that are) blocking _", model, lambda other: t.Filter(states=("blocking",), in_combat_with=other))
detail.add("blocked by _", model, lambda other: t.Filter(states=("attacking",), in_combat_with=other))
detail.add("it 's blocking _", here, lambda at: t.Filter(states=("attacking",), in_combat_with=pronoun("it", at)))
detail.add("dealt damage by _ this turn", foe, lambda other: t.Filter(damaged_by=other))

for _sort in ("card type", "permanent type", "land type"):
    likeness.let(_sort, _sort)
shared: Rule[t.Ref] = Rule()


def _unless_each(group: Mention) -> Mention | None:
    """A filter asks for a likeness to any one of a group, so it cannot say "with each"."""
    return None if group.each or (group.plural and isinstance(group.ref, t.ThisWay)) else group


shared.add("_", things, _unless_each)
shared.add("_", a_noun, lambda kind: t.Each(kind) if kind.zone else None)
detail.add(
    "that shares? (a|at least one) _ with _", likeness, shared, lambda sort, other: t.Filter(shares=(sort, other))
)
detail.add(
    "that (doesn't|don't) share a _ with _",
    likeness,
    shared,
    lambda sort, other: unlike(t.Filter(shares=(sort, other))),
)
feature.add("the same name as _", shared, lambda other: t.Filter(shares=("name", other)))
aimed_at.include(this, attached)
aimed_at.let("a player", t.EVERYONE)
