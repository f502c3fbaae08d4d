"""`manatable nor attack`."""

import json

import pytest

from manatable.cli.main import main
from manatable.starter import starter_card


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["nor", "attack", *arguments])
    return stop.value.code, capsys.readouterr()


@pytest.mark.parametrize(
    ("arguments", "attacker", "defender"),
    [
        (["3/3", "5/5"], (0, "unconscious"), (4, "standing")),
        (["4/4/2 flying deathtouch", "6/3"], (0, "unconscious"), (-1, "dead")),
        (["4/4", "0/4", "--roll", "20"], (4, "standing"), (1, "standing")),
        (["4/4", "9/4", "--roll", "1"], (4, "standing"), (4, "standing")),
        (["5/4", "9/4", "--roll", "1", "--backfire", "3"], (2, "standing"), (4, "standing")),
        (["5/5", "3/3 lifelink"], (4, "standing"), (0, "unconscious")),
        (["0/1", "9/9/0"], (1, "standing"), (0, "dead")),
        (["9/9 trample", "1/1"], (8, "standing"), (-8, "dead")),
    ],
)
def test_an_attack_as_json(capsys, arguments, attacker, defender):
    code, printed = run(capsys, *arguments, "--json")
    result = json.loads(printed.out)
    fates = [(result[side]["health"], result[side]["state"]) for side in ("attacker", "defender")]
    assert (code, fates) == (0, [attacker, defender])


def test_a_card_is_found_by_name_and_people_get_each_sum(capsys):
    sphinx = starter_card("Skyvault Sphinx").front
    assert (sphinx.power, sphinx.toughness) == ("4", "4")
    code, printed = run(capsys, "skyvault sphinx", "6/3")
    assert code == 0
    assert "6 − 4 + 1 = 3, Flying halves to 2" in printed.out
    assert "Skyvault Sphinx: Health 2, standing" in printed.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Skyvault Sphynx", "1/1"], "Did you mean Skyvault Sphinx"),
        (["Cinder Jab", "1/1"], "not a creature"),
        (["1/1 flyng", "1/1"], "not a keyword"),
        (["1/1/0", "1/1"], "Attacker cannot attack. It is unconscious"),
        (["1/1", "1/-1"], "dead before"),
        (["1/1", "1/1", "--roll", "21"], "--roll"),
    ],
)
def test_bad_input_names_its_cause(capsys, arguments, cause):
    code, printed = run(capsys, *arguments)
    assert code != 0
    assert cause in printed.err
