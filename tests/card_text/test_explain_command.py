"""`cards explain` and `cards coverage`, on the starter set."""

import json

import pytest

from manatable.cli.main import main
from manatable.starter import starter_cards


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["cards", *arguments])
    return ended.value.code or 0, capsys.readouterr()


def test_explain_says_what_each_ability_will_do(capsys):
    code, printed = run(capsys, "explain", "cinder jab", "--game", "sparks", "--json")
    answer = json.loads(printed.out)
    assert (code, answer["status"]) == (0, "automatic")
    assert answer["abilities"] == [
        {
            "text": "Cinder Jab deals 2 damage to any target.",
            "status": "automatic",
            "does": "Deal 2 damage to any one target.",
        }
    ]


def test_explain_suggests_a_name(capsys):
    code, printed = run(capsys, "explain", "Cinder Jap", "--game", "nor")
    assert code != 0
    assert "Cinder Jab" in printed.err


def test_coverage_lists_the_cards_that_a_search_finds(capsys):
    _, printed = run(capsys, "coverage", "--game", "nor", "--query", "t:instant", "--json")
    assert json.loads(printed.out)["cards"] == {
        card.name: "automatic" for card in starter_cards() if "Instant" in card.types
    }
