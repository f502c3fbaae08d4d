"""Notes what each effect or cost did, for later words that say "this way"."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from manatable.engine.effects.base import handles
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree

_OF_RESULTS: dict[type[tree.Node], tree.Outcome] = {
    tree.Destroy: "destroyed",
    tree.Move: "returned",
    tree.Reveal: "revealed",
}
_OF_EVENTS: dict[str, tree.Outcome] = {
    "countered": "countered",
    "counters removed": "counters removed",
    "discarded": "discarded",
    "drawn": "drawn",
    "milled": "milled",
    "sacrificed": "sacrificed",
    "tapped": "tapped",
    "taps": "tapped",
    "untapped": "untapped",
}
_OF_ARRIVALS: dict[str | None, tree.Outcome] = {
    "battlefield": "put onto the battlefield",
    "exile": "exiled",
    "graveyard": "put into a graveyard",
    "hand": "put into a hand",
}


def noted(
    play: Play, effect: tree.Effect, result: Sequence[str], events: Sequence[GameEvent], *, as_cost: bool = False
) -> Play:
    if not (events or result) or (as_cost and isinstance(effect, tree.TapThis | tree.PayMana)):
        return play
    spans: tuple[tree.Span, ...] = ("effects", "each") if "each" in play.context else ("effects",)
    done: dict[str, list[str]] = {}
    totals = dict(play.totals)
    for outcome, id, amount in _outcomes(effect, result, events):
        for key in [play.outcome_key(outcome, span) for span in (("costs",) if as_cost else spans)]:
            done.setdefault(key, []).append(id)
            if amount:
                totals[key] = totals.get(key, 0) + amount
    for event in filter(_is_cardless, events):
        for span in ("costs",) if as_cost else spans:
            key = f"{play.outcome_key(_OF_EVENTS[event.kind], span)} by {event.player}"
            totals[key] = totals.get(key, 0) + 1
    context = {key: tuple(dict.fromkeys((*play.context.get(key, ()), *ids))) for key, ids in done.items()}
    return replace(play, context=play.context | context, totals=totals)


def _is_cardless(event: GameEvent) -> bool:
    """Whether a creature drew or discarded as a player would, with no real card."""
    return event.kind in ("drawn", "discarded") and not event.subject


def _outcomes(
    effect: tree.Effect, result: Sequence[str], events: Sequence[GameEvent]
) -> Iterator[tuple[tree.Outcome, str, int]]:
    is_return = not isinstance(effect, tree.Move) or effect.to in ("hand", "battlefield")
    if is_return and (outcome := _OF_RESULTS.get(type(effect))):
        yield from ((outcome, id, 0) for id in result)
    for event in events:
        if event.kind == "damage":
            yield "dealt damage", event.other, event.amount
            if event.excess:
                yield "dealt excess damage", event.other, event.excess
        elif event.kind in _OF_EVENTS and not _is_cardless(event):
            yield _OF_EVENTS[event.kind], event.subject, event.amount
        elif event.kind == "moves" and event.origin is None:
            yield "created", event.subject, 0
        elif event.kind == "moves" and event.destination in _OF_ARRIVALS and not isinstance(effect, tree.Draw):
            yield _OF_ARRIVALS[event.destination], event.subject, 0


@handles(tree.Report)
def _report(table: Table, play: Play, effect: tree.Report) -> EffectResult:
    for id in selectors.refs(table, play, effect.subject):
        if found := selectors.facts(table, play, id):
            table.emit(GameEvent(effect.kind, id, player=found[0].controller))
    return EffectResult(play.context.get("result", ()))
