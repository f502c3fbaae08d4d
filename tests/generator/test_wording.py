"""How an expedition's templates are filled in."""

import re

import pytest

from manatable.generator.cast import Locale, as_said, draw_cast, noun_for
from manatable.generator.dilemmas import deck_for
from manatable.generator.drawing import Drawing, Run
from manatable.generator.expedition import generate
from manatable.generator.templates import own_words
from manatable.generator.world import open_world
from manatable.store.library import open_library
from manatable.story.model import Recipe
from tests.support.play import card


@pytest.mark.parametrize(
    ("types", "said"),
    [
        ("Cat Soldier", "a cat soldier"),
        ("Merfolk Wizard", "a merfolk wizard"),
        ("Phyrexian Human Cleric", "a Phyrexian cleric"),
        ("Elf Archer", "an elf"),
        ("Human Rogue", "a rogue"),
        ("Cat", "a cat"),
    ],
)
def test_a_person_is_not_taken_for_an_animal(types, said):
    assert noun_for("kind", card("Someone", types=f"Creature — {types}"))["a_kind"] == said


def test_a_creatures_name_takes_an_article_unless_it_has_an_owner():
    assert [as_said(card(it)) for it in ("Bog Ox", "Miller's Ox")] == ["the Bog Ox", "Miller's Ox"]


def test_a_green_desert_has_no_trees_and_no_two_stops_open_alike():
    world, words = open_world(open_library(), "nor"), own_words()
    run = Run(Recipe("nor"), world, words, draw_cast(world, words, 0, 15))
    desert = next(it.scenery for it in words.country if "desert" in it.named)
    drawings = [Drawing(run, Locale("Desert of Moss", "G"), 1) for _ in desert]
    assert {it.scenery() for it in drawings} == set(map(drawings[0].say, desert))


@pytest.mark.parametrize(
    ("place", "colors", "ferry", "mushrooms"),
    [
        ("Desert of Tides", "U", False, False),
        ("Heron's Wait", "U", True, True),
        ("Heron's Wait", "R", False, True),
        ("Ember Lake", "R", True, True),
        ("Four Ways", "", True, True),
    ],
)
def test_an_event_keeps_to_the_country_that_it_needs(place, colors, ferry, mushrooms):
    world, words = open_world(open_library(), "nor"), own_words()
    drawing = Drawing(Run(Recipe("nor"), world, words, draw_cast(world, words, 0, 15)), Locale(place, colors), 1)
    titles = [it.title for it in deck_for(drawing, "event")]
    assert ("The Ferry" in titles, "Mushrooms" in titles) == (ferry, mushrooms)


def test_our_words_suit_one_hero_as_well_as_six():
    many = r"(?<!Help )yourselves|(one|none|each|all|both) of you\b|you (all|both|each)\b(?! over| her| the)|take turns"
    theirs = r"your (backs|heads|foreheads|faces|names|lives|deaths|hats|coats|packs|voices)\b"
    assert [it[0] for it in re.finditer(f"{many}|{theirs}", repr(own_words()), re.I)] == []


def test_a_place_is_what_the_head_of_its_name_says():
    names = ("Rose Garden", "Fox Den", "Den of Owls", "Den Road", "Deep Seacaves")
    assert [Locale(it, "").is_a("den cave") for it in names] == [False, True, True, False, True]


def test_what_happens_on_the_road_is_told_before_the_lair():
    world = open_world(open_library(), "nor")
    bosses = [
        it for seed in range(4) for it in generate(Recipe("nor", seed), world, own_words()).scenes if it.stop == "boss"
    ]
    before, after = [], []
    for boss in bosses:
        lair = [part.title for part in boss.parts].index("The lair")
        before, after = [*before, *boss.parts[:lair]], [*after, *boss.parts[lair:-1]]
    assert any(it.then.heal or it.then.life or it.then.loot for it in before)
    assert not any(it.then.heal or it.then.life or it.then.loot for it in after)
