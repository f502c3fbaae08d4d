"""Bringing a deck, mending it and seeing the character that it makes."""

import json
import re

import pytest
from playwright.sync_api import expect

PASTED = "Red Mist\n23 Slag Terraces\n4 Cinder Jab\n3 Hot Tempre\n2 <b>Lost</b> Causeway\nSB: 2 Slag Shower"
PRECONS = [
    {"name": "Ferry Folk", "fileName": "FerryFolk_AAA", "code": "AAA", "type": "Theme Deck"},
    {"name": "Kiln Kin", "fileName": "KilnKin_AAA", "code": "AAA", "type": "Intro Pack", "releaseDate": "2011-09-30"},
]
KILN_KIN = {
    "name": "Kiln Kin",
    "mainBoard": [{"name": "Slag Terraces", "count": 27}, {"name": "Kiln Tender", "count": 33}],
}


pytestmark = pytest.mark.usefixtures("services")


def open_deck_page(stage, **device):
    host = stage.visit(stage.server.host_link, **device)
    host.tap(host.page.get_by_role("link", name="Open the deck page"))
    return host


def has_figures(person, **figures):
    for name, value in figures.items():
        expect(person.page.locator(f'[data-figure="{name}"]')).to_have_text(str(value))


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_pasted_list_is_mended_edited_kept_and_exported(stage, phone):
    host = open_deck_page(stage, phone=phone)
    host.fill("Paste a decklist", "https://moxfield.com/decks/abc")
    host.tap("Read the list")
    host.sees("Copy for Arena")
    host.check_access()

    host.fill("Paste a decklist", PASTED)
    host.tap("Read the list")
    has_figures(host, size="27 cards", hp=23, act=2, colors="R")
    host.sees("2 <b>Lost</b> Causeway")
    host.check_access()
    host.tap("Hot Temper")
    host.choose("Stand-in land", menu="More for line 5")
    has_figures(host, size="32 cards", hp=25)
    expect(host.page.get_by_role("complementary")).to_contain_text("30 of 32 cards play themselves")

    host.tap("Add cards")
    host.dialog.locator("input").fill("mossback o")
    host.page.keyboard.press("Enter")
    host.sees("1 in the deck")
    host.tap("Close")
    host.tap("One less Cinder Jab")
    host.tap("One less Slag Terraces")
    host.tap("Undo the last edit")
    host.page.reload()
    has_figures(host, size="32 cards", hp=25, act=3, colors="RG")

    with host.page.expect_download() as download:
        host.choose("Save as text", menu="Export")
    assert download.value.path().read_text() == (
        "// Name: Red Mist\n\nDeck\n23 Slag Terraces\n3 Cinder Jab\n3 Hot Temper\n2 <b>Lost</b> Causeway\n"
        "1 Mossback Ox\n\nSideboard\n2 Slag Shower\n"
    )


def test_a_starter_deck_a_dropped_file_and_a_preconstructed_deck(stage, services):
    host = open_deck_page(stage)
    host.tap(re.compile("Beast Shaper"))
    has_figures(host, size="60 cards", hp=25, act=7, colors="RG")

    dropped = host.page.evaluate_handle(
        """() => {
            const dragged = new DataTransfer();
            dragged.items.add(new File(["Name;Qty\\nChalk Downs;22\\nForest;2\\nNonesuch;1"], "Chalk_Road.csv"));
            return dragged;
        }"""
    )
    host.page.locator(".deck-editor").dispatch_event("drop", {"dataTransfer": dropped})
    host.tap("Keep all as stand-ins")
    has_figures(host, size="25 cards", hp=24)
    expect(host.page.get_by_label("Deck name")).to_have_value("Chalk Road")

    host.tap("Another deck")
    assert not services.requests
    host.tap("Preconstructed decks")
    expect(host.dialog.get_by_role("alert")).to_contain_text("MTGJSON")
    services.replies["/mtgjson/DeckList.json"] = json.dumps({"data": PRECONS}).encode()
    services.replies["/mtgjson/decks/KilnKin_AAA.json"] = json.dumps({"data": KILN_KIN}).encode()
    host.tap("Try again")
    host.fill("Name, set or year", "2011")
    host.sees("1 of 2 decks")
    host.tap(re.compile("Kiln Kin"))
    has_figures(host, size="60 cards", hp=27, act=2, colors="R")
