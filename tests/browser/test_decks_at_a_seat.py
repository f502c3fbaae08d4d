"""Decks and half-made characters follow their seat from one device to another."""

import json
import re

from playwright.sync_api import expect

from tests.browser import nor_table as nor
from tests.browser.sparks_table import pick, starting
from tests.support.server import eventually

OLD_FAITHFUL = re.compile("^Open Old Faithful")


def kept(person, kind):
    return person.stage.server.get("/api/binder/documents", person.key, kind=kind)


def leave_in_browser(person, name, value):
    person.page.evaluate("([item, text]) => localStorage.setItem(item, text)", [f"manatable.{name}", json.dumps(value)])


def test_a_deck_left_in_a_browser_is_moved_once_and_handed_in_from_another_device(stage):
    gm_key = stage.server.create_campaign("nor")["gm_key"]
    ana = stage.sit(stage.server.seat(gm_key, "Ana"))
    # As the first release stored it: whole cards, and problems with no readings.
    downs = {
        "key": "starter:chalk-downs",
        "name": "Chalk Downs",
        "faces": [{"name": "Chalk Downs"}],
        "origin": "starter",
    }
    gone = {"key": "custom:0a1b", "name": "Paper Moth", "faces": [{"name": "Paper Moth"}], "origin": "custom"}
    typo = {"line": 3, "text": "3 Hot Tempre", "reason": "No card is named “Hot Tempre”.", "name": "Hot Tempre"}
    deck = {"name": "Old Faithful", "main": [{"card": downs, "count": 22}, {"card": gone, "count": 2}]}
    deck |= {"sideboard": [], "commander": [], "notes": []}
    deck["problems"] = [{**typo, "count": 3, "board": "main", "matches": []}]
    leave_in_browser(ana, "deck", {"from": "", "deck": deck})
    is_left = "'manatable.deck' in localStorage"

    ana.page.route("**/api/binder/document", lambda route: route.abort())
    with ana.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        ana.page.reload()
    assert ana.page.evaluate(is_left)
    ana.page.unroute("**/api/binder/document")
    tab = ana.page.context.new_page()
    tab.goto(ana.page.url, wait_until="commit")
    ana.page.reload()
    for page in (ana.page, tab):
        expect(page.get_by_role("button", name=OLD_FAITHFUL)).to_be_visible()
    eventually(lambda: not ana.page.evaluate(is_left))
    assert [it["head"]["revision"] for it in kept(ana, "deck")] == [1]
    tab.close()

    ana.fill("Character's name", "Vessa")
    ana.tap(OLD_FAITHFUL)
    ana.sees("2 Paper Moth")
    ana.tap("Hot Temper")
    phone = stage.sit(ana.key, phone=True)
    expect(phone.page.get_by_label("Character's name")).to_have_value("Vessa")
    expect(phone.page.locator('[data-figure="size"]')).to_have_text("25 cards")
    phone.tap("Another deck")
    phone.button(OLD_FAITHFUL).wait_for()
    phone.check_access()
    nor.make_character(phone, "Lamplighter")
    nor.keep_layout(phone)

    ana.choose("Change the deck", menu="More for Vessa")
    ana.sees("This is the deck that was handed in")
    ana.tap("Another deck")
    ana.tap(OLD_FAITHFUL)
    ana.tap("Hand it in")
    ana.sees("hands in a deck")
    assert [it["head"]["title"] for it in kept(ana, "deck")] == ["Old Faithful", "Lamplighter"]
    assert kept(ana, "nor.character-draft") == []


def test_a_sparks_character_begun_in_one_browser_is_finished_in_another(stage):
    campaign = stage.server.create_campaign("sparks")
    ana = stage.sit(stage.server.seat(campaign["gm_key"], "Ana"))
    [duelist] = stage.server.post("/api/sparks/shelf", ana.key, purpose="character", query="Forgeyard Duelist")["legal"]
    place = f"{stage.server.get('/api/whoami', ana.key)['campaign']['id']}:{ana.client.seat}"
    leave_in_browser(
        ana, "sparks-builds", {place: {"name": "Vessa", "character": duelist}, "other:seat": {"name": "Bo"}}
    )
    ana.page.reload()
    ana.tap(starting("Rage"))
    pick(ana, "Hot Temper")
    assert json.loads(ana.page.evaluate("localStorage['manatable.sparks-builds']")) == {"other:seat": {"name": "Bo"}}

    phone = stage.sit(ana.key, phone=True)
    phone.sees("5 more to finish")
    phone.tap("Choose the rest for me")
    phone.tap("Join the party")
    expect(ana.page.locator(".sparks-building")).to_be_hidden()
    ana.sees(re.compile("Vessa"))
    eventually(lambda: kept(ana, "sparks.character-draft") == [])
