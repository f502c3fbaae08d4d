"""Families of commands, steps and entities hold what has been imported, so a test of "every one" imports it all."""

import importlib
import pkgutil
from functools import cache

import manatable
from manatable.engine.model import codec


@cache
def _import_all():
    for module in pkgutil.walk_packages(manatable.__path__, "manatable."):
        importlib.import_module(module.name)


def every(family):
    """By tag, in order, without those that tests define."""
    _import_all()
    members = sorted(codec.members(family).items())
    return {tag: member for tag, member in members if member.__module__.startswith("manatable.")}
