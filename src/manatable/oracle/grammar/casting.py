"""Keywords that offer another way to cast a card, or to get it back."""

from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.keywords import names, price, shorthand, spelled, ward
from manatable.oracle.parser.symbols import (
    OWN_COLORS,
    OWN_COST,
    Abilities,
    Changes,
    Costs,
    at_least,
    integer,
    keyword,
    mana,
)


def _if_paid(name: str, text: str) -> Abilities:
    return tuple(replace(one, condition=at_least(t.TimesPaid(name))) for one in spelled(text))


def _upkeep_or_lose(paid: Costs) -> t.May:
    return t.May(paid, otherwise=(t.Sacrifice(t.THIS),))


_UPKEEP = (t.EventPattern("step", player=t.YOU, step="upkeep"),)


def _cumulative_upkeep(paid: Costs) -> Abilities | None:
    due = tuple(cost for once in paid if (cost := _for_each_age(once)))
    steps = (t.PutCounters(t.THIS, "age"), _upkeep_or_lose(due))
    return (t.Triggered(_UPKEEP, modes=(t.Mode(steps),)),) if len(due) == len(paid) else None


def _for_each_age(cost: t.Cost) -> t.Cost | None:
    age = t.CountersOn(t.THIS, "age")
    match cost:
        case t.PayMana():
            return replace(cost, times=age)
        case t.LoseLife():
            return replace(cost, amount=t.Product(cost.amount, age))
        case t.Discard(count=1) | t.PutCounters(on=t.This(), count=1):
            return replace(cost, count=age)
        case t.Sacrifice(what=t.Chosen(count=1) | t.Top(count=1) as what) | t.Move(what=t.Top(count=1) as what):
            return replace(cost, what=replace(what, count=age))
    return None


def _unearth(paid: Costs) -> Abilities:
    haste = t.Grant((t.Keyword("haste", text="Haste"),))
    steps = (
        t.Move(t.THIS, "battlefield"),
        t.Modify(t.THIS, (haste, t.Rule("exiled if it leaves")), "forever"),
        t.Delay(t.EventPattern("step", step="end"), t.Mode((t.Move(t.THIS, "exile"),))),
    )
    return (t.Activated(paid, "graveyard", sorcery=True, keyword="unearth", modes=(t.Mode(steps),)),)


def _hasty(name: str, paid: Costs, ending: str) -> Abilities:
    text = f"~ has haste.\nWhen ~ enters, {ending} at the beginning of the next end step."
    return (t.AlternativeCost(paid, name), *_if_paid(name, text))


def _on_casting(effect: t.Effect) -> Abilities:
    return (t.Triggered((t.EventPattern("cast", t.THIS),), modes=(t.Mode((effect,)),)),)


def _copied(name: str, paid: Costs, repeatable: bool = False) -> Abilities:
    (copying,) = _on_casting(t.CopySpell(t.THIS, t.TimesPaid(name)))
    return t.AdditionalCost(paid, name, True, repeatable), replace(copying, condition=at_least(t.TimesPaid(name)))


def _joined_by(name: str, paid: Costs, changes: Changes) -> Abilities:
    copies = t.Mode((t.CopyToken(t.THIS, t.TimesPaid(name), changes),))
    arrival = t.Triggered((t.EventPattern("enters", t.THIS),), at_least(t.TimesPaid(name)), modes=(copies,))
    return t.AdditionalCost(paid, name, True, repeatable=name == "squad"), arrival


def _mummified(paid: Costs, changes: Changes) -> Abilities:
    copy = t.Mode((t.CopyToken(t.THIS, changes=(*changes, t.CopyDetail("no mana cost"))),))
    return (t.Activated((*paid, t.Move(t.THIS, "exile")), "graveyard", sorcery=True, modes=(copy,)),)


def _warp(paid: Costs) -> Abilities:
    leave = t.Mode((t.Move(t.THIS, "exile"), t.AllowPlay(t.THIS, "forever")))
    later = t.Mode((t.Delay(t.EventPattern("step", step="end"), leave),))
    arrival = t.Triggered((t.EventPattern("enters", t.THIS),), at_least(t.TimesPaid("warp")), modes=(later,))
    return t.AlternativeCost(paid, "warp"), arrival


def _morph(paid: Costs, *extras: t.Effect) -> Abilities:
    turning = t.Activated(paid, keyword="morph", modes=(t.Mode((t.TurnFaceUp(t.THIS), *extras)),))
    return t.AlternativeCost((t.PayMana("{3}"),), "morph", face_down=True), turning


def _disguise(paid: Costs) -> Abilities:
    warded = t.Static(
        t.THIS, (t.Grant(ward((t.PayMana("{2}"),)) or ()),), t.Matches(t.THIS, t.Filter(states=("face down",)))
    )
    return (*_morph(paid), warded)


def _madness(paid: Costs) -> Abilities | None:
    offer = t.May(paid, (t.CastCard(t.THIS, "madness"),))
    has_x = any(isinstance(cost, t.PayMana) and "X" in cost.cost for cost in paid)
    effect = t.CastCard(t.THIS, "madness", t.Terms(instead=paid)) if has_x else offer
    return (t.Triggered((t.EventPattern("discards", t.THIS),), modes=(t.Mode((effect,)),)),)


def _plot(paid: Costs) -> Abilities:
    """Build plot: exile the card, and from the end of this turn allow casting it for free."""
    later = t.Delay(t.EventPattern("step", step="end"), t.Mode((t.AllowPlay(t.THIS, "forever", free=True),)))
    return (t.Activated(paid, "hand", sorcery=True, keyword="plot", modes=(t.Mode((t.Move(t.THIS, "exile"), later)),)),)


_LOST_LIFE = at_least(t.Tally("life lost", t.OPPONENTS))
_WITH_COST: dict[str, Callable[[Costs], Abilities | None]] = {
    "kicker": lambda paid: (t.AdditionalCost(paid, "kicker", optional=True),),
    "multikicker": lambda paid: (t.AdditionalCost(paid, "kicker", optional=True, repeatable=True),),
    "buyback": lambda paid: (t.AdditionalCost(paid, "buyback", optional=True),),
    "entwine": lambda paid: (t.AdditionalCost(paid, "entwine", optional=True),),
    "flashback": lambda paid: (t.AlternativeCost(paid, "flashback", "graveyard", then_exile=True),),
    "spectacle": lambda paid: (t.AlternativeCost(paid, "spectacle", condition=_LOST_LIFE),),
    "surge": lambda paid: (t.AlternativeCost(paid, "surge", condition=at_least(t.Tally("spells cast", t.YOU))),),
    "evoke": lambda paid: (t.AlternativeCost(paid, "evoke"), *_if_paid("evoke", "When ~ enters, sacrifice it.")),
    "dash": lambda paid: _hasty("dash", paid, "return it to its owner's hand"),
    "blitz": lambda paid: (*_hasty("blitz", paid, "sacrifice it"), *_if_paid("blitz", "When ~ dies, draw a card.")),
    "echo": lambda paid: (t.Triggered(_UPKEEP, limit="ever", modes=(t.Mode((_upkeep_or_lose(paid),)),)),),
    "cumulative upkeep": _cumulative_upkeep,
    "unearth": _unearth,
    "escape": lambda paid: (t.AlternativeCost(paid, "escape", "graveyard"),),
    "replicate": lambda paid: _copied("replicate", paid, repeatable=True),
    "offspring": lambda paid: _joined_by("offspring", paid, (t.SetStats(1, 1),)),
    "squad": lambda paid: _joined_by("squad", paid, ()),
    "embalm": lambda paid: _mummified(paid, (t.Become(subtypes=("Zombie",), colors="W"),)),
    "eternalize": lambda paid: _mummified(paid, (t.Become(subtypes=("Zombie",), colors="B"), t.SetStats(4, 4))),
    "warp": _warp,
    "morph": _morph,
    "megamorph": lambda paid: _morph(paid, t.PutCounters(t.THIS, "+1/+1")),
    "disguise": _disguise,
    "madness": _madness,
    "plot": _plot,
}
keyword.add(
    "_ _",
    names("|".join(_WITH_COST)),
    price,
    lambda name, paid: (meaning := _WITH_COST[name](paid)) and shorthand(name, meaning, price=paid),
)


keyword.add(
    "cumulative upkeep _ or _",
    mana,
    mana,
    lambda first, second: (
        shorthand("cumulative upkeep", _cumulative_upkeep((t.PayMana(f"{first[:2]}/{second[1:]}"),)) or ())
        if len(first + second) == 6 and (first[1] + second[1]).isalpha()
        else None
    ),
)
keyword.let("cascade", shorthand("cascade", _on_casting(t.Cascade())))
keyword.let(
    "storm", shorthand("storm", _on_casting(t.CopySpell(t.THIS, t.Sum((t.Tally("spells cast", t.EVERYONE), -1)))))
)
_BARGAIN = t.Filter(
    controller=t.YOU, any_of=(t.Filter(("Artifact",)), t.Filter(("Enchantment",)), t.Filter(states=("token",)))
)
keyword.let("bargain", shorthand("bargain", (t.AdditionalCost((t.Sacrifice(t.Chosen(_BARGAIN)),), "bargain", True),)))


def _recast(name: str, extra: Costs, then_exile: bool) -> Abilities:
    return shorthand(name, (t.AlternativeCost((OWN_COST, *extra), name, "graveyard", then_exile=then_exile),))


keyword.let("jump-start", _recast("jump-start", (t.Discard(),), then_exile=True))
keyword.let("retrace", _recast("retrace", (t.Discard(filter=t.Filter(("Land",), zone="hand")),), then_exile=False))
# Aftermath needs no abilities here, since the card's layout gives it its meaning.
keyword.let("aftermath", shorthand("aftermath", ()))


def _suspend(turns: int, symbols: str) -> Abilities:
    paid = (t.PayMana(symbols),)
    time = t.CountersOn(t.THIS, "time")
    leave = t.Mode((t.Move(t.THIS, "exile", counters=(("time", turns),)),))
    tick = (t.RemoveCounters(t.THIS, "time"),)
    ticked = (t.EventPattern("counters removed", t.THIS, counter="time"),)
    due = t.AllOf((t.Compare(time, "==", 0), t.Matches(t.THIS, t.Filter(not_states=("in play",)))))
    meaning = (
        t.Activated(paid, "hand", sorcery=True, keyword="suspend", modes=(leave,)),
        t.Triggered(_UPKEEP, at_least(time), "exile", modes=(t.Mode(tick),)),
        t.Triggered(ticked, due, "exile", modes=(t.Mode((t.CastCard(t.THIS, "suspend"),)),)),
        *_if_paid("suspend", "~ has haste."),
    )
    return shorthand("suspend", meaning, turns, paid)


keyword.add("suspend _ — _", integer, mana, _suspend)

_YOURS = t.Filter(("Creature",), controller=t.YOU)
_CONSPIRATORS = t.Chosen(replace(_YOURS, colors=OWN_COLORS, not_states=("tapped",)), 2)
keyword.let("conspire", shorthand("conspire", _copied("conspire", (t.Tap(_CONSPIRATORS),))))


def _casualty(power: int) -> Abilities:
    victim = t.Chosen(replace(_YOURS, bounds=(t.Bound("power", ">=", power),)))
    return shorthand("casualty", _copied("casualty", (t.Sacrifice(victim),)), power)


keyword.add("casualty _", integer, _casualty)
