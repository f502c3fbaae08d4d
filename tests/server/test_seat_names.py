"""No two seats go by one name."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from manatable.store.campaign import glance
from manatable.store.keys import campaign_of
from manatable.store.migrations import raw
from tests.support.record import FORMATS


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


def test_seats_that_shared_a_name_in_format_1_are_told_apart_for_good(server):
    path = server.data / "campaigns" / "old"
    path.write_bytes(gzip.decompress((FORMATS / "1" / "nor-at-rest.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        raw.rewrite_tag(db, "seat", lambda seat: seat | {"name": "GM"})
    gm_key = glance(path).keys[0].secret
    path.rename(path.with_name(f"{campaign_of(gm_key)}.sqlite"))
    gm = server.connect(gm_key)
    told_apart = ["GM", *(f"GM ({n + 1})" for n in range(1, len(gm.view["seats"])))]
    assert names(server, gm_key) == told_apart != ["GM"]
    assert gm.ask("rewind", to=next(entry["id"] for entry in gm.log if not entry.get("undone")))["type"] == "ack"
    assert names(server, gm_key) == told_apart
