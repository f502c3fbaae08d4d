"""Nothing is lost or doubled when the line fails."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.plain_server import COMMAND


@pytest.fixture
def program():
    return COMMAND


class FaultyLine:
    """Stands between a page and the server, and loses the server's messages on request."""

    def __init__(self, person):
        self.lose = lambda message: False
        self.lost = []
        self.connections = 0
        person.page.route_web_socket("**/ws", self._connect)
        person.page.reload()
        expect(person.log).to_be_visible()

    def _connect(self, page_side):
        self.connections += 1
        self.lose = lambda message: False

        def pass_on(text):
            (self.lost.append if self.lose(json.loads(text)) else page_side.send)(text)

        page_side.connect_to_server().on_message(pass_on)


def say(person, text):
    person.fill("Chat", text)
    person.page.keyboard.press("Enter")


def test_what_is_done_while_the_server_is_down_is_sent_when_it_returns(stage):
    gm = stage.host("plain")
    stage.server.kill()
    expect(gm.page.get_by_role("alert")).to_contain_text("Connection lost")
    gm.check_access()
    say(gm, "Anyone there?")
    stage.server.start()
    expect(gm.log).to_contain_text("Anyone there?")
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_a_gap_is_mended_and_a_dead_line_is_found_on_waking(stage):
    gm = stage.host("plain")
    line = FaultyLine(gm)

    line.lose = lambda message: message["type"] == "update" and not line.lost
    gm.order({"type": "say", "text": "First"})
    gm.order({"type": "say", "text": "Second"})
    expect(gm.log.locator(".chat")).to_have_text(["GM: First", "GM: Second"])
    assert (len(line.lost), line.connections) == (1, 1)

    line.lose = lambda message: True
    say(gm, "Third")
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(gm.log).to_contain_text("Third")
    say(gm, "Fourth")
    expect(gm.log.locator(".chat")).to_have_text(["GM: First", "GM: Second", "GM: Third", "GM: Fourth"])
    assert line.connections == 2
