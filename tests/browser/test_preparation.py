import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.binder import scenes

PREPARE = "Scenes and adventures"


def story(person):
    return person.page.get_by_role("region", name="The story")


def test_a_gm_writes_a_scene_rehearses_it_and_plays_it(stage):
    gm = stage.host("sparks")
    ana = stage.seat(gm, "Ana", phone=True)
    gm.choose(PREPARE)
    gm.tap(re.compile("Load “The King"))
    ana.tap("Take a ready-made character")
    ana.tap(re.compile("Dagny Flint"))

    gm.tap("New scene")
    gm.fill("Title", "The <b>Mill</b>")
    gm.fill("Read aloud", "The sails turn without wind.")
    gm.fill("GM notes", "The miller is the ogre.")
    gm.tap("Add a fight")
    gm.tap("Enemy from a stat line")
    gm.fill("Stat line", "Ogre 3/3 2R")
    gm.fill("Read on success", "Flour settles.")
    gm.tap("Enemy from a card")
    gm.fill("Type an enemy", "bilge adder")
    gm.tap(gm.card("Bilge Adder", gm.dialog))
    expect(gm.button("Remove Bilge Adder")).to_be_visible()
    gm.sees(re.compile(r"Budget \d+ of"))
    gm.fill("The party is surprised if", "forwarned")
    gm.sees("Did you mean “forewarned”?")
    gm.fill("The party is surprised if", "")
    Image.new("RGB", (64, 36), "teal").save(picture := io.BytesIO(), "PNG")
    upload = {"name": "mill.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    gm.dialog.locator("input[type=file]").first.set_input_files(upload)
    expect(gm.button("Remove the picture")).to_be_visible()
    gm.sees("Draft saved")
    gm.check_access()
    gm.page.reload()
    gm.choose(PREPARE)
    gm.tap("Finish The <b>Mill</b>")
    gm.tap("Save the scene")

    gm.tap("Rehearse")
    gm.sees("This is a rehearsal")
    gm.choose(PREPARE)
    gm.tap("Start A Cold Morning")
    expect(story(gm)).to_contain_text("Windfall wakes up")
    expect(story(ana)).to_have_count(0)
    gm.tap("Start over")
    expect(story(gm)).to_have_count(0)
    gm.sees("This is a rehearsal")
    stage.server.restart()
    gm.sees("This rehearsal is over")
    gm.tap("Back to the real table")
    expect(story(gm)).to_have_count(0)

    gm.choose(PREPARE)
    gm.tap("Start The <b>Mill</b>")
    expect(story(ana)).to_contain_text("The <b>Mill</b>")
    expect(story(ana).locator("img")).to_have_js_property("naturalWidth", 64)
    assert not re.search("miller|Ogre|Flour|Windfall wakes", "".join(ana.client.received))
    gm.tap("Undo")
    expect(story(ana)).to_have_count(0)
    gm.choose("Redo")
    gm.tap("Scenes")
    gm.tap("Start it")
    ana.sees("Ogre")
    gm.check_access()
    expect(ana.button("Fold the story away")).to_be_visible()
    ana.tap("Wait, I respond")
    expect(ana.button("Show the story")).to_be_visible()
    expect(gm.button("Fold the story away")).to_be_visible()
    ana.tap("Carry on")
    gm.tap("Won")
    expect(story(ana)).to_contain_text("Flour settles.")

    ben = stage.server.connect(stage.server.seat(gm.key, "Ben"))
    ben.order({"type": "take-hero", "hero": ben.view["story"]["heroes"][0]["id"]})
    gm.tap("Paths: go to any scene")
    gm.tap("1 to look at")
    gm.sees("No way through the story leads to this scene")
    gm.tap(gm.dialog.locator(".prep-paths-scene", has_text="The Orchard Road"))
    gm.tap("Start", gm.dialog)
    gm.tap(gm.page.locator("summary", has_text="The smallest goblin"))
    gm.tap("Ask the party")
    ana.tap("Share your lunch with her")
    expect(story(gm)).to_contain_text("Waiting for Ben")
    ana.check_access()
    gm.tap("Call the vote")
    assert "The Warren" not in "".join(ana.client.catch_up().received)
    gm.tap("Start “The Warren”", story(gm))
    expect(story(ana)).to_contain_text("The Warren")


def test_an_adventure_is_edited_on_its_map_exported_and_imported(stage, tmp_path):
    gm = stage.host("nor")
    gm.choose(PREPARE)
    gm.tap(re.compile("Load “The Bell"))
    gm.sees("6. Rain")
    expect(gm.button(re.compile("Load “The Bell"))).to_have_count(0)
    gm.tap("Edit Evensong")
    # The middle of a map of 17 by 9 squares.
    gm.tap(re.compile("Place on the map"))
    gm.check_access()
    gm.fill("GM notes", "Ring it **twice**.")
    gm.tap("Save the scene")
    gm.choose("Print", menu="More for Evensong")
    expect(gm.page.locator(".printout strong")).to_have_text("twice")
    for printed in ("Still the bell ARC against", "2 × Bell-Rope Eel", "Health 1", "Tithe of Marrow deals 4 damage"):
        expect(gm.page.locator(".printout")).to_contain_text(printed)
    assert gm.printed_pages() <= 2
    gm.tap("Read it through")
    expect(gm.dialog.get_by_role("article")).to_have_count(6)
    expect(gm.dialog).to_contain_text("2 × Bell-Rope Eel")
    gm.tap("Close")
    with gm.page.expect_download() as download:
        gm.tap("Export")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    other = stage.host("nor", "Another table", phone=True)
    other.choose(PREPARE)
    other.dialog.locator("input[type=file]").set_input_files(file)
    other.sees("6. Rain")
    other.check_access()
    assert list(scenes(stage.server, other.key).values())[4]["parts"][3]["enemies"][0]["at"][0] == 8.5
