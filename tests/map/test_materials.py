import pytest

from manatable.errors import ManatableError
from manatable.games.nor.model import materials
from manatable.games.nor.model.materials import strike
from manatable.maps.substance import substance

COLUMNS = ("wood", "plastic", "stone", "steel", "adamant")
ROWS = {
    1: "2|1 3|2 6|3 10|6 20|10",
    3: "3|2 6|3 10|6 20|10 40|20",
    8: "6|3 10|6 20|10 40|20 75|40",
    18: "10|6 20|10 40|20 75|40 120|75",
    36: "20|10 40|20 75|40 120|75 200|120",
}
CELLS = [(name, inches, cell) for inches, row in ROWS.items() for name, cell in zip(COLUMNS, row.split(), strict=True)]


@pytest.mark.parametrize(("material", "inches", "cell"), CELLS)
def test_each_cell_of_the_table(material, inches, cell):
    assert materials.plate(substance(material, inches)) == f"[{cell}]"


@pytest.mark.parametrize(
    ("inches", "hp"), [(1.99, 2), (2, 3), (5.5, 3), (6, 6), (10.5, 6), (11, 10), (24, 10), (24.1, 20)]
)
def test_n46_thickness_bands_have_no_gaps_or_overlaps(inches, hp):
    assert materials.hp(substance("wood", inches)) == hp


def test_the_worked_example():
    plank = substance("wood", 6)
    assert materials.plate(strike(plank, 2).after) == "[3|3]"
    assert strike(plank, 4).destroyed
    assert strike(plank, 3).destroyed


@pytest.mark.parametrize(("power", "left"), [(0, 10), (-2, 10), (1, 9), (3, 7), (4, 4), (5, 2)])
def test_n47_only_strictly_over_half_deals_half_again_rounded_up(power, left):
    blow = strike(substance("stone", 2), power)
    assert (materials.hp(blow.after), materials.toughness(blow.after), blow.destroyed) == (left, 6, False)


def test_n47_running_out_of_hp_destroys_too():
    door = strike(substance("stone", 2), 4).after
    assert not strike(door, 3).destroyed
    assert strike(door, 4).destroyed


def test_n48_a_solid_wall_loses_two_feet_and_shows_a_fresh_layer():
    cracked = strike(substance("stone", 60), 10).after
    first = strike(cracked, 40)
    assert (first.destroyed, first.tunnelled, first.after.inches, materials.plate(first.after)) == (
        False,
        True,
        36,
        "[75|40]",
    )
    second = strike(first.after, 500)
    assert (second.destroyed, second.after.inches, materials.plate(second.after)) == (False, 12, "[40|20]")
    assert strike(second.after, 20).destroyed


def test_n48_wearing_a_layer_down_tunnels_as_well():
    wall = substance("wood", 50)
    for _ in range(3):
        wall = strike(wall, 5).after
    assert strike(wall, 5).after.inches == 26


@pytest.mark.parametrize(
    ("material", "inches", "cause"),
    [("cheese", 2, "wood, plastic"), ("wood", 0, "more than 0"), ("wood", float("nan"), "thickness")],
)
def test_bad_input_names_its_cause(material, inches, cause):
    with pytest.raises(ManatableError, match=cause):
        substance(material, inches)
