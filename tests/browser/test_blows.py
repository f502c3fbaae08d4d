"""A fight as it is seen with motion on."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser import nor_table as nor

WATCH_LIFE = """() => {
    const life = document.querySelector(".nor-life b");
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        if (this.matches(".effect-streak")) window.lifeAsItSetsOff ??= life.textContent;
        return animate.call(this, frames, timing);
    };
}"""


def test_a_first_hand_lies_side_by_side_and_life_drops_only_as_the_blow_lands(stage):
    gm = stage.host("nor")
    ana = stage.seat(gm, "Ana", motion=True)
    ana.page.set_viewport_size({"width": 1280, "height": 800})
    nor.make_character(ana, "60 Chalk Downs\n")
    nor.keep_layout(ana)
    nor.add_enemy(gm, "Ogre 3/3")
    nor.start_fight(gm, ana)
    slots = ana.page.locator(".hand .slot")
    expect(slots).to_have_count(8)
    edges = slots.evaluate_all("all => all.map((it) => [it.offsetLeft, it.querySelector('.card').offsetWidth])")
    assert all(left + width <= following for (left, width), (following, _) in pairwise(edges))

    ana.page.evaluate(WATCH_LIFE)
    player = nor.player_of(ana)
    ogre = next(id for id, it in gm.client.catch_up().view["objects"].items() if it.get("name") == "Ogre")
    gm.order({"type": "configure", "hold": 0})
    aimed = {"target": {"picks": [player["body"]]}}
    gm.order({"type": "nor.attack", "attacker": ogre}, override=True, rolls=[15], answers=aimed)
    expect(ana.page.locator(".nor-life b")).to_have_text(str(player["life"] - 3))
    assert ana.page.evaluate("lifeAsItSetsOff") == str(player["life"])
