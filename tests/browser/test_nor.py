"""NoR, played through in the browser."""

import re

from msgspec import convert
from playwright.sync_api import expect

from manatable.cards.importer import import_files
from manatable.cards.model import Card
from tests.browser import nor_table as nor
from tests.support.library import SET_FILES
from tests.support.shared import needs_real_data

CORE_SET = SET_FILES / "M20.json.gz"
PRECONS = ("m20-Sorin_Vampire_Lord", "m20-Vivien_Nature_s_Avenger", "m20-Ajani_Inspiring_Leader")
CELLAR = {
    "name": "The cellar",
    "sketch": ["#############", "#....#......#", "#...@+......#", "#....#......#", "#############"],
}


def open_table(stage, hold=0):
    gm = stage.host("nor")
    gm.order({"type": "configure", "hold": hold})
    return gm


def known_to(person):
    """A card's JSON may or may not spell out a default, so cards are compared decoded."""
    view = person.client.view
    return view | {"cards": {key: kept | {"card": convert(kept["card"], Card)} for key, kept in view["cards"].items()}}


@needs_real_data
def test_a_first_scene_survives_a_kill_and_its_attack_can_be_undone(stage, data):
    import_files(data, [CORE_SET])
    decks, aspect = map(nor.precon, PRECONS[:2]), "Walking Corpse"
    gm = open_table(stage, hold=0.2)
    ana, bo = stage.join(gm, "Ana"), stage.join(gm, "Bo", phone=True)
    for person, deck in zip((ana, bo), decks, strict=True):
        nor.make_character(person, deck)
        nor.keep_layout(person)
        assert sum(nor.sheet_of(person)["scores"].values()) == 12

    nor.call_challenge(gm, "Bo", "CHA", "Calm the dog")
    expect(bo.sheet).to_contain_text("Calm the dog")
    nor.type_roll(bo, 19)
    expect(gm.log).to_contain_text("Bo succeeds: Calm the dog")

    nor.wear(ana, nor.slip_into_hand(ana, data, aspect))
    nor.add_enemy(gm, "Hound 4/2")
    nor.start_fight(gm, ana, bo)
    bo.tap("End my turn")
    life = nor.player_of(ana)["life"]
    ana.tap(nor.figure(ana, "Hound"))
    expect(ana.sheet).to_contain_text("2 dealt − 2 toughness + 1 = 1")
    nor.type_roll(ana, 12)
    expect(nor.figure(bo, "Hound")).to_contain_text("4/2/1")
    expect(gm.log).to_contain_text("Recoil")
    expect(gm.page.locator("[aria-current=step]")).to_have_text("Main 2")
    assert nor.player_of(ana)["life"] < life

    views = [known_to(person) for person in (gm, ana, bo)]
    stage.server.restart()
    assert [known_to(person) for person in (gm, ana, bo)] == views
    gm.page.reload()
    gm.tap("Undo")
    for person in (gm, ana, bo):
        expect(nor.figure(person, "Hound")).to_contain_text("4/2/2")
    assert nor.player_of(ana)["life"] == life
    expect(ana.page.locator(".nor-seat.mine")).to_contain_text("Aspect")


@needs_real_data
def test_an_evening_with_three_preconstructed_decks(stage, data):
    import_files(data, [CORE_SET])
    gm = open_table(stage)
    ana, bo, cy = party = [stage.seat(gm, name, phone=name == "Cy") for name in ("Ana", "Bo", "Cy")]
    for person, deck in zip(party, PRECONS, strict=True):
        nor.make_character(person, nor.precon(deck))
        nor.keep_layout(person)

    # The tavern: Bo charges, Cy scries, and Ana fails a Challenge and buys a reroll.
    bo.tap(re.compile("^Charge"))
    cy.tap(re.compile("^Scry"))
    nor.type_roll(cy, 3)
    expect(cy.sheet).to_contain_text("Scry 3")
    cy.check_access()
    cy.tap(cy.sheet.locator(".btn.primary"))
    expect(gm.log).to_contain_text("Cy scries 3")
    gm.tap("Next turn")
    bo.sees("4 passive mana")
    card = nor.slip_into_hand(ana, data, "Walking Corpse")
    nor.call_challenge(gm, "Ana", "BOD", "Shift the barrels")
    expect(ana.sheet).to_contain_text("Shift the barrels")
    nor.choose(ana, "Walking Corpse")
    ana.check_access()
    nor.type_roll(ana, 2)
    nor.choose(gm, r"\+2")
    expect(ana.sheet).to_contain_text("Short by")
    ana.check_access()
    nor.type_roll(ana, 18, "Type my reroll")
    expect(gm.log).to_contain_text("Ana succeeds: Shift the barrels")

    # The cellar door: wood, two inches, so power 2 breaks it outright.
    nor.wear(ana, card)
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    expect(nor.figure(ana, "Ana")).to_be_visible()
    ana.tap(re.compile("^Ana's Token"))
    nor.choose(ana, "Wood door")
    ana.check_access()
    ana.tap("Confirm")
    expect(gm.log).to_contain_text("Ana destroys Wood door")

    # A ghoul bites Ana, which the table offers to the GM as a fight.
    nor.add_enemy(gm, "Ghoul 1/3")
    board = gm.client.view["game"]["map"]["board"]
    ghoul = next(it["id"] for it in board["figures"] if it["foe"])
    gm.order({"type": "nor.place-figure", "map": board["id"], "figure": ghoul, "at": [5.5, 2.5]})
    gm.order({"type": "damage", "target": nor.player_of(ana)["body"], "amount": 1, "source": ghoul})
    gm.sees("Ana took nonlethal damage")
    gm.check_access()
    nor.start_fight(gm, *party)
    expect(ana.page.locator(".hand .card")).to_have_count(8)

    # Ana readies an attack; once the others and the GM have had Main 1, it backfires on her.
    life = nor.player_of(ana)["life"]
    ana.tap(nor.figure(ana, "Ghoul"))
    expect(ana.sheet).to_contain_text("Recoil to Ana")
    ana.check_access()
    nor.type_roll(ana, 1)
    for person in (bo, cy):
        person.tap("End my turn")
    cy.check_access()
    gm.tap("Next phase")
    expect(ana.sheet).to_contain_text("Backfire")
    ana.tap("Keep the 1")
    ana.tap("I rolled 4")
    ana.tap("Keep the 4")
    gm.check_access()
    gm.tap("Reverse it")
    expect(gm.log).to_contain_text("Ana's Aspect, Walking Corpse, is dismissed")
    assert nor.player_of(ana)["life"] == life - 1

    # Back to Passive, and Bo swaps a card for the next game session.
    gm.tap("End the fight")
    for person in party:
        nor.keep_layout(person)
    hp = nor.sheet_of(bo)["hp"]
    bo.choose("Change the deck", menu="More for Bo")
    bo.tap("One more Forest")
    bo.check_access()
    bo.tap("Hand it in")
    expect(gm.log).to_contain_text("Bo hands in a deck")
    gm.choose("Start a new game session", menu="More for the GM")
    gm.tap("Start it")
    nor.keep_layout(bo)
    assert nor.sheet_of(bo)["hp"] == hp + 1
    assert nor.sheet_of(ana)["ap"] == nor.sheet_of(ana)["act"]


def test_a_routine_attack_spell_summon_or_check_takes_at_most_three_taps_on_a_phone(stage, data):
    gm = open_table(stage)
    ana = stage.seat(gm, "Ana", phone=True)
    nor.make_character(ana, "Powder Monkey")
    ana.check_access()
    nor.add_enemy(gm, "Scarecrow 0/9")
    nor.start_fight(gm, ana)
    me = nor.player_of(ana)
    gm.order({"type": "set-number", "target": me["id"], "label": "AP", "value": 0})
    gm.order({"type": "counters", "target": me["body"], "kind": "+1/+1", "count": 2})
    gm.order({"type": "add-mana", "player": me["id"], "mana": "R"})
    jab = nor.slip_into_hand(ana, data, "Cinder Jab")
    ana.check_access()

    gm.order({"type": "nor.challenge", "players": [me["id"]], "stat": "BOD", "about": "Keep your feet"})
    with ana.counting_taps() as taps:
        ana.tap("Roll")
        expect(gm.log).to_contain_text(re.compile("Ana (succeeds|fails): Keep your feet"))
    assert taps.count == 1

    gm.order({"type": "add-mana", "player": me["id"], "mana": "WWW"})
    with ana.counting_taps() as taps:
        ana.tap(nor.slip_into_hand(ana, data, "Lamplit Warden"))
        nor.choose(ana, "Summon it")
        expect(nor.figure(gm, "Lamplit Warden")).to_be_visible()
    assert taps.count == 2

    for first, line in ((jab, "Ana casts Cinder Jab at Scarecrow"), (nor.figure(ana, "Ana"), "Ana attacks Scarecrow")):
        with ana.counting_taps() as taps:
            ana.tap(first)
            nor.choose(ana, "Scarecrow")
            expect(ana.sheet).to_contain_text("Damage to Scarecrow")
            ana.check_access()
            ana.tap("Roll")
            expect(gm.log).to_contain_text(line)
        assert taps.count == 3
        for prompt in list(gm.client.view["prompts"]):
            gm.order({"type": "answer", "prompt": prompt, "answer": {}})


def test_the_keyboard_alone_arranges_the_piles_and_attacks(stage):
    gm = open_table(stage)
    ana = stage.seat(gm, "Ana")
    nor.make_character(ana, "60 Chalk Downs\n")
    keys = ana.page.keyboard

    def press(locator):
        ana.tab_to(locator)
        keys.press("Enter")

    press(ana.page.locator('[data-stat="BOD"] .card').first)
    press(ana.button("Move to CHA"))
    press(ana.button("Keep this layout"))
    expect(gm.log).to_contain_text("BOD 1, ARC 2, TCH 2, REF 2, KNO 2, CHA 3")

    nor.add_enemy(gm, "Rat 1/1")
    gm.order({"type": "add-card", "player": nor.player_of(ana)["id"], "line": "Pebble", "count": 5})
    gm.tap("Start a fight")
    press(ana.button("Done: 4 chosen"))
    press(ana.button("Keep"))
    ana.sees("Party turn 1")
    press(nor.figure(ana, "Ana"))
    press(ana.sheet.get_by_role("button", name=re.compile("^Rat")))
    press(ana.button("Roll"))
    expect(gm.log).to_contain_text("Ana attacks Rat")


def test_one_laptop_runs_a_paper_table_and_prints_its_sheets(stage):
    gm = open_table(stage)
    gm.tap("Add a character")
    gm.fill("Character's name", "Pat")
    gm.tap(gm.dialog.get_by_text("I have real cards"))
    gm.tap(re.compile("^green", re.IGNORECASE))
    gm.tap(gm.dialog.get_by_text("I roll real dice"))
    gm.check_access()
    gm.tap("Join the party")
    nor.add_enemy(gm, "Ogre 3/4")
    gm.tap("Play Pat")
    gm.check_access()
    gm.tap("Start a fight")
    gm.sees("Party turn 1")

    gm.tap("Play a card")
    gm.fill("A creature", "5/5 flying")
    gm.tap("Cast it")
    nor.choose(gm, "Wear it as an Aspect")
    expect(nor.figure(gm, "Pat")).to_contain_text("5/5/20")
    gm.tap("Cast by hand")
    gm.tap("Choose a target")
    gm.tap(nor.figure(gm, "Ogre"))
    gm.tap("I rolled 20")
    expect(nor.figure(gm, "Ogre")).to_contain_text("3/4/1")
    with gm.counting_taps() as taps:
        gm.tap("Deal damage: 3")
        gm.tap(nor.figure(gm, "Ogre"))
        gm.tap("I rolled 10")
        expect(nor.figure(gm, "Ogre")).to_contain_text("3/4/0")
    assert taps.count == 3
    gm.check_access()

    gm.choose("Print the sheet and Token", menu="More for Pat")
    gm.page.emulate_media(media="print")
    expect(gm.page.locator(".printout")).to_contain_text("[0/0/0]")
    expect(gm.page.locator(".table")).to_be_hidden()
    gm.check_access()

    gm.page.emulate_media(media="screen")
    gm.choose("Print the rules card")
    expect(gm.page.locator(".printout")).to_contain_text("Backfire, d20")
    gm.page.emulate_media(media="print")
    assert gm.printed_pages() == 1
