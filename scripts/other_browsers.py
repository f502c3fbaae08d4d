"""Plays the main jobs in Firefox or WebKit, as a GM and as a player in a narrow window. It is not part of CI.

pip install --constraint constraints.txt -e ".[dev,browsers]"
python -m scripts.other_browsers firefox                             # needs geckodriver
xvfb-run -s "-screen 0 1920x1200x24" python -m scripts.other_browsers webkit   # needs WebKitWebDriver
"""

import argparse
import math
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from selenium.webdriver import Keys

from manatable.games.nor.model.layout import STATS
from manatable.starter import starter_card
from scripts import webdriving
from scripts.webdriving import Visitor
from tests.support.browser import bundle
from tests.support.server import PATIENCE, Client, Server

NARROW = (500, 900)
"""Desktop browsers make no narrower window. The page has its phone layout up to 760."""
CELLAR = {"name": "Cellar", "fog": True, "sketch": ["#########", "#....#..#", "#.@..+..#", "#....#..#", "#########"]}
VESSA = {"type": "nor.create-paper-character", "name": "Vessa", "hp": 24, "act": 4, "colors": "WU"}
VESSA["scores"] = dict.fromkeys(STATS, 2)
MAP_POINT = """const world = document.querySelector(".map-world"), {x, y} = world.getBoundingClientRect();
    const table = world.closest(".table"), magnified = table.getBoundingClientRect().width / table.offsetWidth;
    const scale = new DOMMatrix(world.style.transform).a * magnified;
    const unit = parseFloat(world.style.getPropertyValue("--unit")) * scale;
    return [x + arguments[0] * unit, y + arguments[1] * unit]"""
SPILLS = "return document.documentElement.scrollWidth > innerWidth"


@dataclass
class Evening:
    server: Server
    gm: Visitor
    ana: Visitor
    files: Path
    pictures: Path | None

    def sit(self, game: str) -> tuple[Client, Client]:
        """Seat both at a new campaign, and return a second connection to each seat, for setting the scene."""
        self.key = self.server.create_campaign(game)["gm_key"]
        keys = self.key, self.server.seat(self.key, "Ana")
        self.gm.open(self.server.seat_link(keys[0]))
        self.ana.open(self.server.seat_link(keys[1]), *NARROW)
        gm, ana = map(self.server.connect, keys)
        gm.order({"type": "configure", "hold": 0})
        return gm, ana

    def look(self, name: str) -> None:
        for who, visitor in (("gm", self.gm), ("ana", self.ana)):
            if self.pictures:
                visitor.driver.save_screenshot(self.pictures / f"{name}-{who}.png")


def joining(it: Evening) -> None:
    it.gm.open(it.server.host_link)
    it.gm.tap("New SPARKS campaign")
    it.gm.fill("Campaign name", "The Drowned Orchard")
    it.gm.tap("Create campaign")
    it.gm.find("Table menu")
    [campaign] = it.server.get("/api/campaigns", it.server.host_key)
    it.ana.open(it.server.invitation(campaign["gm_key"])["url"], *NARROW)
    it.ana.fill("Your name", "Ana")
    it.ana.tap("Ask to join")
    it.gm.tap("Admit Ana")
    it.gm.fill("Chat", f"Welcome{Keys.ENTER}")
    it.ana.sees("Welcome")
    it.ana.tap("Table menu")
    it.ana.press((4, 400))
    it.ana.until(lambda: not it.ana.look_for("", "[role=menu]"), "the menu to close")
    it.gm.choose("Invite players")
    it.gm.tap("Copy")
    it.gm.sees("Copied")


def a_nor_fight(it: Evening) -> None:
    it.sit("nor")
    it.ana.tap(".*Lamplighter")
    it.ana.tap("Play this deck")
    it.ana.tap("Keep this layout")
    it.gm.tap("Add enemies")
    it.gm.fill("Make one up", "Hound 1/9")
    it.look("nor-dialog")
    it.gm.tap("Add it")
    it.gm.tap("Start a fight")
    it.ana.tap("Keep$")
    it.gm.sees("Party turn 1")
    it.ana.tap("End my turn")
    it.server.restart().connect(it.key).order({"type": "say", "text": "Back after a restart"})
    it.gm.sees("Back after a restart")


def walk(it: Evening, x: float) -> None:
    """Drag Vessa along her row in the second browser, and see her arrive in the first."""
    it.ana.find("Vessa,", ".map button")
    time.sleep(1)  # The camera is still fitting the map.
    it.ana.press(it.ana.run(MAP_POINT, 2.5, 2.5), it.ana.run(MAP_POINT, x, 2.5))
    it.gm.until(lambda: f"calc({x}" in it.gm.find("Vessa,", ".map button").get_dom_attribute("style"), "the move")


def a_map(it: Evening) -> None:
    gm, ana = it.sit("nor")
    ana.order(VESSA)
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    walk(it, 4.5)
    it.ana.press(it.ana.run(MAP_POINT, 5.05, 2.5))
    it.ana.tap("Open with Vessa")
    it.gm.sees("opens Wood door")
    it.look("map")
    it.gm.choose("Maps")
    Image.effect_mandelbrot((1400, 1000), (-2, -1, 1, 1), 40).save(it.files / "Spiral.png")
    it.gm.find("", "footer button, .dialog-body button")
    it.gm.driver.find_element("css selector", "dialog input[type=file]").send_keys(str(it.files / "Spiral.png"))
    it.gm.sees("Spiral")


def a_sparks_fight(it: Evening) -> None:
    gm, ana = it.sit("sparks")
    hero = {"name": "Ana", "card": starter_card("Kiln Tender").key, "support": [starter_card("Cinder Jab").key] * 6}
    ana.order({"type": "sparks.create-character", "bonus": "rage", **hero})
    ogres = {"name": "Ogres", "enemies": [{"line": "Ogre 2/4 2R", "count": 2}], "in_melee": True}
    gm.order({"type": "sparks.start-fight", "encounter": ogres})
    it.gm.tap("Bots")
    it.gm.tap("Simulate this fight")
    it.gm.sees("95% interval")
    it.look("odds")
    it.gm.open(it.server.seat_link(it.key))
    it.gm.tap("Bots")
    it.gm.tap("All enemies")
    it.ana.tap("Attack")
    it.ana.tap("Ogre 2", ".decision button")
    it.ana.tap("Confirm")
    it.gm.until(lambda: any("Ana will attack" in line for line in gm.catch_up().lines), "Ana's attack")


def the_shared_screen(it: Evening) -> None:
    """It is magnified, which browsers measure in different ways."""
    gm, ana = it.sit("nor")
    ana.order(VESSA)
    gm.order({"type": "nor.add-map", "plan": CELLAR, "show": True})
    it.ana.open(f"{it.server.seat_link(it.key)}/tv", 1900, 1100)
    middle = it.ana.centre(it.ana.find("", ".table.tv"))
    window = it.ana.run("return [innerWidth / 2, innerHeight / 2]")
    assert math.dist(middle, window) < 2, f"The shared screen's middle is at {middle}, and the window's at {window}."
    walk(it, 4.5)


def the_journal(it: Evening) -> None:
    it.sit("sparks")
    it.gm.tap("Journal")
    it.gm.fill("Search", "The Pike")
    it.gm.tap("New page: The Pike")
    it.gm.fill("Text$", "A warm inn. ")
    it.gm.tap("Secret$")
    it.gm.driver.switch_to.active_element.send_keys("Smugglers meet here.")
    it.gm.tap("Done$")
    it.gm.tap("Show$")
    it.ana.sees("A warm inn")
    assert "Smugglers" not in it.ana.run("return document.body.innerText")
    it.gm.tap("Reveal: Secret")
    it.ana.sees("Smugglers meet here")


def solo_play(it: Evening) -> None:
    it.ana.open(it.server.host_link, *NARROW)
    it.ana.tap(".*The King of All Chimneys")
    it.ana.tap(".*Hob")
    it.ana.sees("Scene 1")
    it.ana.tap("Got it")
    it.ana.tap("", ".prep-way")
    it.gm.open(it.server.host_link)
    it.gm.tap("Search and make cards")
    it.gm.fill("A name, or", "t:elf")
    it.gm.find("", "[data-card]")


def stopping(it: Evening) -> None:
    it.gm.open(it.server.host_link)
    it.gm.tap("Stop the table")
    it.gm.tap("Stop$")
    it.gm.sees("The table has stopped")
    assert it.server.process.wait(PATIENCE) == 0


IN_ORDER = (joining, a_nor_fight, a_map, a_sparks_fight, the_shared_screen, the_journal, solo_play, stopping)
JOBS = {job.__name__: job for job in IN_ORDER}


def play(evening: Evening, name: str) -> bool:
    try:
        JOBS[name](evening)
        problems = ["The page scrolls sideways."] * (evening.gm.run(SPILLS) or evening.ana.run(SPILLS))
    except (AssertionError, webdriving.exceptions.WebDriverException) as error:
        problems = [str(error)]
    problems += evening.gm.take_errors() + evening.ana.take_errors()
    evening.look(name)
    print(f"{name}: {'; '.join(problems) or 'ok'}", flush=True)
    return not problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("browser", choices=["firefox", "webkit"])
    parser.add_argument("--only", nargs="+", choices=list(JOBS), default=list(JOBS))
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    options = parser.parse_args()
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(Server(scratch / "data", {"MANATABLE_STATIC": bundle(scratch / "static")}))
        gm, ana = (Visitor(stack.enter_context(getattr(webdriving, options.browser)())) for _ in range(2))
        print(options.browser, gm.driver.capabilities["browserVersion"])
        evening = Evening(server, gm, ana, scratch, options.pictures)
        passed = [play(evening, name) for name in options.only]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
