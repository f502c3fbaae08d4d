"""`manatable sparks check` and `options`."""

import json

import pytest

from manatable.cli.main import main
from tests.support.library import library_folder


@pytest.fixture
def sparks(capsys):
    def run(line, *more, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["sparks", *line.split(), *more])
        assert (stopped.value.code or 0) == code
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return run


@pytest.fixture
def innistrad(monkeypatch):
    monkeypatch.setenv("MANATABLE_DATA", str(library_folder("innistrad")))


def names(rows):
    return {row["name"] for row in rows}


def test_an_aligned_common_pays_an_extreme_matched_check(sparks):
    result = sparks("check --json --colors r --motivation freedom --difficulty Extreme --pay", "hot temper")
    assert (result["cost"], result["paid"], result["success"]) == (2, 2, True)


def test_an_unpaid_check_fails_and_shows_its_sum(sparks):
    printed = sparks("check --colors W,U --motivation Chaos --difficulty hard")
    assert "Hard 2 + 1 = 3" in printed
    assert "Paid 0 of 3: the check fails." in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check --colors WX --motivation Order --difficulty hard", "not a colour identity"),
        ("check --colors W --motivation Greed --difficulty hard", "not a motivation"),
        ("check --colors W --motivation Order --difficulty easy", "not a difficulty"),
        ("check --colors W --motivation Order --difficulty hard --pay Cinder_Jib", "Did you mean Cinder Jab"),
        ("options --sets QQQ", "no set “QQQ”"),
        ("options --sets ,", "at least one set"),
        ("options --sets MTS --character Ember-Swift", "not humanoid"),
    ],
)
def test_bad_input_names_its_cause(sparks, line, cause):
    assert cause in sparks(line, code=1)


@pytest.mark.parametrize("colors", ["UW", "{w}{u}", "white,blue", "Blue-White"])
def test_an_identity_is_read_as_people_type_it(sparks, colors):
    assert sparks("check --json --motivation Logic --difficulty hard --colors", colors)["cost"] == 1


def test_sets_may_be_repeated_or_parted_by_spaces(sparks, innistrad):
    both = sparks("options --json --sets ISD,DKA")
    assert sparks("options --json --sets ISD --sets DKA") == sparks("options --json --sets", "isd dka") == both


def test_the_legal_characters_of_innistrad(sparks, innistrad):
    characters = names(sparks("options --json --sets isd,DKA")["characters"])
    assert {"Avacyn's Pilgrim", "Doomed Traveler", "Bloodcrazed Neonate"} <= characters
    assert characters.isdisjoint({"Typhoid Rats", "Fiend Hunter", "Thraben Sentry // Thraben Militia"})


def test_s5_s6_the_pilgrim_is_green_and_may_carry_a_torch_that_is_common_in_innistrad(sparks, innistrad):
    support = names(sparks("options --json --sets Innistrad --character", "avacyns pilgrim")["support"])
    assert {"Blazing Torch", "Prey Upon"} <= support
    assert support.isdisjoint({"Rebuke", "Forest", "Spider Spawning"})
