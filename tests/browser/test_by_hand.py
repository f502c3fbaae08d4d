"""The manual verbs, the GM's rulings, and the log."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.plain_server import COMMAND, deal
from tests.support.custom_cards import save_card


@pytest.fixture
def program():
    return COMMAND


def unfold(person, label):
    person.tap(person.dialog.locator("summary", has_text=label))


def test_a_card_is_changed_and_moved_from_its_menu(stage):
    gm = stage.host("plain")
    deal(gm, "", "Foes", battlefield=["Mossback Ox", "Bell-Metal Maul"], library=["Sudden Sap", "Cinder Jab"])
    ox = gm.card("Mossback Ox", gm.page.locator("main"))

    ox.hover()
    expect(gm.page.locator(".peek")).to_contain_text("Creature — Ox")
    ox.click(button="right")
    unfold(gm, "Counters")
    gm.tap("Add counters")
    unfold(gm, "Timed change")
    gm.tap("Change to power: more")
    gm.fill("Gains", "flying")
    gm.tap("Apply the change")
    expect(gm.dialog.locator(".pt")).to_have_text("6/6")
    expect(gm.dialog).to_contain_text("Has flying")
    gm.check_access()
    gm.tap("Tap")
    expect(ox).to_contain_text("Tapped")

    gm.card("Bell-Metal Maul").click(button="right")
    gm.choose("Mossback Ox", menu="Attach to")
    expect(ox.locator(".pt")).to_have_text("9/7")

    gm.drag(ox, gm.button("0 Graveyard"))
    gm.tap(gm.button("1 Graveyard").last)
    gm.tap(gm.card("Mossback Ox", gm.dialog))
    gm.choose("Second from the top", menu="Library")
    gm.tap("By hand")
    gm.tap("Search the library")
    gm.tap(gm.card("Mossback Ox", gm.sheet))
    gm.check_access()
    gm.tap("Done: 1 chosen")
    gm.tap("Hand", gm.sheet)
    expect(gm.page.locator(".hand .name")).to_have_text(["Mossback Ox"])

    gm.tap("By hand")
    gm.tap("Add a card or token…")
    gm.fill("Make one up", "Ogre 3/3 flying")
    gm.tap("Add it")
    expect(gm.card("Ogre")).to_contain_text("3/3")


def test_a_card_switched_to_by_hand_asks_its_player_and_the_question_outlives_a_reload(stage):
    gm = stage.host("plain")
    ana = stage.seat(gm, "Ana", phone=True)
    gm.order({"type": "configure", "hold": 0})
    deal(gm, ana.client.seat, hand=["Follow the Bees"], battlefield=["Orchard Rows", "Orchard Rows"])

    gm.choose("Play Vessa", menu="Play as a character")
    gm.card("Follow the Bees").click(button="right")
    unfold(gm, "The GM's ruling")
    gm.dialog.get_by_label("Play it by hand").click()
    gm.dialog.get_by_role("textbox", name="Ruling").fill("Finds <b>honey</b> instead.")
    gm.tap("Save the ruling")

    expect(ana.card("Follow the Bees")).to_contain_text("Has a ruling")
    ana.long_press(ana.card("Follow the Bees"))
    expect(ana.dialog).to_contain_text("Finds <b>honey</b> instead.")
    expect(ana.dialog.locator(".card")).to_contain_text("By hand")
    ana.check_access()
    ana.tap("Cast Follow the Bees")
    expect(ana.button("It is done")).to_be_visible()
    ana.page.reload()
    ana.tap("Put aside")
    ana.tap(re.compile("^Answer: "))
    ana.tap("It is done")
    expect(ana.button("1 Graveyard").last).to_be_visible()


def test_a_player_taps_a_cards_steps_and_the_gm_keeps_them_as_its_ruling(stage):
    gm = stage.host("plain")
    ana = stage.seat(gm, "Ana", phone=True)
    gm.order({"type": "configure", "hold": 0})
    deal(gm, ana.client.seat)
    text = "Consult the moon, then you gain 3 life."
    omen = save_card(stage.server, gm.key, {"name": "Omen", "cost": "{0}", "type_line": "Instant", "text": text})
    vessa, life = ana.client.view["waiting"][0], ana.page.get_by_role("region", name="Vessa", exact=True)

    def cast():
        gm.order({"type": "add-card", "player": vessa, "card": omen, "zone": "hand"})
        ana.long_press(ana.card("Omen", ana.page.locator(".hand")))
        ana.tap("Cast Omen")

    cast()
    ana.tap("Gain 3 life")
    expect(ana.sheet.get_by_role("list", name="Steps taken")).to_have_text("Gain 3 life")
    ana.check_access()
    ana.tap("It is done")
    gm.tap(gm.button("1 Graveyard").last)
    gm.tap(gm.card("Omen", gm.dialog))
    gm.tap("Save as the ruling")
    expect(gm.button("Remove the ruling")).to_be_visible()

    cast()
    ana.tap("Play the GM's ruling")
    expect(life).to_contain_text("Life 26")
    expect(ana.sheet).to_be_hidden()


def test_the_gm_does_not_wait_for_a_player_who_is_slow_to_answer(stage):
    gm = stage.host("plain")
    ana = stage.server.connect(stage.server.seat(gm.key, "Ana"))
    deal(gm, ana.seat, hand=["Cinder Jab", "Sudden Sap"])
    vessa = ana.catch_up().view["waiting"][0]
    for way_out, held in (("cancel", 2), ("default", 1)):
        gm.order({"type": "force-discard", "target": vessa})
        gm.choose(re.compile("^Answer: "), menu="Play as a character")
        if way_out == "cancel":
            gm.choose(re.compile("^Cancel it"), menu="More for this question")
        else:
            gm.tap("Take the default")
        expect(gm.sheet).to_be_hidden()
        assert ana.catch_up().view["players"][vessa]["counts"]["hand"] == held


def test_chat_whispers_dice_and_the_gms_rewind(stage):
    gm = stage.host("plain")
    ana = stage.seat(gm, "Ana")
    bo = stage.server.connect(stage.server.seat(gm.key, "Bo Peep"))
    deal(gm, ana.client.seat)
    expect(ana.log).to_contain_text("Bo Peep sits down")

    for line in ["/w bo peep the butler did it", "/roll 2d6+1 = 4 6", "<img src=x> hello"]:
        ana.fill("Chat", line)
        ana.page.keyboard.press("Enter")
    expect(gm.log).to_contain_text("Ana: <img src=x> hello")
    expect(gm.log).to_contain_text("4 + 6 + 1 = 11")
    expect(gm.log).not_to_contain_text("butler")
    assert "Ana to Bo Peep: the butler did it" in bo.catch_up().lines

    for amount in (-3, -4):
        gm.order({"type": "life", "target": ana.client.view["waiting"][0], "amount": amount})
    vessa = ana.page.get_by_role("region", name="Vessa", exact=True)
    expect(vessa).to_contain_text("Life 13")
    gm.tap("Rewind…")
    gm.check_access()
    gm.tap(re.compile("^Rewind to here.*20 → 17"))
    gm.sees("2 actions will be set aside")
    gm.tap("Rewind")
    expect(vessa).to_contain_text("Life 20")
    expect(ana.log.locator(".undone")).to_have_count(2)
    gm.tap("Redo")
    expect(vessa).to_contain_text("Life 13")
    gm.tap("Undo")
    expect(vessa).to_contain_text("Life 17")
    gm.order({"type": "life", "target": ana.client.view["waiting"][0], "amount": 1})
    gm.tap("Set aside…")
    gm.tap(re.compile("^Return to just after"))
    gm.sees("1 action will come back")
    gm.tap("Return")
    expect(vessa).to_contain_text("Life 13")
    expect(ana.log.locator(".undone")).to_contain_text("17 → 18")
    gm.tap("Take back the return")
    gm.tap("Return")
    expect(vessa).to_contain_text("Life 18")

    gm.order({"type": "roll", "dice": "d100", "secret": True})
    for secrets in (False, True):
        gm.choose("Save a recap")
        gm.dialog.get_by_label("With the GM's secrets").set_checked(secrets)
        with gm.page.expect_download() as saved:
            gm.tap("Save as Markdown")
        assert saved.value.suggested_filename.startswith("The Long Road recap")
        recap = saved.value.path().read_text(encoding="utf-8")
        assert ("20 → 17" in recap, "d100" in recap, "butler" in recap) == (True, secrets, False)


def test_single_keys_work_until_they_are_turned_off(stage):
    gm = stage.host("plain")
    press = gm.page.keyboard.press
    for key, title in (("/", "Rules"), ("r", "Roll dice"), ("e", "All cards on the table"), ("?", "Keyboard")):
        expect(gm.dialog).to_be_hidden()
        press(key)
        expect(gm.dialog).to_have_accessible_name(title)
        gm.tap("Close")
    press("c")
    gm.page.keyboard.type("wure")
    expect(gm.page.get_by_label("Chat")).to_have_value("wure")
    expect(gm.dialog).to_be_hidden()

    gm.choose("Keyboard")
    gm.dialog.get_by_label("Single-key shortcuts").uncheck()
    gm.tap("Close")
    expect(gm.dialog).to_be_hidden()
    press("c")
    expect(gm.button("Table menu")).to_be_focused()
