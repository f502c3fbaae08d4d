"""Effects that gather a group of cards for later effects to act on."""

from msgspec.structs import replace

from manatable.engine.actions import library, verbs, zones
from manatable.engine.effects import base
from manatable.engine.effects.base import handles
from manatable.engine.effects.cards import send
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Arrange, Confirm, Option, Pick, Pile
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_filter
from manatable.oracle.tree import verbs as nodes

_FOUND = "found"
"""All that a play's searches have found so far. A later search cannot find those that still lie where they were."""


@handles(nodes.Find)
def _find(table: Table, play: Play, effect: nodes.Find) -> EffectResult:
    found: list[str] = []
    searched = list(play.context.get(f"slot:{nodes.SEARCHED.slot}", ()))
    earlier = play.context.get(_FOUND, ())
    set_apart = {id for id in earlier if id not in play.follows}
    must_find = effect.must_find and effect.count is not None
    for searcher in selectors.players(table, play, effect.player):
        for owner in selectors.players(table, play, effect.owner) if effect.owner else [searcher]:
            places = _places(table, play, effect, searcher, owner)
            searched += [owner] * ("library" in places)
            cards = dict.fromkeys(
                id for place in places for id in _cards_in(table, play, owner, place) if id not in set_apart
            )
            before = len(found)
            for kind in effect.kinds:
                among = [id for id in cards if id not in found and selectors.matches(table, play, kind, id)]
                if effect.must_find and effect.count is None:
                    in_sight = set(table.zone(owner, "graveyard"))
                    found += [id for id in among if id in in_sight]
                    among = [id for id in among if id not in in_sight]
                most = len(among) if effect.count is None else selectors.amount(table, play, effect.count)
                title = f"{play.label}: search for {'up to ' * (not must_find)}{most} × {describe_filter(kind)}"
                key = table.next_key("find")
                taken = library.search(table, searcher, among, most, title, key, must_find=must_find)
                found += [it.id for it in taken]
            table.say(table.player(searcher), f" searches and finds {verbs.cards(len(found) - before)}.")
    context = {f"slot:{nodes.SEARCHED.slot}": tuple(dict.fromkeys(searched)), _FOUND: (*earlier, *found)}
    return EffectResult(tuple(found), context=context)


def _cards_in(table: Table, play: Play, owner: str, zone: tree.Zone) -> list[str]:
    return list(selectors.library(table, play, owner) if zone == "library" else table.zone(owner, zone))


def _places(table: Table, play: Play, effect: nodes.Find, searcher: str, owner: str) -> tuple[tree.Zone, ...]:
    """Return the zones to search. Leaving the library out saves a shuffle, so it is offered if a match is elsewhere."""
    others = tuple(zone for zone in effect.zones if zone != "library")
    in_library = set(table.rules.library(table, owner))
    elsewhere = (id for zone in others for id in _cards_in(table, play, owner, zone) if id not in in_library)
    if effect.any_zones and any(selectors.matches(table, play, kind, id) for id in elsewhere for kind in effect.kinds):
        question = Confirm(player=searcher, title=f"{play.label}: search the library too?", default=Answer(yes=True))
        if not question.ask(table, table.next_key("library-too")):
            return others
    return effect.zones


def down_to(table: Table, play: Play, player: str, kind: tree.Filter, count: int) -> list[GameObject]:
    """Return the top cards of a library, as far as the `count`th that matches, or all of them."""
    seen: list[GameObject] = []
    for card in library.top_for(table, play, player):
        if count <= 0:
            break
        seen.append(card)
        count -= selectors.matches(table, play, kind, card.id)
    return seen


@handles(nodes.RevealUntil)
def _reveal_until(table: Table, play: Play, effect: nodes.RevealUntil) -> EffectResult:
    shown: list[GameObject] = []
    for player in selectors.players(table, play, effect.player):
        seen = down_to(table, play, player, effect.filter, selectors.amount(table, play, effect.count))
        if not seen:
            table.say(table.player(player), " has no card to turn up.")
        elif effect.exile:
            seen = send(table, seen, "exile")
        else:
            verbs.reveal(table, seen)
        shown += seen
    return EffectResult(tuple(obj.id for obj in shown))


@handles(nodes.DiscardCards)
def _discard_cards(table: Table, play: Play, effect: nodes.DiscardCards) -> EffectResult:
    cards = [obj for obj in base.objects(table, play, effect.what) if obj.zone == "hand"]
    verbs.discard(table, cards)
    if isinstance(effect.what, tree.Recalled) and f"slot:{effect.what.slot}" not in play.context:
        # The choice belonged to an offer that was declined.
        return base.DONE
    if isinstance(effect.what, tree.Chosen) and effect.what.chooser and effect.player == tree.YOU:
        effect = replace(effect, player=effect.what.chooser)
    if not cards and effect.player != tree.YOU:
        # A game may treat a creature as the player. It has no hand to pick from, so it discards by number.
        for id in base.recipients(table, play, effect.player, effect):
            if not table.find(Player, id):
                table.rules.discard(table, id, _number_picked(table, play, effect.what), play.player, at_random=False)
    return EffectResult(tuple(obj.id for obj in cards))


def _number_picked(table: Table, play: Play, cards: tree.Ref) -> int:
    """How many cards the text has a player pick, or 1 if it gives no number."""
    for node in tree.walk(play.modes[play.mode : play.mode + 1]):
        if isinstance(node, tree.Remember) and cards == tree.Recalled(node.slot):
            cards = node.what
    return selectors.amount(table, play, cards.count) if isinstance(cards, tree.Chosen) and cards.count else 1


@handles(nodes.Separate)
def _separate(table: Table, play: Play, effect: nodes.Separate) -> EffectResult:
    ids = tuple(obj.id for obj in base.objects(table, play, effect.what))
    if not ids:
        return base.DONE
    divider, chooser = (next(iter(selectors.players(table, play, it)), "") for it in (effect.divider, effect.chooser))
    piles = Arrange(
        library.options(table, ids),
        (Pile("1", "First pile"), Pile("2", "Second pile")),
        player=divider,
        title=f"{play.label}: make two piles",
        default=Answer(piles={"1": ids[::2], "2": ids[1::2]}),
    ).ask(table, table.next_key("piles"))
    offered = tuple(Option(name, ", ".join(map(table.name, pile)) or "Nothing") for name, pile in piles.items())
    default = Answer((max(piles, key=lambda name: len(piles[name])),))
    question = Pick(offered, player=chooser, title=f"{play.label}: choose a pile", default=default)
    picked = piles[question.one(table, table.next_key("pile"))]
    table.say(f"{play.label}: the pile with ", *(verbs.listed(map(table.obj, picked)) or ["nothing"]), " is chosen.")
    return EffectResult(picked)


_DISCOVERED = tree.Recalled(-11)


@handles(nodes.Discover)
def _discover(table: Table, play: Play, effect: nodes.Discover) -> EffectResult:
    most = selectors.amount(table, play, effect.most)
    kind = tree.Filter(not_types=("Land",), zone=None, bounds=(tree.Bound("mana value", "<=", most),))
    seen = down_to(table, play, play.player, kind, 1)
    hit = [obj for obj in seen[-1:] if selectors.matches(table, play, kind, obj.id)]
    table.say(table.player(play.player), " discovers through ", *(verbs.listed(seen) or ["nothing"]), ".", reveal=True)
    for card in table.shuffled(seen[: len(seen) - len(hit)]):
        zones.reorder(table, card, None)
    exiled = tuple(obj.id for obj in send(table, hit, "exile"))
    uncast = tree.Each(tree.Filter(zone="exile", among=_DISCOVERED))
    steps = (tree.CastCard(_DISCOVERED), tree.Move(uncast, "hand"))
    return EffectResult(exiled, then=steps, context={f"slot:{_DISCOVERED.slot}": exiled})
