"""A page is written, linked, shown and revealed in the middle of play, and found again from a phone."""

from playwright.sync_api import expect

from tests.support.journal import write_page


def test_the_gm_writes_shows_and_reveals_a_page_and_a_player_finds_it(stage):
    gm = stage.host("sparks")
    ana = stage.seat(gm, "Ana", phone=True)
    write_page(stage.server, gm.key, "Marta", "Keeps an inn.", ["everyone"], kind="person")
    keys, text = gm.page.keyboard, gm.page.get_by_label("Text", exact=True)
    keys.press("j")
    gm.page.get_by_role("searchbox").fill("The Pike")
    gm.tap("New page: The Pike")
    text.fill("<b>Warm</b>. Ask [[mar")
    expect(gm.page.get_by_role("listbox")).to_contain_text("Marta")
    keys.press("Enter")
    gm.tap("Secret")
    keys.insert_text("Smugglers meet here.")
    gm.tap("Done")
    gm.tap("Show")
    expect(ana.dialog).to_contain_text("<b>Warm</b>. Ask Marta")
    expect(ana.dialog).not_to_contain_text("Smugglers")
    gm.check_access()
    gm.tap("Reveal: Secret")
    ana.sees("Smugglers meet here.")
    ana.tap("Marta")
    expect(ana.page.get_by_role("region", name="Linked from")).to_contain_text("The Pike")
    ana.dialog.get_by_role("searchbox").fill("smugglers meet")
    ana.page.keyboard.press("Enter")
    expect(ana.page.get_by_role("article", name="The Pike")).to_be_visible()
    ana.check_access()

    ana.choose("All pages", menu="More for the journal")
    ana.tap(ana.dialog.get_by_role("button", name="Party notes"))
    ana.page.get_by_label("Text", exact=True).fill("> [!secret]\n> Marta lies.")
    ana.sees("Kept in this browser")
    ana.page.reload()
    expect(ana.page.get_by_role("dialog", name="This was not saved")).to_contain_text("Marta lies.")
