"""Whether an effect is meant to help its target or to harm it: for bots, and for rules that reverse an effect."""

from typing import Literal

from manatable.oracle import tree
from manatable.oracle.tree.verbs import (
    CopyCounters,
    DiscardCards,
    MoveCounters,
    RemoveFromCombat,
    RevealUntil,
    TurnFaceDown,
)
from manatable.oracle.tree.walk import walk

Intent = Literal["harm", "help", "neutral"]

_HINDRANCES = frozenset({"can't attack", "can't block", "can't activate", "doesn't untap", "must attack"}) | {
    *("can't attack you", "pays to attack", "pays to block", "pays to attack you", "must block", "assigns no damage"),
    *(
        "can't activate but for mana",
        "can't cast",
        "can't play lands",
        "spells a turn",
        "skips untapping",
        "draws a turn",
    ),
}


def intent(mode: tree.Mode, spec: int, abilities: tuple[tree.Ability, ...] = ()) -> Intent:
    """Return whether a mode, on balance, helps or harms target number `spec`. An Aura is judged by its `abilities`."""
    target = tree.Target(spec)
    score = sum(_weight(node, target) for node in walk(mode.effects))
    if not mode.effects:
        statics = (it for it in abilities if isinstance(it, tree.Static) and it.affects == tree.Attached())
        score = sum(_change_weight(change) for static in statics for change in static.changes)
    wanted = mode.targets[spec].filter
    if wanted and tree.YOU in (wanted.controller, wanted.owner):
        return "help"
    return "help" if score > 0 else "harm" if score < 0 else "neutral"


def _weight(node: tree.Node, target: tree.Target) -> int:
    match node:
        case tree.Damage(to=ref) | tree.Fight(second=ref) | tree.LoseLife(player=ref) | tree.Discard(player=ref):
            return -3 * (ref == target)
        case tree.Destroy(what=ref) | tree.CounterSpell(what=ref) | tree.Sacrifice(what=ref):
            return -3 * (ref == target)
        case tree.Tap(what=ref) | tree.Mill(player=ref) | tree.Chosen(chooser=ref) | tree.Search(library=ref):
            return -2 * (ref == target)
        case tree.Untap(what=ref) | tree.Regenerate(what=ref) | tree.Prevent(to=ref) if ref == target:
            return 1
        case tree.Replace(event="damage"):
            return (node.subject == target) - (node.source == target) - 2 * (node.to == target)
        case tree.Prevent(source=ref):
            return -1 * (ref == target)
        case tree.GainLife(player=ref) | tree.Draw(player=ref):
            return 4 * (ref == target)
        case tree.Move(what=ref) if ref == target:
            return 2 if node.to == "battlefield" else -2
        case tree.PutCounters(on=ref) if ref == target:
            return -2 if node.kind.startswith("-") or node.kind in ("stun", "poison") else 2
        case tree.Modify(what=ref) if ref == target:
            return sum(map(_change_weight, node.changes))
        case MoveCounters():
            return 2 * ((node.to == target) - (node.source == target))
        case CopyCounters(to=ref):
            return 2 * (ref == target)
        case DiscardCards(player=ref) | RevealUntil(player=ref) | TurnFaceDown(what=ref) | RemoveFromCombat(what=ref):
            return -2 * (ref == target)
        case tree.Attach(to=ref):
            return int(ref == target)
    return 0


def _change_weight(change: tree.Change) -> int:
    match change:
        case tree.Boost():
            return 2 * _sign(change.power) + 3 * _sign(change.toughness) + (_sign(change.power) > 0) * 2
        case tree.Grant():
            return -1 if any(isinstance(it, tree.Keyword) and it.name == "defender" for it in change.abilities) else 1
        case tree.Rule():
            return -3 if change.name in _HINDRANCES else 1
        case tree.Control():
            return -20
        case tree.LoseAbilities():
            return -3
    return 0


def _sign(amount: tree.Amount) -> int:
    if isinstance(amount, int):
        return (amount > 0) - (amount < 0)
    return _sign(amount.left) * _sign(amount.right) if isinstance(amount, tree.Product) else 1
