"""The card text that NoR's rules make blank or nearly so against a roster of enemies, and why (N15, N31, N32)."""

from collections.abc import Iterator

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.cards.model import Card, Face
from manatable.engine.actions.intent import intent
from manatable.engine.effects import cautions
from manatable.engine.model.caution import Caution
from manatable.oracle import tree

_LAND_TYPES = ("Land", *BASIC_LAND_TYPES)
_ROSTER = "the-opposition"
_UNLESS = "unless the GM plays a deck"

_NO_LANDS = Caution("Enemies have no lands", f"The GM's side has no lands, {_UNLESS}.", _ROSTER)
_NO_CARDS = Caution(
    "Enemies have no cards", f"The GM's side has no hand or library to look at or take from, {_UNLESS}.", _ROSTER
)
_FEW_SPELLS = Caution("Enemies seldom cast", f"An enemy casts only the spells that it was given, {_UNLESS}.", _ROSTER)
_FEW_TARGETS = Caution("Seldom has a target", f"The GM's side is mostly just creatures, {_UNLESS}.", _ROSTER)
_INTERCEPTS = Caution(
    "Only affects intercepts", "Nobody blocks here: the target always defends, and deals its Recoil.", "intercepts"
)
_ONE_ATTACK = Caution("One attack at a time", "Attacks are made one by one, so there is no other attacker.", "attacks")
_DEATHTOUCH = Caution(
    "Deathtouch needs power",
    "Deathtouch ignores toughness and does not destroy, so at power 1 it adds nothing.",
    "keywords",
)


def of_card(card: Card) -> tuple[Caution, ...]:
    return cautions.of_card(card, _on_ability)


def _on_ability(ability: tree.Ability, face: Face) -> Iterator[Caution]:
    if isinstance(ability, tree.Keyword) and ability.name == "deathtouch" and face.power in ("0", "1"):
        yield _DEATHTOUCH
    if face.power is None and _only_changes_blocking(ability):
        yield _INTERCEPTS
    for node, targets in cautions.with_targets(ability):
        if (caution := _on_node(node, targets)) and not (caution == _NO_CARDS and _forces_a_discard(ability)):
            yield caution


def _forces_a_discard(ability: tree.Ability) -> bool:
    """Return whether a look at a hand ends in a discard, which costs a creature power or toughness (N14)."""
    return any(isinstance(node, tree.Discard) and node.player != tree.YOU for node in tree.walk(ability))


def _only_changes_blocking(ability: tree.Ability) -> bool:
    if not isinstance(ability, tree.Spell | tree.Activated):
        return False
    effects = [effect for mode in ability.modes for effect in mode.effects]
    changes = [change for it in effects for change in (it.changes if isinstance(it, tree.Modify) else (it,))]
    return bool(changes) and all(isinstance(it, tree.Rule) and "block" in it.name for it in changes)


def _is_an_enemy(ref: tree.Ref | None, targets: tuple[tree.TargetSpec, ...]) -> bool:
    if isinstance(ref, tree.Target):
        return ref.index < len(targets) and targets[ref.index].players == "opponents"
    return ref in (tree.OPPONENTS, tree.Players("defending"))


def _on_node(node: tree.Node, targets: tuple[tree.TargetSpec, ...]) -> Caution | None:
    match node:
        case tree.Mode(targets=(tree.TargetSpec(filter=filter, players=None),)):
            return _on_target(filter) if intent(node, 0) == "harm" else None
        case tree.EventPattern(kind="cast") if _is_an_enemy(node.player, targets):
            return _FEW_SPELLS
        case tree.Top(player=player) if _is_an_enemy(player, targets):
            return _NO_CARDS
        case tree.Filter() if _is_an_enemy(node.controller or node.owner, targets):
            if node.zone in ("hand", "library"):
                return _NO_CARDS
            return _NO_LANDS if cautions.only(node, *_LAND_TYPES) else None
    return _ONE_ATTACK if cautions.needs_other_attackers(node) else None


def _on_target(filter: tree.Filter | None) -> Caution | None:
    """Return the caution for a harmful effect whose one target must match this filter."""
    if filter is None or filter.zone not in ("stack", "battlefield"):
        return None
    if filter.zone == "stack":
        return _FEW_SPELLS
    if cautions.only(filter, *_LAND_TYPES):
        return _NO_LANDS
    others = ("Artifact", "Enchantment", "Equipment", "Aura", "Planeswalker", *_LAND_TYPES)
    return _FEW_TARGETS if cautions.only(filter, *others) else None
