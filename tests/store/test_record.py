"""The record of the save format tells a change that older saves survive from one that needs a migration."""

from itertools import pairwise
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct, field

from manatable.store import schema
from tests.support.record import (
    FORMATS,
    OPEN_OBJECT,
    RECORD,
    breaks,
    describe,
    last_released,
    present_record,
    released_record,
)

REFRESH = "Run `python -m scripts.freeze_format`"


@pytest.fixture(scope="module")
def present():
    return present_record()


def test_the_record_is_that_of_the_saved_types(present):
    recorded, released = RECORD.read_text("utf-8"), released_record(last_released())
    assert not breaks(released, present) - breaks(released, recorded), f"This needs a migration. {REFRESH}."
    assert not set(recorded.splitlines()) ^ set(present.splitlines()), f"This needs no migration. {REFRESH}."


def test_a_released_format_never_changes(present):
    records = [released_record(number) for number in range(1, last_released() + 1)]
    assert schema.current_format() == len(records) + 1 or present == records[-1], "Raise the format number, once."


def test_a_format_that_needed_a_migration_has_samples(present):
    records = [*map(released_record, range(1, last_released() + 1)), present]
    for number, (older, newer) in enumerate(pairwise(records), start=2):
        assert not breaks(older, newer) or (FORMATS / str(number)).is_dir(), f"{REFRESH} with --samples."


def test_no_saved_type_would_drop_a_renamed_field_without_a_word(present):
    assert [line for line in present.splitlines() if OPEN_OBJECT in line] == []


def struct(*fields, name="Hero", **options):
    return defstruct(name, fields, frozen=True, forbid_unknown_fields=True, **options)


def record_of(*fields):
    return describe({"hero": struct(*fields)})


SWORD, BOW = struct(("edge", int, 1), tag="sword"), struct(("range", int), tag="bow")
PURSE, DEEP_PURSE = struct(("gold", int, 0)), struct(("gold", int, 0), ("gems", int, 0))


def test_names_in_python_are_no_part_of_the_record():
    blade = struct(("sharpness", int, field(default=1, name="edge")), name="Blade", tag="sword", module="elsewhere")
    wallet = struct(("gold", int, 0), name="Wallet")
    assert record_of(("arm", SWORD), ("purse", PURSE)) == record_of(("purse", wallet), ("arm", blade))


def test_one_tag_in_two_families_is_two_types(present):
    assert {"entity sparks.fight", "part sparks.fight"} <= {line.split(":")[0] for line in present.splitlines()}


ADDITIONS = {
    "an optional field": ([("life", int)], [("life", int), ("poison", int, 0)]),
    "a default for a required field": ([("life", int)], [("life", int, 20)]),
    "a tag": ([("arm", SWORD)], [("arm", SWORD | BOW)]),
    "a literal value": ([("role", Literal["gm"])], [("role", Literal["gm", "player"])]),
    "a value inside a list": ([("roles", list[Literal["gm"]])], [("roles", tuple[Literal["gm", "player"], ...])]),
    "a wider limit": ([("life", Annotated[int, Meta(ge=0, le=9)])], [("life", Annotated[int, Meta(le=10)])]),
    "a field inside a default": ([("purse", PURSE, PURSE(3))], [("purse", DEEP_PURSE, DEEP_PURSE(3))]),
    "a second way to a struct": ([("purse", PURSE)], [("purse", PURSE), ("bank", PURSE | None, None)]),
    "an optional struct with required fields": ([], [("home", struct(("town", str)) | None, None)]),
}
BREAKS = {
    "hero/life is gone": ([("life", int, 0)], [("health", int, 0)]),
    "hero/life does not take int": ([("life", int)], [("life", str)]),
    "hero/life had the default 0, and has 20": ([("life", int, 0)], [("life", int, 20)]),
    "hero/life had the default 0, and has none": ([("life", int, 0)], [("life", int)]),
    "hero/life is new and has no default": ([], [("life", int)]),
    "hero/role does not take 'bot'": ([("role", Literal["gm", "bot"])], [("role", Literal["gm"])]),
    "hero/arm does not take <type bow>": ([("arm", SWORD | BOW), ("spare", BOW)], [("arm", SWORD), ("spare", BOW)]),
    "hero/name does not take str": ([("name", str)], [("name", Annotated[str, Meta(max_length=9)])]),
    "hero/xp does not take int(le=10)": ([("xp", Annotated[int, Meta(le=10)])], [("xp", Annotated[int, Meta(le=9)])]),
    "hero/bags[]/gems is gone": ([("bags", list[DEEP_PURSE])], [("bags", list[PURSE])]),
    "hero/marks{value} does not take int": ([("marks", dict[str, int])], [("marks", dict[str, str])]),
    "type sword/hilt is new and has no default": (
        [("arm", SWORD)],
        [("arm", struct(("hilt", str), ("edge", int, 1), tag="sword"))],
    ),
}


@pytest.mark.parametrize("change", ADDITIONS)
def test_an_addition_changes_the_record_and_needs_no_migration(change):
    older, newer = (record_of(*fields) for fields in ADDITIONS[change])
    assert older != newer
    assert breaks(older, newer) == set()


@pytest.mark.parametrize("complaint", BREAKS)
def test_any_other_change_is_named(complaint):
    assert breaks(*(record_of(*fields) for fields in BREAKS[complaint])) == {complaint}


def test_a_new_table_needs_a_migration():
    assert breaks("", "sql notes: CREATE TABLE notes (text)\n") == {"sql notes is missing from older files"}
