import json

import pytest

from tests.conformance import calls, record
from tests.conformance.judge import FILLER, Judge
from tests.support.play import card

A, B = {"player": "A"}, {"player": "B"}
MAIN = (1, "PRECOMBAT_MAIN")
CARDS = {
    it.name: it
    for it in (
        card(FILLER, "", "Basic Land — Mountain"),
        card("Spark", "{R}", "Instant", "Spark deals 2 damage to any target."),
        card("Brace", "{R}", "Instant", "Target creature gets +0/+2 until end of turn."),
        card("Calf", "{R}", "Creature — Ox", "", "2/2"),
        card("Bull", "{R}", "Creature — Ox", "Trample", "5/5"),
        card("Lancer", "{R}", "Creature — Knight", "First strike", "2/1"),
        card("Riddle", "{R}", "Instant", "Ask the moon."),
    )
}
SPARK_IN_HAND = [["addCard", "HAND", A, "Spark"], ["addCard", "BATTLEFIELD", A, FILLER]]
SPARK_AT_B = [*SPARK_IN_HAND, ["castSpell", *MAIN, A, "Spark", B], ["execute"]]


def result(*script):
    names = [call[3] for call in script if call[0] == "addCard"]
    scenario = calls.parse(json.dumps({"id": "invented", "cards": names, "calls": script}))
    return Judge(CARDS.get).verdict(scenario).result


@pytest.mark.skipif(not record.SCENARIOS.exists(), reason="needs the scenarios in ../shared/scenarios")
def test_every_scenario_that_passed_still_passes():
    recorded, judge = set(record.FILE.read_text().split()), record.real_judge()
    scenarios = [it for it in calls.read(record.SCENARIOS) if record.fingerprint(it) in recorded]
    assert {record.fingerprint(it) for it in scenarios} == recorded != set()
    verdicts = {it.id: judge.verdict(it) for it in scenarios}
    assert {id: (it.result, it.reasons) for id, it in verdicts.items() if it.result != "pass"} == {}


def test_a_check_passes_only_with_the_right_value():
    assert result(*SPARK_AT_B, ["assertLife", B, 18]) == "pass"
    assert result(*SPARK_AT_B, ["assertLife", B, 17]) == "fail"
    assert result(*SPARK_AT_B, ["assertTapped", "Calf", False]) == "fail"


def test_a_step_that_cannot_be_taken_fails():
    unpaid = [["addCard", "HAND", A, "Spark"], ["castSpell", *MAIN, A, "Spark", B], ["execute"]]
    assert result(*unpaid, ["assertLife", A, 20]) == "fail"


def test_a_check_that_is_never_reached_fails():
    assert result(["checkLife", "late", 9, "UPKEEP", A, 20], ["execute"], ["assertLife", A, 20]) == "fail"


@pytest.mark.parametrize(
    "ending",
    [
        [],
        [["assertLife", B, 18], ["assertWeather", "rain"]],
        [["assertLife", B, 18, "or so"]],
        [["assertAbility", A, FILLER, "Whenever it rains", False]],
    ],
)
def test_what_cannot_be_checked_is_skipped(ending):
    assert result(*SPARK_AT_B, *ending) == "skipped"


@pytest.mark.parametrize("name", ["Riddle", "Missing"])
def test_a_card_that_is_played_by_hand_or_missing_is_not_tried(name):
    assert result(["addCard", "HAND", A, name], ["execute"], ["assertLife", A, 20]) == "not automatic"


def test_a_response_resolves_first():
    board = [
        ["addCard", "BATTLEFIELD", B, "Calf"],
        ["addCard", "BATTLEFIELD", B, FILLER],
        ["addCard", "HAND", B, "Brace"],
    ]
    plays = [["castSpell", *MAIN, A, "Spark", "Calf"], ["castSpell", *MAIN, B, "Brace", "Calf", "Spark"]]
    ending = [["setStopAt", 1, "END_TURN"], ["execute"], ["assertDamageReceived", B, "Calf", 2]]
    assert result(*SPARK_IN_HAND, *board, *plays, *ending) == "pass"


def test_first_strike_and_trample_in_one_combat():
    board = [["addCard", "BATTLEFIELD", A, name] for name in ("Bull", "Lancer")] + [
        ["addCard", "BATTLEFIELD", B, "Calf", 2]
    ]
    fight = [call for name in ("Bull", "Lancer") for call in (["attack", 1, A, name], ["block", 1, B, "Calf", name])]
    checks = [["assertLife", B, 17], ["assertGraveyardCount", B, "Calf", 2], ["assertPermanentCount", A, 2]]
    assert result(*board, *fight, ["execute"], *checks) == "pass"
