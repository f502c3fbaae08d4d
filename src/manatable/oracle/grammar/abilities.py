"""Activated and triggered abilities, and the labels that may stand before any ability."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.conditions import SADDLED
from manatable.oracle.grammar.events import subject
from manatable.oracle.grammar.filters import CREATURE
from manatable.oracle.parser.combinators import Rule, Word, series, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Costs,
    Effects,
    LeadingIf,
    Mention,
    ability,
    at_least,
    condition,
    costs,
    events,
    here,
    instructions,
    integer,
    noun,
    plain,
    this,
)
from manatable.oracle.parser.vocabulary import ABILITY_WORDS

Modes = tuple[tuple[t.Mode, ...], tuple[int, int]]
"""The modes, and the least and most to choose."""

_LOYALTY = re.compile(r"[+-][0-9]{1,2}|0")
_CHAPTERS = ("i", "ii", "iii", "iv", "v", "vi")
_ALL = 99


def _modal(choose: tuple[int, int], options: tuple[Effects, ...]) -> Modes:
    return tuple(t.Mode(effects) for effects in options), (choose[0], min(choose[1], len(options)))


choice = table(
    {
        "one": (1, 1),
        "two": (2, 2),
        "three": (3, 3),
        "one or both": (1, 2),
        "one or more": (1, _ALL),
        "up to one": (0, 1),
        "up to two": (0, 2),
    }
)
body: Rule[Modes] = Rule()
body.add("_", instructions, lambda effects: ((t.Mode(effects),), (1, 1)))
body.add("choose _ (—|-|:) • _", choice, series(instructions, "•"), _modal)

Limit = Callable[[t.Activated], t.Activated]


def _only_if(test: t.Condition) -> Limit:
    return lambda one: replace(one, condition=t.AllOf((one.condition, test)) if one.condition else test)


def _once(one: t.Activated) -> t.Activated:
    return replace(one, limit="turn")


limit: Rule[Limit] = Rule()
limit.let("as a sorcery", lambda one: replace(one, sorcery=True))
limit.let("once each turn", _once)
limit.let("once", lambda one: replace(one, limit="ever"))
limit.let("during your turn", _only_if(t.TurnOf(t.YOU)))
limit.let("during your upkeep", _only_if(t.TurnOf(t.YOU, ("upkeep",))))
limit.let(
    "during your turn , before attackers are declared",
    _only_if(
        t.AllOf(
            (
                t.TurnOf(t.YOU, ("upkeep", "draw", "main", "combat")),
                t.Compare(t.Tally("attackers declared", t.YOU), "==", 0),
            )
        )
    ),
)
limit.add("if _", condition, _only_if)
limits: Rule[tuple[Limit, ...]] = Rule()
limits.let("", ())
limits.add("activate only _ .", series(limit, "[,] and only|, only"), lambda found: found)


def _activated(price: Costs, modes: Modes, restrictions: tuple[Limit, ...]) -> t.Activated:
    one = t.Activated(price, modes=modes[0], choose=modes[1])
    for restrict in restrictions:
        one = restrict(one)
    return one


def _loyalty_cost(token: str) -> Costs | None:
    if not _LOYALTY.fullmatch(token):
        return None
    change = int(token)
    if change == 0:
        return ()
    return (t.PutCounters(t.THIS, "loyalty", change) if change > 0 else t.RemoveCounters(t.THIS, "loyalty", -change),)


loyalty_cost: Rule[Costs] = Rule()
loyalty_cost.include(Word(_loyalty_cost))
activated: Rule[t.Activated] = Rule()
activated.add("_ : _ _", costs, body, limits, _activated)
ability.add("_", activated, lambda one: (one,))
ability.add(
    "_ : _",
    loyalty_cost,
    body,
    lambda price, modes: (replace(_activated(price, modes, ()), sorcery=True, loyalty=True),),
)
ability.add("exhaust — _", activated, lambda one: (replace(one, limit="ever", keyword="exhaust"),))
_HAS_ATTACKED = _only_if(t.Matches(t.THIS, t.Filter(states=("attacked this turn",))))
ability.add("boast — _", activated, lambda one: (replace(_once(_HAS_ATTACKED(one)), keyword="boast"),))

Trigger = tuple[tuple[t.EventPattern, ...], t.Condition | None]
_ALONE = t.Compare(t.Tally("attackers declared", t.ControllerOf(t.Context("subject"))), "==", 1)
"""Both games make attacks one at a time, so alone means that no other has been made this turn."""
trigger: Rule[Trigger] = Rule()
trigger.add("_", events, lambda awaited: (awaited, None))
trigger.add("_ , if _", events, condition, lambda awaited, test: (awaited, test))


def _is_its_own(event: t.EventPattern) -> bool:
    return event.subject is not None and plain(event.subject) == t.THIS


def _while(awaited: tuple[t.EventPattern, ...], test: t.Condition) -> Trigger | None:
    """In "when ~ enters and whenever it attacks while saddled", the condition is on the last event alone."""
    *first, last = awaited
    if not any(_is_its_own(event) and event.kind in ("enters", "cycles") for event in first):
        return awaited, test
    if _is_its_own(last) and test == SADDLED:
        return (*first, replace(last, subject=t.Each(replace(SADDLED.filter, among=t.THIS)))), None
    return None


trigger.add("_ while _", events, condition, _while)
trigger.add("_ while saddled", events, lambda awaited: _while(awaited, SADDLED))
trigger.add("_ during your turn", events, lambda awaited: (awaited, t.TurnOf(t.YOU)))
trigger.add("_ during an opponent 's turn", events, lambda awaited: (awaited, t.TurnOf(t.OPPONENTS)))
_DECLARED = t.Tally("attackers declared", t.YOU)
trigger.add("whenever _ attacks alone", subject, lambda what: ((t.EventPattern("attacks", what),), _ALONE))
trigger.add(
    "whenever _ and at least _ other creatures attack",
    this,
    integer,
    lambda what, size: ((t.EventPattern("attacks", what),), at_least(_DECLARED, size + 1)),
)
trigger.add(
    "whenever you attack with _ or more creatures",
    integer,
    lambda size: (
        None if size == 1 else ((t.EventPattern("attacks", player=t.YOU, batch=True),), at_least(_DECLARED, size))
    ),
)


def _triggered(when: Trigger, modes: Modes, once: bool) -> Abilities | None:
    """Build a triggered ability. Refuses a reading whose effect starts with "if": that is an intervening "if"."""
    awaited, test = when
    if len(modes[0]) == 1 and isinstance(modes[0][0].effects[0], LeadingIf):
        return None
    return (t.Triggered(awaited, test, limit="turn" if once else None, modes=modes[0], choose=modes[1]),)


ability.add(
    "_ , _ _", trigger, body, table({"": False, "this ability triggers only once each turn .": True}), _triggered
)


def _first_time(awaited: tuple[t.EventPattern, ...], modes: Modes) -> Abilities | None:
    """What happened before this permanent arrived counts too, so ask the turn's history, unless it is the subject."""
    if all(isinstance(it.subject, Mention) and it.subject.ref == t.THIS for it in awaited):
        return _triggered((awaited, None), modes, True)
    only = awaited[0]
    # "A creature ... for the first time" is counted for each creature, and the history keeps no tapping.
    if (
        len(awaited) > 1
        or (only.subject and not (only.batch or only.player))
        or only.kind in ("tapped", "untapped", "damage")
    ):
        return None
    return _triggered(((replace(only, ordinal=1),), None), modes, False)


ability.add("_ for the first time each turn , _", events, body, _first_time)


def _exert(source: Mention, effects: Effects) -> Abilities:
    rest = t.Modify(t.THIS, (t.Rule("doesn't untap"),), "next untap")
    offer = t.May((rest, t.Report("exerted")), (t.Delay(None, t.Mode(effects)),) if effects else ())
    return (t.Triggered((t.EventPattern("attacks", source),), modes=(t.Mode((offer,)),)),)


ability.add("you may exert _ as it attacks . when you do , _", this, instructions, _exert)
ability.add("you may exert _ as it attacks .", this, lambda source: _exert(source, ()))


def _exploits(source: Mention, modes: Modes) -> Abilities | None:
    """Read exploit and its "when this exploits a creature" trigger as one ability."""
    offer = t.May((t.Sacrifice(t.Chosen(replace(CREATURE, controller=t.YOU))),), (t.Delay(None, modes[0][0]),))
    # A creature that has already left sees nothing exploited.
    exploit = t.If(t.Matches(t.THIS, t.Filter(states=("in play",))), (offer,), (t.May(offer.do),))
    ability = t.Triggered((t.EventPattern("enters", source),), modes=(t.Mode((exploit,)),))
    return (ability,) if len(modes[0]) == 1 else None


ability.add("exploit when _ exploits a creature , _", this, body, _exploits)


def _forecast(price: Costs, effects: Effects) -> Abilities:
    one = t.Activated((*price, t.Reveal(t.THIS)), limit="turn", modes=(t.Mode(effects),))
    return (replace(one, condition=t.TurnOf(t.YOU, ("upkeep",))),)


ability.add("forecast — _ , reveal ~ from your hand : _", costs, instructions, _forecast)


def _extra_mana(land: Mention, modes: Modes) -> Abilities | None:
    if not all(isinstance(effect, t.AddMana) for effect in modes[0][0].effects):
        return None
    return (t.Triggered((t.EventPattern("tapped", land),), is_mana=True, modes=modes[0]),)


ability.add("whenever _ is tapped for mana , _", subject, body, _extra_mana)
ability.add(
    "whenever you tap (a|an) _ for mana , _ _",
    noun,
    here,
    body,
    lambda kind, at, modes: _extra_mana(Mention(at=at, ref=t.Each(replace(kind.filter, controller=t.YOU))), modes),
)


def _chapters(numbers: tuple[int, ...], modes: Modes) -> Abilities:
    awaited = tuple(t.EventPattern("counters put", t.THIS, counter="lore", reaching=number) for number in numbers)
    return (t.Triggered(awaited, modes=modes[0], choose=modes[1]),)


ability.add("_ — _", series(table({word: n for n, word in enumerate(_CHAPTERS, 1)}), ","), body, _chapters)

label = table({f"[({ABILITY_WORDS}) —]": True})
