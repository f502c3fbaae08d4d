import io
import re
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.card_files import all_printings, as_lines, mtgjson_card, mtgjson_set, scryfall_card
from tests.support.card_services import ALL_PRINTINGS, Reply, scryfall_error

PICTURED, PLAIN = mtgjson_card("Zyx Heron", text="Vigilance"), mtgjson_card("Zyx Newt", text="Reach")


pytestmark = pytest.mark.usefixtures("services")


def picture_path(card):
    printing = card["identifiers"]["scryfallId"]
    return f"/pictures/normal/front/{printing[0]}/{printing[1]}/{printing}.jpg"


def results(person):
    return person.page.get_by_role("list", name="Cards found").locator("[data-card]")


def test_the_host_downloads_cards_in_one_click_and_turns_pictures_on(stage, services):
    body, gate = services.offer_mtgjson(all_printings(mtgjson_set("AAA", [PICTURED, PLAIN]))), threading.Event()
    services.replies[ALL_PRINTINGS] = [Reply(body, cut_at=100, gate=gate), body]
    picture = io.BytesIO()
    Image.new("RGB", (488, 680), "teal").save(picture, "JPEG")
    services.replies[picture_path(PICTURED)] = picture.getvalue()
    services.replies[picture_path(PLAIN)] = scryfall_error(400, "No.")

    host = stage.visit(stage.server.host_link)
    host.tap("Download real cards")
    expect(host.page.get_by_role("progressbar", name="Downloading from MTGJSON")).to_have_attribute("value", "100")
    host.check_access()
    gate.set()
    host.sees("Imported 2 cards in 2 printings")

    host.tap(host.page.get_by_label("Show card pictures"))
    host.tap(host.page.get_by_role("link", name="Search and make cards"))
    host.fill("Search cards", "zyx")
    expect(host.card("Zyx Heron").get_by_role("img", name="Zyx Heron")).to_be_visible()
    expect(host.card("Zyx Newt").locator("img")).to_have_count(0)
    expect(host.card("Zyx Newt")).to_contain_text("Reach")

    guest = stage.join(stage.host("sparks"), "Ana", phone=True)
    guest.choose("Card library")
    guest.fill("Search cards", "zyx")
    guest.tap(guest.card("Zyx Heron"))
    expect(guest.dialog.get_by_role("img", name="Zyx Heron")).to_be_visible()
    expect(guest.dialog).to_contain_text("Vigilance")


def test_offline_the_host_is_told_so_and_imports_a_file(stage, services):
    services.go_offline()
    host = stage.visit(stage.server.host_link, phone=True)
    host.tap("use Scryfall instead")
    host.sees("Scryfall cannot be reached")
    with host.page.expect_file_chooser() as chooser:
        host.tap("Import a file")
    content = as_lines([scryfall_card("Zyx Heron"), {"name": "Not a card"}])
    chooser.value.set_files({"name": "mine.jsonl", "mimeType": "text/plain", "buffer": content})
    host.sees("1 real card, besides")
    host.sees("1 skipped")
    host.check_access()


def test_a_gm_makes_a_card_and_a_player_finds_it_on_a_phone(stage):
    gm = stage.host("sparks")
    gm.choose("Card library")
    gm.tap("New custom card")
    preview = gm.page.get_by_role("region", name="Preview")
    gm.page.get_by_label("Name", exact=True).fill("<b>Zyx</b> Ogre")
    gm.fill("Cost", "2Q")
    gm.sees("not a mana cost")
    gm.fill("Cost", "2R")
    gm.fill("Type", "creature - ogre")
    gm.fill("Rules text", "Haste\n~ sings a song.")
    expect(preview).to_contain_text("Creature — Ogre")
    expect(preview.locator("q")).to_have_text(["<b>Zyx</b> Ogre sings a song."])
    gm.tap("Save card")
    gm.sees("needs power and toughness")
    gm.page.reload()
    gm.choose("Card library")
    gm.tap(gm.page.get_by_role("region", name="Drafts").get_by_role("button"))
    gm.fill("Power/toughness", "3/2")
    gm.check_access()
    gm.tap("Save card")
    expect(results(gm)).to_have_text([re.compile("<b>Zyx</b> Ogre.*Assisted")])

    ana = stage.seat(gm, "Ana", phone=True)
    ana.choose("Card library")
    ana.fill("Search cards", "t:ogre mv>=three")
    expect(ana.page.locator("mark")).to_have_text("mv>=three")
    ana.check_access()
    ana.fill("Search cards", "t:ogre is:custom")
    ana.sees("No card matches")
    gm.tap(results(gm).first)
    gm.tap("Edit")
    gm.page.get_by_label("Secret").uncheck()
    gm.tap("Save card")
    expect(gm.button("Save card")).to_have_count(0)
    ana.fill("Search cards", "t:ogre is:custom pow=3")
    expect(results(ana)).to_have_count(1)
    expect(ana.button("New custom card")).to_have_count(0)
    ana.fill("Search cards", "cinder j")
    ana.tap(ana.button("Cinder Jab", ana.page.get_by_role("group", name="Card names")))
    expect(ana.page.get_by_label("Search cards")).to_have_value('!"Cinder Jab"')
    ana.page.get_by_label("Search cards").press("Enter")
    expect(ana.page.get_by_role("dialog", name="Cinder Jab")).to_contain_text("MTS")
