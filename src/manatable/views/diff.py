"""The difference between two views of one seat, by section and key."""

from collections.abc import Mapping
from itertools import compress, count, repeat
from operator import is_not, ne
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import astuple, replace

from manatable.views.view_types import Parts, View, merged

Splice = tuple[int, int, tuple[Any, ...]]


class Diff(Struct, omit_defaults=True):
    """Changes by field name.

    A dictionary changes by `put` and `drop`, a list by `splice` (start, number removed, items inserted), and a nested
    struct by its own diff in `within`. Any other changed field is in `replace`.
    """

    put: dict[str, dict[str, Any]] = {}
    drop: dict[str, list[str]] = {}
    splice: dict[str, Splice] = {}
    within: "dict[str, Diff]" = {}
    replace: dict[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self.put or self.drop or self.splice or self.within or self.replace)


def difference(old: Struct, new: Struct) -> Diff:
    diff = Diff()
    for field, before, after in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True):
        if before is after:
            continue
        if isinstance(before, dict) and isinstance(after, dict):
            _compare_dicts(diff, field, before, after)
        elif before == after:
            continue
        elif type(before) is not type(after):
            diff.replace[field] = after
        elif isinstance(after, tuple):
            diff.splice[field] = _splice(before, after)
        elif isinstance(after, Struct) and _is_spelled_out(after):
            diff.within[field] = difference(before, after)
        else:
            diff.replace[field] = after
    return diff


class _OpenChange:
    """How the public objects differ between two views. Only players whose objects changed are compared."""

    def __init__(self, old: Parts, new: Parts) -> None:
        before, after = old.open_objects, new.open_objects
        if len(before) == len(after):
            changed = [n for n in range(len(after)) if before[n] is not after[n]]
            before, after = tuple(before[n] for n in changed), tuple(after[n] for n in changed)
        self.diff = Diff()
        _compare_dicts(self.diff, "objects", merged(before), merged(after))
        self.touched = [*self.diff.put.get("objects", ()), *self.diff.drop.get("objects", ())]


def differences(old: Mapping[str, Parts], new: Mapping[str, Parts]) -> dict[str, Diff]:
    """Return the diff for each seat in `new`. What seats have in common is compared only once."""
    common: dict[tuple[int, int], _OpenChange] = {}
    diffs = {}
    for seat, after in new.items():
        before = old[seat]
        key = id(before.open_objects), id(after.open_objects)
        change = common.get(key) or common.setdefault(key, _OpenChange(before, after))
        if before.own is after.own and after.own.objects.keys().isdisjoint(change.touched):
            diffs[seat] = change.diff
        else:
            diffs[seat] = difference(_narrowed(before, change.touched, after), _narrowed(after, change.touched, before))
    return diffs


def _narrowed(parts: Parts, touched: list[str], other: Parts) -> View:
    """Return the view without the public objects that must be the same in `other`, to make comparing them quick."""
    own = parts.own.objects
    ids = touched if own is other.own.objects else [*touched, *other.own.objects]
    return replace(parts.own, objects={id: part[id] for id in ids for part in parts.open_objects if id in part} | own)


def _is_spelled_out(value: Struct) -> bool:
    config = value.__struct_config__
    return not (config.array_like or config.omit_defaults) and value.__struct_fields__ == value.__struct_encode_fields__


def _compare_dicts(diff: Diff, field: str, before: dict[str, Any], after: dict[str, Any]) -> None:
    # Views share the parts that did not change, so testing identity first spares most of the deep comparisons.
    replaced = compress(after, map(is_not, after.values(), map(before.get, after, repeat(UNSET))))
    if put := {key: after[key] for key in replaced if before.get(key, UNSET) != after[key]}:
        diff.put[field] = put
    if not before.keys() <= after.keys():
        diff.drop[field] = [key for key in before if key not in after]


def _splice(before: tuple[Any, ...], after: tuple[Any, ...]) -> Splice:
    start = _alike(before, after)
    end = _alike(before[start:][::-1], after[start:][::-1])
    return start, len(before) - start - end, after[start : len(after) - end]


def _alike(first: tuple[Any, ...], second: tuple[Any, ...]) -> int:
    """Return the length of the tuples' common prefix."""
    return next(compress(count(), map(ne, first, second)), min(len(first), len(second)))
