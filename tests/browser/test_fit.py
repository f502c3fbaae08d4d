"""With six players and a dozen enemies, nothing is clipped or under a bar, and the main action is in sight."""

import re
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect

from manatable.starter import starter_card
from tests.browser.nor_table import STARTER_DECK, figure
from tests.browser.test_sparks_fight import CARDS, duelist
from tests.support.browser import DESKTOP
from tests.support.journal import write_page

MEASURE = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
PHONE, LAPTOP, WIDE = SIZES = [{"width": w, "height": h} for w, h in ((390, 844), (1280, 800), (1920, 1080))]
PARTY = ("Vessa", "Brannoch Stonehand", "Ilo", "Marguerite", "Pell", "Oswin")
ENEMIES = ("Peat Shambler", "Reed Cutthroat", "Vault Gnasher", "Bilge Adder")
HALL = {"name": "Hall", "sketch": ["#" * 12, *["#..........#"] * 3, "#@.........#", *["#..........#"] * 3, "#" * 12]}

# Layout and hit tests need no pixels, and painting them in software would take most of the test's time.
UNPAINTED = """const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { opacity: 0 } canvas.backdrop { display: none }");
    document.adoptedStyleSheets = [sheet];"""

BAR = ".bar button"
NEXT_STEP = ":is(.dock-primary, .thumb-buttons) button"
HAND = ".hand [data-card]"
SHEET = ".decision .sheet .primary"
EVERYONE = (".sparks-creature .target:not(.chip)", ".sparks-order li")
GO_AHEAD = "footer .primary"


def measure(person, *in_sight):
    return person.page.evaluate(MEASURE, in_sight)


def own_player(seat):
    return next(id for id, it in seat.catch_up().view["players"].items() if it["mine"])


def take_defaults(table):
    while prompt := next(iter(table.catch_up().view["prompts"].values()), None):
        table.order({"type": "answer", "prompt": prompt["id"], "answer": prompt["question"]["default"]})


def declare_attacks(table):
    """Each enemy attacks a hero. One preview serves all, since a seat may send only so many messages a second."""
    view = table.catch_up().view
    enemies = {it["body"] for it in view["players"].values() if it["side"] == "enemy"}
    attacks = [it["command"] for it in view["offers"] if it["kind"] == "attack" and it["subject"] in enemies]
    asked = table.ask("preview", command=attacks[0])["preview"]["asked"]
    for attack, hero in zip(attacks, cycle(asked["question"]["options"])):
        table.order(attack, answers={asked["key"]: {"picks": [hero["id"]]}})


class Tour:
    def __init__(self, stage):
        self.server, self.faults = stage.server, []
        self.gm, self.player = stage.visit("about:blank"), stage.visit("about:blank")
        for person in (self.gm, self.player):
            person.page.add_init_script(UNPAINTED)
        self.gm.page.goto(stage.server.host_link)

    def check(self, person, screen, *in_sight, sizes=SIZES):
        """Each selector of `in_sight` names things that must show whole, with no scrolling."""
        for selector in in_sight:
            person.page.locator(selector).last.wait_for()
        for size in sorted(sizes, key=lambda size: size != person.page.viewport_size):
            person.page.set_viewport_size(size)
            self.faults += [f"{screen}, {size['width']} wide: {fault}" for fault in measure(person, *in_sight)]

    def check_dialog(self, person, screen, *in_sight):
        """A dialog is as large on a laptop as it gets. It is closed afterwards."""
        self.check(person, screen, "dialog[open] > header button", *in_sight, sizes=(PHONE, LAPTOP))
        person.page.keyboard.press("Escape")

    def open(self, item):
        self.gm.button("Table menu").click()
        self.gm.page.get_by_role("menuitem", name=item, exact=True).click()

    def seat_everyone(self, game):
        """Returns connections: the GM's, and each player's by name."""
        self.gm.key = self.server.create_campaign(game, "The Sunken Vault of Karn")["gm_key"]
        keys = {name: self.server.seat(self.gm.key, name) for name in PARTY}
        gm = self.server.connect(self.gm.key)
        gm.order({"type": "configure", "hold": 0})
        self.gm.page.goto("about:blank")
        self.first_seat = keys["Vessa"]
        self.sit(self.player, self.first_seat)
        return gm, {name: self.server.connect(key) for name, key in keys.items()}

    def sit(self, person, key, ending=""):
        person.page.goto("about:blank")
        person.page.goto(self.server.seat_link(key) + ending)

    def check_shared_screen(self, screen, *in_sight):
        """It takes the player's page."""
        self.sit(self.player, self.server.seat(self.gm.key, "Screen", spectator=True), "/tv")
        self.check(self.player, screen, *in_sight, sizes=(LAPTOP, WIDE))


def tour_nor(tour):
    gm, player = tour.gm, tour.player
    table, party = tour.seat_everyone("nor")
    tour.check(player, "Choosing a deck", BAR)
    for name, seat in party.items():
        seat.order({"type": "nor.create-character", "name": name, "deck": STARTER_DECK})
    take_defaults(table)
    for name in ENEMIES:
        table.order({"type": "nor.add-enemy", "card": starter_card(name).key, "count": 3})
    vessa = own_player(party["Vessa"])
    for name in ("Chalk Downs",) * 7 + ("Ferry Glaive",):
        table.order({"type": "add-card", "player": vessa, "card": starter_card(name).key, "zone": "battlefield"})
    tour.check(player, "Passive", BAR, ".nor-pass", ".dock .zone", ".nor-figure")
    tour.sit(gm, gm.key)
    tour.check(gm, "Passive, the GM", BAR, NEXT_STEP, ".gm-ways button", ".nor-figure")
    table.order({"type": "nor.challenge", "players": [vessa], "stat": "CHA", "about": "Talk the ferryman round"})
    tour.check(player, "A Challenge", SHEET)
    take_defaults(table)

    table.order({"type": "nor.start-fight"})
    tour.check(player, "Opening hands", SHEET)
    take_defaults(table)
    tour.check(player, "A fight", BAR, NEXT_STEP, HAND, ".nor-figure")
    tour.check(gm, "A fight, the GM", BAR, NEXT_STEP, ".nor-figure")
    figure(gm, "Bilge Adder 2").press("m")
    tour.check_dialog(gm, "A figure's menu")
    table.order({"type": "nor.add-map", "plan": HALL, "show": True})
    tour.check(player, "A map", BAR, NEXT_STEP, HAND, ".map-panel button")
    tour.check(gm, "A map, the GM", BAR, NEXT_STEP, ".map-panel button")
    tour.open("Generate a dungeon")
    tour.check_dialog(gm, "Generating a dungeon", GO_AHEAD)
    tour.check_shared_screen("NoR's shared screen", ".nor-life")


def tour_sparks(tour):
    gm, player = tour.gm, tour.player
    table, party = tour.seat_everyone("sparks")
    tour.check(player, "The builder", BAR, "main .primary")
    for name, seat in party.items():
        duelist(seat, name)
    tour.check(player, "A scene", BAR, HAND)
    tour.sit(gm, gm.key)
    tour.check(gm, "A scene, the GM", BAR, ".gm-ways button")
    vessa = own_player(party["Vessa"])
    table.order({"type": "sparks.call-check", "players": [vessa], "title": "Force the gate", "difficulty": "extreme"})
    tour.check(player, "A check", "main [data-card]", ":is(main, footer) .primary")
    player.button("Let it fail").click()
    loot = {"cards": [starter_card(name).key for name in CARDS], "pick": 1, "to": "each"}
    table.order({"type": "give-loot", "loot": loot})
    player.button("See the loot").click()
    tour.check_dialog(player, "Loot")

    enemies = [{"card": starter_card(name).key, "count": 3} for name in ENEMIES]
    table.order({"type": "sparks.start-fight", "encounter": {"name": "Ambush", "enemies": enemies}})
    tour.check(gm, "A SPARKS fight, the GM", BAR, NEXT_STEP, *EVERYONE)
    gm.button("Attack").click()
    tour.check(gm, "Choosing a target", ".decision .sheet header")
    gm.page.keyboard.press("Escape")
    declare_attacks(table)
    player.sees("Attack Oswin")
    tour.check(player, "A SPARKS fight", BAR, NEXT_STEP, HAND, *EVERYONE)
    tour.check_shared_screen("SPARKS's shared screen", *EVERYONE)
    player.page.goto("about:blank")


def tour_preparation(tour):
    gm = tour.gm
    tour.server.post("/api/adventure/starter", gm.key)
    write_page(tour.server, gm.key, "Marta of the Pike and Lantern", "Keeps an inn. " * 90, kind="person")
    for item in ("Encounters", "Give loot", "Make up a person", "Backdrop and music"):
        tour.open(item)
        tour.check_dialog(gm, item, GO_AHEAD)
    tour.open("Scenes and adventures")
    gm.button("New scene").click()
    tour.check_dialog(gm, "The scene editor", GO_AHEAD)
    gm.button("See the story’s paths").click()
    tour.check_dialog(gm, "The story's paths")
    tour.check_dialog(gm, "Scenes", GO_AHEAD)
    # It is a dialog on a phone and a window elsewhere, so it is opened anew.
    for size in (PHONE, LAPTOP):
        gm.page.set_viewport_size(size)
        measure(gm)
        gm.page.keyboard.press("j")
        gm.page.get_by_role("searchbox").fill("Marta")
        gm.button(re.compile("^Marta")).first.click()
        tour.check(gm, "The journal", "article h2", sizes=[size])
        gm.page.keyboard.press("Escape")


def tour_a_gms_route(tour):
    """An expedition's other screens are measured as test_expedition.py comes to them."""
    gm, server = tour.gm, tour.server
    server.post("/api/adventure/generated", gm.key, recipe={"game": "sparks", "seed": 3})
    prepared, table = server.get("/api/adventure/route", gm.key), server.connect(gm.key)
    fork = next(place for place, stop in enumerate(prepared["route"]["stops"]) if len(stop["next"]) > 1)
    table.order({"type": "start-scene", "id": prepared["scenes"][fork]})
    table.order({"type": "play-part", "title": "Which way?"})
    tour.sit(tour.player, tour.first_seat)
    tour.check(tour.player, "A fork", BAR, ".expedition-trail", ".prep-way")

    # Ten fighters are drawn larger than a throng, and here the story takes some of their room.
    table.order({"type": "start-scene", "id": prepared["scenes"][0]})
    for id, it in list(table.catch_up().view["players"].items()):
        if it["name"] in PARTY[3:]:
            table.order({"type": "sparks.remove-character", "player": id})
    enemies = [
        {"card": starter_card(name).key, "count": count} for name, count in zip(ENEMIES, (2, 2, 2, 1), strict=True)
    ]
    table.order({"type": "sparks.start-fight", "encounter": {"name": "Ambush", "enemies": enemies}})
    declare_attacks(table)
    tour.player.sees("Attack Ilo")
    tour.check(tour.player, "Seven enemies under the story", BAR, *EVERYONE, sizes=(LAPTOP, DESKTOP["viewport"]))
    # On a phone the story scrolls away with the field, and a fight that is part of it folds it.
    tour.player.page.set_viewport_size(PHONE)
    tour.player.page.locator(".thumb-buttons").wait_for()
    tour.player.button("Fold the story away").click()
    tour.check(tour.player, "Seven enemies", BAR, *EVERYONE, sizes=(PHONE,))
    # Five are the most that stand in one file.
    for id in [id for id, it in table.view["players"].items() if it["side"] == "enemy"][5:]:
        table.order({"type": "sparks.remove-character", "player": id})
    expect(tour.player.page.locator(".sparks-order li")).to_have_count(3 + 5)
    tour.check(tour.player, "Five enemies under the story", *EVERYONE, sizes=(LAPTOP, DESKTOP["viewport"]))


def test_every_screen_fits_a_phone_a_laptop_and_a_wide_screen(stage):
    tour = Tour(stage)
    tour.check(tour.gm, "The first page", "a.game-choice")
    tour_nor(tour)
    tour_sparks(tour)
    tour_preparation(tour)
    tour_a_gms_route(tour)
    tour.player.page.goto(stage.server.invitation(tour.gm.key)["url"])
    tour.check(tour.player, "Joining", "[type=submit]")
    assert not tour.faults, "\n".join(tour.faults)

    # The measure itself must notice each kind of fault.
    for spoil, fault in (
        ("it.style.marginTop = '200vh'", "is out of sight"),
        ("Object.assign(it.parentElement.style, {overflow: 'clip', height: '9px'})", "is clipped by"),
        ("document.body.appendChild(document.createElement('p')).style = 'position:fixed; inset:0'", "lies under"),
    ):
        button = tour.player.page.locator("[type=submit]")
        button.evaluate(f"it => {{ it.style.cssText = it.parentElement.style.cssText = ''; {spoil} }}")
        assert fault in " ".join(measure(tour.player, "[type=submit]"))
