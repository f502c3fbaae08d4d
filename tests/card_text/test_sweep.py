"""Automatic cards play through both games without an error. `sweep.py` does the same for a whole library."""

import ast
import random
from pathlib import Path

import pytest

import manatable
from manatable.games import GAMES
from manatable.oracle import tree
from manatable.starter import starter_cards
from tests.card_text.baseline import corpus
from tests.card_text.sweep import automatic, sweep


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_set_plays(game):
    found = sweep(starter_cards(), game)
    assert found.errors == {}
    assert found.idle_effects == []
    assert found.runs["out of reach"] == found.runs["forced"] == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_of_real_cards_plays(game):
    found = sweep(automatic(random.Random(6).sample(corpus(), 250), game), game)
    assert found.errors == {}
    assert found.cards > 120


def test_the_engine_reads_every_field_of_the_tree():
    """A field that nothing reads would be a clause that is silently dropped. This goes by name, so it is a net only."""
    package = Path(manatable.__file__).parent
    sources = (ast.parse(path.read_text("utf-8")) for path in (package / "engine").rglob("*.py"))
    nodes = [node for source in sources for node in ast.walk(source)]
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    patterns = (node for node in nodes if isinstance(node, ast.MatchClass))
    matched = {f"{ast.unparse(it.cls)}.{name}" for it in patterns for name in it.kwd_attrs}
    kinds = [kind for kind in vars(tree).values() if isinstance(kind, type) and issubclass(kind, tree.Node)]
    unnamed = {f"tree.{kind.__name__}.{name}" for kind in kinds for name in kind.__struct_fields__ if name not in read}
    assert unnamed - matched == set()
