"""No two seats go by one name."""

import pytest


def names(server, gm_key):
    return [seat["name"] for seat in server.get("/api/door", gm_key)["seats"]]


def test_people_who_join_or_are_added_are_told_apart(server, gm_key):
    for name in ("Ana", "ana", "gm", "A\u200bna ", "Ana (2)", "The table"):
        server.seat(gm_key, name)
    server.post("/api/join", server.invitation(gm_key)["key"], name="ANA")
    server.post("/api/door/admit", gm_key, request=server.get("/api/door", gm_key)["requests"][0]["id"])
    told_apart = ["GM", "Ana", "ana (2)", "gm (2)", "A\u200bna (3)", "Ana (2) (2)", "The table (2)", "ANA (4)"]
    assert names(server, gm_key) == told_apart


def test_no_player_is_plain_gm_even_where_the_gm_has_a_name(server):
    gm_key = server.post("/api/campaigns", server.host_key, name="Fens", game="nor", gm_name="Mo")["gm_key"]
    server.seat(gm_key, "GM")
    assert names(server, gm_key) == ["Mo", "GM (2)"]


@pytest.mark.parametrize(("name", "allowed"), [("Bo", True), ("ANA (2)", True), ("ana", False), ("GM", False)])
def test_a_seat_is_renamed_unless_the_name_is_someone_elses(server, gm_key, name, allowed):
    server.seat(gm_key, "Ana")
    second = server.connect(server.seat(gm_key, "Ana"))
    answer = server.request("POST", f"/api/door/seats/{second.seat}/name", gm_key, json={"name": name})
    assert (answer.is_success, "someone else" in answer.text) == (allowed, not allowed)
    assert second.catch_up().view["seat"]["name"] == (name if allowed else "Ana (2)")
