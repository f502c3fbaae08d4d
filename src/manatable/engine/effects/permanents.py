"""Effects on permanents, and the making of tokens."""

from hashlib import blake2b

from msgspec.structs import replace

from manatable.cards.model import SPLIT_LAYOUTS, Card, Face
from manatable.engine.actions import combat, replacements, verbs, zones
from manatable.engine.actions.library import options
from manatable.engine.effects import base, counters
from manatable.engine.effects.base import handles
from manatable.engine.model import marks
from manatable.engine.model.codec import encode
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import MAX_AT_ONCE, GameObject, Player
from manatable.engine.model.errors import OverLimit
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree


@handles(tree.Destroy)
def _destroy(table: Table, play: Play, effect: tree.Destroy) -> EffectResult:
    doomed = base.permanents(table, play, effect.what)
    regenerate = not effect.no_regeneration
    still_there = (now for it in doomed if (now := table.obj(it.id)).zone == "battlefield")
    return EffectResult(tuple(obj.id for obj in still_there if table.rules.destroy(table, obj, regenerate=regenerate)))


@handles(tree.Regenerate)
def _regenerate(table: Table, play: Play, effect: tree.Regenerate) -> None:
    for obj in base.permanents(table, play, effect.what):
        verbs.regenerate(table, obj)


@handles(tree.Sacrifice)
def _sacrifice(table: Table, play: Play, effect: tree.Sacrifice) -> EffectResult:
    doomed = [it for it in victims(table, play, effect.what) if it.controller == play.player or not effect.only_yours]
    return EffectResult(tuple(obj.id for obj in doomed if verbs.sacrifice(table, obj)))


def victims(table: Table, play: Play, what: tree.Ref) -> list[GameObject]:
    """Return the permanents to sacrifice, asking if they are to be chosen."""
    if isinstance(what, tree.Chosen):
        # A body that cannot leave is not offered, or it would dodge the sacrifice. With nothing else, trying logs why.
        among = base.present(table, play, selectors.every(table, play, what.filter))
        able = tuple(obj.id for obj in among if base.can_leave(table, obj))
        if not able:
            for body in among:
                verbs.sacrifice(table, body)
        narrowed = replace(play, label=f"{play.label}, sacrifice", context=play.context | {"slot:-1": able})
        return base.permanents(table, narrowed, replace(what, filter=tree.Filter(among=tree.Recalled(-1))))
    return base.permanents(table, play, what)


@handles(tree.Tap)
def _tap(table: Table, play: Play, effect: tree.Tap) -> None:
    for obj in base.permanents(table, play, effect.what):
        if not table.rules.counts_as_tapped(table, obj):
            table.emit(GameEvent("taps", obj.id, player=play.player))
        table.rules.tap(table, obj)


@handles(tree.Untap)
def _untap(table: Table, play: Play, effect: tree.Untap) -> None:
    for obj in base.permanents(table, play, effect.what):
        if base.scale(play, effect.what, obj.id) < 0:
            table.rules.tap(table, obj)
        elif obj.tapped and obj.counters.get("stun"):
            verbs.add_counters(table, obj.id, "stun", -1)
        else:
            table.rules.untap(table, obj)


@handles(tree.Transform)
def _transform(table: Table, play: Play, effect: tree.Transform) -> None:
    for obj in base.permanents(table, play, effect.what):
        # A permanent's own ability does not turn it back if it has transformed since the ability was set off.
        then = play.last_known.get(obj.id) if obj.id == play.source else None
        stale = then and then.obj.moves == obj.moves and marks.TRANSFORMED.of(then.obj) != marks.TRANSFORMED.of(obj)
        if not (
            stale
            or obj.face_down
            or table.stats(obj).copy_of
            or table.card(obj).layout in (*SPLIT_LAYOUTS, "adventure")
        ):
            verbs.transform(table, obj)


@handles(tree.TurnFaceUp)
def _turn_face_up(table: Table, play: Play, effect: tree.TurnFaceUp) -> None:
    for obj in base.permanents(table, play, effect.what):
        if obj.face_down:
            table.say(table.update(obj, face_down=False, since=table.timestamp()), " is turned face up.")
            table.revealing = True
            table.emit(GameEvent("turned-face-up", obj.id, player=obj.controller))


@handles(tree.Attach)
def _attach(table: Table, play: Play, effect: tree.Attach) -> None:
    for host in base.holders(table, play, effect.to)[:1]:
        for obj in base.permanents(table, play, effect.what):
            fits = table.find(Player, host) or combat.suits(table, obj, host)
            if fits and obj.id != host and not combat.protected_from(table, host, obj.id):
                verbs.attach(table, obj, host)


@handles(tree.PutCounters)
def _put_counters(table: Table, play: Play, effect: tree.PutCounters) -> None:
    reaches_exile = isinstance(effect.on, tree.Recalled) or (
        effect.kind == "time" and not isinstance(effect.on, tree.Chosen)
    )
    exiled = base.objects(table, play, effect.on) if reaches_exile else []
    for id in (*base.holders(table, play, effect.on), *(obj.id for obj in exiled if obj.zone == "exile")):
        count = base.amount_for(table, play, effect.count, effect.on, id, divided=effect.divided)
        verbs.add_counters(table, id, effect.kind if count > 0 else effect.kind.replace("+", "-"), abs(count))


def _bearers(table: Table, play: Play, ref: tree.Ref, kind: str) -> list[str]:
    """Return whatever can gain or lose such counters: players and permanents, and for time counters, cards in exile."""
    if kind != "time" and ref != tree.THIS:
        return base.holders(table, play, ref)
    return [obj.id for obj in base.objects(table, play, ref) if obj.zone in ("battlefield", "exile")]


@handles(tree.RemoveCounters)
def _remove_counters(table: Table, play: Play, effect: tree.RemoveCounters) -> None:
    if effect.shared or not effect.kind:
        holders = base.holders(table, play, effect.on)
        counters.take(table, play, holders, effect.kind, selectors.amount(table, play, effect.count))
        return
    for id in _bearers(table, play, effect.on, effect.kind):
        verbs.add_counters(table, id, effect.kind, -abs(base.amount_for(table, play, effect.count, effect.on, id)))


def _gains_by_more_counters(table: Table, player: str, bearer: GameObject | Player) -> bool:
    """Whether the bearer is a friend with only helpful counters, or a foe with only harmful ones."""
    holder = bearer if isinstance(bearer, Player) else table.player(bearer.controller)
    is_friend = holder.side == table.player(player).side
    return all((kind.startswith("-") or kind in ("poison", "stun", "rad")) != is_friend for kind in bearer.counters)


@handles(tree.Proliferate)
def _proliferate(table: Table, play: Play, effect: tree.Proliferate) -> None:
    table.emit(GameEvent("proliferates", player=play.player))
    bearers: list[GameObject | Player] = [*table.battlefield(), *table.players()]
    counted = {it.id: it for it in bearers if it.counters}
    among = [id for id in counted if table.find(Player, id) or table.rules.within_reach(table, play, [id])]
    if among:
        title = f"{play.label}: proliferate"
        default = Answer(tuple(id for id in among if _gains_by_more_counters(table, play.player, counted[id])))
        question = Pick(
            options(table, among), 0, len(among), player=play.player, title=title, topic="proliferate", default=default
        )
        for id in question.ask(table, table.next_key("proliferate")):
            for kind in [it for it in counted[id].counters if it not in ("speed", "solved")]:
                verbs.add_counters(table, id, kind, 1)


def token_card(face: Face) -> Card:
    """A card for a face made at the table. The same face always gets the same key."""
    key = f"made:{blake2b(encode(face), digest_size=8).hexdigest()}"
    return Card(key, face.name, (face,), origin="custom", token=True)


def make_tokens(table: Table, card: Card, player: str, count: int, *, tapped: bool = False) -> list[GameObject]:
    """Create tokens, and return them with any that a replacement made as well or in their place."""
    mark = len(table.events)
    count = replacements.amount(table, "creates", player, count, (*card.front.types, *card.front.subtypes))
    others = [table.obj(it.subject) for it in table.events[mark:] if it.kind == "moves" and it.origin is None]
    if count > MAX_AT_ONCE:
        raise OverLimit(f"That would make {count:,} tokens, and an effect can make at most {MAX_AT_ONCE:,} at once.")
    made = [zones.create(table, card, player, "battlefield", token=True, tapped=tapped) for _ in range(count)]
    if made:
        table.say(table.player(player), " creates ", *([made[0]] if count == 1 else [f"{count} × ", made[0]]), ".")
    return [*made, *others]


def _face(table: Table, play: Play, spec: tree.TokenSpec) -> Face:
    power, toughness = (
        None if n is None else str(selectors.amount(table, play, n)) for n in (spec.power, spec.toughness)
    )
    return Face(
        spec.name, "", spec.supertypes, spec.types, spec.subtypes, spec.text, power, toughness, colors=spec.colors
    )


@handles(tree.CreateToken)
def _create_token(table: Table, play: Play, effect: tree.CreateToken) -> EffectResult:
    card = token_card(_face(table, play, effect.token))
    if effect.token.back:
        faces = (card.front, _face(table, play, effect.token.back))
        card = replace(card, key=f"{card.key}:two-faced", faces=faces, layout="transform")
    count = selectors.amount(table, play, effect.count)
    made: list[GameObject] = []
    for player in selectors.players(table, play, effect.player):
        made += make_tokens(table, card, player, count, tapped=effect.tapped)
    return EffectResult(tuple(obj.id for obj in made))
