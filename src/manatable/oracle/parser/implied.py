"""Words whose meaning comes from elsewhere in the ability: "of that color", "of your choice", "the difference"."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.parser.antecedents import UnclearError
from manatable.oracle.parser.rewriting import inside, rewritten
from manatable.oracle.parser.symbols import Mention


class ChosenHere(t.Not, frozen=True, tag="chosen_here"):
    """As a filter's `where`, marks its colour or type as one that this very ability chooses."""

    value: t.ChooseValue | None = None
    is_implied: bool = False
    """The text has no "choose", as in "the color of your choice"."""


def _unmarked(node: t.Node) -> t.Node | None:
    if isinstance(node, t.Filter) and isinstance(node.where, ChosenHere):
        return inside(replace(node, where=None), _unmarked)
    return None


def with_choices(ability: t.Ability, nodes: list[t.Node]) -> t.Ability:
    """Check that a bound ability makes the choice that it speaks of, and add the step if the text only implies it."""
    marks = {node for node in nodes if isinstance(node, ChosenHere)}
    if not marks:
        return ability
    mark, made = marks.pop(), [node for node in nodes if isinstance(node, t.ChooseValue)]
    if marks or not isinstance(ability, t.Resolving) or len(ability.modes) > 1 or mark.value is None:
        raise UnclearError
    (mode,) = ability.modes
    if mark in t.walk(mode.targets) or made != ([] if mark.is_implied else [mark.value]):
        raise UnclearError
    if mark.is_implied and (len(mode.effects) > 1 or nodes.count(mark) > 1):
        raise UnclearError
    plain = rewritten(
        replace(ability, modes=(replace(mode, effects=(mark.value,) * mark.is_implied + mode.effects),)), _unmarked
    )
    if mark in t.walk(plain):
        raise UnclearError
    return plain


def with_difference(ability: t.Ability) -> t.Ability:
    """Spell out "the difference" in a parsed ability, as the gap in its one comparison."""
    tests = [node for node in t.walk(ability) if isinstance(node, t.Compare)]
    if len(tests) != 1 or tests[0].op not in ("<", ">"):
        raise UnclearError
    (test,) = tests
    high, low = (test.left, test.right) if test.op == ">" else (test.right, test.left)
    gap = t.Sum((high, t.Product(-1, low)))
    return rewritten(ability, lambda node: gap if isinstance(node, t.Count) and _is_difference(node.of) else None)


def _is_difference(ref: t.Ref) -> bool:
    return isinstance(ref, Mention) and ref.pronoun == "difference"
