"""One intent, one effect, however it is pressed."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.nor_table import STARTER_DECK
from tests.browser.test_sparks_fight import duelist, start

LAPTOP = {"width": 1280, "height": 800}
LANDMARKS = {
    *("nor.create-character", "nor.challenge", "nor.add-enemy", "nor.next-phase"),
    *("sparks.create-character", "sparks.award", "sparks.end-scene", "sparks.upgrade-bonus"),
    *("/api/campaigns", "/api/door/seats"),
}


class Walk:
    """Double-clicks every control that can be reached from a link, finding them as it goes.

    The second click is made once the first has been answered and drawn, so it lands on whatever is there by then.
    """

    def __init__(self, stage, link, known, gm=None, phone=False):
        """`known` holds the controls that an earlier walk has found. `gm` is a connection that takes play back."""
        self.start, self.known, self.gm, self.phone = link, known, gm, phone
        self.sent, self.faults, self.changed = set(), [], False
        self.arranged = len(gm.catch_up().log) if gm else 0
        self.page = stage.visit("about:blank", phone=phone).page
        self.page.add_init_script(path=Path(__file__).with_name("walker.js"))
        # With a listener, no file chooser opens.
        self.page.on("filechooser", lambda _: None)
        self.screen = self.page.context.new_cdp_session(self.page)
        if not phone:
            self.page.set_viewport_size(LAPTOP)
        self.page.goto(link)
        self.arrive()

    def run(self):
        """A way is the controls to press, in order, from the start."""
        ways = self.new_ways(())
        while ways:
            way = ways.pop()
            if spot := self.reach(way[-1]) or self.retrace(way):
                self.double_click(spot, way)
                ways += self.new_ways(way)
        self.page.close()
        return self

    def new_ways(self, way):
        """Once play has changed, or the way is long, only the buttons that go ahead are followed further."""
        near = not way or self.seen["menu"] or (not self.changed and len(way) < 2 + self.seen["covered"])
        new = [key for key in dict.fromkeys(self.seen["controls" if near else "ahead"]) if key not in self.known]
        self.known.update(new)
        return [(*way, key) for key in reversed(new)]

    def double_click(self, spot, way):
        self.click(spot)
        first = self.seen
        self.sent.update(first["changes"])
        self.changed = bool(first["changes"])
        if (menu := first["menu"]) and (not menu["inside"] or (menu["scrolls"] and not self.phone)):
            self.faults.append(f"{' > '.join(way)}: the menu runs off the screen")
        self.click(spot, second=True)
        again = self.seen["changes"] if self.seen["clicks"] else [it for it in self.seen["changes"] if "/" not in it]
        if again or (self.seen["clicks"] and self.seen["size"] != first["size"]):
            self.faults.append(
                f"{' > '.join(way)}: the second click {f'sent {again}' if again else 'changed the page'}"
            )
        if first["menu"] and not self.seen["menu"]:
            # The browser itself dismisses a menu at a click beside it.
            self.click(spot)

    def click(self, spot, second=False):
        if second:
            self.page.evaluate("window.hasty = true")
        if self.phone:
            self.page.touchscreen.tap(**spot)
        else:
            for event in ("mousePressed", "mouseReleased"):
                press = {"type": event, "button": "left", "clickCount": 1 + second, **spot}
                self.screen.send("Input.dispatchMouseEvent", press)
        self.seen = self.page.evaluate("window.hasty = false, walker.look()")

    def reach(self, key):
        return key in self.seen["controls"] and self.page.evaluate("key => walker.reach(key)", key)

    def retrace(self, way):
        """Close what is open, or failing that begin afresh, and go on from the latest step that is in sight."""
        for step_back in (self.close, self.close, self.go_back, self.reload):
            if step_back == self.reload and way[0] in self.seen["controls"]:
                break
            step_back()
            at = max((at for at, key in enumerate(way) if key in self.seen["controls"]), default=len(way))
            for key in way[at:]:
                if not (spot := self.reach(key)):
                    break
                if key == way[-1]:
                    return spot
                self.click(spot)
        return None

    def close(self):
        if self.seen["covered"]:
            self.seen = self.page.evaluate("walker.close()")

    def go_back(self):
        for entry in self.gm.catch_up().log[self.arranged :] if self.gm else ():
            if not entry.get("undone") and self.gm.ask("rewind", to=entry["id"])["type"] == "ack":
                break
        self.seen = self.page.evaluate("walker.look()")

    def reload(self):
        self.page.evaluate("url => { sessionStorage.clear(); history.replaceState(null, '', url) }", self.start)
        self.page.reload()
        self.arrive()

    def arrive(self):
        expect(self.page.locator(".table" if self.gm else "main")).to_be_visible()
        self.seen = self.page.evaluate("walker.look()")


def take_defaults(gm):
    for prompt in list(gm.catch_up().view["prompts"].values()):
        gm.order({"type": "answer", "prompt": prompt["id"], "answer": prompt["question"]["default"]})


def nor_scene(gm, ana):
    ana.order({"type": "nor.create-character", "name": "Ana", "deck": STARTER_DECK})
    take_defaults(gm)


def nor_fight(gm, ana):
    nor_scene(gm, ana)
    gm.order({"type": "nor.add-enemy", "line": "Ogre 3/3"})
    gm.order({"type": "nor.start-fight"})
    take_defaults(gm)


def sparks_scene(gm, ana):
    duelist(ana, "Ana")
    gm.order({"type": "sparks.award", "xp": 50})


def sparks_fight(gm, ana):
    duelist(ana, "Ana")
    start(gm, {"line": "Ogre 3/3 2R"}, in_melee=True)


def no_character(gm, ana):
    pass


SCREENS = [
    ("nor", nor_fight, "gm"),
    ("nor", nor_scene, "gm"),
    ("nor", nor_scene, "player"),
    ("sparks", sparks_scene, "gm"),
    ("sparks", sparks_fight, "gm"),
    ("sparks", no_character, "player"),
]


def test_a_double_click_on_any_button_does_its_work_once(stage):
    # These would take away the seat or the play that is being walked.
    known, walks, server = {"Undo", "See as Ana", "Revoke the link…"}, [], stage.server
    # This leaves a discard waiting, which bars “Next phase”. The buttons that lead to it send the same command.
    known.add("End my turn")
    for game, arrange, role in SCREENS:
        keys = {"gm": server.create_campaign(game)["gm_key"]}
        keys["player"] = server.seat(keys["gm"], "Ana")
        gm = server.connect(keys["gm"])
        gm.order({"type": "configure", "hold": 0})
        server.post("/api/adventure/starter", keys["gm"])
        arrange(gm, server.connect(keys["player"]))
        known.discard("Table menu")
        walks.append(Walk(stage, server.seat_link(keys[role]), known, gm, phone=role == "player").run())
    walks.append(Walk(stage, server.host_link, known).run())

    faults = [fault for walk in walks for fault in walk.faults]
    assert not faults, "\n".join(faults)
    assert LANDMARKS - {change for walk in walks for change in walk.sent} == set(), "The walk has lost its way"


def press_hastily(person, button, times):
    button.click(trial=True)
    box = button.bounding_box()
    for press in range(times):
        person.page.evaluate("hasty => { window.hasty = hasty }", press > 0)
        person.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    person.page.evaluate("window.hasty = false")


def test_a_slow_table_and_a_held_key_double_nothing_and_deliberate_repeats_all_count(stage):
    gm = stage.host("sparks")
    duelist(gm, "Ana")
    orders, slow = [], True

    def relay(page_side):
        server_side = page_side.connect_to_server()

        def pass_up(text):
            if json.loads(text)["type"] == "order":
                orders.append(lambda: server_side.send(text))
            if json.loads(text)["type"] != "order" or not slow:
                server_side.send(text)

        page_side.on_message(pass_up)

    gm.page.route_web_socket("**/ws", relay)
    gm.page.reload()

    gm.tap("End scene…")
    end = gm.dialog.locator("[type=submit]")
    gm.tap(end)
    end.click(force=True)
    gm.dialog.get_by_label("XP each", exact=True).press("Enter")
    expect(end).to_be_disabled()
    (deliver,) = orders
    deliver()
    expect(gm.dialog).to_be_hidden()

    (ana,) = gm.client.view["players"].values()
    gm.tap("By hand")
    press_hastily(gm, gm.button("Gain"), 5)
    expect(gm.button("Gain")).to_be_enabled()
    for deliver in orders[1:]:
        deliver()
    expect(gm.dialog).to_be_hidden()
    assert gm.client.view["players"][ana["id"]]["life"] == ana["life"] + 5

    slow = False
    gm.button("Undo").focus()
    for _ in range(3):
        gm.page.keyboard.down("Enter")
        expect(gm.button("Undo")).to_be_enabled()
        assert gm.client.view["players"][ana["id"]]["life"] == ana["life"] + 4


def test_trying_again_after_a_lost_answer_adds_one_seat(stage):
    gm = stage.host("nor")
    gm.page.route("**/api/door/seats", lambda route: (route.fetch(), route.abort()), times=1)
    gm.tap("Invite players")
    gm.dialog.locator("form", has_text="Add seat").get_by_role("textbox").fill("Ana")
    gm.tap("Add seat")
    gm.sees("The table did not answer")
    gm.tap("Add seat")
    expect(gm.dialog.locator("form", has_text="Add seat").get_by_role("textbox")).to_be_empty()
    assert [seat["name"] for seat in gm.client.view["seats"].values() if seat["role"] == "player"] == ["Ana"]
