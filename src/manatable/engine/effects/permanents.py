"""Effects on permanents, and the making of tokens."""

from hashlib import blake2b

from msgspec.structs import replace

from manatable.cards.model import Card, Face
from manatable.engine.actions import combat, verbs, zones
from manatable.engine.actions.library import options
from manatable.engine.effects import base
from manatable.engine.effects.base import Outcome, handles
from manatable.engine.model.codec import encode
from manatable.engine.model.entities import MAX_AT_ONCE, Player, Thing
from manatable.engine.model.errors import OverLimit
from manatable.engine.model.events import Happening
from manatable.engine.model.modifiers import Modifier
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree


@handles(tree.Destroy)
def _destroy(table: Table, play: Play, effect: tree.Destroy) -> Outcome:
    doomed = base.permanents(table, play, effect.what)
    regenerate = not effect.no_regeneration
    still_there = (now for it in doomed if (now := table.thing(it.id)).zone == "battlefield")
    return Outcome(tuple(thing.id for thing in still_there if table.rules.destroy(table, thing, regenerate=regenerate)))


@handles(tree.Regenerate)
def _regenerate(table: Table, play: Play, effect: tree.Regenerate) -> None:
    for thing in base.permanents(table, play, effect.what):
        verbs.regenerate(table, thing)


@handles(tree.Sacrifice)
def _sacrifice(table: Table, play: Play, effect: tree.Sacrifice) -> Outcome:
    what = effect.what
    if isinstance(what, tree.Chosen):
        # A body that can never leave is no way round a sacrifice. If there is nothing else, trying it logs why not.
        among = base.present(table, play, selectors.every(table, play, what.filter))
        able = tuple(thing.id for thing in among if base.can_leave(table, thing))
        for body in among if not able else ():
            verbs.sacrifice(table, body)
        narrowed = replace(play, label=f"{play.label}, sacrifice", context=play.context | {"slot:-1": able})
        victims = base.permanents(table, narrowed, replace(what, filter=tree.Filter(among=tree.Recalled(-1))))
    else:
        victims = base.permanents(table, play, what)
    return Outcome(tuple(thing.id for thing in victims if verbs.sacrifice(table, thing)))


@handles(tree.Tap)
def _tap(table: Table, play: Play, effect: tree.Tap) -> None:
    for thing in base.permanents(table, play, effect.what):
        table.rules.tap(table, thing)


@handles(tree.Untap)
def _untap(table: Table, play: Play, effect: tree.Untap) -> None:
    for thing in base.permanents(table, play, effect.what):
        if base.scale(play, effect.what, thing.id) < 0:
            table.rules.tap(table, thing)
        elif thing.tapped and thing.counters.get("stun"):
            verbs.add_counters(table, thing.id, "stun", -1)
        else:
            table.rules.untap(table, thing)


@handles(tree.Transform)
def _transform(table: Table, play: Play, effect: tree.Transform) -> None:
    for thing in base.permanents(table, play, effect.what):
        verbs.transform(table, thing)


@handles(tree.TurnFaceUp)
def _turn_face_up(table: Table, play: Play, effect: tree.TurnFaceUp) -> None:
    for thing in base.permanents(table, play, effect.what):
        if thing.face_down:
            table.say(table.update(thing, face_down=False), " is turned face up.")
            table.revealing = True
            table.emit(Happening("turned-face-up", thing.id, player=thing.controller))


@handles(tree.Attach)
def _attach(table: Table, play: Play, effect: tree.Attach) -> None:
    for host in base.holders(table, play, effect.to)[:1]:
        for thing in base.permanents(table, play, effect.what):
            if thing.id != host and not combat.protected_from(table, host, thing.id):
                verbs.attach(table, thing, host)


@handles(tree.PutCounters)
def _put_counters(table: Table, play: Play, effect: tree.PutCounters) -> None:
    for id in base.holders(table, play, effect.on):
        count = base.amount_for(table, play, effect.count, effect.on, id, divided=effect.divided)
        verbs.add_counters(table, id, effect.kind if count > 0 else effect.kind.replace("+", "-"), abs(count))


@handles(tree.RemoveCounters)
def _remove_counters(table: Table, play: Play, effect: tree.RemoveCounters) -> None:
    suspended = [thing.id for thing in base.things(table, play, tree.THIS) if thing.zone == "exile"]
    for id in suspended if suspended and effect.on == tree.THIS else base.holders(table, play, effect.on):
        verbs.add_counters(table, id, effect.kind, -abs(base.amount_for(table, play, effect.count, effect.on, id)))


@handles(tree.Proliferate)
def _proliferate(table: Table, play: Play, effect: tree.Proliferate) -> None:
    bearers: list[Thing | Player] = [*table.battlefield(), *table.players()]
    counted = {it.id: it for it in bearers if it.counters}
    among = [id for id in counted if table.find(Player, id) or table.rules.within_reach(table, play, [id])]
    if among:
        title = f"{play.label}: proliferate"
        question = Pick(
            options(table, among), 0, len(among), player=play.player, title=title, topic="proliferate", default=Answer()
        )
        for id in question.ask(table, table.next_key("proliferate")):
            for kind in counted[id].counters:
                verbs.add_counters(table, id, kind, 1)


def token_card(face: Face) -> Card:
    """A card for a face made at the table. The same face always gets the same key."""
    key = f"made:{blake2b(encode(face), digest_size=8).hexdigest()}"
    return Card(key, face.name, (face,), origin="custom", token=True)


def _make(table: Table, card: Card, player: str, count: int, *, tapped: bool = False) -> list[Thing]:
    if count > MAX_AT_ONCE:
        raise OverLimit(f"That would make {count:,} tokens, and an effect can make at most {MAX_AT_ONCE:,} at once.")
    made = [zones.create(table, card, player, "battlefield", token=True, tapped=tapped) for _ in range(count)]
    if made:
        table.say(table.player(player), " creates ", *([made[0]] if count == 1 else [f"{count} × ", made[0]]), ".")
    return made


@handles(tree.CreateToken)
def _create_token(table: Table, play: Play, effect: tree.CreateToken) -> Outcome:
    spec = effect.token
    power, toughness = (
        None if n is None else str(selectors.amount(table, play, n)) for n in (spec.power, spec.toughness)
    )
    face = Face(
        spec.name, "", spec.supertypes, spec.types, spec.subtypes, spec.text, power, toughness, colors=spec.colors
    )
    count = selectors.amount(table, play, effect.count)
    made: list[Thing] = []
    for player in selectors.players(table, play, effect.player):
        made += _make(table, token_card(face), player, count, tapped=effect.tapped)
    return Outcome(tuple(thing.id for thing in made))


@handles(tree.CopyToken)
def _copy_token(table: Table, play: Play, effect: tree.CopyToken) -> Outcome:
    made: list[Thing] = []
    for id in base.reached(table, play, effect.of):
        if original := table.find(Thing, id):
            in_play = original.zone == "battlefield"
            face = table.rules.printed_face(table, original) if in_play else table.card(original).front
            made += _make(table, token_card(face), play.player, selectors.amount(table, play, effect.count))
    for thing in made if effect.changes else ():
        table.add(Modifier(thing.id, effect.changes, play.source, play.label, until="forever", player=play.player))
    return Outcome(tuple(thing.id for thing in made))
