"""An expedition on a phone, from the first page to its last, and on to the next. Each of its screens fits."""

import re

from playwright.sync_api import expect

from tests.browser.test_fit import BAR, LAPTOP, PHONE, measure
from tests.browser.test_getting_in import CRAMPED


def check(me, *in_sight):
    """Nothing is clipped on a laptop or a phone, and there the targets are large enough and the text has contrast."""
    me.page.locator(in_sight[-1]).last.wait_for()
    for size in (LAPTOP, PHONE):
        me.page.set_viewport_size(size)
        assert measure(me, *in_sight) == [], size
    assert me.page.locator("body").evaluate(CRAMPED) == []
    me.check_access()


def test_three_taps_start_a_run_and_its_last_page_starts_another(stage):
    me = stage.visit(stage.server.host_link, phone=True)
    with me.counting_taps() as taps:
        me.tap(me.page.get_by_role("link", name="SPARKS expedition"))
        check(me, "main .choice")
        me.tap(re.compile("^Hob"))
        me.fill("Seed", "7")
        check(me, ".expedition-worlds li:first-child .expedition-world")
        me.tap(re.compile("^The starter set"))
        me.tap("The route: stop 1 of 8")
    assert taps.count == 3 + 1
    expect(me.dialog.get_by_role("listitem").filter(has_text="You are here")).to_have_count(1)
    check(me, "dialog[open] > header button")
    me.tap("Close")

    me.tap(me.page.locator(".prep-way", has_text="Pick a card"))
    check(me, BAR, ".expedition-trail", ".expedition-pick .loot-prizes > :first-child .primary")
    me.tap("Let the table pick")
    me.tap(re.compile("^On to"))
    me.tap("Start the fight")
    me.tap("Solo options")
    me.tap(re.compile("^Accept defeat"))
    me.tap("See how it ends")
    me.sees("The expedition is lost")
    me.sees("is on the shelf")
    expect(me.page.get_by_label("Seed")).to_have_value("sparks/fair/3/-/7")
    check(me, BAR, ".expedition-ways-on .primary")
    me.tap("An easier run: Easy")
    expect(me.button("The route: stop 1 of 8")).to_be_visible()
