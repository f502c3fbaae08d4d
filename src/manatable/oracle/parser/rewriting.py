"""Copying a tree with some of its nodes replaced."""

from collections.abc import Callable
from typing import TypeVar, cast

from msgspec.structs import astuple, replace

from manatable.oracle import tree as t

T = TypeVar("T")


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


def inside(node: T, change: Callable[[t.Node], object | None]) -> T:
    """Like `rewritten`, for the fields of a node and not the node itself."""
    assert isinstance(node, t.Node)
    fields = {
        name: rewritten(value, change)
        for name, value in zip(node.__struct_fields__, astuple(node), strict=True)
        if value and isinstance(value, t.Node | tuple)
    }
    return replace(node, **fields) if fields else node
