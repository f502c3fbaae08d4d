"""Copying a tree with some of its nodes replaced."""

from collections.abc import Callable
from itertools import compress
from typing import TypeVar, cast

from msgspec.structs import astuple, replace

from manatable.oracle import tree as t

T = TypeVar("T")
_BRANCHES = (t.Node, tuple)
_PLACES = range(1000)


def rewritten(root: T, change: Callable[[t.Node], object | None]) -> T:
    """`root` with each node for which `change` returns something replaced by it.

    Neither a replacement nor a granted ability is entered. The caller sees to it that a replacement fits its field.
    """
    if isinstance(root, tuple):
        return cast(T, tuple([rewritten(item, change) for item in root]))
    if not isinstance(root, t.Node):
        return root
    replacement = change(root)
    if replacement is None and isinstance(root, t.Grant):
        return root
    return cast(T, inside(root, change) if replacement is None else replacement)


def defining_x(root: T, size: t.Amount) -> T | None:
    """Replace X with `size`, for "where X is ...". Returns None if there is no X."""
    defined = rewritten(root, lambda node: size if isinstance(node, t.X) else None)
    return None if defined == root else defined


def branches(node: t.Node) -> list[tuple[str, object]]:
    """The fields of a node that hold other nodes, or may."""
    values, names = astuple(node), node.__struct_fields__
    found = []
    for index in compress(_PLACES, values):
        if isinstance(values[index], _BRANCHES):
            found.append((names[index], values[index]))
    return found


def inside(node: T, change: Callable[[t.Node], object | None]) -> T:
    """Like `rewritten`, for the fields of a node and not the node itself."""
    assert isinstance(node, t.Node)
    fields = {}
    for name, value in branches(node):
        if (changed := rewritten(value, change)) is not value:
            fields[name] = changed
    return replace(node, **fields) if fields else node
