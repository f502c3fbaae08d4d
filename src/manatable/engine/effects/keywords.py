"""The effects behind foretell, soulbond, reconfigure, cipher, Rooms, and day and night."""

from msgspec.structs import replace

from manatable.engine.actions import designations, verbs, zones
from manatable.engine.effects import base, rooms
from manatable.engine.effects.base import handles
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.modifiers import Banished, Modifier
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree


@handles(tree.Foretell)
def _foretell(table: Table, play: Play, effect: tree.Foretell) -> None:
    for card in base.objects(table, play, tree.THIS):
        zones.move(table, card, "exile", face_down=True, marked={marks.FORETOLD: 1, marks.JUST_FORETOLD: 1})
        table.say(table.player(play.player), " foretells a card.")


@handles(tree.Pair)
def _pair(table: Table, play: Play, effect: tree.Pair) -> None:
    free = tree.Filter(("Creature",), controller=tree.YOU, not_states=("paired",))
    two = [*base.permanents(table, play, tree.THIS), *base.permanents(table, play, effect.other)]
    if len({it.id for it in two}) == 2 and all(selectors.matches(table, play, free, it.id) for it in two):
        marks.PAIRED.set_only(table, two[0], two[1].id)
        marks.PAIRED.set_only(table, two[1], two[0].id)
        table.say(two[0], " is paired with ", two[1], ".")


@handles(tree.SetDaytime)
def _set_daytime(table: Table, play: Play, effect: tree.SetDaytime) -> None:
    designations.set_daytime(table, effect.time)


@handles(tree.Unpin)
def _unpin(table: Table, play: Play, effect: tree.Unpin) -> None:
    for obj in base.permanents(table, play, tree.THIS):
        if obj.attached_to:
            verbs.attach(table, obj, "")


@handles(tree.Encode)
def _encode(table: Table, play: Play, effect: tree.Encode) -> None:
    card = table.find(GameObject, play.source)
    if card is None or card.token or card.zone != "stack":
        return
    yours = tree.Chosen(tree.Filter(("Creature",), controller=tree.YOU), up_to=True)
    for bearer in base.permanents(table, replace(play, label=f"Encode {play.label}"), yours):
        if exiled := zones.move(table, card, "exile"):
            name = table.card(exiled).name
            cipher = tree.Filter(zone="exile", named=name, among=tree.Context("exiled"))
            hit = tree.EventPattern("damage", tree.THIS, tree.EVERYONE, combat=True)
            recast = tree.Mode((tree.CastCard(tree.Chosen(cipher), copy=True),))
            gift = tree.Grant((tree.Triggered((hit,), modes=(recast,), text=f"Cipher: {name}"),))
            table.add(Banished(exiled.id, exiled.moves, bearer.id, bearer.moves))
            table.add(Modifier(bearer.id, (gift,), exiled.id, name, until="end of scene", player=play.player))
            table.say(exiled, " is encoded on ", bearer, ".")


@handles(tree.Unlock)
def _unlock(table: Table, play: Play, effect: tree.Unlock) -> None:
    for room in base.permanents(table, play, tree.THIS):
        rooms.unlock(table, room, effect.door)
