"""Words that point at objects and players."""

from typing import Literal

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import ANY, CREATURE, a_noun, aimed_spell, bare, other, others
from manatable.oracle.parser.combinators import Rule, maybe, several, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Mention,
    Noun,
    Quantity,
    count,
    here,
    its,
    noun,
    number,
    objects,
    picked,
    plain,
    player,
    pronoun,
    quantity,
    recipient,
    things,
    this,
    whose,
)

ONE = Quantity(1, 1)
DAMAGEABLE = t.Filter(any_of=tuple(t.Filter((name,)) for name in ("Creature", "Planeswalker", "Battle")))
_PLANESWALKER = t.Filter(("Planeswalker",))
Side = Literal["opponents", "all"]

count.include(number)
count.let("(a|an)", 1)
count.add("that (many|much) _", here, lambda at: t.Count(pronoun("that much", at)))
count.let("twice x", t.Product(2, t.X()))
quantity.add("_", number, lambda size: Quantity(size, size))
quantity.add("up to _", number, lambda size: Quantity(0, size))
quantity.let("any number of", Quantity(0, None))
quantity.let("one or two", Quantity(1, 2))
quantity.let("one , two , or three", Quantity(1, 3))


def _is_one_apiece(kind: Noun) -> bool:
    """Whether the words ask for a card from each graveyard, which one choice among them all does not give."""
    return (
        kind.filter.zone == "graveyard"
        and kind.filter.controller is not None
        and plain(kind.filter.controller) == t.EVERYONE
    )


def targeted(how_many: Quantity, kind: Noun | None, at: int) -> Mention | None:
    if kind is None or kind.filter.zone is None or kind.plural == (how_many.most == 1):
        return None
    if _is_one_apiece(kind):
        return None
    spec = t.TargetSpec(kind.filter, None, how_many.least, how_many.most)
    return Mention(at=at, target=spec, plural=kind.plural, noun=kind.filter)


def _each(kind: Noun, at: int, bare: bool = False) -> Mention | None:
    return (
        Mention(at=at, ref=t.Each(kind.filter), plural=True, noun=kind.filter, bare=bare) if kind.filter.zone else None
    )


def _one_by_one(kind: Noun, at: int) -> Mention | None:
    every = _each(kind, at)
    return every and replace(every, each=True)


def picked_from(how_many: Quantity, kind: Noun, at: int) -> Mention | None:
    if kind.filter.zone is None or how_many.least not in (0, how_many.most) or kind.plural == (how_many.most == 1):
        return None
    if _is_one_apiece(kind):
        return None
    choice = t.Chosen(kind.filter, how_many.most, up_to=how_many.least == 0)
    return Mention(at=at, ref=choice, plural=kind.plural, noun=kind.filter)


def _picked_of(kinds: tuple[t.Filter, ...], at: int) -> Mention | None:
    """Read "an artifact or another creature". Refuses it if a phrase such as "you control" could apply to both."""
    if any(kind.zone != "battlefield" or kind.controller for kind in kinds):
        return None
    return picked_from(ONE, Noun(t.Filter(any_of=kinds)), at)


def together(parts: tuple[Mention, ...], at: int) -> Mention:
    sorts = {part.sort for part in parts}
    return Mention(at=at, ref=t.Together(parts), plural=True, sort=sorts.pop() if len(sorts) == 1 else "either")


this.add("(~|he|she|him) _", here, lambda at: Mention(at=at, ref=t.THIS))

target: Rule[Mention] = Rule()
target.add("_ target _ _", maybe(quantity, ONE), noun, here, targeted)
target.add("target _ _", aimed_spell, here, lambda kind, at: targeted(ONE, kind, at))
target.add(
    "(another|a second|a third) target _ _ _",
    here,
    noun,
    here,
    lambda start, kind, at: targeted(ONE, other(kind, start, "other target"), at),
)
target.add(
    "_ other target _ _ _",
    quantity,
    here,
    noun,
    here,
    lambda how_many, start, kind, at: targeted(how_many, other(kind, start, "other target"), at),
)

attached: Rule[Mention] = Rule()
attached.add(
    "(enchanted|equipped) _ _",
    bare,
    here,
    lambda kind, at: None if kind.plural else Mention(at=at, ref=t.Attached(), noun=kind.filter),
)

done_to = table({verb: verb for verb in ("sacrificed", "discarded", "exiled", "destroyed", "milled", "returned")})
single: Rule[Mention] = Rule()
"""One phrase for objects, without "and"."""
single.include(this, target, attached)
single.add("it _", here, lambda at: pronoun("it", at))
single.add("(them|they) _", here, lambda at: Mention(at=at, pronoun="them", plural=True))
single.add("(that|the) _ _", bare, here, lambda kind, at: None if kind.plural else pronoun("that", at, kind.filter))
single.add(
    "(those|the) _ _",
    bare,
    here,
    lambda kind, at: Mention(at=at, pronoun="them", plural=True, noun=kind.filter) if kind.plural else None,
)
single.add(
    "the _ _ _",
    done_to,
    bare,
    here,
    lambda verb, kind, at: Mention(at=at, pronoun="done", verb=verb, plural=kind.plural, noun=kind.filter),
)
single.add("each _ _", others, here, lambda kind, at: None if kind.plural else _one_by_one(kind, at))
single.add("all _ _", others, here, lambda kind, at: _each(kind, at) if kind.plural else None)
single.add("_ _", others, here, lambda kind, at: _each(kind, at, bare=True) if kind.plural else None)
single.add("each of _", single, lambda group: group if group.plural and not group.ref else None)
single.add("~ from your graveyard _", here, lambda at: Mention(at=at, ref=t.THIS, noun=t.Filter(zone="graveyard")))
single.add(
    "_ graveyard _",
    whose,
    here,
    lambda who, at: _each(Noun(t.Filter(zone="graveyard", controller=who)), at),
)
single.add("all graveyards _", here, lambda at: _each(Noun(t.Filter(zone="graveyard")), at))

top_cards: Rule[t.Amount] = Rule()
top_cards.let("the top card of", 1)
top_cards.add("the top _ cards of", number, lambda size: size)
single.add(
    "_ _ library _",
    top_cards,
    whose,
    here,
    lambda size, who, at: Mention(
        at=at, ref=t.Top(who, size), plural=size != 1 or who.plural, noun=t.Filter(zone="library")
    ),
)


def _listed(parts: tuple[Mention, ...], at: int) -> Mention | None:
    """Join a list of references. Refuses "artifacts and enchantments you control", which is read as one noun."""
    first = parts[0]
    if isinstance(first.ref, t.Each) and not first.ref.filter.controller and all(part.bare for part in parts[1:]):
        return None
    if first.sort == "player" and first.plural and first.ref:
        # "Each opponent and each creature they control".
        parts = rewritten(
            parts, lambda node: first.ref if isinstance(node, Mention) and node.pronoun == "they" else None
        )
    return together(parts, at)


things.include(single)
things.add("_ _", several(single, "and"), here, _listed)

picked.add("_ _", a_noun, here, lambda kind, at: picked_from(ONE, Noun(kind), at))
picked.add("_ _", several(a_noun, "or"), here, _picked_of)
picked.add("_ _ _", quantity, others, here, picked_from)
picked.add(
    "_ _ at random from your graveyard _",
    count,
    bare,
    here,
    lambda size, kind, at: Mention(
        at=at,
        ref=t.Chosen(replace(kind.filter, zone="graveyard", controller=t.YOU), size, random=True),
        plural=kind.plural,
        noun=kind.filter,
    ),
)
objects.include(things, picked)


def _players(ref: t.Ref, at: int, plural: bool = False) -> Mention:
    return Mention(at=at, ref=ref, sort="player", plural=plural)


def _target_players(how_many: Quantity, side: Side, at: int) -> Mention:
    spec = t.TargetSpec(None, side, how_many.least, how_many.most)
    return Mention(at=at, target=spec, sort="player", plural=how_many.most != 1)


side: Rule[Side] = table({"players?": "all", "opponents?": "opponents"})
player.add("you _", here, lambda at: _players(t.YOU, at))
player.add("_ target _ _", maybe(quantity, ONE), side, here, _target_players)
player.add("(each opponent|your opponents) _", here, lambda at: _players(t.OPPONENTS, at, plural=True))
player.add("(each player|players) _", here, lambda at: _players(t.EVERYONE, at, plural=True))
player.add("each other player _", here, lambda at: _players(t.Players("others"), at, plural=True))
player.add("[the] defending player _", here, lambda at: _players(t.Players("defending"), at))
player.add("enchanted (player|opponent) _", here, lambda at: _players(t.Attached(), at))
player.add(
    "(that player|that opponent|the player|they) _", here, lambda at: Mention(at=at, pronoun="they", sort="player")
)
player.add(
    "that player or that planeswalker 's controller _",
    here,
    lambda at: _players(t.ControllerOf(Mention(at=at - 1, pronoun="either", sort="either")), at),
)

owner: Rule[Mention] = Rule()
"""An object whose controller can be spoken of."""
owner.add("its _", here, lambda at: pronoun("it", at))
owner.add("(his|her) _", here, lambda at: Mention(at=at, ref=t.THIS))
named: Rule[Mention] = Rule()
named.include(this, attached)
named.add("(that|the) _ _", bare, here, lambda kind, at: None if kind.plural else pronoun("that", at, kind.filter))
named.add(
    "the _ _ _", done_to, bare, here, lambda verb, kind, at: Mention(at=at, pronoun="done", verb=verb, noun=kind.filter)
)
named.add("target _ _", bare, here, lambda kind, at: targeted(ONE, kind, at))
owner.add("_ 's", named, lambda thing: thing)
its.include(owner)
player.add("_ controller _", its, here, lambda thing, at: _players(t.ControllerOf(thing), at))
player.add("_ owner _", its, here, lambda thing, at: _players(t.OwnerOf(thing), at))

whose.add("your _", here, lambda at: _players(t.YOU, at))
whose.add("their _", here, lambda at: Mention(at=at, pronoun="they", sort="player"))
whose.add("your opponents ' _", here, lambda at: _players(t.OPPONENTS, at, plural=True))
whose.add("_ 's", player, lambda who: who)


def any_target(how_many: Quantity, kind: t.Filter, who: Side, at: int) -> Mention:
    spec = t.TargetSpec(kind, who, how_many.least, how_many.most)
    return Mention(at=at, target=spec, sort="either", plural=how_many.most != 1, noun=kind)


one_recipient: Rule[Mention] = Rule()
one_recipient.include(player)
one_recipient.add("_", single, lambda thing: thing if (thing.noun or ANY).zone == "battlefield" else None)
one_recipient.add("any target _", here, lambda at: any_target(ONE, DAMAGEABLE, "all", at))
one_recipient.add("target creature or player _", here, lambda at: any_target(ONE, CREATURE, "all", at))
one_recipient.add("target _ or planeswalker _", side, here, lambda who, at: any_target(ONE, _PLANESWALKER, who, at))
one_recipient.add(
    "[each of] _ targets _", quantity, here, lambda how_many, at: any_target(how_many, DAMAGEABLE, "all", at)
)
one_recipient.add(
    "that (permanent or player|creature or player|player or planeswalker) _",
    here,
    lambda at: Mention(at=at, pronoun="either", sort="either"),
)
one_recipient.add(
    "the player or planeswalker (it 's|that creature is) attacking _",
    here,
    lambda at: _players(t.Players("defending"), at),
)
one_recipient.add("them _", here, lambda at: Mention(at=at, pronoun="they", sort="player"))
recipient.include(one_recipient)
recipient.add("_ _", several(one_recipient, "and"), here, _listed)
