"""Changing one's mind while making a SPARKS character and paying for its first check."""

from playwright.sync_api import expect

from tests.browser.sparks_table import call_check, pick, starting


def test_a_chosen_card_is_put_back_and_a_suggested_payment_is_swapped_in_one_tap(stage):
    gm = stage.host("sparks")
    ana = stage.seat(gm, "Ana", phone=True)
    gm.sees("Still without a character: Ana")
    pick(ana, "Forgeyard Duelist")
    ana.tap(starting("Rage"))
    for name in ("Slag Shower", "Hot Temper", "Hot Temper"):
        pick(ana, name)
    ana.tap("Put it back")
    ana.sees("5 more to finish")
    ana.tap("Choose the rest for me")
    ana.tap("Join the party")

    # Passion matches red, so a hard check costs 1, which any one card pays.
    call_check(gm, "Ana", "Force the gate", "Hard")
    ana.tap(ana.page.get_by_text("Passion"))
    other = ana.page.locator(".sparks-tile:not(.lit)").first
    name = other.get_attribute("data-card")
    ana.tap(other)
    ana.tap("Discard 1 card and succeed")
    expect(gm.page.get_by_role("list", name="Open checks")).to_contain_text(
        f"Passion. Hard 2 − 1 = 1, paid with {name}."
    )
