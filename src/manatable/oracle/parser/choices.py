"""Descriptions that hold a choice: "of the creature type of your choice", and "of that type" after one is chosen."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.parser.antecedents import UnclearError
from manatable.oracle.parser.rewriting import rewritten

TYPE_TO_CHOOSE, COLOR_TO_CHOOSE, THAT_TYPE, THAT_COLOR = STAND_INS = ("?type", "?color", "?that type", "?that color")
"""These stand in a filter's `named` until `settled` replaces them."""
_QUESTIONS = {TYPE_TO_CHOOSE: t.ChooseValue("creature type"), COLOR_TO_CHOOSE: t.ChooseValue("color")}


def _stand_ins(root: t.Node | tuple[t.Node, ...]) -> set[str]:
    return {
        node.named for node in t.walk(root) if isinstance(node, t.Filter) and node.named and node.named in STAND_INS
    }


def _as_chosen(node: t.Node) -> t.Node | None:
    if not (isinstance(node, t.Filter) and node.named in STAND_INS):
        return None
    state: t.State = "chosen color" if node.named in (COLOR_TO_CHOOSE, THAT_COLOR) else "chosen type"
    return replace(node, named=None, states=(*node.states, state))


def _settled_mode(mode: t.Mode) -> t.Mode:
    if _stand_ins(mode.targets):
        raise UnclearError
    effects: list[t.Effect] = []
    for effect in mode.effects:
        for word in _stand_ins(effect):
            made = [it for it in effects if isinstance(it, t.ChooseValue)]
            if word in _QUESTIONS and not made:
                effects.append(_QUESTIONS[word])
            elif len(made) != 1 or not made[0].sort.endswith(word.split()[-1].lstrip("?")):
                raise UnclearError
        effects.append(rewritten(effect, _as_chosen))
    return replace(mode, effects=tuple(effects))


def settled(ability: t.Ability) -> t.Ability:
    """The ability with each choice made before it is needed. Raises `UnclearError` where there is none to refer to."""
    if not isinstance(ability, t.Resolving):
        raise UnclearError
    ability = replace(ability, modes=tuple(map(_settled_mode, ability.modes)))
    if _stand_ins(ability):
        raise UnclearError
    return ability
