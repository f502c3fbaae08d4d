"""Cards that wait to come into their own: suspended cards, Rooms, Sieges and those of an opening hand."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.conditions import fact
from manatable.oracle.grammar.events import event
from manatable.oracle.grammar.filters import bare
from manatable.oracle.parser.symbols import Abilities, Mention, Noun, ability, events, here

_SUSPENDED = t.Filter(zone="exile", keywords=("suspend",), counter="time")
bare.let("suspended card", Noun(_SUSPENDED))
bare.let("suspended cards", Noun(_SUSPENDED, True))
bare.let("permanent or suspended card", Noun(t.Filter(or_else=(_SUSPENDED,))))
bare.let("nonland permanent or suspended card", Noun(t.Filter(not_types=("Land",), or_else=(_SUSPENDED,))))
bare.let(
    "permanent you control or suspended card you own",
    Noun(t.Filter(controller=t.YOU, or_else=(replace(_SUSPENDED, owner=t.YOU),))),
)
bare.let("permanent with a time counter on it or suspended card", Noun(t.Filter(counter="time", or_else=(_SUSPENDED,))))
fact.add(
    "~ is suspended _",
    here,
    lambda at: t.Matches(Mention(at=at, ref=t.THIS, noun=t.Filter(zone="exile")), t.Filter(counter="time")),
)

_FULLY = t.EventPattern("fully unlocks", player=t.YOU)
events.let("when you unlock this door", (t.EventPattern("unlocks a door", t.THIS),))
event.let("you fully unlock a room", (_FULLY,))

ability.let(
    "if ~ is in your opening hand , you may begin the game with it on the battlefield .", (t.Keyword("leyline"),)
)


def siege(defense: int) -> Abilities:
    """A Siege's own rules: its defense counters, and its defeat."""
    left = t.CountersOn(t.THIS, "defense")
    won = (t.Move(t.THIS, "exile"), t.CastCard(t.THIS, transformed=True))
    struck = t.EventPattern("counters removed", t.THIS, counter="defense")
    rules = (
        t.Keyword("siege"),
        t.AsEnters((t.PutCounters(t.THIS, "defense", defense),)),
        t.Triggered((struck,), t.Compare(left, "==", 0), modes=(t.Mode(won),)),
    )
    return tuple(
        replace(one, text=f"A Siege with defense {defense}. Defeat it to cast its back face.") for one in rules
    )
