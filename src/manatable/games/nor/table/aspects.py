"""Wearing a creature (N10 to N12). The Token shows the worn card, while the card itself lies aside."""

from msgspec.structs import replace

from manatable.engine.actions import replacements, turns, verbs, zones
from manatable.engine.effects.base import DONE, HANDLERS
from manatable.engine.model import marks
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Banished
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Command
from manatable.engine.table.stats import printed_stats
from manatable.engine.table.table import Table
from manatable.games.nor.table import timing
from manatable.games.nor.table.figures import PLAYER_TOKEN, is_token
from manatable.oracle import tree
from manatable.oracle.tree.walk import walk

_WORN = marks.declare("aspect", until=marks.ZONE_CHANGE)
_DISMISSED = marks.declare("dismissed", until=marks.ZONE_CHANGE)
_GIVEN_UP = marks.declare("given-up", until=marks.ZONE_CHANGE)
"""Marks a worn card that is leaving for a reason of its own, rather than in place of its Token."""
_OWN_COUNTERS = marks.MarkFamily[str]("aspect-counters", "a kind of counter", until=marks.ZONE_CHANGE)
"""How many of the Token's counters of that kind are its Aspect's."""
# The marks that a Token has only because of the card it wears. They go when the card does.
_CARD_MARKS = marks.MarkGroup(
    *(marks.X, marks.PAID, marks.SPENT, marks.FROM_HAND, marks.EXILE_AFTER, marks.WAS_CAST),
    *(marks.CHOSEN, marks.USED, marks.USED_THIS_TURN, _DISMISSED, _OWN_COUNTERS),
)


def worn(table: Table, player: str) -> GameObject | None:
    return next((card for card in table.objects(player, "aside") if _WORN.on(card)), None)


def what_leaves(table: Table, obj: GameObject) -> GameObject | Reason:
    if not is_token(table, obj):
        return obj
    return worn(table, obj.owner) or Reason("A Player Token cannot leave play.", "player-token")


def copies_nothing(table: Table, play: Play, effect: tree.CopyToken | tree.BecomeCopy) -> bool:
    """Return whether a copy effect targets only Player Tokens with no Aspect, and if so log that it does nothing."""
    if not isinstance(effect.of, tree.Target):
        return False
    originals = [table.find(GameObject, id) for id in selectors.refs(table, play, effect.of)]
    bare = bool(originals) and all(obj and obj.card == PLAYER_TOKEN.key for obj in originals)
    if bare:
        table.say("A Player Token with no Aspect has nothing to copy.", rule="player-token", house=True)
    return bare


def wear(table: Table, player: Player, card: GameObject, face: int) -> None:
    if old := worn(table, player.id):
        table.say(player, " sheds ", old, ".", rule="aspects")
        _discard(table, table.obj(player.body), old)
    zones.move(table, card, "aside", controller=player.id, face=face, marked={_WORN: 1})
    token = table.obj(player.body)
    token = marks.put(
        table, token, marks.all_on(card) | {marks.WAS_CAST: 1}, card=card.card, face=face, since=table.timestamp()
    )
    table.rules.entering(table, token)
    _note_counters(table, token)
    stats = table.stats(token)
    table.say(player, " wears ", card, " as an Aspect.", sums=[f"Now {stats.power}/{stats.toughness}"], rule="aspects")
    table.emit(GameEvent("enters", token.id, player=player.id))


def own_counters(token: GameObject) -> dict[str, int]:
    """The counters on a Token that came with its Aspect, and are still there."""
    return {kind: min(count, _OWN_COUNTERS(kind).of(token)) for kind, count in token.counters.items()}


def _note_counters(table: Table, before: GameObject) -> None:
    """Credit the Aspect with every change in the Token's counters since `before`."""
    now, own_before = table.obj(before.id).counters, own_counters(before)
    for kind in before.counters | now:
        own = own_before.get(kind, 0) + now.get(kind, 0) - before.counters.get(kind, 0)
        _OWN_COUNTERS(kind).set(table, before, max(0, own))


def with_own_counters(table: Table, play: Play, effect: tree.PutCounters | tree.RemoveCounters) -> EffectResult | None:
    """Carry out an Aspect's own text about counters, keeping count of those that will leave with it (N11)."""
    token = table.find(GameObject, play.source)
    if token is None or not is_token(table, token):
        return None
    if effect not in walk(printed_stats(table, token).abilities):
        # Either gear granted this ability, or it is what remains on the stack of an Aspect that has left.
        return DONE if effect.on == tree.THIS and effect not in walk(table.stats(token).abilities) else None
    HANDLERS[type(effect)](table, play, effect)
    _note_counters(table, token)
    return DONE


def left(table: Table, before: GameObject, after: GameObject | None) -> None:
    """If a worn card has just moved or vanished, reset its Token. Other cards see the Aspect leave the battlefield."""
    player = table.find(Player, before.controller)
    token = table.find(GameObject, player.body) if player and _WORN.on(before) else None
    if token is None:
        return
    if after:
        was = replace(token, id=after.id, label="", moves=before.moves)
        table.events[-1] = replace(table.events[-1], origin="battlefield", was=was, stats=table.stats(token))
        if not _GIVEN_UP.on(before) and after.zone != "library":
            table.say(token, " stays in play, and loses the Aspect instead.", rule="aspects", house=True)
    table.update(token, card=PLAYER_TOKEN.key, face=0, marks=_CARD_MARKS.left_on(token))
    for kind, count in own_counters(token).items():
        verbs.add_counters(table, token.id, kind, -count)
    turns.expire(table, lambda lasting: lasting.anchor == token.id)
    for banished in [it for it in table.all(Banished) if it.source == token.id]:
        table.update(banished, source=before.id, source_moves=before.moves)


def weigh_blow(table: Table, player: Player, dealt: int, shown: str) -> str:
    """Mark the Aspect as dismissed if one source's damage reaches its toughness.

    Return a sentence for the log on whether it holds, or "" if the player wears none.
    """
    if worn(table, player.id) is None:
        return ""
    token = table.obj(player.body)
    toughness = table.stats(token).toughness
    if dealt < toughness:
        return f"The Aspect holds: {shown} is under {toughness}"
    _DISMISSED.set(table, token)
    return f"The Aspect is dismissed: {shown} reaches its toughness of {toughness}"


def settle(table: Table) -> None:
    for card in table.everyones("aside"):
        if _WORN.on(card) and (player := table.player(card.controller)).body and not player.hidden:
            token = table.obj(player.body)
            _forget_spent_counters(table, token)
            if _DISMISSED.on(token) or table.stats(token).toughness < 0:
                table.say(player, "'s Aspect, ", card, ", is dismissed.", rule="dismissal")
                _discard(table, token, card)


def _forget_spent_counters(table: Table, token: GameObject) -> None:
    """Lower the count of the Aspect's counters when some are removed, so that later ones belong to the Token."""
    for kind, own in _OWN_COUNTERS.on(token).items():
        if (left := token.counters.get(kind, 0)) < own:
            _OWN_COUNTERS(kind).set(table, token, left)


def _discard(table: Table, token: GameObject, card: GameObject) -> None:
    zone: ZoneKind = table.rules.destination(table, token, "graveyard")
    replacer = replacements.diverter(table, token) if zone == "graveyard" else None
    _GIVEN_UP.set(table, card)
    if replacer:
        zones.divert(table, table.obj(card.id), replacer)
    else:
        zones.move(table, card, zone)


class DropAspect(Command, frozen=True, tag="nor.drop-aspect"):
    player: str

    def run(self, table: Table) -> None:
        player = table.own_player(self.player)
        card = worn(table, player.id)
        if card is None:
            raise Refused(f"{player.name} wears no Aspect.", "aspects")
        table.obey(timing.why_not_act(table, player.id, sorcery=True))
        table.say(player, " drops ", card, ".", rule="aspects")
        _discard(table, table.obj(player.body), card)
