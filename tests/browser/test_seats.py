"""Seats as people know them: by name, and from the first page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.plain_server import COMMAND, deal


@pytest.fixture
def program():
    return COMMAND


def test_a_whisper_reaches_the_seat_that_was_meant(stage):
    gm = stage.host("plain")
    keys = [stage.server.seat(gm.key, name) for name in ("Bo", "Bo", "Bo Peep", "GM")]
    bo, second_bo, peep, not_gm = map(stage.server.connect, keys)
    ana = stage.seat(gm, "Ana")
    deal(gm, ana.client.seat)
    for line in ["/w bo one", "/w Bo (2) two", "/w gm three", "/w Bo Peep at four"]:
        ana.fill("Chat", line)
        ana.page.keyboard.press("Enter")
    ana.tap("To Bo: Peep at four")
    expect(ana.log).to_contain_text("Peep at four")
    expect(gm.log).to_contain_text("Ana to GM: three")
    heard = [[line for line in it.catch_up().lines if " to " in line] for it in (bo, second_bo, peep, not_gm)]
    assert heard == [["Ana to Bo: one", "Ana to Bo: Peep at four"], ["Ana to Bo (2): two"], [], []]

    gm.choose("Invite players")
    gm.choose("Rename…", menu="More for Bo (2)")
    gm.fill("Name at the table", "Bodil")
    gm.tap("Rename")
    expect(ana.log).to_contain_text("Bo (2) is now called Bodil.")


def test_the_first_page_offers_only_seats_that_exist(stage):
    server = stage.server
    fens, road = (server.create_campaign("plain", name) for name in ("The Fens", "The Road"))
    ana = stage.sit(server.seat(fens["gm_key"], "Ana"), phone=True)
    second = server.post("/api/door/seats", road["gm_key"], name="Annie")
    ana.page.goto(second["link"]["url"])
    expect(ana.page).to_have_title(re.compile("The Road"))

    def offered(*names):
        ana.page.goto(server.url)
        ana.page.reload()
        expect(ana.page.locator("a.choice")).to_contain_text([f"Return as {name}" for name in names])
        expect(ana.page.locator("a.choice")).to_have_count(len(names))

    server.post(f"/api/campaigns/{fens['id']}/delete", server.host_key)
    offered("Annie")
    server.post(f"/api/door/seats/{second['seat']}/remove", road["gm_key"])
    [deleted] = server.get("/api/campaigns/deleted", server.host_key)
    server.post(f"/api/campaigns/{fens['id']}/restore", server.host_key, backup=deleted["backup"]["id"])
    offered("Ana")
