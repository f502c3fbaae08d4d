"""The record of the save format: one line for each table, and for each place in the JSON that a save can hold.

A line reads `place: what may stand there = default`. A place starts at a family and a wire tag, and follows saved field
names from there, so no line depends on a class's name or module.
"""

import hashlib
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import inspect

from manatable.binder.document import AnyBody
from manatable.engine.model import codec
from manatable.engine.model.data import AnyEntity
from manatable.engine.model.log import Entry
from manatable.engine.table.command import AnyStep
from manatable.store import schema
from manatable.store.keys import Key
from manatable.story.model import AnyHero, AnyPart
from tests.support.everything import every

RECORD = Path(__file__).resolve().parents[1] / "store" / "record.txt"
FORMATS = RECORD.with_name("formats")

FAMILIES = {
    AnyEntity: "entity",
    AnyStep: "step",
    AnyPart: "part",
    AnyHero: "hero",
    AnyBody: "document",
}
ROOTS = {"log": Entry, "key": Key, "document": AnyBody}
OPEN_OBJECT = "object with any other field"
_LIMITS = {"ge": min, "gt": min, "min_length": min, "le": max, "lt": max, "max_length": max}
"""Which of two values lets more through."""


class Place(NamedTuple):
    holds: tuple[str, ...]
    default: str = ""


def present_record():
    return _tables() + describe(ROOTS)


def describe(roots, families=FAMILIES):
    walk = _Walk(families)
    for name, root in roots.items():
        walk.visit(name, inspect.type_info(root), {})
    lines = (
        f"{path}: {' | '.join(place.holds)}{place.default and ' = ' + place.default}\n"
        for path, place in sorted(walk.places.items())
    )
    return "".join(lines)


def _tables():
    with closing(sqlite3.connect(":memory:")) as db:
        schema.lay_out(db, schema.current_format())
        rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name").fetchall()
    return "".join(f"sql {name}: {' '.join(sql.split())}\n" for name, sql in rows)


class _Walk:
    def __init__(self, families):
        self.places = {}
        self._families = families
        self._tagged = {}

    def visit(self, path, info, above, default=""):
        """`above` gives the place of each untagged struct that leads here, so that one which holds itself ends."""
        self.places[path] = Place(tuple(sorted(self._choices(path, info, above))), default)

    def _choices(self, path, info, above):
        match info:
            case inspect.Metadata():
                return self._choices(path, info.type, above)
            case inspect.UnionType():
                return [choice for part in info.types for choice in self._choices(path, part, above)]
            case inspect.LiteralType():
                return list(map(repr, info.values))
            case inspect.EnumType():
                return [repr(member.value) for member in info.cls]
            case inspect.CustomType():
                return self._family(info.cls)
            case inspect.StructType() if info.tag is not None:
                return [self._member(info)]
            case inspect.StructType() if info.cls in above:
                return [f"<{above[info.cls]}>"]
            case inspect.StructType():
                return [self._fields(path, info, {**above, info.cls: path})]
            case inspect.DictType():
                self.visit(f"{path}{{key}}", info.key_type, above)
                self.visit(f"{path}{{value}}", info.value_type, above)
                return [_limited("dict", info)]
            case inspect.CollectionType():
                self.visit(f"{path}[]", info.item_type, above)
                return [_limited("list", info)]
            case inspect.TupleType():
                for index, item in enumerate(info.item_types):
                    self.visit(f"{path}[{index}]", item, above)
                return [f"list of {len(info.item_types)}"]
        return [_limited(type(info).__name__.removesuffix("Type").lower(), info)]

    def _family(self, family):
        assert family in self._families, f"Give {family.__name__} a name in FAMILIES, in {__file__}"
        for tag, member in every(family).items():
            if self._tagged.get(f"{self._families[family]} {tag}") is not member:
                self._member(inspect.type_info(member))
        return [f"<any {self._families[family]}>"]

    def _member(self, info):
        """A tagged struct outside the open families, such as a node of card text, goes by its tag's field."""
        family = next((name for base, name in self._families.items() if issubclass(info.cls, base)), info.tag_field)
        path = f"{family} {info.tag}"
        if path not in self._tagged:
            self._tagged[path] = info.cls
            self.places[path] = Place((f"{self._fields(path, info, {})} tagged in {info.tag_field}",))
        assert self._tagged[path] is info.cls, f"{info.cls} and {self._tagged[path]} are both saved as {path!r}"
        return f"<{path}>"

    def _fields(self, path, info, above):
        for index, field in enumerate(info.fields):
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            written = "" if field.required else codec.encode(_essence(default)).decode()
            self.visit(f"{path}/{index if info.array_like else field.encode_name}", field.type, above, written)
        return ("object" if info.forbid_unknown_fields else OPEN_OBJECT) + " as an array" * info.array_like


def _limited(kind, info):
    limits = [f"{name}={value!r}" for name, value in msgspec.structs.asdict(info).items() if _is_limit(value)]
    return f"{kind}({', '.join(limits)})" if limits else kind


def _is_limit(value):
    return value is not None and not isinstance(value, inspect.Type)


def _essence(value):
    """A default without the fields that are at their own defaults, so that a new optional field leaves it the same."""
    if isinstance(value, tuple | list):
        return list(map(_essence, value))
    if not isinstance(value, msgspec.Struct):
        return value
    config = value.__struct_config__
    found = {} if config.tag is None else {config.tag_field: config.tag}
    for field in msgspec.structs.fields(value):
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if getattr(value, field.name) != default:
            found[field.encode_name] = _essence(getattr(value, field.name))
    return found


def breaks(older, newer):
    """The differences between two records that keep a save of the older from reading the same in the newer."""
    old, new = _places(older), _places(newer)
    found = {}
    for path, was in old.items():
        now = new.get(path)
        if now is None:
            found[path] = "is gone"
        elif lost := [it for it in was.holds if not any(_covers(choice, it) for choice in now.holds)]:
            found[path] = f"does not take {' | '.join(lost)}"
        elif was.default and was.default != now.default:
            found[path] = f"had the default {was.default}, and has {now.default or 'none'}"
    for path in new.keys() - old.keys():
        owner, _, field = path.rpartition("/")
        if path.startswith("sql "):
            found[path] = "is missing from older files"
        elif field[-1] not in "]}" and not new[path].default and _is_object(old.get(owner)):
            found[path] = "is new and has no default"
    return {f"{path} {what}" for path, what in found.items() if found.get(path.rpartition("/")[0]) != "is gone"}


def _places(record):
    lines = (line.partition(": ") for line in record.splitlines())
    split = ((path, *rest.partition(" = ")[::2]) for path, _, rest in lines if rest)
    return {path: Place(tuple(holds.split(" | ")), default) for path, holds, default in split}


def _is_object(place):
    return place is not None and any(choice.startswith("object") for choice in place.holds)


def _covers(new, old):
    """Whether every value of the choice `old` is one of `new`: the same, or the same kind within wider limits."""
    if new == old or (new == "str" and old.startswith("'")):
        return True
    plain = [re.fullmatch(r"(\w+)(?:\((.*)\))?", choice) for choice in (new, old)]
    if not all(plain) or plain[0][1] != plain[1][1]:
        return False
    now, was = (dict(re.findall(r"(\w+)=('.*'|[^,]+)", match[2] or "")) for match in plain)
    return all(name in was and _is_as_wide(name, limit, was[name]) for name, limit in now.items())


def _is_as_wide(name, now, was):
    return now == was or (name in _LIMITS and _LIMITS[name](float(now), float(was)) == float(now))


def last_released():
    return max(int(path.stem) for path in FORMATS.glob("*.txt"))


def released_record(number):
    """Its first line is the fingerprint of the rest."""
    fingerprint, _, record = (FORMATS / f"{number}.txt").read_text("utf-8").partition("\n")
    assert fingerprint == _fingerprint(record), f"The record of format {number} was edited after its release."
    return record


def release(number, record):
    (FORMATS / f"{number}.txt").write_text(f"{_fingerprint(record)}\n{record}", encoding="utf-8", newline="\n")


def _fingerprint(record):
    return hashlib.sha256(record.encode()).hexdigest()
