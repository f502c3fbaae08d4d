"""The record of each save format: the shape of every saved type, and sample campaigns."""

from pathlib import Path

import msgspec
from msgspec import inspect

from manatable.engine import codec
from manatable.engine.log import Entry
from manatable.games import RULESETS
from manatable.store import schema
from manatable.store.keys import Key

FORMATS = Path(__file__).resolve().parents[1] / "store" / "formats"


def describe_format(roots=(Entry, Key)):
    """One line for each table and for each field of every type that a campaign file can hold."""
    list(RULESETS.values())
    found = {}
    for root in roots:
        _spell(inspect.type_info(root), found)
    tables = [" ".join(statement.split()) for statement in schema.TABLES.split(";") if statement.strip()]
    return "\n".join([*tables, *sorted(line for lines in found.values() for line in lines)]) + "\n"


def _spell(info, found):
    match info:
        case inspect.Metadata():
            return _spell(info.type, found)
        case inspect.CustomType():
            for member in codec.members(info.cls).values():
                if member.__module__.startswith("manatable."):
                    _spell(inspect.type_info(member), found)
            return info.cls.__name__
        case inspect.StructType():
            name = info.cls.__name__ + (f"({info.tag_field}={info.tag})" if info.tag else "")
            if info.cls not in found:
                found[info.cls] = []
                found[info.cls] = [f"{name}{_field(field, found)}" for field in info.fields] or [name]
            return name
        case inspect.UnionType():
            return " | ".join(sorted(_spell(part, found) for part in info.types))
        case inspect.EnumType():
            return str([member.value for member in info.cls])
    # Anything else is its kind, with its item types, literal values and limits.
    details = []
    for value_name, value in msgspec.structs.asdict(info).items():
        parts = value if isinstance(value, tuple) else [value]
        words = [_spell(part, found) if isinstance(part, inspect.Type) else repr(part) for part in parts]
        if value is not None:
            limit = "" if value_name.endswith(("type", "types", "values")) else f"{value_name}="
            details.append(limit + ", ".join(words))
    return type(info).__name__.removesuffix("Type") + (f"[{', '.join(details)}]" if details else "")


def _field(field, found):
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    written = "" if field.required else f" = {codec.encode(default).decode()}"
    return f".{field.encode_name}: {_spell(field.type, found)}{written}"
