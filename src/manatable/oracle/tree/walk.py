"""Visiting every node of a tree."""

from collections.abc import Iterator

from msgspec.structs import astuple

from manatable.oracle.tree.values import Node


def walk(root: Node | tuple[object, ...]) -> Iterator[Node]:
    """Every node in `root`, itself included, parents first."""
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, Node):
            yield item
            pending += filter(None, reversed(astuple(item)))
        elif isinstance(item, tuple):
            pending += reversed(item)
