"""A GM and two players play a first scene of SPARKS, and lose nothing when the server is killed."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from manatable.cards.importer import import_files
from tests.browser.sparks_table import (
    attack,
    build,
    call_check,
    cast,
    expect_health,
    figure,
    holding,
    in_hand,
    pick,
    starting,
)
from tests.support.library import INNISTRAD_FILES
from tests.support.shared import needs_real_data


@dataclass
class World:
    block: str
    red: tuple[str, ...]
    """A 2/1 and six cards, of which the first is a sorcery that deals `burn` damage to any target."""
    burn: int
    enemy: str
    enemy_power: int


STARTER = World(
    "",
    ("Forgeyard Duelist", "Slag Shower", "Cinder Jab", "Hot Temper", "Rash Insight", "Ember Swift", "Bellows Heart"),
    3,
    "Peat Shambler",
    3,
)
INNISTRAD = World(
    "Innistrad block",
    ("Kruin Striker", "Pillar of Flame", "Geistflame", "Brimstone Volley", "Fling", "Uncanny Speed", "Guise of Fire"),
    2,
    "Rotting Fensnake",
    5,
)


@pytest.mark.parametrize("world", [STARTER, pytest.param(INNISTRAD, marks=needs_real_data)], ids=["starter", "real"])
def test_a_first_scene_survives_a_killed_server_and_its_last_attack_is_undone(stage, data, world):
    gm = stage.host("sparks")
    gm.order({"type": "configure", "hold": 0.2})
    if world.block:
        import_files(data, INNISTRAD_FILES)
        gm.tap("World")
        gm.tap(world.block)
        expect(gm.dialog.get_by_label("Dark Ascension")).to_be_checked()
        gm.tap("Close")
    ana, bo = stage.join(gm, "Ana"), stage.join(gm, "Bo", phone=True)
    character, spell, *others = world.red
    build(ana, character, "Evasion", spell, *others)
    build(bo, character, "Rage", spell, *others)

    # Red and Passion match, so an extreme check costs 2, which one red common pays.
    call_check(gm, "Ana", "Force the gate", "Extreme")
    with ana.counting_taps() as taps:
        ana.tap(starting("Chaos"))
        ana.sees("Extreme 3 − 1 = 2")
        ana.tap("Discard 1 card and succeed")
    assert taps.count == 2
    gm.tap("Agree with Ana")
    expect(ana.page.locator(".hand .card")).to_have_count(5)
    expect(bo.page.get_by_role("region", name="Ana")).to_contain_text("back after this scene")

    gm.tap("Encounters")
    pick(gm, world.enemy)
    gm.tap("Start the fight")
    holding(gm, world.enemy)
    attack(gm, "Bo")
    with ana.counting_taps() as attacking:
        attack(ana, world.enemy)
    with bo.counting_taps() as casting:
        cast(bo, spell, "Enemy Health")
    assert (attacking.count, casting.count) == (3, 3)
    # Ana closes to melee, and the enemy then leaves her for Bo.
    gm.tap("Resolve round 1")
    gm.tap("Don't block")
    expect(bo.sheet).to_contain_text(f"{world.enemy} attacks Bo")
    bo.tap("Don't block")
    gm.sees("Round 2")
    party, enemy = 20 - world.enemy_power, 10 - 2 - world.burn
    expect(bo.page.locator(".ticker")).to_contain_text(f"{world.enemy} hit you for {world.enemy_power}")

    holding(gm, world.enemy)
    gm.tap("Pass")
    attack(ana, world.enemy)
    bo.tap("Pass")
    expect(bo.page.locator(".ticker")).not_to_contain_text("hit you")
    gm.sees("3 of 3 have declared")
    gm.tap("Resolve round 2")
    gm.tap("Don't block")
    gm.sees("Round 3")

    stage.server.kill()
    stage.server.start()
    for person in (gm, ana, bo):
        person.page.reload()
        expect_health(person, "Party", party)
        expect_health(person, "Enemy", enemy - 2)
        expect(figure(person, world.enemy)).to_be_visible()
    expect(in_hand(bo, spell)).to_have_count(0)
    expect(bo.button(starting(spell))).to_contain_text("Back after this scene")
    expect(ana.log).to_contain_text(re.compile(f"Enemy Health {enemy} − 2 = {enemy - 2}"))

    gm.tap("Undo")
    for person in (gm, ana, bo):
        expect_health(person, "Enemy", enemy)
    expect(gm.sheet).to_contain_text(f"Ana attacks {world.enemy} for 2. Block?")
