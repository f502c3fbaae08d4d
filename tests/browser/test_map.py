import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.map.files import CRYPT
from tests.support.map_page import MapPage, seat_with_character, start_fight

VAULT = {
    "name": "Vault",
    "fog": True,
    "sketch": ["#########", "#*...#..#", "#.@..+..#", "#....#.*#", "#########"],
}


@pytest.fixture
def gm(stage):
    return stage.host("nor")


def test_the_gm_draws_a_room_and_a_player_opens_its_door_and_breaks_its_wall(stage, gm):
    ana = seat_with_character(stage, gm, "Vessa")
    drawn, played = MapPage(gm), MapPage(ana)
    gm.choose("Maps")
    gm.check_access()
    gm.tap("Blank map")
    gm.tap("Wall")
    drawn.drag((8, 0), (8, 10))
    drawn.wait_for(lambda board: len(board["features"]) == 10)
    gm.tap("Door")
    drawn.tap((8, 5.5))
    gm.tap("Party start")
    drawn.tap((7.5, 5.5))
    gm.tap("Pointer")
    assert played.board is None
    gm.tap("Show to players")

    played.drag((7.5, 5.5), (9.5, 5.5))
    ana.sees("a wall or a closed door is between")
    played.tap((8, 5.5))
    ana.tap("Open with Vessa")
    ana.sees("opens Wood door")
    played.drag((7.5, 5.5), (9.5, 5.5))
    played.wait_for_figure("Vessa", (9.5, 5.5))

    drawn.tap((8, 3.5))
    gm.tap("Hit by hand")
    gm.page.get_by_role("spinbutton", name="Power").fill("11")
    gm.tap("Hit it")
    expect(gm.sheet).to_contain_text("[40|20] → [23|20]")
    gm.tap(gm.sheet.locator(".btn.primary"))
    expect(gm.button(re.compile("Stone wall, 23 HP"))).to_be_visible()
    for person in (gm, ana):
        person.check_access()


def test_a_fight_on_a_phone_with_fog_the_order_and_a_pinch(stage, gm):
    ana = seat_with_character(stage, gm, "Vessa", phone=True)
    run, played = MapPage(gm), MapPage(ana)
    gm.order({"type": "nor.add-map", "plan": VAULT, "show": True})
    start_fight(gm)
    run.add_enemy("Gnasher", "3/2", (7.5, 2.5))
    expect(run.figure("Gnasher")).to_be_visible()

    with ana.counting_taps() as taps:
        played.tap((4.5, 2.5))
    assert taps.count == 1
    played.wait_for_figure("Vessa", (4.5, 2.5))
    expect(played.figure("Gnasher")).to_have_count(0)
    ana.tap("Open Wood door")
    expect(played.figure("Gnasher")).to_have_count(1)

    run.drag((7.5, 2.5), (5.5, 2.5))
    played.wait_for_figure("Gnasher", (5.5, 2.5))
    expect(ana.button("Go to Combat")).to_be_visible()
    ana.tap("End my turn")
    # Gnasher still has a point to spend, so the party's turn waits for the GM.
    expect(gm.page.get_by_role("banner")).to_contain_text("Waiting for you")
    gm.tap("Next phase")
    expect(gm.page.get_by_role("banner")).to_contain_text("GM turn 1")
    with gm.counting_taps() as taps:
        run.tap((5.5, 2.5))
        run.tap((4.5, 2.5))
        expect(gm.sheet).to_contain_text("Damage to Vessa")
    assert taps.count == 2

    before = played.unit
    played.pinch(1.8)
    played.wait_for_unit(before * 1.7)
    ana.check_access()


def test_the_keyboard_moves_measures_pings_and_builds(stage, gm):
    ana = seat_with_character(stage, gm, "Vessa")
    run, played = MapPage(gm), MapPage(ana)
    gm.order({"type": "nor.add-map", "plan": VAULT, "show": True})
    start_fight(gm)
    expect(played.figure("Vessa")).to_contain_text("moves now")
    played.press("f f ArrowRight ArrowRight")
    expect(played.spoken).to_have_text("2 to move here. Wood door right. column 5, row 3")
    played.press("Enter")
    played.wait_for_figure("Vessa", (4.5, 2.5))
    played.press("l Space ArrowLeft ArrowLeft ArrowLeft ArrowUp Space")
    gm.sees("Vessa's player: 3 units")
    played.press("p Enter")
    expect(run.spoken).to_contain_text("Vessa's player pings")
    run.add_enemy("Rat", "1/1", (1.5, 3.5))
    expect(played.figure("Rat")).to_be_visible()
    played.press("n")
    expect(played.spoken).to_contain_text("Rat, enemy")

    gm.tab_to(gm.button("Wall"))
    run.press("Enter n Space ArrowDown Space")
    run.wait_for(lambda board: any(item["points"] == [[4, 2], [4, 3]] for item in board["features"]))


def test_a_drag_is_seen_by_others_and_survives_their_actions(stage, gm):
    ana = seat_with_character(stage, gm, "Vessa")
    played = MapPage(ana)
    gm.order({"type": "nor.add-map", "plan": VAULT, "show": True})
    played.drag((2.5, 2.5), (4.5, 3.5), drop=False)
    expect(gm.page.locator(".map-ghost")).to_have_count(1)
    MapPage(gm).add_enemy("Rat", "1/1", (1.5, 1.5))
    expect(played.figure("Rat")).to_be_visible()
    ana.page.mouse.up()
    played.wait_for_figure("Vessa", (4.5, 3.5))


def test_an_uploaded_map_reaches_a_player_only_as_it_is_revealed(stage, gm):
    ana = seat_with_character(stage, gm, "Vessa")
    run = MapPage(gm)

    def upload(name, data):
        gm.dialog.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})

    def fetch(person):
        return stage.server.request("GET", f"/api/maps/{run.board['id']}/tile?column=0&row=0", person.key)

    def is_red(x):
        return Image.open(io.BytesIO(fetch(ana).content)).getpixel((x, 15))[0] > 200

    gm.choose("Maps")
    upload("notes.txt", b"not a map")
    gm.sees("This is not a map the table can read")
    upload("crypt.dd2vtt", json.dumps(CRYPT).encode())
    gm.sees("Only you see this map")
    assert (fetch(gm).status_code, fetch(ana).status_code) == (200, 404)
    assert stage.server.request("POST", "/api/maps", ana.key, content=json.dumps(CRYPT)).status_code == 403

    gm.choose("Maps")
    gm.dialog.get_by_label(re.compile("^Fog")).click()
    gm.dialog.get_by_label("lifts the fog").click()
    gm.tap("Show")
    gm.tap("Reveal")
    run.drag((0.2, 0.2), (2.8, 3.8))
    run.wait_for(lambda board: board["fog"][0] == "111000")
    assert (is_red(15), is_red(50)) == (True, False)
    MapPage(ana).wait_for_red((0.5, 3.5))
