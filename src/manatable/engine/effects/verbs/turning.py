"""Effects that turn cards face down, undo attachments and attacks, or swap control."""

from manatable.engine.actions import combat, verbs, zones
from manatable.engine.effects import base
from manatable.engine.effects.base import handles
from manatable.engine.effects.players import to_the_gm
from manatable.engine.model import marks
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.tree import verbs as nodes


@handles(nodes.Manifest)
def _manifest(table: Table, play: Play, effect: nodes.Manifest) -> EffectResult:
    made: list[str] = []
    marked = {marks.MANIFESTED: 1} | ({marks.CLOAKED: 1} if effect.cloak else {})
    for player in selectors.players(table, play, effect.player)[:1]:
        for card in base.objects(table, play, effect.what):
            if card.zone == "battlefield" or card.token:
                continue
            if moved := zones.move(table, card, "battlefield", controller=player, face_down=True, marked=marked):
                table.say(table.player(player), f" {'cloaks' if effect.cloak else 'manifests'} ", moved, ".")
                made.append(moved.id)
        if not made:
            table.say(table.player(player), " has no card to put down.")
    return EffectResult(tuple(made))


@handles(nodes.TurnFaceDown)
def _turn_face_down(table: Table, play: Play, effect: nodes.TurnFaceDown) -> None:
    for obj in base.permanents(table, play, effect.what):
        if obj.face_down or table.card(obj).layout in ("transform", "modal_dfc"):
            continue
        if not base.can_leave(table, obj):
            table.say(obj, " stands for a player, and stays face up.")
            continue
        table.say(obj, " is turned face down.")
        table.update(obj, face_down=True, marks=marks.MarkGroup(marks.MANIFESTED, marks.CLOAKED).left_on(obj))


@handles(nodes.Unattach)
def _unattach(table: Table, play: Play, effect: nodes.Unattach) -> None:
    for obj in base.permanents(table, play, effect.what):
        if obj.attached_to:
            verbs.attach(table, obj, "")


@handles(nodes.RemoveFromCombat)
def _remove_from_combat(table: Table, play: Play, effect: nodes.RemoveFromCombat) -> None:
    for obj in base.permanents(table, play, effect.what):
        combat.remove_from_combat(table, obj)
        table.say(obj, " is removed from combat.")


_SWAPPED = (tree.Recalled(-12), tree.Recalled(-13), tree.Recalled(-14), tree.Recalled(-15))


@handles(nodes.ExchangeControl)
def _exchange_control(table: Table, play: Play, effect: nodes.ExchangeControl) -> EffectResult | None:
    pair = base.permanents(table, play, effect.what)
    if len(pair) != 2 or pair[0].controller == pair[1].controller:
        table.say(f"{play.label} has nothing to exchange.")
        return None
    if not all(table.rules.may_change_control(table, obj) for obj in pair):
        to_the_gm(table, play, f"Control of {' and '.join(table.name(obj.id) for obj in pair)} would be exchanged.")
        return None
    ids = (pair[0].id, pair[1].controller, pair[1].id, pair[0].controller)
    steps = tuple(tree.Modify(_SWAPPED[n], (tree.Control(_SWAPPED[n + 1]),), "forever") for n in (0, 2))
    return EffectResult(then=steps, context={f"slot:{ref.slot}": (id,) for ref, id in zip(_SWAPPED, ids, strict=True)})
