"""Hands each effect to the game, or else to its handler."""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.engine.actions import history
from manatable.engine.effects import (
    cards,
    choices,
    copies,
    keywords,
    lasting,
    naming,
    outcomes,
    permanents,
    players,
    replacing,
    verbs,
)
from manatable.engine.effects.base import DONE, HANDLERS, following
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import MAX_NUMBER, GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Banished
from manatable.engine.model.play import Play
from manatable.engine.table.table import Table
from manatable.oracle import tree

HANDLER_MODULES = (copies, naming, replacing, verbs, cards, choices, keywords, lasting, permanents, players)
"""Importing them fills `HANDLERS`."""


def carry_out(table: Table, play: Play, effect: tree.Effect) -> EffectResult:
    result = table.rules.effect(table, play, effect)
    return result if result is not None else HANDLERS[type(effect)](table, play, effect) or DONE


def _with_stand_ins(play: Play, stand_ins: dict[str, str]) -> Play:
    if not stand_ins:
        return play
    chosen = tuple(replace(target, id=stand_ins.get(target.id, target.id)) for target in play.targets)
    context = {part: tuple(stand_ins.get(id, id) for id in ids) for part, ids in play.context.items()}
    return replace(play, targets=chosen, context=context, source=stand_ins.get(play.source, play.source))


def note_exiled(table: Table, play: Play, mark: int, *, paying: bool = False) -> None:
    """Note that the cards exiled since `mark` were exiled with the play's source, if that is a permanent.

    What pays for a spell, as with delve, belongs to the permanent that the card will be two moves later.
    """
    later = 2 if paying and play.kind == "spell" else 0
    exiled = [it.subject for it in table.events[mark:] if it.destination == "exile" and it.subject != play.source]
    source = table.find(GameObject, play.source) if exiled else None
    if source and (later or source.zone == "battlefield"):
        noted = {(it.target, it.moves) for it in table.all(Banished)}
        for obj in filter(None, (table.find(GameObject, id) for id in exiled)):
            if obj.zone == "exile" and (obj.id, obj.moves) not in noted:
                table.add(Banished(obj.id, obj.moves, source.id, source.moves + later))


def _with_x(play: Play, event: GameEvent) -> GameEvent:
    asks = event.kind == "turned-face-up" or (event.kind, event.detail) == ("counters", "monstrous")
    return replace(event, x=play.x) if asks else event


def advance(table: Table, play: Play, effect: tree.Effect) -> tuple[Play, EffectResult]:
    """Carry out an effect, and return the play as the next effect must see it."""
    mark = len(table.events)
    table.overflowed = False
    result = carry_out(table, play, effect)
    if table.overflowed:
        table.say(f"A number stopped at {MAX_NUMBER:,}, the most that the table counts.", kind="reminder")
    history.credit_counters(table, mark, play.player)
    # The very next effect may ask what has been done this turn.
    table.events[mark:] = history.record(table, [_with_x(play, event) for event in table.events[mark:]])
    play = outcomes.noted(play, effect, result.result, table.events[mark:])
    if isinstance(effect, tree.LoseLife):
        play = replace(play, totals=play.totals | {play.outcome_key("life lost", "effects"): result.life_lost})
    note_exiled(table, play, mark)
    play = following(table, _with_stand_ins(play, result.stand_ins), mark)
    context = {**play.context, "result": result.result, **result.context}
    return replace(play, context=context, x=play.x if result.x is None else result.x), result


def at_once(table: Table, play: Play, effects: Iterable[tree.Effect]) -> Play:
    """Carry out effects within the present step."""
    for effect in effects:
        play, result = advance(table, play, effect)
        if result.each is None:
            play = at_once(table, play, result.then)
        for member in result.each or ():
            play = at_once(table, replace(play, context=play.context | {"each": (member,)}), result.then)
    return play
