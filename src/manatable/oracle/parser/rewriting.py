"""Copying a tree with some of its nodes replaced."""

from collections.abc import Callable
from itertools import compress
from typing import Any, TypeVar, cast

from msgspec.structs import astuple, replace

from manatable.oracle import tree as t
from manatable.oracle.tree.walk import SHAPES

T = TypeVar("T")
_PLACES = range(1000)


def rewritten(root: T, change: Callable[[t.Node], object | None]) -> T:
    """`root` with each node for which `change` returns something replaced by it.

    Neither a replacement nor a granted ability is entered. The caller sees to it that a replacement fits its field.
    """
    return cast(T, _rewritten(root, change))


def _rewritten(root: Any, change: Callable[[t.Node], object | None]) -> object:
    shape = SHAPES[type(root)]
    if shape is tuple:
        return tuple([_rewritten(item, change) for item in root])
    if shape is None:
        return root
    replacement = change(root)
    if replacement is not None:
        return replacement
    return root if type(root) is t.Grant else _inside(root, change)


def defining_x(root: T, size: t.Amount) -> T | None:
    """Replace X with `size`, for "where X is ...". Returns None if there is no X."""
    defined = rewritten(root, lambda node: size if isinstance(node, t.X) else None)
    return None if defined == root else defined


def branches(node: t.Node) -> list[tuple[str, object]]:
    """The fields of a node that hold other nodes, or may."""
    values, names = astuple(node), node.__struct_fields__
    found = []
    for index in compress(_PLACES, values):
        if SHAPES[type(values[index])]:
            found.append((names[index], values[index]))
    return found


def inside(node: T, change: Callable[[t.Node], object | None]) -> T:
    """Like `rewritten`, for the fields of a node and not the node itself."""
    assert isinstance(node, t.Node)
    return cast(T, _inside(node, change))


def _inside(node: t.Node, change: Callable[[t.Node], object | None]) -> t.Node:
    values, fields = astuple(node), {}
    for index in compress(_PLACES, values):
        value = values[index]
        if SHAPES[type(value)] and (changed := _rewritten(value, change)) is not value:
            fields[node.__struct_fields__[index]] = changed
    return replace(node, **fields) if fields else node
