"""What happens as a permanent enters, before anything sees it there."""

from manatable.cards.model import printed_number
from manatable.engine.actions import turns
from manatable.engine.effects import base, dispatch
from manatable.engine.model.entities import Thing
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree


def enter(table: Table, thing: Thing) -> None:
    thing = turns.mark(table, thing, "turn:entered")
    stats = table.stats(thing)
    if "Planeswalker" in stats.types:
        loyalty = table.card(thing).face(thing.face).loyalty
        count = thing.marks.get("x", 0) if loyalty == "X" else printed_number(loyalty)
        table.update(thing, counters=thing.counters | {"loyalty": max(1, count)})
    own = Play(thing.controller, thing.id, label=stats.name, x=thing.marks.get("x", 0))
    for ability in stats.abilities:
        if isinstance(ability, tree.AsEnters) and ability.what == tree.THIS:
            _happen(table, own, ability, thing)
        elif isinstance(ability, tree.Unread) and ability.kind == "other":
            table.say("By hand, on ", thing, f": {ability.text}", kind="reminder")
    _hand_theft_to_gm(table, own, stats.statics)
    for other in table.battlefield():
        for ability in table.stats(other).abilities if other.id != thing.id else ():
            if isinstance(ability, tree.AsEnters) and ability.what != tree.THIS:
                theirs = Play(other.controller, other.id, label=table.name(other.id), context={"subject": (thing.id,)})
                if selectors.fits(table, theirs, ability.what, thing.id):
                    _happen(table, theirs, ability, thing)


def _hand_theft_to_gm(table: Table, play: Play, statics: tuple[tree.Static, ...]) -> None:
    for static in statics:
        if any(isinstance(change, tree.Control) for change in static.changes):
            for prize in base.present(table, play, selectors.refs(table, play, static.affects)):
                if prize.controller != play.player and not table.rules.may_change_control(table, prize):
                    ruling = ". The GM decides what that means."
                    table.say(table.thing(play.source), " would take control of ", prize, ruling, house=True)


def _happen(table: Table, play: Play, ability: tree.AsEnters, thing: Thing) -> None:
    mark = len(table.happenings)
    dispatch.at_once(table, play, ability.effects)
    # Entering tapped is not becoming tapped.
    table.happenings[mark:] = [it for it in table.happenings[mark:] if (it.kind, it.subject) != ("tapped", thing.id)]
