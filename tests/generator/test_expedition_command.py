"""The file that `manatable expedition` writes: where it may go, and simulating its fights."""

import json

import pytest

from tests.support.command import run_command

BOARS = "24 Orchard Rows\n18 Truffle Sow\n18 Mossback Ox\n"


@pytest.fixture(autouse=True)
def in_a_folder_with_a_deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Boars.txt").write_text(BOARS)


def test_a_listed_scene_is_simulated_with_the_party_that_set_out(capsys):
    options = ("--game", "nor", "--deck", "Boars.txt", "--companions", 1, "--out", "new/run.toml")
    _, listed, _ = run_command(capsys, "expedition", *options)
    scene = next(row.split()[0] for row in listed.splitlines() if "  boss  " in row)
    code, out, _ = run_command(capsys, "simulate", "new/run.toml", "--scene", scene, "--fights", 1, "--json")
    party = [it["name"] for it in json.loads(out)["down"]]
    assert (code, len(party), party[0]) == (0, 2, "Boars")


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (".", "is a folder"),
        ("./Boars.txt", "is the deck, which would be lost"),
        ("Boars.txt/run.toml", "Boars.txt is not a folder"),
    ],
)
def test_a_bad_place_for_the_file_is_named_and_nothing_is_written(capsys, tmp_path, out, cause):
    code, _, errors = run_command(capsys, "expedition", "--game", "nor", "--deck", "Boars.txt", "--out", out)
    assert (code, cause in errors) == (1, True), errors
    assert (tmp_path / "Boars.txt").read_text() == BOARS
