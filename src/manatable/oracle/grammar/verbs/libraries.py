"""Searching, revealing and putting cards in places, each a step of its own, for any player."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import counted
from manatable.oracle.grammar.cards import OWNERS, Sought, destination, must_find, sought
from manatable.oracle.grammar.filters import a_noun, others
from manatable.oracle.grammar.passages import Sequel, on_last, sequel
from manatable.oracle.grammar.player_actions import cards, chosen_by, in_turn, moves
from manatable.oracle.grammar.references import single
from manatable.oracle.grammar.sentences import last, real
from manatable.oracle.grammar.verbs.groups import (
    CARD,
    all_of,
    among,
    either_person,
    group_word,
    share,
    whole_hand,
)
from manatable.oracle.parser.combinators import Rule, listing, several, table
from manatable.oracle.parser.symbols import (
    Deed,
    Effects,
    Mention,
    Noun,
    Quantity,
    action,
    clause,
    condition,
    count,
    here,
    integer,
    loose,
    noun,
    number,
    objects,
    picked,
    plain,
    player,
    quantity,
    recipient,
    result,
    things,
    this,
    whose,
)
from manatable.oracle.tree import verbs as v

LIBRARY = f"({OWNERS}|your|their|that player 's|the player 's|that|the) (library|libraries)"
_PUT = t.Move(t.THIS, "top")
order = table({"[in any order]": False, "in a random order": True})
place: Rule[t.Move] = Rule()
"""A `destination`, or one that is worded less fully."""
place.include(destination)
place.add(f"(back [on top [of {LIBRARY}]]|on top [of {LIBRARY}]) _", order, lambda it: replace(_PUT, random_order=it))
place.add(f"on the bottom [of {LIBRARY}] _", order, lambda it: replace(_PUT, to="bottom", random_order=it))
place.let("(to|into) that player 's hand", replace(_PUT, to="hand"))
place.let("into that player 's graveyard", replace(_PUT, to="graveyard"))
place.let("into exile", replace(_PUT, to="exile"))
ordinal = table({name: n for n, name in enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh"), 1)})
place.add(f"into {LIBRARY} _ from the top", ordinal, lambda depth: replace(_PUT, depth=depth))
place.add(f"into {LIBRARY} just beneath the top _ cards of that library", number, lambda n: replace(_PUT, depth=n))
place.add(
    "_ attached to _",
    destination,
    objects,
    lambda move, host: replace(move, attached_to=host) if move.to == "battlefield" and not host.plural else None,
)

portion: Rule[Mention] = Rule()
portion.include(objects, whole_hand)
portion.add("_ _", quantity, here, lambda size, at: share(size, None, group_word(at), at))
placing: Rule[Deed] = Rule()
placing.add("_ _", portion, place, lambda what, move: lambda who: moves(who, what, move))


def loosely(at: int, do: Deed) -> Deed:
    return lambda who: (effects := do(who)) and (*effects, loose(at))


either_person("(put{s}|return{s}) _ _", here, listing(placing, "and"), lambda at, parts: loosely(at, in_turn(parts)))


def _may_place(what: Mention, first: t.Move, rest: Mention, second: t.Move) -> Effects | None:
    """Read "you may put one into your hand and the rest ...", where only the first part is a choice."""
    if not isinstance(what.ref, t.Chosen) or not any(
        isinstance(it, Mention) and it.pronoun == "rest" for it in t.walk(rest)
    ):
        return None
    return replace(first, what=replace(what, ref=replace(what.ref, up_to=True))), replace(second, what=rest)


last.add("you may put _ _ and _ _", portion, place, single, place, _may_place)
either_person("(put{s}|return{s}) _ _", destination, objects, lambda move, what: lambda who: moves(who, what, move))
either_person(
    "exile{s} _ _",
    here,
    portion,
    lambda at, what: loosely(at, lambda who: moves(who, what, replace(_PUT, to="exile"))),
)
either_person(
    f"shuffle{{s}} _ _ into {LIBRARY}",
    here,
    portion,
    lambda at, what: loosely(at, lambda who: moves(who, what, replace(_PUT, to="shuffled"))),
)


def _top_or_bottom(what: Mention) -> Deed:
    ends = (t.Move(what, "top"),), (t.Move(what, "bottom"),)
    return lambda who: (t.OneOf(ends) if plain(who) == t.YOU else t.May(ends[0], otherwise=ends[1], player=who),)


EITHER_END = f"on [(your|their) choice of] the top or bottom of {LIBRARY}"
either_person(f"put{{s}} _ _ {EITHER_END}", here, single, lambda at, what: loosely(at, _top_or_bottom(what)))


def _one_of_each(kinds: tuple[t.Filter, ...], group: Mention, move: t.Move, shown: bool = False) -> Effects | None:
    steps: list[t.Effect] = []
    for n, kind in enumerate(kinds):
        at = group.at + 0.1 * (n + 1)
        card = share(Quantity(0, 1), kind, replace(group, at=at - 0.01), at)
        if card is None or kind.zone:
            return None
        again = Mention(at=at + 0.05, pronoun="it")
        steps += (t.Reveal(card), replace(move, what=again)) if shown else (replace(move, what=card),)
    return tuple(steps)


some_of_each = several(a_noun, "and/or")
clause.add("put _ _ _", some_of_each, among, destination, _one_of_each)
clause.add(
    "reveal _ _ and put (them|those cards|the revealed cards) _",
    some_of_each,
    among,
    destination,
    lambda kinds, group, move: _one_of_each(kinds, group, move, shown=True),
)


def _reveals(what: Mention, at: int) -> Deed | None:
    if what.noun and what.noun.zone not in (None, "hand", "library"):
        return None
    return loosely(at, lambda who: (t.Reveal(chosen_by(who, what) or what),))


either_person("reveal{s} _ _", objects, here, _reveals)
either_person(
    "choose{s} _ _", picked, here, lambda what, at: loosely(at, lambda who: (t.Remember(chosen_by(who, what) or what),))
)
clause.add("an opponent chooses _", picked, lambda what: (t.Remember(chosen_by(t.OPPONENTS, what) or what),))
clause.add(
    "look at _ _", things, here, lambda what, at: (t.Reveal(what, True), loose(at)) if _is_unseen(what) else None
)


def _is_unseen(what: Mention) -> bool:
    return bool(what.pronoun) or (what.noun is not None and "face down" in what.noun.states)


def _discards(what: Mention, at: int) -> Deed | None:
    if what.target or what.ref == t.THIS or not (what.pronoun or what.loose):
        return None
    note = result(at, "discarded", plural=what.plural)
    return loosely(at, lambda who: (v.DiscardCards(chosen_by(who, what) or what, who), note))


def _discards_some(size: Quantity, kind: Noun, at: int) -> Deed | None:
    if size.least != 0 or kind.filter.zone:
        return None

    def discard(who: t.Ref) -> Effects:
        chooser = None if plain(who) == t.YOU else who
        cards = t.Chosen(replace(kind.filter, zone="hand", controller=who), size.most, True, chooser)
        return v.DiscardCards(cards, t.YOU), result(at, "discarded", plural=size.most != 1)

    return discard


either_person("discard{s} _ _", objects, here, _discards)
either_person("discard{s} _ _ _", quantity, noun, here, _discards_some)

Goal = tuple[t.Filter, t.Amount]
goal: Rule[Goal] = Rule()
goal.add("_", sought, lambda it: (it[1], it[0].least) if it[0].least == it[0].most else None)
goal.add("that many _ _", here, noun, lambda at, kind: (kind.filter, t.Count(Mention(at=at, pronoun="that much"))))


def _until(wanted: Goal, at: int, exile: bool) -> Deed | None:
    """Later words can mean all the cards turned up or those that were sought."""
    kind, size = wanted
    if kind.zone:
        return None
    group = result(at - 0.4, "exiled" if exile else "revealed", CARD if exile else t.Filter(zone="library"), True)
    hit = replace(all_of(kind, group_word(at + 0.3), at + 0.3, plural=size != 1), verb="hit", loose=False)
    return lambda who: (v.RevealUntil(kind, size, who, exile), group, t.Remember(hit))


_FROM_THE_TOP = "cards from the top of (your|their) library until (you|they|that player)"
either_person(f"reveal{{s}} {_FROM_THE_TOP} reveals? _ _", goal, here, lambda wanted, at: _until(wanted, at, False))
either_person(f"exile{{s}} {_FROM_THE_TOP} exiles? _ _", goal, here, lambda wanted, at: _until(wanted, at, True))

zone: Rule[t.Zone] = table({name: name for name in ("library", "graveyard", "hand")})
Zones = tuple[tuple[t.Zone, ...], bool]
zones: Rule[Zones] = Rule()
zones.add("_", listing(zone, "and"), lambda names: (names, False))
zones.add("_", several(zone, "and/or"), lambda names: (names, True))
Wanted = tuple[tuple[t.Filter, ...], t.Amount | None, bool]
"""The kinds, how many of each, and whether that many must be found."""
wanted: Rule[Wanted] = Rule()


def _sought(it: Sought) -> Wanted:
    return (it[1],), it[0].most, must_find(it)


wanted.add("_", sought, _sought)
wanted.add("_", several(a_noun, "and|and/or"), lambda kinds: (kinds, 1, False))
wanted.add("all _", others, lambda kind: ((kind.filter,), None, True))
wanted.add(
    "_ _ _",
    table({"": True, "up to": False}),
    count,
    noun,
    lambda exact, size, kind: (
        None if isinstance(size, int) else _sought((Quantity(size if exact else 0, size), kind.filter))
    ),
)


def _searches(owner: Mention, where: Zones, what: Wanted, at: int) -> Deed | None:
    kinds, size, must = what
    if owner.plural or any(kind.zone for kind in kinds):
        return None
    found = result(at, "found", kinds[0] if len(kinds) == 1 else CARD, plural=size != 1 or len(kinds) > 1)
    return loosely(at, lambda who: (v.Find(kinds, size, where[0], who, owner, where[1], must), found))


either_person("search{es} _ _ for _ _", whose, zones, wanted, here, _searches)
clause.let(
    "if (you|they) (search|searched) (your|their) library this way , (shuffle|they shuffle)", (t.Shuffle(v.SEARCHED),)
)
clause.let("each player who searched their library this way shuffles", (t.Shuffle(v.SEARCHED),))

condition.add(
    "you (don't|didn't) put _ _",
    single,
    destination,
    lambda card, move: (
        t.Compare(t.Count(t.Each(t.Filter(zone=move.to, among=card))), "==", 0)
        if card.pronoun and (move.to == "hand" or move.to == "battlefield")
        else None
    ),
)


sequel.add(
    "if that spell is countered this way , put (it|that card) _ instead of into that player 's graveyard",
    destination,
    lambda move: on_last(
        lambda it: replace(it, to=move.to) if isinstance(it, t.CounterSpell) and move.to != "battlefield" else None
    ),
)

rival: Rule[t.Ref] = Rule()
rival.let("an opponent", t.OPPONENTS)
rival.add("_", player, lambda who: None if who.plural else who)


def _piles(what: Mention, divider: t.Ref, chooser: t.Ref, at: int) -> Effects:
    """The chosen pile is a share of the group, so that "the other" is the rest of it."""
    pile = all_of(None, group_word(at), at)
    assert isinstance(pile.ref, t.Each)
    picked_pile = replace(pile.ref.filter, any_of=(t.Filter(among=t.Context("result")),))
    return v.Separate(what, divider, chooser), t.Remember(replace(pile, ref=t.Each(picked_pile)))


piles: Rule[Effects] = Rule()
piles.add(
    "_ separates _ into two piles . put one pile _", rival, things, here, lambda who, it, at: _piles(it, who, t.YOU, at)
)
piles.add(
    "separate _ into two piles . _ chooses one (of those piles|pile) . put that pile _",
    things,
    rival,
    here,
    lambda what, who, at: _piles(what, t.YOU, who, at),
)
clause.add(
    "_ _ _ and the other _ _",
    piles,
    here,
    place,
    here,
    place,
    lambda split, at, first, later, second: (
        *split,
        replace(first, what=Mention(at=at + 0.5, pronoun="them", plural=True)),
        replace(second, what=all_of(None, group_word(later, word="rest"), later)),
    ),
)


def _face_down(what: Mention) -> t.Effect | None:
    """Exile cards face down. They stay known to you, so they must be ones that you have seen."""
    hand = what.noun and what.noun.zone == "hand" and plain(what.noun.controller or t.THIS) == t.YOU
    is_seen = what.pronoun or hand or (what.loose and (what.noun is None or what.noun.zone is None))
    return t.Move(what, "exile", face_down=True) if is_seen else None


action.add("exile _ face down", portion, _face_down)
action.add("choose _", recipient, lambda it: t.Remember(it) if it.target and it.sort == "either" else None)
either_person(
    f"put{{s}} _ into {LIBRARY} _ from the top or on the bottom",
    single,
    ordinal,
    lambda what, depth: (
        lambda who: (t.May((t.Move(what, "top", depth=depth),), otherwise=(t.Move(what, "bottom"),), player=who),)
    ),
)
clause.add(
    "shuffle _ into your library from your graveyard _",
    this,
    here,
    lambda _, at: (t.Move(Mention(at=at, ref=t.THIS, noun=t.Filter(zone="graveyard")), "shuffled"),),
)
cards.add("_ cards plus _", count, integer, lambda size, more: t.Sum((size, more)))
counted.add(
    "cards? in _ library",
    whose,
    lambda who: t.Count(t.Each(t.Filter(zone="library", controller=who))),
)


def _more_sought(test: t.Condition, more: Sought, fewer: t.Amount) -> Sequel:
    def change(search: t.Effect) -> t.Effect | None:
        size, kind = more[0].most, replace(more[1], zone="library")
        if not isinstance(search, t.Search) or size is None or (search.filter, search.count) != (kind, fewer):
            return None
        return replace(search, count=size)

    def apply(before: Effects) -> Effects | None:
        after = on_last(change)(before)
        return (t.If(test, real(after), real(before)),) if after and len(real(before)) == 1 else None

    return apply


sequel.add("if _ , search your library for _ instead of _", condition, sought, number, _more_sought)
clause.add(
    "put _ both on top of your library or both on the bottom of your library",
    picked,
    lambda what: (t.OneOf(((t.Move(what, "top"),), (t.Move(what, "bottom"),))),),
)
