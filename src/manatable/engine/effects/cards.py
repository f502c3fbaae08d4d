"""Effects that move cards, or look at them."""

from collections.abc import Sequence

from msgspec.structs import replace

from manatable.cards.model import PERMANENT_TYPES, Card
from manatable.engine.actions import combat, library, merging, restrictions, stack, verbs, zones
from manatable.engine.effects import base
from manatable.engine.effects.base import handles
from manatable.engine.model import marks
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import Banished
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Arrange, Pick, Pile
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.oracle import tree

_ARRIVALS: dict[tree.Place, tuple[ZoneKind, str]] = {
    "battlefield": ("battlefield", "onto the battlefield"),
    "hand": ("hand", "to the hand"),
    "graveyard": ("graveyard", "to the graveyard"),
    "exile": ("exile", "into exile"),
    "top": ("library", "on top of the library"),
    "bottom": ("library", "to the bottom of the library"),
    "shuffled": ("library", "into the library"),
}
_BINNED = _ARRIVALS["graveyard"][1]
"""The log's words for a card that ends in the graveyard, as one sent to the library does in a game without one."""


def send(
    table: Table,
    objects: Sequence[GameObject],
    place: tree.Place,
    *,
    controller: str = "",
    tapped: bool = False,
    face: int = 0,
    onto: str | None = None,
    depth: int = 0,
) -> list[GameObject]:
    """Move cards to a place that text names, and log it. Returns those that arrived.

    `onto` is what they enter attached to, if the text says, and "" if that is gone.
    `depth` is how many cards stay above one sent to the top of a library.
    """
    zone, words = _ARRIVALS[place]
    if depth:
        words = f"into the library, under the top {'card' if depth == 1 else f'{depth} cards'}"
    in_play = zone == "battlefield"
    arrived = []
    for obj in objects:
        if in_play and (obj.zone == "battlefield" or obj.token or not _is_permanent(table.card(obj), face)):
            continue
        if place in ("top", "bottom") and obj.id in table.rules.library(table, obj.owner):
            zones.reorder(table, obj, depth if place == "top" else None)
            table.say(obj, f" goes {words}.")
            arrived.append(obj)
            continue
        host = host_for(table, obj, controller or obj.owner, onto) if in_play else ""
        if host is None:
            continue
        for item in stack.spells(table, obj.id):
            table.remove(item)
        moved = zones.move(
            table,
            obj,
            zone,
            controller=controller if in_play else "",
            index=0 if place == "top" else None,
            face=min(face, len(table.card(obj).faces) - 1),
            tapped=tapped and in_play,
            attached_to=host,
        )
        if moved:
            if zone != "graveyard" or moved.zone in (zone, "aside"):
                table.say(
                    obj if moved.id == obj.id else moved, f" goes {words if moved.zone != 'graveyard' else _BINNED}."
                )
            if depth and moved.id in table.rules.library(table, moved.owner):
                zones.reorder(table, moved, depth)
            arrived.append(moved)
    if place == "shuffled":
        for owner in dict.fromkeys(obj.owner for obj in arrived):
            zones.shuffle(table, owner)
    return arrived


def _is_permanent(card: Card, face: int) -> bool:
    return face < len(card.faces) and not set(card.face(face).types).isdisjoint(PERMANENT_TYPES)


def host_for(table: Table, card: GameObject, player: str, onto: str | None = None) -> str | None:
    """Return what an Aura that enters without being cast will enchant: None if nothing fits, "" for a non-Aura."""
    enchant = table.stats(card).keyword("enchant")
    if onto and combat.protected_from(table, onto, card.id):
        onto = ""
    if not enchant:
        return onto if onto and table.stats(card).is_a("Equipment") and table.stats(onto).is_creature else ""
    kind, play = enchant[0].filter, Play(player, card.id)
    hosts = selectors.every(table, play, kind) if kind else selectors.refs(table, play, tree.EVERYONE)
    hosts = [id for id in hosts if onto in (None, id) and not combat.protected_from(table, id, card.id)]
    if len(hosts) < 2:
        return hosts[0] if hosts else None
    title = f"What does {table.name(card.id)} enchant?"
    question = Pick(library.options(table, hosts), player=player, title=title, default=Answer((hosts[0],)))
    return question.one(table, table.next_key("enchant"))


def _ids(objects: Sequence[GameObject]) -> EffectResult:
    return EffectResult(tuple(obj.id for obj in objects))


def _top_first(table: Table, play: Play, player: str, cards: Sequence[GameObject]) -> list[GameObject]:
    ids = tuple(obj.id for obj in cards)
    title = f"{play.label}: put them back, top card first"
    default = Answer(piles={"top": ids})
    question = Arrange(library.options(table, ids), (Pile("top", "Top"),), player=player, title=title, default=default)
    return [table.obj(id) for id in question.ask(table, table.next_key("order"))["top"]]


def _for_the_bottom(table: Table, play: Play, player: str, cards: list[GameObject]) -> list[GameObject]:
    """Have a player order cards for the bottom of a library. The last ends lowest."""
    if len({obj.card for obj in cards}) < 2 or not table.rules.library(table, cards[0].owner):
        return cards
    ids = tuple(obj.id for obj in cards)
    title = f"{play.label}: put them on the bottom, lowest card last"
    piles, default = (Pile("bottom", "Bottom"),), Answer(piles={"bottom": ids})
    question = Arrange(library.options(table, ids), piles, player=player, title=title, default=default)
    return [table.obj(id) for id in question.ask(table, table.next_key("order"))["bottom"]]


def _ordered(table: Table, play: Play, effect: tree.Move, cards: list[GameObject]) -> list[GameObject]:
    """Return cards in the order in which to move them. Whoever looked at them orders them, or else their owner."""
    if effect.random_order:
        return table.shuffled(cards)
    if effect.to not in ("top", "bottom") or len(cards) < 2:
        return cards
    ordered: list[GameObject] = []
    for owner in dict.fromkeys(obj.owner for obj in cards):
        own = [obj for obj in cards if obj.owner == owner]
        player = play.player if own[0].zone == "library" else owner
        if effect.to == "bottom":
            ordered += _for_the_bottom(table, play, player, own)
        else:
            ordered += reversed(_top_first(table, play, player, own)) if len(own) > 1 else own
    return ordered


def _exile_face_down(table: Table, obj: GameObject, player: str) -> GameObject | None:
    """Exile a card so that only `player` can read it. It lies with them, since a card's holder can always read it."""
    moved = zones.move(table, obj, "exile", controller=player, face_down=True)
    if moved:
        table.say(table.player(player), " exiles ", moved, " face down.")
    return moved and table.update(moved, shown_to=(player,))


@handles(tree.Move)
def _move(table: Table, play: Play, effect: tree.Move) -> EffectResult | None:
    source = table.find(GameObject, play.source)
    if effect.until_source_leaves and not base.permanents(table, play, tree.THIS):
        return None
    stay = selectors.source_moves(table, play) if source else 0
    moving = _ordered(table, play, effect, base.objects(table, play, effect.what))
    moving = merging.with_lower_cards(table, play, moving)
    onto = next(iter(base.holders(table, play, effect.attached_to)), "") if effect.attached_to else None
    leavers = (
        (it, table.rules.what_leaves(table, it, _ARRIVALS[effect.to][0])) for it in moving if it.zone == "battlefield"
    )
    stand_ins = {
        it.id: leaving.id for it, leaving in leavers if isinstance(leaving, GameObject) and leaving.id != it.id
    }
    origins = {stand_ins.get(obj.id, obj.id): obj.zone for obj in moving}
    controller = next(iter(selectors.players(table, play, effect.controller)), "") if effect.controller else ""
    if effect.face_down:
        hidden = {obj.id: card for obj in moving if (card := _exile_face_down(table, obj, play.player))}
        arrived, stand_ins = list(hidden.values()), {id: card.id for id, card in hidden.items()}
    else:
        face, depth = int(effect.transformed), selectors.amount(table, play, effect.depth)
        arrived = send(
            table, moving, effect.to, controller=controller, tapped=effect.tapped, face=face, onto=onto, depth=depth
        )
    if effect.to == "exile":
        for top in [it for it in arrived if origins.get(it.id) == "battlefield"]:
            lower = merging.lower_cards(table, top)
            arrived += lower
            origins |= {it.id: "battlefield" for it in lower}
    for obj in arrived:
        for kind, count in effect.counters:
            verbs.add_counters(table, obj.id, kind, selectors.amount(table, play, count))
        if effect.to == "exile" and source and source.zone == "battlefield" and effect.what != tree.THIS:
            home = origins.get(obj.id, "hand") if effect.until_source_leaves else None
            table.add(Banished(obj.id, obj.moves, source.id, stay, home))
    return replace(_ids(arrived), stand_ins=stand_ins)


@handles(tree.CounterSpell)
def _counter_spell(table: Table, play: Play, effect: tree.CounterSpell) -> None:
    if effect.or_ability:
        sources = selectors.refs(table, play, effect.what)
        shielded = set(play.context.get("subject", (play.source,)))
        aimed = [it for it in table.all(StackItem) if it.source in sources and not shielded.isdisjoint(it.targets)]
        if aimed and aimed[-1].kind != "spell":
            table.say(f"The ability of {aimed[-1].label} is countered.")
            stack.counter(table, aimed[-1])
            return
    for id in selectors.refs(table, play, effect.what):
        if ability := table.find(StackItem, id):
            table.say(f"The ability of {ability.label} is countered.")
            stack.counter(table, ability)
    for card in base.objects(table, play, effect.what):
        for item in stack.spells(table, card.id):
            if restrictions.cannot_be_countered(table, card):
                table.say(card, " can't be countered.")
                continue
            table.say(card, " is countered.")
            table.emit(GameEvent("countered", card.id, player=play.player))
            if effect.to == "graveyard" or marks.EXILE_AFTER.on(card):
                stack.counter(table, item)
            else:
                send(table, [card], effect.to)


@handles(tree.Draw)
def _draw(table: Table, play: Play, effect: tree.Draw) -> EffectResult:
    drawn: list[str] = []
    for id in base.recipients(table, play, effect.player, effect):
        count = base.amount_for(table, play, effect.count, effect.player, id)
        if count < 0:
            table.rules.discard(table, id, -count, play.player, at_random=False)
        drawn += verbs.draw(table, id, count, play.player, play.source)
    return EffectResult(tuple(drawn))


@handles(tree.Mill)
def _mill(table: Table, play: Play, effect: tree.Mill) -> EffectResult:
    milled: list[str] = []
    for id in base.recipients(table, play, effect.player, effect):
        if count := abs(base.amount_for(table, play, effect.count, effect.player, id)):
            milled += table.rules.mill(table, id, count, play.player)
    return EffectResult(tuple(milled))


@handles(tree.Discard)
def _discard(table: Table, play: Play, effect: tree.Discard) -> EffectResult:
    discarded: list[str] = []
    for id in base.recipients(table, play, effect.player, effect):
        count = None if effect.count is None else abs(base.amount_for(table, play, effect.count, effect.player, id))
        if count == 0:
            continue
        if table.find(Player, id) and (effect.filter or effect.chooser):
            discarded += _discard_chosen(table, play, effect, id, count)
        else:
            # A creature that stands for a player has no cards of any kind, so "all that are red" counts as one.
            count = 1 if effect.filter and count is None else count
            discarded += table.rules.discard(table, id, count, play.player, at_random=effect.random)
    return EffectResult(tuple(discarded))


def _discard_chosen(table: Table, play: Play, effect: tree.Discard, player: str, count: int | None) -> Sequence[str]:
    table.note_reveal()
    hand = table.zone(player, "hand")
    chooser = next(iter(selectors.players(table, play, effect.chooser)), player) if effect.chooser else player
    among = [id for id in hand if not effect.filter or selectors.matches(table, play, effect.filter, id)]
    if not among:
        table.say(table.player(player), " has no such card to discard.")
    return library.discard_among(table, among, count, chooser, play.label, at_random=effect.random)


@handles(tree.DiscardThis)
def _discard_this(table: Table, play: Play, effect: tree.DiscardThis) -> None:
    verbs.discard(table, [obj for obj in base.objects(table, play, tree.THIS) if obj.zone == "hand"])


@handles(tree.Scry)
def _scry(table: Table, play: Play, effect: tree.Scry) -> None:
    if count := selectors.amount(table, play, effect.count):
        library.Scrying(play.player, count, effect.surveil).run(table)


@handles(tree.Reveal)
def _reveal(table: Table, play: Play, effect: tree.Reveal) -> EffectResult:
    shown = base.objects(table, play, effect.what)
    you = table.player(play.player)
    if not shown:
        table.note_reveal()
        # The step that should have supplied the cards, such as a search, has already said that it found none.
        if not isinstance(effect.what, tree.Context | tree.Recalled):
            table.say(you, " finds no card to see.")
    elif effect.only_to_you:
        table.note_reveal()
        for obj in shown:
            if obj.zone == "hand":
                table.update(obj, shown_to=tuple(dict.fromkeys((*obj.shown_to, play.player))))
        table.say(you, f" looks at {verbs.cards(len(shown))}.")
        table.say(you, " sees ", *verbs.listed(shown), ".", only=[play.player], reveal=True)
    else:
        verbs.reveal(table, shown)
    return _ids(shown)


@handles(tree.Shuffle)
def _shuffle(table: Table, play: Play, effect: tree.Shuffle) -> EffectResult:
    renamed: dict[str, str] = {}
    for player in selectors.players(table, play, effect.player):
        renamed |= zones.shuffle(table, player)
        table.say(table.player(player), " shuffles.")
    # "Shuffle and put that card on top" must still know the card.
    return EffectResult(stand_ins=renamed)


@handles(tree.Search)
def _search(table: Table, play: Play, effect: tree.Search) -> EffectResult:
    taken: list[GameObject] = []
    for searcher in selectors.players(table, play, effect.player):
        owners = selectors.players(table, play, effect.library) if effect.library else [searcher]
        for owner in owners:
            taken += _search_one(table, play, effect, searcher, owner)
    return _ids(taken)


def _search_one(table: Table, play: Play, effect: tree.Search, searcher: str, owner: str) -> list[GameObject]:
    among = [id for id in selectors.library(table, play, owner) if selectors.matches(table, play, effect.filter, id)]
    most = selectors.amount(table, play, effect.count)
    title = f"{play.label}: search for {'up to ' * (not effect.must_find)}{verbs.cards(most)}"
    found = library.search(table, searcher, among, most, title, table.next_key("search"), must_find=effect.must_find)
    table.say(table.player(searcher), f" searches and takes {verbs.cards(len(found))}.")
    if effect.reveal and found:
        verbs.reveal(table, found)
    if effect.rest_to and len({obj.card for obj in found}) > 1:
        title, default = f"{play.label}: which goes {_ARRIVALS[effect.to][1]}?", Answer((found[0].id,))
        question = Pick(library.options(table, (it.id for it in found)), player=searcher, title=title, default=default)
        lead = question.one(table, table.next_key("which"))
        found.sort(key=lambda obj: obj.id != lead)
    first, rest = (found[:1], found[1:]) if effect.rest_to else (found, [])
    if effect.to == "top":
        # They wait outside while the rest is shuffled.
        waiting = [moved for obj in first if (moved := zones.move(table, obj, "aside"))]
        zones.shuffle(table, owner)
        return [moved for obj in reversed(waiting) if (moved := zones.move(table, obj, "library", index=0))]
    taken = send(table, first, effect.to, controller=searcher, tapped=effect.tapped)
    taken += send(table, rest, effect.rest_to or effect.to, controller=searcher)
    zones.shuffle(table, owner)
    return taken


@handles(tree.Dig)
def _dig(table: Table, play: Play, effect: tree.Dig) -> EffectResult:
    seen = library.top_for(table, play, play.player, selectors.amount(table, play, effect.count))
    you = table.player(play.player)
    taken = _dig_out(table, play, effect, seen)
    rest = [obj for obj in seen if obj not in taken]
    if effect.random_order:
        rest = table.shuffled(rest)
    elif effect.rest == "top" and len(rest) > 1:
        rest = _top_first(table, play, you.id, rest)
    elif effect.rest == "bottom":
        rest = _for_the_bottom(table, play, you.id, rest)
    table.say(you, f" looks at {verbs.cards(len(seen))}.")
    if seen:
        table.say(you, " sees ", *verbs.listed(seen), ".", only=[you.id], reveal=True)
    if effect.reveal != "none":
        verbs.reveal(table, seen if effect.reveal == "all" else taken)
    arrived = send(table, taken, effect.to, controller=you.id, tapped=effect.tapped)
    if effect.rest == "top":
        for obj in reversed(rest):
            zones.reorder(table, obj, 0)
    elif effect.rest == "bottom":
        for obj in rest:
            zones.reorder(table, obj, None)
    else:
        send(table, rest, effect.rest, controller=you.id)
    return _ids(arrived)


def _dig_out(table: Table, play: Play, effect: tree.Dig, seen: Sequence[GameObject]) -> list[GameObject]:
    fitting = [obj.id for obj in seen if not effect.filter or selectors.matches(table, play, effect.filter, obj.id)]
    most = len(fitting) if effect.take is None else min(selectors.amount(table, play, effect.take), len(fitting))
    least = 0 if effect.up_to else most
    if most == 0 or least == len(fitting):
        return [table.obj(id) for id in fitting[:most]]
    offered = library.options(table, (obj.id for obj in seen))
    question = Pick(
        tuple(it if it.id in fitting else replace(it, why_not="It is not of the right kind.") for it in offered),
        least,
        most,
        player=play.player,
        title=f"{play.label}: take {'up to ' if least < most else ''}{verbs.cards(most)}",
        topic="search",
        default=Answer(tuple(fitting[:most])),
    )
    return [table.obj(id) for id in question.ask(table, table.next_key("dig"))]
