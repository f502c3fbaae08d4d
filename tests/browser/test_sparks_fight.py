"""A SPARKS fight under each campaign option, in a crowd, and by hand."""

import re

from playwright.sync_api import expect

from manatable.starter import starter_card
from tests.browser.sparks_table import attack, expect_health, figure, holding, in_hand, starting

CARDS = ("Slag Shower", "Cinder Jab", "Hot Temper", "Rash Insight", "Ember Swift", "Bellows Heart")


def duelist(person, name):
    """A 2/1 with first strike."""
    character, *support = (starter_card(card).key for card in ("Forgeyard Duelist", *CARDS))
    create = {"type": "sparks.create-character", "name": name, "bonus": "evasion"}
    person.order({**create, "card": character, "support": support})


def start(gm, *enemies, **how):
    gm.order({"type": "configure", "hold": 0})
    gm.order({"type": "sparks.start-fight", "encounter": {"name": "A test", "enemies": enemies, **how}})


def by_hand(person, name, verb, choice=None):
    figure(person, name).press("m")
    if choice:
        person.choose(choice, menu=verb)
    else:
        person.tap(verb)
    expect(person.page.locator("dialog[open]")).to_have_count(0)


def test_nine_figures_fit_the_field_and_the_gm_moves_them_by_hand(stage):
    gm = stage.host("sparks")
    for name in ("Ana", "Bo", "Cy", "Di"):
        duelist(gm, name)
    start(gm, {"line": "Barrow Wight 3/2 lifelink 2B", "count": 5}, in_melee=True)
    holding(gm, "Barrow Wight")
    by_hand(gm, "Ana", "Go down")
    by_hand(gm, "Barrow Wight 2", "Tap")
    by_hand(gm, "Bo", "Place", "Apart")
    attack(gm, "Cy")
    gm.sees("1 of 7 have declared")
    scroller = gm.page.locator(".table-scroll")
    assert scroller.evaluate("it => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]") == [0, 0]
    gm.check_access()

    holding(gm, "Barrow Wight 3")
    gm.tap("Attack")
    gm.tap(figure(gm, "Bo"))
    expect(gm.sheet).to_contain_text("Barrow Wight 3 moves into melee with Bo")
    expect(gm.sheet).to_contain_text("Could block: Bo")
    gm.tap("Cancel")

    gm.tap(starting("20 Party Health"))
    gm.tap("Gain")
    expect(gm.dialog).to_be_hidden()
    expect_health(gm, "Party", 21)
    expect(gm.log).to_contain_text("Ana stands up")
    by_hand(gm, "Barrow Wight 5", "Flees the fight")
    expect(figure(gm, "Barrow Wight 5")).to_have_count(0)
    by_hand(gm, "Cy", "Use hexproof")
    expect(figure(gm, "Cy")).to_have_accessible_name(re.compile("Hexproof used"))


def test_the_four_campaign_options_change_play_on_a_phone(stage):
    gm = stage.host("sparks")
    ana = stage.seat(gm, "Ana", phone=True)
    duelist(ana, "Ana")
    gm.choose("Campaign options")
    for option, choice in (
        ("Spells, once cast", "Return to hand"),
        ("Move", "Costs the action"),
        ("Round", "Choose on your turn"),
        ("Major plot point", "Any number of XP"),
    ):
        gm.dialog.get_by_role("combobox", name=starting(option)).select_option(label=choice)
        expect(gm.log).to_contain_text(f"{option}:")
    gm.tap("Any number of XP: more")
    expect(gm.log).to_contain_text("Major plot point: 2")
    gm.tap("Close")
    gm.tap("Give XP")
    gm.tap("Major plot point")
    gm.tap("Give it")
    ana.sees("2 XP")

    start(gm, {"line": "Ogre 3/3 2R"})
    gm.tap("Begin round 1")
    ana.tap(in_hand(ana, "Cinder Jab"))
    ana.tap(starting("Enemy Health"), ana.sheet)
    ana.tap("Confirm")
    expect_health(ana, "Enemy", 8)
    expect(in_hand(ana, "Cinder Jab")).to_be_visible()
    expect(gm.log).to_contain_text("Ana casts Cinder Jab at Enemy Health")

    ana.tap(figure(ana, "Ana"))
    expect(ana.sheet).to_contain_text("Move into melee first")
    ana.tap("Leave it")
    ana.tap("Move")
    ana.tap(starting("Close with Ogre"), ana.sheet)
    holding(gm, "Ogre")
    expect(gm.page.get_by_role("region", name="Melee")).to_contain_text("Ana")
    gm.tap("Pass")
    with ana.counting_taps() as taps:
        ana.tap("Attack")
        ana.tap(figure(ana, "Ogre"))
        ana.tap("Confirm")
    assert taps.count == 3
    gm.tap("Don't block")
    expect_health(ana, "Enemy", 6)
    ana.check_access()
