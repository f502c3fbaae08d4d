"""What is typed outlives a reload, a dropped connection, a second device and a change of mind."""

import json
import re

from playwright.sync_api import expect

from tests.support.binder import a_scene, history, scenes, write
from tests.support.server import eventually

PREPARE = "Scenes and adventures"


def notes(person):
    return person.page.get_by_label("GM notes")


def edit(person, title="The Mill"):
    person.choose(PREPARE)
    person.tap(f"Edit {title}")


def test_two_devices_write_in_one_scene_and_neither_text_is_lost(stage):
    laptop = stage.host("sparks")
    id = write(stage.server, laptop.key, a_scene(notes="A miller"))
    phone = stage.sit(laptop.key, phone=True)
    for device in (laptop, phone):
        edit(device)
    laptop.fill("GM notes", "A ghost")
    expect(notes(phone)).to_have_value("A ghost")

    phone.page.route("**/api/binder/document", lambda route: route.abort())
    phone.fill("GM notes", "An ogre")
    phone.sees("Kept in this browser")
    laptop.fill("GM notes", "Two ghosts")
    laptop.tap("Save the scene")
    eventually(lambda: scenes(stage.server, laptop.key)[id]["notes"] == "Two ghosts")
    phone.page.goto("about:blank")
    phone.page.unroute_all()
    phone.page.go_back()
    edit(phone)
    expect(phone.page.get_by_role("region", name="Two versions")).to_contain_text(re.compile("Two ghosts.*An ogre"))
    phone.check_access()
    phone.tap("Keep what was written elsewhere")
    expect(notes(phone)).to_have_value("An ogre")
    phone.tap("Save the scene")

    laptop.choose("Delete", menu="More for The Mill")
    laptop.sees("No scenes yet")
    laptop.tap("Trash")
    laptop.tap("Bring back The Mill")
    laptop.tap("Close")
    laptop.choose("History", menu="More for The Mill")
    laptop.tap(laptop.dialog.get_by_role("list", name="Versions").get_by_role("button", name="The Mill").last)
    laptop.sees("A miller")
    laptop.tap("Restore this version")
    eventually(lambda: scenes(stage.server, laptop.key)[id]["notes"] == "A miller")
    written = {body["scene"]["notes"] for body in history(stage.server, laptop.key, id)}
    assert written == {"A miller", "A ghost", "Two ghosts", "An ogre"}


def test_an_encounter_and_a_scene_that_an_older_page_kept_are_drafts_after_a_reload(stage):
    gm = stage.host("sparks")
    kept = {f"{gm.key.split('.')[0]}/": {"title": "Left in the browser"}}
    gm.page.evaluate("text => localStorage['manatable.scene-drafts'] = text", json.dumps(kept))
    gm.tap(re.compile("ncounter"))
    gm.fill("Encounter name", "Rats")
    for _ in range(2):
        gm.page.reload()
        gm.choose("Binder and trash")
        expect(gm.dialog.locator(".binder-row b")).to_have_text(["Left in the browser", "Rats"])
    gm.tap("Open Rats")
    expect(gm.page.get_by_label("Encounter name")).to_have_value("Rats")


def test_the_gm_is_asked_before_a_draft_is_passed_over_or_a_scene_loses_its_map(stage):
    gm = stage.host("nor")
    client = stage.server.connect(gm.key)
    client.order({"type": "nor.add-map", "plan": {"name": "Cellar"}})
    (map,) = client.catch_up().view["story"]["gm"]["maps"]
    id = write(stage.server, gm.key, a_scene(notes="A miller", map=map))
    edit(gm)
    gm.page.route("**/api/binder/document", lambda route: route.abort())
    gm.fill("GM notes", "An ogre")
    gm.sees("The table is out of reach")
    elsewhere = a_scene(notes="A miller", text="It is damp.", map=map)
    stage.server.post("/api/binder/document", gm.key, id=id, body=elsewhere, base=1)
    gm.page.unroute_all()
    gm.tap(re.compile("Merge them"))
    expect(gm.page.get_by_role("region", name="Two versions")).to_have_count(0)
    gm.page.go_back()
    gm.tap("Start The Mill")
    gm.tap("Save and start")
    gm.sees("It is damp.")
    assert scenes(stage.server, gm.key)[id]["notes"] == "An ogre"

    gm.choose("Binder and trash")
    gm.choose("Delete", menu="More for Cellar")
    gm.sees("“The Mill” will start without a map")
    gm.tap("Delete")
    gm.tap("Close")
    gm.sees("In the binder: Undo leaves it")
    gm.tap("Undo")
    gm.sees("The last line changed a map")
    gm.tap("Cancel")
    gm.choose(PREPARE)
    gm.tap("Bring the map back")
    expect(gm.dialog).to_contain_text("Cellar")
    expect(gm.button("Bring the map back")).to_have_count(0)
