"""A roster has no life and no cards, so each of its creatures counts as "an opponent" for triggers and conditions."""

from manatable.engine.model import marks
from manatable.engine.model.entities import MAX_AT_ONCE, GameObject
from manatable.engine.model.events import GameEvent, GameEventKind
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.games.nor.model.entities import is_roster
from manatable.games.nor.table import figures
from manatable.oracle import tree


def is_opponent(table: Table, obj: GameObject) -> bool:
    return is_roster(table, obj.controller) and figures.has_health(table, obj)


def report_life(table: Table, creature: GameObject, change: int) -> None:
    """Report a roster creature's change of Health as life that an opponent gained or lost."""
    if change and is_opponent(table, creature):
        kind: GameEventKind = "life-gained" if change > 0 else "life-lost"
        table.emit(GameEvent(kind, other=creature.id, player=creature.controller, amount=abs(change)))


def report_cards(table: Table, creature: GameObject, kind: GameEventKind, count: int) -> None:
    """Report what a roster creature draws or discards. There is no real card, so text that asks about one is silent."""
    if is_opponent(table, creature):
        for _ in range(min(count, MAX_AT_ONCE)):
            table.emit(GameEvent(kind, other=creature.id, player=creature.controller))


def life_totals(table: Table, play: Play, of: tree.Ref) -> list[int]:
    """Return the players' life totals. A creature that counts as a player gives its Health."""
    named = selectors.refs(table, play, of) if isinstance(of, tree.Target) else []
    if creatures := [it for id in named if (it := figures.in_play(table, id)) and figures.has_health(table, it)]:
        return [figures.health(table, it) for it in creatures]
    totals = []
    for player in selectors.players(table, play, of):
        if is_roster(table, player):
            totals += [figures.health(table, it) for it in _meant(table, play, of, player)]
        else:
            totals.append(table.player(player).life)
    return totals


def _meant(table: Table, play: Play, of: tree.Ref, roster: str) -> list[GameObject]:
    """Return the creatures that a reference to the roster means: one that the play singles out, or else all."""
    everyone = [it for it in figures.figures(table) if it.controller == roster and figures.has_health(table, it)]
    if of in (tree.OPPONENTS, tree.EVERYONE):
        return everyone
    actor = figures.actor_of(table, play)
    if of == tree.YOU:
        singled = [actor.id] if actor else []
    else:
        singled = [*play.context.get("other", ()), *(marks.ATTACKS.on(actor) if actor else ())]
    return ([it for it in everyone if it.id in singled] or everyone)[:1]
