"""What is around every screen of a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.nor_table import STARTER_DECK


@pytest.mark.parametrize(("game", "phone"), [("nor", False), ("sparks", True)])
def test_a_player_with_no_character_yet_reads_the_chat_and_answers(stage, game, phone):
    gm = stage.server.create_campaign(game)["gm_key"]
    ana = stage.sit(stage.server.seat(gm, "Ana"), phone=phone)
    host = stage.server.connect(gm)
    host.order({"type": "say", "text": "Pick anything green"})
    ana.sees("Pick anything green")
    ana.tap(re.compile("1 unread"))
    ana.fill("Chat", "Will do")
    ana.page.keyboard.press("Enter")
    expect(ana.log).to_contain_text("Will do")
    ana.tap("Close")
    ana.check_access()


def test_a_players_own_character_comes_first(stage):
    gm = stage.server.create_campaign("nor")["gm_key"]
    stage.server.connect(stage.server.seat(gm, "Ana")).order(
        {"type": "nor.create-character", "name": "Ana", "deck": STARTER_DECK}
    )
    bo = stage.sit(stage.server.seat(gm, "Bo"))
    bo.order({"type": "nor.create-character", "name": "Bo", "deck": STARTER_DECK})
    expect(bo.page.locator(".table-left .nor-seat h2")).to_contain_text(["Bo", "Ana"])
