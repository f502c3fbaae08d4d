"""Magic's keyword actions that are spelled out here as steps: manifest, discover, goad and the like."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import change, permanents
from manatable.oracle.grammar.filters import CREATURE, bare, state
from manatable.oracle.grammar.keywords import shorthand
from manatable.oracle.grammar.player_actions import AMASSED, chosen_by
from manatable.oracle.grammar.references import named, single
from manatable.oracle.grammar.verbs.groups import either_person
from manatable.oracle.grammar.verbs.structure import EACH
from manatable.oracle.parser.reading import read_text
from manatable.oracle.parser.symbols import (
    Abilities,
    Deed,
    Effects,
    Mention,
    Noun,
    action,
    at_least,
    clause,
    condition,
    granted,
    here,
    integer,
    keyword,
    number,
    objects,
    plain,
    player,
    result,
    things,
)
from manatable.oracle.tree import verbs as v

_SEEN, _PICKED = t.Recalled(-30), t.Recalled(-31)


def _manifests(what: Mention, at: int, cloak: bool) -> Deed:
    made = result(at, "manifested", CREATURE, what.plural)
    return lambda who: (v.Manifest(chosen_by(who, what) or what, who, cloak), made)


def _dread(at: int) -> Deed:
    seen = t.Filter(zone="library", among=_SEEN)

    def do(who: t.Ref) -> Effects:
        choice = t.Chosen(seen, chooser=None if plain(who) == t.YOU else who)
        return (
            t.Remember(t.Top(who, 2), _SEEN.slot),
            v.Manifest(choice, who),
            result(at, "manifested", CREATURE),
            t.Move(t.Each(replace(seen, other_than=t.Context("result"))), "graveyard"),
        )

    return do


either_person("manifest{s} _ _", objects, here, lambda what, at: _manifests(what, at, cloak=False))
either_person("cloak{s} _ _", objects, here, lambda what, at: _manifests(what, at, cloak=True))
either_person("manifest{s} dread _", here, _dread)
action.add("discover _", number, v.Discover)
action.let("learn", t.May((t.Discard(),), (t.Draw(),)))
action.add("goad _", things, lambda what: t.Modify(what, (t.Rule("must attack"),), "your next turn"))
change.let("(is|are) goaded", (t.Rule("must attack"),))

_SUSPECTED = t.Filter(counter="suspected")
_UNDER_SUSPICION = (t.Grant((t.Keyword("menace"), t.Static(t.THIS, (t.Rule("can't block"),)))),)


def _suspect(what: Mention) -> t.Effect:
    steps = t.PutCounters(EACH, "suspected"), t.Modify(EACH, _UNDER_SUSPICION, "forever")
    return t.ForEach(what, (t.If(t.Not(t.Matches(EACH, _SUSPECTED)), steps),))


action.add("suspect _", things, _suspect)
state.let("suspected", _SUSPECTED)
bare.let("suspected creature", Noun(replace(CREATURE, counter="suspected")))
bare.let("suspected creatures", Noun(replace(CREATURE, counter="suspected"), True))


def _earthbend(size: t.Amount, at: int) -> Effects:
    kind = t.Filter(("Land",), controller=t.YOU)
    land = Mention(at=at, target=t.TargetSpec(kind), noun=kind)
    gone = t.Filter(zone="graveyard", among=t.Context("subject"))
    back = t.Move(t.Each(replace(gone, or_else=(replace(gone, zone="exile"),))), "battlefield", True, t.YOU)
    changes = (t.Become(("Creature",)), t.SetStats(0, 0), t.Grant((t.Keyword("haste"),)))
    return (
        t.Remember(land),
        t.Modify(land, changes, "forever"),
        t.PutCounters(land, "+1/+1", size),
        t.Delay(t.EventPattern("leaves", Mention(at=at + 0.1, pronoun="it")), t.Mode((back,))),
    )


clause.add("[you] earthbend _ _", number, here, _earthbend)
either_person(
    "blight{s} _",
    number,
    lambda size: lambda who: (t.PutCounters(t.Chosen(replace(CREATURE, controller=who), chooser=who), "-1/-1", size),),
)


def _the_army(at: int) -> Mention:
    return Mention(at=at, ref=AMASSED, noun=CREATURE)


single.add("the (amassed army|army you amassed) _", here, _the_army)
named.add("the amassed army _", here, _the_army)


def _airbend(what: Mention) -> Effects:
    cards = t.Each(t.Filter(zone="exile", among=_PICKED))
    terms = t.Terms(instead=(t.PayMana("{2}"),))
    allow = t.AllowPlay(EACH, "forever", spells_only=True, terms=terms, player=t.OwnerOf(EACH))
    return t.Move(what, "exile"), t.Remember(t.Context("result"), _PICKED.slot), t.ForEach(cards, (allow,))


clause.add("airbend _", permanents, _airbend)


def _champion(kind: Noun) -> Abilities | None:
    other = replace(kind.filter, controller=t.YOU, other_than=t.THIS)
    offer = t.May((t.Move(t.Chosen(other), "exile", until_source_leaves=True),), otherwise=(t.Sacrifice(t.THIS),))
    return shorthand("champion", (t.Triggered((t.EventPattern("enters", t.THIS),), modes=(t.Mode((offer,)),)),))


def _hideaway(size: int) -> Abilities | None:
    text = (
        f"When ~ enters, look at the top {size} cards of your library, exile one of them face down, then put the rest "
        "on the bottom in a random order."
    )
    spelled_out = read_text(text)
    return shorthand("hideaway", spelled_out, size) if spelled_out else None


keyword.add("champion (a|an) _", bare, _champion)
keyword.add("hideaway _", integer, _hideaway)

# Emblems, and the designations that the table keeps as emblems


def _emblem(name: str, *lines: str) -> t.TokenSpec:
    return t.TokenSpec(name, ("Emblem",), text="\n".join(lines))


def _gets_emblem(abilities: Abilities) -> Deed | None:
    if not all(ability.text and not isinstance(ability, t.Keyword) for ability in abilities):
        return None
    emblem = _emblem("Emblem", *dict.fromkeys(ability.text for ability in abilities))
    return lambda who: (t.GetEmblem((emblem,), who),)


either_person("get{s} an emblem with _", granted, _gets_emblem)

_MONARCH = _emblem(
    "The Monarch",
    "At the beginning of your end step, draw a card.",
    "Whenever a creature deals combat damage to you, that creature's controller becomes the monarch.",
)
either_person("become{s} the monarch", lambda: lambda who: (t.GetEmblem((_MONARCH,), who, replaces="any"),))


def _crowned(who: t.Ref | None) -> t.Condition:
    return at_least(t.Count(t.Each(t.Filter(("Emblem",), controller=who, named=_MONARCH.name))))


condition.let("(you're|you are) the monarch", _crowned(t.YOU))
condition.let("you're not the monarch", t.Not(_crowned(t.YOU)))
condition.let("an opponent is the monarch", _crowned(t.OPPONENTS))
condition.let("there is no monarch", t.Not(_crowned(None)))
condition.add("_ is the monarch", player, _crowned)

_BEARER = replace(CREATURE, counter="ring-bearer")
_YOUR_BEARER = replace(_BEARER, controller=t.YOU)
_RING_POWERS = (
    "Ring-bearers you control are legendary and have skulk.",
    "Whenever a Ring-bearer you control attacks, draw a card, then discard a card.",
    "Whenever a Ring-bearer you control becomes blocked by a creature, that creature's controller sacrifices it at "
    "end of combat.",
    "Whenever a Ring-bearer you control deals combat damage to a player, each opponent loses 3 life.",
)
_RING = tuple(_emblem("The Ring", *_RING_POWERS[:level]) for level in range(1, 5))
_TEMPTED: Effects = (
    t.GetEmblem(_RING, replaces="own"),
    t.Remember(t.Chosen(replace(CREATURE, controller=t.YOU)), _PICKED.slot),
    t.RemoveCounters(t.Each(replace(_YOUR_BEARER, other_than=_PICKED)), "ring-bearer"),
    t.PutCounters(t.Each(t.Filter(among=_PICKED, other_than=t.Each(_BEARER))), "ring-bearer"),
)
clause.let("the ring tempts you", _TEMPTED)
bare.let("ring-bearer", Noun(_BEARER))
bare.let("ring-bearers", Noun(_BEARER, True))
state.let("your ring-bearer", _YOUR_BEARER)
single.add("your ring-bearer _", here, lambda at: Mention(at=at, ref=t.Each(_YOUR_BEARER), noun=_BEARER))
change.let("(is|are) legendary", (t.Become(("Legendary",)),))
