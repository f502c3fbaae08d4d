"""Copies of permanents and cards. Each is made from a card of one face, with the exceptions written into it."""

from collections.abc import Iterable

from msgspec.structs import replace

from manatable.cards.model import PERMANENT_TYPES, SUPERTYPES, Card, Face
from manatable.engine.actions import verbs
from manatable.engine.actions.library import options
from manatable.engine.effects import base, lasting
from manatable.engine.effects.base import handles
from manatable.engine.effects.cards import host_for
from manatable.engine.effects.permanents import make_tokens, token_card
from manatable.engine.model import marks, type_lines
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import CampaignCard, GameObject
from manatable.engine.model.modifiers import Modifier
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.stats import FACE_DOWN
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.text import SELF, lines_of, without_name


def _copiable(table: Table, play: Play, id: str) -> tuple[Card, Face] | None:
    """Return the card that an object shows, and the face: as it last was, if it has left the battlefield."""
    found = selectors.facts(table, play, id)
    if found is None:
        return None
    obj, stats = found
    card = table.get(CampaignCard, stats.copy_of or obj.card).card
    return card, FACE_DOWN if obj.face_down else card.face(0 if stats.copy_of else obj.face)


def _copy_of(table: Table, play: Play, id: str, changes: tuple[tree.Change, ...]) -> Card | None:
    original = _copiable(table, play, id)
    if original is None or PERMANENT_TYPES.isdisjoint(original[1].types):
        return None
    card, face = original
    if not changes:
        # The very card keeps its picture and the GM's rulings.
        return card if card.faces == (face,) else token_card(face)
    face = replace(face, text=_nameless(lines_of(face.text), face))
    for change in changes:
        face = _altered(table, play, face, change)
    return token_card(replace(face, text=face.text.replace(SELF, face.name).strip()))


def _nameless(lines: Iterable[str], face: Face) -> str:
    return "\n".join(without_name(line, face) for line in lines)


def _altered(table: Table, play: Play, face: Face, change: tree.Change) -> Face:
    match change:
        case tree.Become():
            return _retyped(face, change)
        case tree.SetStats(power, toughness):
            sizes = (None if it is None else str(selectors.signed(table, play, it)) for it in (power, toughness))
            defining = {it.text for it in compile_face(face) if isinstance(it, tree.Static) and it.defining}
            text = "\n".join(line for line in face.text.splitlines() if line not in defining)
            return replace(face, text=text, power=next(sizes) or face.power, toughness=next(sizes) or face.toughness)
        case tree.Grant(abilities):
            return replace(face, text="\n".join((*dict.fromkeys(it.text for it in abilities), face.text)))
        case tree.CopyDetail("no mana cost"):
            return replace(face, cost="")
        case tree.CopyDetail(detail) if source := _copiable(table, play, play.source):
            own = source[1]
            if detail == "own name":
                return replace(face, name=table.card(play.source).front.name)
            usable = (it for it in compile_face(own) if isinstance(it, tree.Activated | tree.Triggered))
            this = [it.text for it in usable if any(change in tree.walk(mode) for mode in it.modes)]
            return replace(face, text=f"{_nameless(this[:1], own)}\n{face.text}")
    return face


def _retyped(face: Face, become: tree.Become) -> Face:
    types, subtypes = type_lines.changed({*face.supertypes, *face.types}, set(face.subtypes), become)
    return replace(
        face,
        name=become.name or face.name,
        supertypes=tuple(sorted(types & SUPERTYPES)),
        types=tuple(sorted(types - SUPERTYPES)),
        subtypes=tuple(it for it in dict.fromkeys((*face.subtypes, *become.subtypes)) if it in subtypes),
        colors=type_lines.colors_after(face.colors, become),
    )


@handles(tree.CopyToken)
def _copy_token(table: Table, play: Play, effect: tree.CopyToken) -> EffectResult:
    cards = [_copy_of(table, play, id, effect.changes) for id in base.reached(table, play, effect.of)]
    count = selectors.amount(table, play, effect.count)
    made: list[GameObject] = []
    for player in selectors.players(table, play, effect.player):
        for card in filter(None, cards):
            made += make_tokens(table, card, player, count, tapped=effect.tapped)
    for token in made:
        find_a_host(table, token)
    return EffectResult(tuple(obj.id for obj in made))


def find_a_host(table: Table, copy: GameObject) -> None:
    """Attach a copy of an Aura that has just entered. With nothing to enchant, it goes to the graveyard."""
    copy = table.obj(copy.id)
    if copy.zone == "battlefield" and not copy.attached_to and table.stats(copy).keyword("enchant"):
        if host := host_for(table, copy, copy.controller):
            verbs.attach(table, copy, host)
        else:
            marks.WAS_ON("").set(table, copy)


def _original(table: Table, play: Play, ref: tree.Ref) -> str:
    if not isinstance(ref, tree.Chosen):
        return next(iter(base.reached(table, play, ref)), "")
    found = [id for id in base.reached(table, play, tree.Each(ref.filter)) if id != play.source]
    if not found:
        return ""
    found.sort(key=lambda id: (-table.stats(id).mana_value, -table.stats(id).toughness))
    return Pick(
        options(table, found),
        0 if ref.up_to else 1,
        player=play.player,
        title=f"{play.label}: choose what it copies{', if anything' * ref.up_to}",
        topic="copy",
        default=Answer((found[0],)),
    ).one(table, table.next_key("copy"))


@handles(tree.BecomeCopy)
def _become_copy(table: Table, play: Play, effect: tree.BecomeCopy) -> EffectResult | None:
    original = _original(table, play, effect.of)
    card = _copy_of(table, play, original, effect.changes) if original else None
    anchor = lasting.anchor_of(table, play, effect.duration)
    if card is None or anchor is None:
        return None
    copy = tree.CopyOf(table.keep(card), card.name)
    for obj in base.permanents(table, play, effect.what):
        # Anchored to itself, it also ends when a body stops showing the card that it wore.
        made = Modifier(obj.id, (copy,), play.source, play.label, until=effect.duration, anchor=anchor or obj.id)
        lasting.modify(table, replace(made, player=play.player))
    return EffectResult(then=effect.then)
