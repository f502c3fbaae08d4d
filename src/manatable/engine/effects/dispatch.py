"""Hands each effect to the game, or else to its handler."""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.engine.actions import history
from manatable.engine.effects import cards, choices, lasting, permanents, players
from manatable.engine.effects.base import DONE, HANDLERS, EffectResult, following
from manatable.engine.model.entities import MAX_NUMBER
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.oracle import tree

HANDLER_MODULES = (cards, choices, lasting, permanents, players)
"""Importing them fills `HANDLERS`."""


def carry_out(table: Table, play: Play, effect: tree.Effect) -> EffectResult:
    outcome = table.rules.effect(table, play, effect)
    return outcome if outcome is not None else HANDLERS[type(effect)](table, play, effect) or DONE


def _with_stand_ins(play: Play, stand_ins: dict[str, str]) -> Play:
    if not stand_ins:
        return play
    aims = tuple(replace(aim, id=stand_ins.get(aim.id, aim.id)) for aim in play.aims)
    context = {part: tuple(stand_ins.get(id, id) for id in ids) for part, ids in play.context.items()}
    return replace(play, aims=aims, context=context, source=stand_ins.get(play.source, play.source))


def advance(table: Table, play: Play, effect: tree.Effect) -> tuple[Play, EffectResult]:
    """Carry out an effect, and return the play as the next effect must see it."""
    mark = len(table.events)
    table.overflowed = False
    outcome = carry_out(table, play, effect)
    if table.overflowed:
        table.say(f"A number stopped at {MAX_NUMBER:,}, the most that the table counts.", kind="reminder")
    # The very next effect may ask what has been done this turn.
    table.events[mark:] = [history.record(table, event) for event in table.events[mark:]]
    play = following(table, _with_stand_ins(play, outcome.stand_ins), mark)
    context = {**play.context, "result": outcome.result, **outcome.context}
    return replace(play, context=context, x=play.x if outcome.x is None else outcome.x), outcome


def at_once(table: Table, play: Play, effects: Iterable[tree.Effect]) -> Play:
    """Carry out effects within the present step."""
    for effect in effects:
        play, outcome = advance(table, play, effect)
        if outcome.each is None:
            play = at_once(table, play, outcome.then)
        for member in outcome.each or ():
            play = at_once(table, replace(play, context=play.context | {"each": (member,)}), outcome.then)
    return play
