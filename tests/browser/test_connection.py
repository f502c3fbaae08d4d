"""Nothing is lost or doubled when the line fails."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.plain_server import COMMAND, duel


@pytest.fixture
def program():
    return COMMAND


class FaultyLine:
    """Stands between a page and the server, and on request loses the server's messages or the page's changes."""

    def __init__(self, person):
        self.lose = lambda message: False
        self.deaf = False
        self.lost = []
        self.connections = 0
        person.page.route_web_socket("**/ws", self._connect)
        person.page.reload()
        expect(person.log).to_be_visible()

    def _connect(self, page_side):
        self.connections += 1
        self.lose, self.deaf = lambda message: False, False
        server_side = page_side.connect_to_server()

        def pass_up(text):
            if not (self.deaf and json.loads(text)["type"] in ("order", "undo")):
                server_side.send(text)

        def pass_on(text):
            (self.lost.append if self.lose(json.loads(text)) else page_side.send)(text)

        page_side.on_message(pass_up)
        server_side.on_message(pass_on)


def say(person, text):
    person.fill("Chat", text)
    person.page.keyboard.press("Enter")


def test_what_is_done_while_the_server_is_down_is_sent_when_it_returns(stage):
    gm = stage.host("plain")
    stage.server.kill()
    expect(gm.page.get_by_role("alert")).to_contain_text("Connection lost")
    gm.check_access()
    say(gm, "Anyone there?")
    expect(gm.page.get_by_role("alert")).to_contain_text("1 action will be sent")
    stage.server.start()
    expect(gm.log).to_contain_text("Anyone there?")
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_a_gap_is_mended_and_a_dead_line_is_found_on_waking(stage):
    gm = stage.host("plain")
    gm.page.clock.install()
    gm.page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    line = FaultyLine(gm)

    line.lose = lambda message: message["type"] == "update" and not line.lost
    gm.order({"type": "say", "text": "First"})
    gm.order({"type": "say", "text": "Second"})
    expect(gm.log.locator(".chat")).to_have_text(["GM: First", "GM: Second"])
    assert (len(line.lost), line.connections) == (1, 1)

    # With the page's clock stopped, nothing but waking can find the dead line, and it has one second to do so.
    line.lose = lambda message: True
    say(gm, "Third")
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    gm.page.clock.run_for(1000)
    expect(gm.log).to_contain_text("Third")
    say(gm, "Fourth")
    expect(gm.log.locator(".chat")).to_have_text(["GM: First", "GM: Second", "GM: Third", "GM: Fourth"])
    assert line.connections == 2


def test_a_reload_keeps_a_half_made_choice_a_half_typed_line_and_an_unsent_action(stage):
    gm, ana = duel(stage)
    line = FaultyLine(ana)
    ana.fill("Chat", "I have a pl")
    ana.tap(ana.card("Cinder Jab"))
    ana.tap(ana.button(re.compile("Mossback Ox"), ana.sheet))
    expect(ana.button("Confirm")).to_be_visible()
    ana.page.reload()
    expect(ana.sheet).to_contain_text("Mossback Ox is dealt 2 damage")
    expect(ana.page.get_by_label("Chat")).to_have_value("I have a pl")

    line.deaf = True
    ana.tap("Confirm")
    ana.page.reload()
    expect(ana.log).to_contain_text("Mossback Ox is dealt 2 damage")
    expect(ana.sheet).to_be_hidden()
    assert sum("is dealt 2" in told for told in gm.catch_up().lines) == 1


def test_an_action_that_play_has_overtaken_waits_for_its_senders_word(stage):
    gm, ana = duel(stage)
    line = FaultyLine(ana)
    hurt = {"type": "life", "target": ana.client.view["waiting"][0], "amount": -1}
    notice = ana.page.get_by_role("alert")

    line.deaf = True
    ana.tap("Undo")
    say(ana, "Sorry, a tunnel")
    gm.order(hurt)
    ana.page.reload()
    expect(notice).to_contain_text("Play has moved on since you chose “Undo”.")
    expect(ana.log).to_contain_text("Sorry, a tunnel")
    ana.check_access()
    ana.tap("Drop")

    line.deaf = True
    ana.tap("Leap")
    ana.tap("Roll")
    gm.order(hurt)
    ana.page.add_init_script("const now = Date.now; Date.now = () => now() + 60_000")
    ana.page.reload()
    expect(notice).to_contain_text("Play has moved on since you chose “Leap”.")
    assert not any("leaps" in told for told in gm.catch_up().lines)
    ana.tap("Send anyway")
    expect(ana.log).to_contain_text("Vessa leaps")
