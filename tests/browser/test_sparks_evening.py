"""A whole evening of SPARKS in the Innistrad block."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sparks_table import (
    attack,
    build,
    call_check,
    cast,
    expect_health,
    figure,
    holding,
    in_hand,
    pick,
    starting,
)
from tests.support.library import copy_library, innistrad_library

RED = ("Pillar of Flame", "Geistflame", "Brimstone Volley", "Fling", "Uncanny Speed", "Guise of Fire")
WHITE = ("Moment of Heroism", "Bar the Door", "Break of Day", "Skillful Lunge", "Zealous Strike", "Righteous Blow")
BLUE = ("Divination", "Think Twice", "Ghostform", "Artful Dodge", "Crippling Chill", "Spectral Flight")
BLACK = ("Bump in the Night", "Dead Weight", "Tragic Slip", "Necrobite", "Death Wind", "Undying Evil")
GREEN = ("Prey Upon", "Ranger's Guile", "Wild Hunger", "Spidery Grasp", "Travel Preparations", "Snare the Skies")


@pytest.fixture
def innistrad(data):
    copy_library(data, "innistrad")


def ready_made(gm, name, character, bonus, *cards):
    """A character that the GM plays, brought along from an earlier evening."""
    keys = [innistrad_library().find(card).key for card in (character, *cards)]
    gm.order({"type": "sparks.create-character", "name": name, "bonus": bonus, "card": keys[0], "support": keys[1:]})


def passes(gm, *names):
    for name in names:
        holding(gm, name)
        gm.tap("Pass")


def test_an_evening_in_innistrad(innistrad, stage):
    gm = stage.host("sparks")
    gm.order({"type": "configure", "hold": 0})
    gm.tap("World")
    gm.tap("Innistrad block")
    expect(gm.dialog.get_by_label("Avacyn Restored")).to_be_checked()
    gm.check_access()
    gm.tap("Close")

    ana, bo = stage.seat(gm, "Ana"), stage.seat(gm, "Bo", phone=True)
    pick(ana, "Fiend Hunter")
    expect(ana.page.get_by_role("region", name="Not legal here")).to_contain_text("is uncommon")
    ana.check_access()
    build(ana, "Kruin Striker", "Rage", *RED)
    bo.check_access()
    build(bo, "Moorland Inquisitor", "Evasion", *WHITE)
    ready_made(gm, "Cy", "Alchemist's Apprentice", "savant", *BLUE, "Thought Scour")
    ready_made(gm, "Di", "Vampire Interloper", "prayer", *BLACK, "Skeletal Grimace")
    ready_made(gm, "Ed", "Avacyn's Pilgrim", "wilder", *GREEN, "Darkthicket Wolf")

    # Two checks. The GM accepts Ana's reason, but not Bo's: Ambition opposes white, so it costs 3.
    call_check(gm, "Ana", "Kick in the chapel door", "Hard")
    ana.tap(starting("Freedom"))
    ana.tap(ana.page.locator(".sparks-tile.lit"))
    ana.tap(ana.card("Guise of Fire"))
    ana.tap("Discard 1 card and succeed")
    gm.tap("Agree with Ana")
    call_check(gm, "Bo", "Talk down the mob", "Hard")
    bo.tap(starting("Order"))
    bo.check_access()
    bo.tap("Discard 1 card and succeed")
    expect(gm.button("Agree with Bo")).to_be_visible()
    gm.check_access()
    gm.choose(starting("It is Ambition"), menu="Rule otherwise for Bo")
    bo.sees("Hard 2 + 1 = 3")
    bo.tap("Discard 3 cards and succeed")

    # The party costs 2 + 2 + 2 + 2 + 1 = 9, so a standard encounter costs 5 or 6.
    gm.tap("Encounters")
    pick(gm, "Markov Patrician")
    gm.tap("How many Markov Patrician: more")
    gm.sees("Budget 6 of 5–6")
    gm.check_access()
    gm.tap("Start the fight")
    holding(gm, "Markov Patrician")
    attack(gm, "Bo")
    passes(gm, "Markov Patrician 2")
    ana.choose(starting("Discard Brimstone Volley"), menu="Rage")
    ana.sees("Rage: +3 on next damage")
    cast(ana, "Pillar of Flame", "Enemy Health")
    bo.tap("Pass")
    passes(gm, "Cy", "Di", "Ed")
    gm.sees("7 of 7 have declared")
    for person in (gm, bo):
        person.check_access()
    gm.tap("Resolve round 1")
    expect(bo.sheet).to_contain_text("Discard a card to evade?")
    bo.tap(bo.sheet.locator(".option").first)
    gm.sees("Round 2")
    expect_health(ana, "Enemy", 10 - (2 + 3))
    expect_health(ana, "Party", 20)

    passes(gm, "Markov Patrician", "Markov Patrician 2", "Cy")
    holding(gm, "Di")
    cast(gm, "Bump in the Night", "Enemy Health")
    holding(gm, "Ed")
    gm.tap(figure(gm, "Darkthicket Wolf"))
    gm.tap(starting("Attack with"), gm.sheet)
    gm.tap(figure(gm, "Markov Patrician 2"))
    gm.tap("Confirm")
    for player in (ana, bo):
        player.tap("Pass")
    gm.sees("7 of 7 have declared")
    gm.tap("Resolve round 2")
    gm.tap("Don't block")
    ana.sees("The enemy is beaten.")
    gm.tap("End the scene…")
    gm.tap("End the scene")
    expect(ana.page.locator(".hand .card")).to_have_count(6)

    # A hard encounter costs 9, and its leader has +5 toughness against five characters.
    gm.tap("Encounters")
    gm.tap("Hard")
    pick(gm, "Rotting Fensnake")
    gm.dialog.get_by_label("Leader").check()
    gm.tap("Add an enemy")
    pick(gm, "Night Revelers")
    gm.dialog.get_by_label("Hidden").last.check()
    gm.tap(gm.button("Add a spell").last)
    pick(gm, "Geistflame")
    gm.sees("Budget 9 of 9")
    gm.fill("Encounter name", "The mill pond")
    gm.tap("Save for later")
    gm.tap("Encounters")
    gm.tap("Start The mill pond")
    expect(figure(ana, "Rotting Fensnake")).to_contain_text("5/6")
    expect_health(bo, "Enemy", 15)
    holding(gm, "Rotting Fensnake")
    attack(gm, "Ana")
    attack(ana, "Rotting Fensnake")
    bo.tap("Pass")
    passes(gm, "Cy", "Di", "Ed")
    gm.tap("Resolve round 1")
    gm.tap(starting("Block with Rotting Fensnake"))
    ana.tap("No Rage")
    expect(figure(bo, "Ana")).to_have_accessible_name(re.compile("Down until life gain"))
    expect_health(ana, "Party", 15)
    assert "Revelers" not in ana.page.content() + bo.page.content()
    gm.tap(re.compile("Reveal Night Revelers"))
    expect(figure(ana, "Night Revelers")).to_be_visible()

    gm.tap("End scene…")
    gm.dialog.get_by_label("A new day begins").check()
    gm.tap("End the scene")
    expect_health(bo, "Party", 20)
    ana.sees("Day 2")

    # 1 XP for the standard encounter and 2 for the hard one.
    ana.tap("Spend XP")
    expect(ana.dialog).to_contain_text("Ana has 3 XP")
    ana.tap(starting("Upgrade Rage"))
    ana.tap(ana.card("Fling", ana.dialog))
    pick(ana, "Thunderbolt")
    expect(ana.dialog).to_contain_text("Ana has 1 XP")
    ana.check_access()
    ana.tap("Refund")
    ana.tap(starting("One more card"))
    pick(ana, "Thunderbolt")
    expect(ana.dialog).to_contain_text("Ana has 0 XP")
    ana.tap("Close")
    expect(in_hand(ana, "Thunderbolt")).to_be_visible()
    expect(in_hand(ana, "Fling")).to_be_visible()
