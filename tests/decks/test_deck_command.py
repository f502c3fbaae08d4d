import json

import pytest

from tests.support.command import run_command


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "deck.txt").write_text(text)
        return run_command(capsys, "deck", tmp_path / "deck.txt", *options)

    return run


def test_json_gives_the_boards_the_problems_and_the_character(run):
    code, out, _ = run("Commander: Mire Abbot\n23 Chalk Downs\n1 Hot Tempre\nSB: 2 Cinder Jab", "--json")
    answer = json.loads(out)
    assert code == 0
    assert answer["main"] == [{"name": "Chalk Downs", "count": 23}]
    assert answer["sideboard"] == [{"name": "Cinder Jab", "count": 2}]
    assert answer["commander"] == [{"name": "Mire Abbot", "count": 1}]
    assert [(problem["line"], problem["text"]) for problem in answer["problems"]] == [(3, "1 Hot Tempre")]
    assert [answer["nor"][key] for key in ("hp", "act", "colors")] == [23, 2, "BG"]


def test_people_are_shown_the_character_and_the_closest_names(run):
    _, out, _ = run("23 Chalk Downs\n1 Hot Tempre")
    assert "HP 23 (23 lands), ACT 1" in out
    assert "line 2 (1 Hot Tempre): No card is named “Hot Tempre”. Closest: Hot Temper" in out


def test_with_no_card_read_it_fails_and_says_how_to_get_cards(run):
    code, out, err = run("4 No Such Cardd", "--json")
    assert (code, len(json.loads(out)["problems"])) == (1, 1)
    assert "cards update" in err


def test_export(run):
    assert run("cinder jab x4", "--export", "text") == (0, "Deck\n4 Cinder Jab\n", "")
