"""A class's name says which class is meant, without a look at the imports."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

from manatable.games import GAMES

SOURCE = Path(__file__).resolve().parents[1] / "src" / "manatable"
TREE = SOURCE / "oracle" / "tree"


@cache
def modules():
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted(SOURCE.rglob("*.py"))}


def classes(*, in_tree):
    """Each class name, with the files that define it."""
    homes = defaultdict(list)
    for path, module in modules().items():
        for node in module.body:
            if isinstance(node, ast.ClassDef) and path.is_relative_to(TREE) == in_tree:
                homes[node.name].append(path.relative_to(SOURCE))
    return homes


def are_twins(paths):
    """One in each game: games/nor and games/sparks, or sim/nor and sim/sparks."""
    return len({path.parts[0] for path in paths}) == 1 and sorted(path.parts[1] for path in paths) == sorted(GAMES)


def test_only_twins_in_the_two_games_share_a_name():
    shared = {name: paths for name, paths in classes(in_tree=False).items() if len(paths) > 1}
    assert {name: paths for name, paths in shared.items() if not are_twins(paths)} == {}


def test_a_tree_node_that_shares_its_name_is_written_with_its_module():
    shared = classes(in_tree=True).keys() & classes(in_tree=False).keys()
    assert "Draw" in shared
    bare = [
        f"{path.relative_to(SOURCE)} imports {alias.name}: write tree.{alias.name}"
        for path, module in modules().items()
        for node in ast.walk(module)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("manatable.oracle.tree")
        for alias in node.names
        if alias.name in shared and not path.is_relative_to(TREE)
    ]
    assert bare == []
