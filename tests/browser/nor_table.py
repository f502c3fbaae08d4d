"""Steps that NoR's browser tests share."""

import re

from playwright.sync_api import expect

from manatable.starter import starter_decks
from manatable.store.library import open_library
from tests.support.shared import DATA

STARTER_DECK = {
    "name": "Lamps",
    "cards": [{"card": card.key, "count": count} for card, count in starter_decks()[0].entries],
}


def precon(name):
    return (DATA / "decks" / "precon" / f"{name}.txt").read_text(encoding="utf-8")


def make_character(person, deck):
    """`deck` is a starter deck's name or a pasted list."""
    if "\n" in deck:
        person.fill("Paste a decklist", deck)
        person.tap("Read the list")
    else:
        person.tap(re.compile(deck))
    person.tap("Play this deck")
    expect(person.button("Keep this layout")).to_be_visible()
    assert not any(key.startswith("stand-in") for key in person.client.view["cards"])


def keep_layout(person):
    person.tap("Keep this layout")
    expect(person.button("Keep this layout")).to_be_hidden()


def player_of(person):
    return next(player for player in person.client.view["players"].values() if player["mine"])


def sheet_of(person):
    return person.client.view["game"]["characters"][player_of(person)["id"]]


def slip_into_hand(person, data, name):
    """The deal is random, so a test adds the card it plays, to an emptied BOD pile. Returns it on the page."""
    library = open_library(data)
    key = library.find(name).key
    library.close()
    if pile := sheet_of(person)["piles"].get("BOD"):
        person.order({"type": "move", "objects": pile, "zone": "library"})
    before = set(player_of(person)["zones"]["hand"])
    person.order({"type": "add-card", "player": player_of(person)["id"], "card": key, "zone": "hand"})
    for prompt in list(person.client.view["prompts"].values()):
        person.order({"type": "answer", "prompt": prompt["id"], "answer": prompt["question"]["default"]})
    (added,) = set(player_of(person)["zones"]["hand"]) - before
    return person.page.locator(f'[data-ref="{added}"]')


def figure(person, name):
    return person.page.locator("main").get_by_role("button", name=re.compile(f"^{name} ?, (ally|enemy)"))


def choose(person, label):
    person.tap(person.sheet.get_by_role("button", name=re.compile(f"^{label}")))


def type_roll(person, roll, button="Type my roll"):
    person.tap(button)
    person.fill("Your d20", str(roll))
    person.tap("Use my roll")


def wear(person, card):
    person.tap(card)
    choose(person, "Wear it as an Aspect")
    expect(person.page.locator(".nor-seat.mine")).to_contain_text("Aspect")


def call_challenge(gm, who, stat, about):
    gm.tap("Challenge")
    gm.fill("What is at stake", about)
    gm.tap(who)
    gm.tap(gm.dialog.get_by_role("group", name="Stat").get_by_text(stat))
    gm.tap("Call for the roll")


def add_enemy(gm, line):
    gm.tap("Add enemies")
    gm.fill("Make one up", line)
    gm.tap("Add it")
    expect(gm.dialog).to_be_hidden()


def start_fight(gm, *players):
    gm.tap("Start a fight")
    for person in players:
        person.tap("Keep")
    gm.sees("Party turn 1")
