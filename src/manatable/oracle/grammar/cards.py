"""Instructions that move cards between zones, or look through a library."""

from typing import Literal

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import counters
from manatable.oracle.grammar.filters import a_noun
from manatable.oracle.grammar.references import single, top_cards
from manatable.oracle.parser.combinators import Rule, flag, several, table
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    Quantity,
    action,
    clause,
    duration,
    here,
    noun,
    number,
    objects,
    quantity,
    result,
    things,
    this,
    whose,
)

OWNERS = "(its owner 's|their owner 's|their owners '|his owner 's|her owner 's)"

controller: Rule[tuple[t.Ref | None]] = table(
    {"": (t.YOU,), "under your control": (t.YOU,), f"under {OWNERS} control": (None,)}
)
with_counters: Rule[tuple[tuple[str, t.Amount], ...]] = Rule()
with_counters.let("", ())
with_counters.add("with _ on (it|them)", counters, lambda placed: (placed,))
manner = table(
    {"": (False, False), "tapped": (True, False), "transformed": (False, True), "tapped and transformed": (True, True)}
)

destination: Rule[t.Move] = Rule()
"""Where a card goes, as a `Move` whose `what` is filled in later: "to its owner's hand"."""
destination.let(f"(to|into) ({OWNERS}|your|their) hands?", t.Move(t.THIS, "hand"))
destination.let(f"into ({OWNERS}|your|their) graveyards?", t.Move(t.THIS, "graveyard"))
destination.let(f"on top of ({OWNERS}|your|their) (library|libraries) [in any order]", t.Move(t.THIS, "top"))
destination.let(f"on the bottom of ({OWNERS}|your|their) (library|libraries) [in any order]", t.Move(t.THIS, "bottom"))
destination.add(
    "(to|onto) the battlefield _ _ _",
    manner,
    controller,
    with_counters,
    lambda how, who, placed: t.Move(t.THIS, "battlefield", how[0], who[0], placed, how[1]),
)
destination.let("(to|onto) the battlefield under your control tapped", t.Move(t.THIS, "battlefield", True, t.YOU))

action.add("exile _", objects, lambda what: t.Move(what, "exile"))
action.add(
    "exile _ until ~ leaves the battlefield", objects, lambda what: t.Move(what, "exile", until_source_leaves=True)
)
action.add(f"shuffle _ into ({OWNERS}|your) (library|libraries)", objects, lambda what: t.Move(what, "shuffled"))
action.add("_ 's owner shuffles it into their library", this, lambda what: t.Move(what, "shuffled"))
action.add(
    "(_ 's owner|the owner of _) puts it on (their choice of the top or bottom|the top or bottom) of their library",
    things,
    lambda what: t.May((t.Move(what, "top"),), otherwise=(t.Move(what, "bottom"),), player=t.OwnerOf(what)),
)


def _hidden(what: Mention) -> bool:
    return what.noun is not None and what.noun.zone in ("library", "hand")


action.add("reveal _", objects, lambda what: t.Reveal(what) if _hidden(what) or what.pronoun else None)
action.add("look at _", things, lambda what: t.Reveal(what, only_to_you=True) if _hidden(what) else None)
action.add("look at _ hand", whose, lambda who: t.Reveal(t.Each(t.Filter(zone="hand", controller=who)), True))
action.add("scry _", number, t.Scry)
action.add("surveil _", number, lambda size: t.Scry(size, surveil=True))

play = table({"play": False, "cast": True})
allowance: Rule[t.Effect] = Rule()
""""You may play that card this turn". This "you may" grants a permission, so it does not become a `May`."""
allowance.add(
    "you may _ _ _",
    play,
    things,
    duration,
    lambda spells_only, what, time: t.AllowPlay(what, time, spells_only=spells_only) if what.pronoun else None,
)
allowance.add(
    "_ , you may _ _",
    duration,
    play,
    things,
    lambda time, spells_only, what: t.AllowPlay(what, time, spells_only=spells_only) if what.pronoun else None,
)
allowance.add(
    "you may cast _ without paying its mana cost", single, lambda what: None if what.plural else t.CastCard(what)
)
action.include(allowance)

Sought = tuple[Quantity, t.Filter]
sought: Rule[Sought] = Rule()
sought.add("_", a_noun, lambda kind: (Quantity(1, 1), kind) if kind.zone is None else None)
sought.add(
    "_",
    several(a_noun, "or"),
    lambda kinds: None if any(kind.zone for kind in kinds) else (Quantity(1, 1), t.Filter(zone=None, any_of=kinds)),
)
sought.add("_ _", quantity, noun, lambda size, kind: (size, kind.filter) if kind.filter.zone is None else None)

FOUND = "(it|them|that card|those cards|the card)"
AND = "(,|and|, and)"
THEN = "(, then|. then|and|, and)"
found_place: Rule[tuple[t.Place, bool]] = table(
    {
        "into (your|their) hand": ("hand", False),
        "into (your|their) graveyard": ("graveyard", False),
        "onto the battlefield": ("battlefield", False),
        "onto the battlefield tapped": ("battlefield", True),
    }
)
_SEARCH = t.Search(t.Filter(), "hand")
revealing = flag(f"{AND} reveals? {FOUND}")
shuffles = table({f"{THEN} shuffles? [your library|their library]": True})
finding: Rule[t.Search] = Rule()
"""What becomes of the cards found, up to the shuffle."""
finding.add(
    f"_ {AND} puts? {FOUND} _ _",
    revealing,
    found_place,
    shuffles,
    lambda shown, place, _: replace(_SEARCH, to=place[0], tapped=place[1], reveal=shown),
)
finding.add(f"{AND} exiles? {FOUND} _", shuffles, lambda _: replace(_SEARCH, to="exile"))
finding.add(
    f"_ _ and puts? {FOUND} on top [of it]",
    revealing,
    shuffles,
    lambda shown, _: replace(_SEARCH, to="top", reveal=shown),
)
finding.add(
    f"_ {AND} put one onto the battlefield tapped and the other into your hand _",
    revealing,
    shuffles,
    lambda shown, _: replace(_SEARCH, to="battlefield", tapped=True, reveal=shown, rest_to="hand"),
)


def must_find(wanted: Sought) -> bool:
    size, kind = wanted
    return size.least == size.most and kind == t.Filter(zone=None)


def searching(who: t.Ref, wanted: Sought, search: t.Search, at: int) -> Effects | None:
    most, kind = wanted[0].most, replace(wanted[1], zone="library")
    size = t.Count(t.Each(t.Filter(zone="library", controller=who))) if most is None else most
    search = replace(search, filter=kind, count=size, player=who, must_find=must_find(wanted))
    return search, result(at, "found", kind, plural=most != 1)


their_place: Rule[t.Place] = table(
    {f"exile {FOUND}": "exile", f"put {FOUND} into (their|that player 's) graveyard": "graveyard"}
)
action.add(
    f"search _ library for _ {AND} _ (. then|, then) that player shuffles [their library]",
    whose,
    sought,
    their_place,
    lambda who, wanted, place: (
        None
        if wanted[0].most is None or who.plural
        else t.Search(
            replace(wanted[1], zone="library"), place, wanted[0].most, library=who, must_find=must_find(wanted)
        )
    ),
)

_DIG = t.Dig(1)
Shown = Literal["none", "taken", "all"]
looking: Rule[Shown] = table({"look at": "none", "reveal": "all"})
leftovers: Rule[tuple[t.Place, bool]] = table(
    {
        "on the bottom [of your library] [in any order]": ("bottom", False),
        "on the bottom [of your library] in a random order": ("bottom", True),
        "into your graveyard": ("graveyard", False),
        "[back] on top [of your library] [in any order]": ("top", False),
    }
)
rest: Rule[tuple[t.Place, bool]] = Rule()
rest.add("(and|. put|. then put|, then put|and put) the (rest|other) _", leftovers, lambda place: place)


def _take(wanted: Sought, optional: bool, place: tuple[t.Place, bool], shown: bool = False) -> t.Dig | None:
    size, kind = wanted
    if size.least not in (0, size.most):
        return None
    return replace(
        _DIG,
        take=size.most,
        up_to=optional or size.least == 0,
        filter=replace(kind, zone="library"),
        to=place[0],
        tapped=place[1],
        reveal="taken" if shown else "none",
    )


you_may = flag("you may")
taking: Rule[t.Dig] = Rule()
taking.add(
    "_ put _ [of them|of those cards] _",
    you_may,
    quantity,
    found_place,
    lambda optional, size, place: _take((size, t.Filter()), optional, place),
)
taking.add(
    "_ put _ (from among them|revealed this way) _",
    you_may,
    sought,
    found_place,
    lambda optional, wanted, place: _take(wanted, optional, place),
)
taking.add(
    f"_ reveal _ from among them {AND} put ({FOUND}|the revealed cards) _",
    you_may,
    sought,
    found_place,
    lambda optional, wanted, place: _take(wanted, optional, place, shown=True),
)
taking.add(
    "put all _ (from among them|revealed this way) _",
    noun,
    found_place,
    lambda kind, place: replace(
        _DIG, take=None, filter=replace(kind.filter, zone="library"), to=place[0], tapped=place[1]
    ),
)


def _dig(shown: Shown, size: t.Amount, dig: t.Dig, others: tuple[t.Place, bool], at: int) -> Effects:
    reveal = dig.reveal if shown == "none" else shown
    whole = replace(dig, count=size, reveal=reveal, rest=others[0], random_order=others[1])
    return whole, result(at, "taken", dig.filter, plural=dig.take != 1)


clause.add("_ _ your library (.|, then|,) _ _ _", looking, top_cards, taking, rest, here, _dig)
action.add(
    "look at _ your library (, then put|. put) them back in any order",
    top_cards,
    lambda size: t.Dig(size, take=0, rest="top"),
)
