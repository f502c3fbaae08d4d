"""`cards explain` and `cards coverage`, on the starter set."""

import json

from manatable.starter import starter_cards
from tests.support.command import run_command


def test_explain_says_what_each_ability_will_do(capsys):
    code, out, _ = run_command(capsys, "cards", "explain", "cinder jab", "--game", "sparks", "--json")
    answer = json.loads(out)
    assert (code, answer["status"]) == (0, "automatic")
    assert answer["abilities"] == [
        {
            "text": "Cinder Jab deals 2 damage to any target.",
            "status": "automatic",
            "does": "Deal 2 damage to any one target.",
        }
    ]


def test_explain_suggests_a_name(capsys):
    code, _, err = run_command(capsys, "cards", "explain", "Cinder Jap", "--game", "nor")
    assert code != 0
    assert "Cinder Jab" in err


def test_coverage_lists_the_cards_that_a_search_finds(capsys):
    _, out, _ = run_command(capsys, "cards", "coverage", "--game", "nor", "--query", "t:instant", "--json")
    assert json.loads(out)["cards"] == {card.name: "automatic" for card in starter_cards() if "Instant" in card.types}
