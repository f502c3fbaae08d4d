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


def test_sparks_leaves_lands_out_of_the_count_and_explain_says_why(capsys):
    lands = {card.name for card in starter_cards() if "Land" in card.types}
    _, out, _ = run_command(capsys, "cards", "coverage", "--game", "sparks", "--query", "t:land", "--json")
    assert json.loads(out) == {"total": 0, "counts": {}, "cards": {}, "left_out": len(lands)}
    _, out, _ = run_command(capsys, "cards", "explain", min(lands), "--game", "sparks")
    assert "not played in SPARKS" in out
    _, out, _ = run_command(capsys, "cards", "explain", min(lands), "--game", "sparks", "--json")
    assert [caution["label"] for caution in json.loads(out)["cautions"]] == ["No lands here"]
