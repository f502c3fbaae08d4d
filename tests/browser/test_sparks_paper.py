"""SPARKS at a real table."""

from playwright.sync_api import expect

from tests.browser.sparks_table import call_check, expect_health, figure, holding, starting


def test_one_laptop_runs_a_table_of_real_cards_and_a_fight_is_played_by_keyboard(stage):
    gm = stage.host("sparks")
    gm.tap("We play with real cards")
    gm.dialog.get_by_label("Name", exact=True).fill("Dagny")
    gm.fill("Character card", "2/1 first strike 1R")
    gm.tap("Join the party")
    gm.tap("Add a character")
    gm.tap("Surprise me")
    expect(gm.button("Spend XP")).to_have_count(2)
    gm.tap("Undo")

    call_check(gm, "Dagny", "Force the gate", "Extreme")
    gm.tap(gm.page.get_by_text("Logic"))
    gm.sees("Logic opposes red")
    expect(gm.page.get_by_label("What the real cards pay", exact=True)).to_have_value("4")
    gm.tap("Discard and succeed")

    gm.tap("Encounters")
    gm.fill("Type an enemy", "Ogre 3/3 flyng 2R")
    gm.tap("Add it")
    gm.sees("Did you mean flying?")
    gm.fill("Type an enemy", "Ogre 3/3 flying 2R")
    gm.tap("Add it")
    gm.tap("Start the fight")
    holding(gm, "Ogre")
    expect(figure(gm, "Ogre")).to_have_accessible_name("Ogre 3/3 flying")
    gm.page.keyboard.press("p")
    holding(gm, "Dagny")
    gm.page.keyboard.press("a")
    expect(gm.button(starting("Ogre"), gm.sheet)).to_be_focused()
    gm.page.keyboard.press("Enter")
    expect(gm.button("Confirm")).to_be_focused()
    gm.page.keyboard.press("Enter")
    gm.sees("2 of 2 have declared")
    gm.page.keyboard.press("n")
    for answer in ("Don't block", "No Rage"):
        gm.tab_to(gm.button(answer))
        gm.page.keyboard.press("Enter")
    expect_health(gm, "Enemy", 8)

    gm.tap(figure(gm, "Dagny"))
    gm.tap("Play a real card…")
    gm.fill("Search cards", "cinder j")
    gm.tap(gm.card("Cinder Jab", gm.dialog))
    gm.tap(starting("Enemy Health"), gm.sheet)
    gm.tap("Confirm")
    expect_health(gm, "Enemy", 6)

    figure(gm, "Dagny").press("m")
    gm.choose("Green", menu="Search for a land")
    expect(gm.log).to_contain_text("Dagny searches for land")

    gm.tap("End scene…")
    gm.tap("End the scene")
    gm.tap("Spend XP")
    gm.tap(starting("Swap a card"))
    expect(gm.dialog).to_contain_text("Dagny has 0 XP")
    gm.tap("Close")

    gm.page.evaluate("window.print = () => {}")
    gm.choose("Print character sheets")
    expect(gm.page.locator(".printout")).to_contain_text("starts a fight with 3 mana")


def test_a_wilder_on_a_phone_names_a_real_pet_while_the_shared_screen_shows_the_wheel(stage):
    gm = stage.host("sparks")
    bo = stage.seat(gm, "Bo", phone=True)
    bo.tap("I have real cards")
    bo.fill("Character card", "Elf Scout 2/2 1G")
    bo.dialog.get_by_label("Bonus ability").select_option("wilder")
    bo.tap("Join the party")
    bo.tap("Name the pet…")
    bo.fill("Make one up", "Wolf 2/2 1G")
    bo.tap("Add it")
    expect(bo.card("Wolf")).to_be_visible()

    screen = stage.seat(gm, "Screen", spectator=True)
    screen.page.goto(screen.page.url + "/tv")
    call_check(gm, "Bo", "Calm the horses", "Hard")
    expect(screen.page.get_by_role("group", name="Motivations")).to_contain_text("Community −1")
    screen.check_access()


def test_enter_adds_the_enemy_whose_name_was_begun(stage):
    gm = stage.host("sparks")
    gm.tap("Add a character")
    gm.tap("Surprise me")
    gm.tap("Encounters")
    gm.fill("Type an enemy", "peat sha")
    gm.page.keyboard.press("Enter")
    gm.tap("Start the fight")
    expect(figure(gm, "Peat Shambler")).to_be_visible()
