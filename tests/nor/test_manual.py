"""Every sum and refusal links to a heading that the manual has."""

import ast
import re

from manatable.games.nor.ruleset import RULES
from tests.support.shared import ROOT

MANUAL = (ROOT / "docs" / "nor.md").read_text(encoding="utf-8")
HEADINGS = {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.+)", MANUAL, re.M)}
# Where a call takes its anchor by position.
ANCHOR_AT = {"Reason": 1, "Refused": 1, "require": 2, "_report": 5}
ANCHOR_NAMES = {"RULE", "_RULES", "CASTING", "SESSIONS", "rule"}


def texts(node):
    if isinstance(node, ast.IfExp):
        return texts(node.body) | texts(node.orelse)
    if isinstance(node, ast.Dict):
        return {text for value in node.values for text in texts(value)}
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def anchors_in(node):
    if isinstance(node, ast.keyword) and node.arg == "rule":
        return texts(node.value)
    if isinstance(node, ast.Assign | ast.AnnAssign):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        return texts(node.value) if getattr(target, "id", "") in ANCHOR_NAMES else set()
    if isinstance(node, ast.Call):
        position = ANCHOR_AT.get(getattr(node.func, "id", None) or getattr(node.func, "attr", None))
        return texts(node.args[position]) if position and position < len(node.args) else set()
    return set()


def test_every_anchor_in_the_rules_is_a_heading():
    used = {*RULES.anchors.values(), *(option.rule for option in RULES.options)}
    for path in (ROOT / "src" / "manatable" / "games" / "nor").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            used |= anchors_in(node)
    assert {"dismissal", "mana-burn", "materials", "starting-a-fight"} <= used
    assert used - HEADINGS - {""} == set()


def test_every_link_in_the_manual_and_on_the_screens_is_a_heading():
    screens = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "web" / "src" / "nor").glob("*.tsx"))
    linked = {*re.findall(r"\]\(#([^)]+)\)", MANUAL), *re.findall(r'rule="([^"]+)"', screens)}
    assert {"tohit", "triggers"} <= linked <= HEADINGS
