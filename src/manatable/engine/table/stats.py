"""The stats that are printed on a card, as the campaign's game reads them."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from manatable.cards.mana import parse_cost
from manatable.cards.model import SPLIT_LAYOUTS, Card, Face, printed_number
from manatable.engine.model import marks
from manatable.engine.model.entities import CampaignCard, GameObject
from manatable.engine.model.play import Play
from manatable.engine.model.stats import FACE_DOWN_NAME, Stats
from manatable.engine.table.hooks.card_text import CardTextHooks
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree import (
    Ability,
    Activated,
    AlternativeCost,
    Filter,
    Keyword,
    Mode,
    PayMana,
    Spell,
    Static,
    Triggered,
    Unlock,
    Unread,
)

if TYPE_CHECKING:
    from manatable.engine.table.table import Table

FACE_DOWN = Face(FACE_DOWN_NAME, types=("Creature",), power="2", toughness="2")
_FORMS = frozenset(("bestow", "prototype", "impending", "reconfigure"))
_ENCHANT_CREATURE = Keyword("enchant", filter=Filter(("Creature",)), text="Enchant creature")


def by_hand(ability: Ability) -> Unread:
    """Return the ability as one to play by hand. The table still takes its cost, or reminds people of its trigger."""
    match ability:
        case Unread():
            return ability
        case Activated():
            return Unread("activated", ability.costs, text=ability.text)
        case Triggered():
            return Unread("triggered", None, ability.events, text=ability.text)
    return Unread("spell" if isinstance(ability, Spell) else "other", text=ability.text)


def printed_stats(table: "Table", obj: GameObject, face: Face | None = None) -> Stats:
    """A face's stats under this game and the GM's rulings; by default, the face that the object shows."""
    kept = table.get(CampaignCard, obj.card)
    if face is None:
        if obj.face_down and obj.zone in ("battlefield", "stack"):
            stats = _face_down_stats(kept.card.front, table.rules, kept.manual)
            if marks.MANIFESTED.on(obj):
                return stats.with_abilities(stats.abilities + _manifested(kept.card.front, marks.CLOAKED.on(obj)))
            return stats
        face = table.rules.printed_face(table, obj) if obj.zone == "battlefield" else kept.card.face(obj.face)
    stats = _face_stats(face, table.rules, kept.manual)
    if not _FORMS.isdisjoint(stats.keywords):
        # It is a creature again as soon as its host leaves, even in the middle of a spell.
        host = table.find(GameObject, obj.attached_to) if obj.attached_to else None
        stats = _in_its_form(stats, obj if host and host.zone == "battlefield" else replace(obj, attached_to=""))
    if len(kept.card.faces) > 1 and face in kept.card.faces:
        if obj.zone == "battlefield" and "Room" in face.subtypes:
            return _room_stats(stats, kept.card.faces, obj)
        if kept.card.layout in SPLIT_LAYOUTS and (obj.zone != "stack" or marks.PAID("fuse").on(obj)):
            return replace(stats, mana_value=kept.card.mana_value, colors=kept.card.colors, types=kept.card.types)
        if not face.cost and kept.card.layout != "modal_dfc":
            return replace(stats, mana_value=kept.card.mana_value)
    return stats


def plain_stats(table: "Table", obj: GameObject) -> Stats | None:
    """A card's printed stats if they are the same however it is cast face up, as most are. Otherwise None."""
    kept = table.get(CampaignCard, obj.card)
    return _plain_stats(kept.card, table.rules, kept.manual)


@lru_cache(maxsize=8192)
def _plain_stats(card: Card, rules: CardTextHooks, manual: bool) -> Stats | None:
    stats = _face_stats(card.front, rules, manual)
    return stats if len(card.faces) == 1 and _FORMS.isdisjoint(stats.keywords) else None


def as_spell(table: "Table", obj: GameObject, play: Play) -> Stats:
    """The stats that a card will have on the stack, cast in this way."""
    if not play.face_down and (plain := plain_stats(table, obj)):
        return plain
    paid = {marks.PAID(name): times for name, times in play.paid.items()}
    spell = replace(obj, zone="stack", face=play.face, face_down=play.face_down, marks=marks.saved(paid))
    return printed_stats(table, spell)


def _room_stats(stats: Stats, doors: tuple[Face, ...], obj: GameObject) -> Stats:
    """A Room has the names and costs of its unlocked doors. Their abilities are granted as they are unlocked."""
    opened = [door for n, door in enumerate(doors) if marks.UNLOCKED(n).on(obj)]
    cost = parse_cost("".join(door.cost for door in opened))
    keys = tuple(
        Activated(
            (PayMana(door.cost),),
            sorcery=True,
            keyword="unlock",
            modes=(Mode((Unlock(n),)),),
            text=f"Unlock {door.name}",
        )
        for n, door in enumerate(doors)
    )
    name = " // ".join(door.name for door in opened or doors)
    return replace(stats, name=name, cost=str(cost), mana_value=cost.value, colors=cost.colors).with_abilities(keys)


def _in_its_form(stats: Stats, obj: GameObject) -> Stats:
    """Apply the keywords by which a card becomes something else, through how it was cast or what it is attached to."""
    for way in stats.abilities:
        if isinstance(way, AlternativeCost) and way.size and marks.PAID(way.name).on(obj):
            cost = parse_cost("".join(it.cost for it in way.costs if isinstance(it, PayMana)))
            power, toughness = way.size
            return replace(
                stats, cost=str(cost), mana_value=cost.value, colors=cost.colors, power=power, toughness=toughness
            )
    bestowed = marks.PAID("bestow").on(obj) and (obj.zone == "stack" or bool(obj.attached_to))
    impending = marks.PAID("impending").on(obj) and "time" in obj.counters
    if bestowed or impending or (obj.attached_to and "reconfigure" in stats.keywords):
        stats = replace(stats, types=stats.types - {"Creature"}, subtypes=stats.subtypes - stats.creature_types)
    return replace(stats, subtypes=stats.subtypes | {"Aura"}).with_more((_ENCHANT_CREATURE,)) if bestowed else stats


@lru_cache(maxsize=8192)
def _face_stats(face: Face, rules: CardTextHooks, manual: bool) -> Stats:
    stats = Stats(
        face.name,
        face.cost,
        parse_cost(face.cost).value,
        face.colors,
        frozenset((*face.supertypes, *face.types)),
        frozenset(face.subtypes),
        printed_number(face.power),
        printed_number(face.toughness),
    )
    return stats.with_abilities(playable_abilities(face, rules, manual))


@lru_cache(maxsize=256)
def _face_down_stats(face: Face, rules: CardTextHooks, manual: bool) -> Stats:
    """Return the stats of a face-down 2/2, which keeps only the ability that can turn it face up."""
    abilities = _face_stats(face, rules, manual).abilities
    texts = {ability.text for ability in abilities if isinstance(ability, Activated) and ability.keyword == "morph"}
    kept = (ability for ability in abilities if ability.text in texts and isinstance(ability, Activated | Static))
    return _face_stats(FACE_DOWN, rules, False).with_abilities(tuple(kept))


@lru_cache(maxsize=256)
def _manifested(face: Face, cloaked: bool) -> tuple[Ability, ...]:
    """Return what a manifested card has while face down: a creature can turn up for its mana cost."""
    ward = compile_face(Face("", text="Ward {2}")) if cloaked else ()
    if "Creature" not in face.types or not face.cost:
        return ward
    price, turn = (tree.PayMana(face.cost.replace("{X}", "") or "{0}"),), (tree.Mode((tree.TurnFaceUp(tree.THIS),)),)
    return (*ward, Activated(price, modes=turn, keyword="morph", text=f"Turn it face up for {face.cost}."))


def playable_abilities(face: Face, rules: CardTextHooks, manual: bool) -> tuple[Ability, ...]:
    """Return a face's compiled abilities. Any that this game cannot fully carry out become ones to play by hand."""
    compiled = rules.adapt(compile_face(face))
    left_to_people = {
        ability.text for ability in compiled if rules.why_by_hand(ability) or (manual and not _stays_automatic(ability))
    }
    abilities: dict[object, Ability] = {}
    for index, ability in enumerate(compiled):
        if isinstance(ability, Keyword) and ability.text in left_to_people:
            # Other cards may ask for the keyword by name.
            abilities[index] = replace(ability, shorthand=True)
            if not ability.shorthand:
                abilities.setdefault(ability.text, by_hand(ability))
        elif ability.text in left_to_people:
            abilities.setdefault(ability.text, by_hand(ability))
        else:
            abilities[index] = ability
    return tuple(abilities.values())


def _stays_automatic(ability: Ability) -> bool:
    """Return whether an ability is automatic even on a card switched to manual: the rules need keywords and mana."""
    return isinstance(ability, Keyword) or (isinstance(ability, Activated) and ability.is_mana)


def shown_face(table: "Table", obj: GameObject) -> Face:
    """Return the face that a permanent counts as printed with: its own, or the one that it is a copy of."""
    copy_of = table.stats(obj).copy_of
    return table.get(CampaignCard, copy_of).card.front if copy_of else table.card(obj).face(obj.face)
