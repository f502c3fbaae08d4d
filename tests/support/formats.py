"""The record of each save format: the shape of every saved type, and sample campaigns."""

import hashlib
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import inspect

from manatable.engine import codec
from manatable.engine.dice import Cup, Dice
from manatable.engine.entities import Player, Seat, Thing
from manatable.engine.execute import TABLE
from manatable.engine.log import Entry
from manatable.engine.table import Table
from manatable.engine.tasks import Prompt
from manatable.store import schema
from manatable.store.campaign import CampaignFile
from manatable.store.keys import Key
from tests.support.everything import every

FORMATS = Path(__file__).resolve().parents[1] / "store" / "formats"
SEAL = "seal.txt"


def fingerprints(folder):
    """Git may change the line ends of a text file."""
    files = sorted(path for path in folder.iterdir() if path.name != SEAL)
    contents = (path.read_bytes().replace(b"\r", b"") for path in files)
    return "".join(f"{hashlib.sha256(data).hexdigest()} {it.name}\n" for it, data in zip(files, contents, strict=True))


def facts_in(path):
    """What a group would notice had changed, and that no corrected rule may change. As plain JSON."""
    with closing(CampaignFile(path, path.parent / "backups")) as file:
        table, records = Table(*file.load(), TABLE), list(file.records())
    dice = table.get(Dice)
    cup = Cup(dice.key, dice.rolled)
    zones = ("library", "hand", "battlefield", "graveyard", "exile")

    def thing(it):
        return [table.card(it).name, it.tapped, it.damage, it.counters, it.hidden, it.face_down]

    def read_by(seat):
        lines = ((record.undone, event.for_seat(seat)) for record in records for event in record.told.events)
        return [[undone, line.text] for undone, line in lines if line]

    return {
        "players": [
            [it.name, it.life, it.seat, {zone: list(map(thing, table.things(it.id, zone))) for zone in zones}]
            for it in table.all(Player)
        ],
        "things": len(table.all(Thing)),
        "prompts": [prompt.question.title for prompt in table.all(Prompt)],
        "log": {f"{seat.name} ({seat.role})": read_by(seat) for seat in table.all(Seat)},
        "undone": [record.told.id for record in records if record.undone],
        "next rolls": [cup.below(20) + 1 for _ in range(10)],
    }


def describe_format(roots=(Entry, Key)):
    """One line for each table and for each field of every type that a campaign file can hold."""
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
            for member in every(info.cls).values():
                _spell(inspect.type_info(member), found)
            return info.cls.__name__
        case inspect.StructType():
            name = info.cls.__name__ + (f"({info.tag_field}={info.tag})" if info.tag else "")
            name += " as an array" * info.array_like + " with any other field" * (not info.forbid_unknown_fields)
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
