"""What players do. Each deed is read both as an order ("draw a card") and of someone ("target player draws a card")."""

import re

from msgspec.structs import replace

from manatable.cards.mana import COLORS
from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import multiplier, scaled
from manatable.oracle.grammar.cards import destination, finding, searching, sought
from manatable.oracle.grammar.tokens import CLUE, token
from manatable.oracle.parser.combinators import Rule, Word, flag, joined, listing, series, several, table
from manatable.oracle.parser.symbols import (
    Deed,
    Effects,
    Mention,
    amount,
    clause,
    count,
    deed,
    deeds,
    here,
    mana,
    noun,
    number,
    objects,
    picked,
    plain,
    player,
    result,
)

_ENERGY = re.compile(r"(\{e\})+")
_PURE_MANA = re.compile(r"(\{[wubrgc]\})+")
_HAND_AND_GRAVEYARD: tuple[t.Zone, ...] = ("hand", "graveyard")
_ONE_AT_A_TIME = (t.May, t.If, t.Chosen, t.Top, t.Search, t.Each, t.StatOf)

energy = Word(lambda word: word.count("{") if _ENERGY.fullmatch(word) else None)
pure_mana = Word(lambda word: word.upper().replace("{", "").replace("}", "") if _PURE_MANA.fullmatch(word) else None)

cards: Rule[t.Amount] = Rule()
cards.add("_ [additional] cards? _", count, multiplier, scaled)
cards.add("[a number of] cards equal to _", amount, lambda size: size)
cards.let("another card", 1)
life: Rule[t.Amount] = Rule()
life.add("_ life _", count, multiplier, scaled)
life.add("life equal to _", amount, lambda size: size)

produced: Rule[t.AddMana] = Rule()
produced.add(
    "[an additional] _ _", listing(pure_mana, "or"), multiplier, lambda options, factor: t.AddMana(options, factor)
)
produced.add("[an additional] _ mana of any [one] color", number, lambda size: t.AddMana(tuple(COLORS), size))
produced.add(
    "[an additional] _ mana in any combination of colors",
    number,
    lambda size: t.AddMana(tuple(COLORS), size, mixed=True),
)
produced.add(
    "_ mana in any combination of _",
    number,
    several(pure_mana, "and/or"),
    lambda size, options: t.AddMana(options, size, mixed=True),
)
produced.add("an amount of _ equal to _", pure_mana, amount, lambda kind, size: t.AddMana((kind,), size))
produced.add("_ _", count, pure_mana, lambda size, kind: t.AddMana((kind,), size))
produced.let("[an additional] one mana of the chosen color", t.AddMana(()))

made: Rule[t.CreateToken] = Rule()
made.add(
    "_ _ _ _",
    count,
    flag("tapped"),
    token,
    multiplier,
    lambda size, tapped, kind, factor: t.CreateToken(kind, scaled(size, factor), tapped=tapped),
)
made.add(
    "_ _ (that 's|that are) tapped and attacking",
    count,
    token,
    lambda size, kind: t.CreateToken(kind, size, tapped=True, attacking=True),
)
made.add(
    "a number of _ _ equal to _",
    flag("tapped"),
    token,
    amount,
    lambda tapped, kind, size: t.CreateToken(kind, size, tapped=tapped),
)


def _creates(who: t.Ref, tokens: tuple[t.CreateToken, ...], at: int) -> Effects:
    created = tuple(replace(one, player=who) for one in tokens)
    last = tokens[-1]
    kind = t.Filter((*last.token.types, *last.token.subtypes), states=("token",))
    if len(tokens) > 1:
        return (*created, t.Remember(Mention(at=at + 0.5, pronoun="nothing", plural=True)))
    return (*created, result(at, "created", kind, plural=last.count != 1))


def chosen_by(who: t.Ref, what: Mention, own: bool = False) -> Mention | None:
    """Makes `who` the chooser and, with `own`, keeps the choice to their permanents."""
    choice = what.ref
    if not isinstance(choice, t.Chosen | t.Each):
        return what
    if own and choice.filter.controller is None:
        choice = replace(choice, filter=replace(choice.filter, controller=who))
    if isinstance(choice, t.Chosen) and plain(who) != t.YOU:
        choice = replace(choice, chooser=who)
    return replace(what, ref=choice)


def _sacrifices(who: t.Ref, parts: tuple[Mention, ...]) -> Effects | None:
    own = [chosen_by(who, part, own=True) for part in parts]
    if any(part.noun and part.noun.zone != "battlefield" for part in parts):
        return None
    return tuple(t.Sacrifice(part, bool(part.pronoun) and plain(who) == t.YOU) for part in own if part)


def moves(who: t.Ref, what: Mention, move: t.Move) -> Effects | None:
    chosen = chosen_by(who, what)
    if chosen is None:
        return None
    moved = replace(move, what=chosen, controller=move.controller and who)
    if move.to != "hand" or what.plural or not what.target:
        return (moved,)
    return moved, t.Remember(Mention(at=what.at + 0.5, ref=t.OwnerOf(what), sort="player", verb="implied"))


def as_player(who: t.Ref) -> t.Ref:
    """Return the player that "that player" means, as a `ControllerOf`.

    A game may treat a creature that was dealt damage as a player, but counters must go on the player.
    """
    return t.ControllerOf(who) if isinstance(who, Mention) and who.pronoun else who


def _discards(discard: t.Discard, at: int) -> Deed:
    return lambda who: (replace(discard, player=who), result(at, "discarded", plural=discard.count != 1))


discarded: Rule[t.Discard] = Rule()
discarded.add("_ _", cards, flag("at random"), lambda size, random: t.Discard(size, random=random))
discarded.add(
    "_ _",
    count,
    noun,
    lambda size, kind: (
        t.Discard(size, filter=replace(kind.filter, zone="hand"))
        if kind.filter.zone is None and kind.filter != t.Filter(zone=None)
        else None
    ),
)
discarded.add(
    "all _", noun, lambda kind: None if kind.filter.zone else t.Discard(None, filter=replace(kind.filter, zone="hand"))
)
discarded.let("((your|their) hand|all the cards in (your|their) hand)", t.Discard(None))
victims: Rule[tuple[Mention, ...]] = Rule()
victims.add("_ [of their choice]", objects, lambda what: (what,))
victims.add("_ [of their choice]", several(picked, "and"), lambda parts: parts)


def _add_deeds(rule: Rule[Deed], s: str) -> None:
    their = "their" if s else "(your|their)"
    rule.add(
        f"draw{s} _ _",
        cards,
        here,
        lambda size, at: (
            lambda who: (t.Draw(size, who), t.Remember(Mention(at=at + 0.5, pronoun="nothing", verb="drawn")))
        ),
    )
    rule.add(f"discard{s} _ _", discarded, here, _discards)
    rule.add(
        f"mill{s} _ _",
        cards,
        here,
        lambda size, at: lambda who: (t.Mill(size, who), result(at, "milled", plural=size != 1)),
    )
    rule.add(f"gain{s} _", life, lambda size: lambda who: (t.GainLife(size, who),))
    rule.add(f"lose{s} _", life, lambda size: lambda who: (t.LoseLife(size, who),))
    rule.add(
        f"lose{s} half {their} life , rounded _",
        table({"up": True, "down": False}),
        lambda up: lambda who: (t.LoseLife(t.Half(t.StatOf(who, "life"), up), who),),
    )
    rule.add(f"sacrifice{s} _", victims, lambda parts: lambda who: _sacrifices(who, parts))
    rule.add(f"(return{s}|put{s}) _ _", objects, destination, lambda what, move: lambda who: moves(who, what, move))
    rule.add(
        f"(create{s} _|put{s} _ onto the battlefield) _",
        listing(made, "and"),
        here,
        lambda tokens, at: lambda who: _creates(who, tokens, at),
    )
    rule.add(f"add{s} _", produced, lambda added: lambda who: (replace(added, player=who),))
    rule.add(
        f"get{s} _ _",
        energy,
        multiplier,
        lambda size, factor: lambda who: (t.PutCounters(who, "energy", scaled(size, factor)),),
    )
    rule.add(
        f"get{s} _ _ counters?",
        count,
        table({"poison": "poison", "experience": "experience"}),
        lambda size, kind: lambda who: (t.PutCounters(as_player(who), kind, size),),
    )
    rule.let(f"shuffle{s} [{their} library]", lambda who: (t.Shuffle(who),))
    rule.let(f"reveal{s} {their} hand", lambda who: (t.Reveal(t.Each(t.Filter(zone="hand", controller=who))),))
    rule.add(
        f"search{s and 'es'} {their} library for _ _ _",
        sought,
        finding,
        here,
        lambda wanted, search, at: lambda who: searching(who, wanted, search, at),
    )


_add_deeds(deed, "")
_add_deeds(deeds, "s")
deeds.add("exiles _", objects, lambda what: lambda who: moves(who, what, t.Move(what, "exile")))
deeds.add("shuffles _ into their library", objects, lambda what: lambda who: moves(who, what, t.Move(what, "shuffled")))
deeds.let(
    "shuffles their hand and graveyard into their library",
    lambda who: tuple(t.Move(t.Each(t.Filter(zone=zone, controller=who)), "shuffled") for zone in _HAND_AND_GRAVEYARD),
)
deeds.let("investigates", lambda who: (t.CreateToken(CLUE, player=who),))
deeds.add("chooses _", picked, lambda what: lambda who: (t.Remember(chosen_by(who, what) or what),))
deeds.let("takes an extra turn after this one", lambda who: (t.ExtraTurn(who),))


def _mana_due(symbols: str, factor: t.Amount) -> t.PayMana:
    """Build mana to pay on resolution. X already has its value then, so {X} becomes {1}, X times."""
    return t.PayMana("{1}", scaled(t.X(), factor)) if symbols == "{X}" else t.PayMana(symbols, factor)


payment: Rule[Deed] = Rule()
payment.add("_ _", mana, multiplier, lambda symbols, factor: lambda _: (_mana_due(symbols, factor),))
payment.add("_ life", number, lambda size: lambda who: (t.LoseLife(size, who),))
payment.add("_", energy, lambda size: lambda who: (t.RemoveCounters(who, "energy", size),))


def in_turn(steps: tuple[Deed, ...]) -> Deed:
    def do(who: t.Ref) -> Effects | None:
        parts = [step(who) for step in steps]
        return None if None in parts else joined(tuple(part for part in parts if part))

    return do


def _offered(offer: Deed) -> Deed:
    return lambda who: (effects := offer(who)) and (t.May(effects, player=who),)


def _is_personal(node: t.Node) -> bool:
    return isinstance(node, _ONE_AT_A_TIME) or (isinstance(node, Mention) and bool(node.pronoun))


def done_by(who: Mention, do: Deed) -> Effects | None:
    """Return the effects of `who` doing something.

    Several players act one at a time if each has a choice to make or an amount of their own.
    """
    effects = do(who)
    if effects is None:
        return None
    if not who.plural:
        return effects if who in t.walk(effects) else (t.Remember(who), *effects)
    real = tuple(it for it in effects if not isinstance(it, t.Remember) or isinstance(plain(it.what), t.Chosen))
    if not any(_is_personal(node) for node in t.walk(real)):
        return effects
    one = Mention(at=who.at + 0.1, ref=t.Context("each"), sort="player")
    each = do(one)
    return each and (t.ForEach(who, each if one in t.walk(each) else (t.Remember(one), *each)),)


NEXT = "and|,|, and|, then"
in_a_row: Rule[Deed] = Rule()
in_a_row.add("_", series(deed, NEXT), in_turn)
offers: Rule[Deed] = Rule()
offers.include(in_a_row)
offers.add("pay _", payment, lambda pay: pay)
doings: Rule[Deed] = Rule()
doings.add("[each] _", series(deeds, NEXT), in_turn)
doings.add("may _", offers, _offered)

clause.add("_", deed, lambda do: do(t.YOU))
clause.add("(you|you also) _", deed, lambda do: do(t.YOU))
clause.add("_ _", player, doings, lambda who, do: None if who.ref == t.YOU else done_by(who, do))
clause.add(
    "they _ _",
    here,
    series(deed, NEXT),
    lambda at, steps: in_turn(steps)(Mention(at=at, pronoun="they", sort="player")),
)
clause.add("_ each _", player, in_a_row, lambda who, do: done_by(who, do) if who.plural else None)
clause.add(
    "you and _ each _",
    player,
    in_a_row,
    lambda who, do: None if who.plural else in_turn((lambda _: do(t.YOU), do))(who),
)


clause.add(
    "each opponent loses _ life and you gain that much life",
    number,
    lambda life: (t.LoseLife(life, t.OPPONENTS), t.GainLife(t.AmountThisWay("life lost"))),
)

AMASSED = t.Recalled(-32)


def _amass(subtype: str, size: t.Amount) -> Effects:
    armies = t.Filter(("Army",), controller=t.YOU)
    army = t.TokenSpec(f"{subtype} Army", ("Creature",), (subtype, "Army"), "B", 0, 0)
    muster = t.If(t.Compare(t.Count(t.Each(armies)), "==", 0), (t.CreateToken(army),))
    lacks_it = t.Matches(AMASSED, t.Filter(not_types=(subtype,)))
    enlist = t.If(lacks_it, (t.Modify(AMASSED, (t.Become(subtypes=(subtype,)),), "forever"),))
    return muster, t.Remember(t.Chosen(armies), AMASSED.slot), enlist, t.PutCounters(AMASSED, "+1/+1", size)


clause.add("amass _ _", table({"[zombies]": "Zombie", "orcs": "Orc", "slivers": "Sliver"}), number, _amass)
