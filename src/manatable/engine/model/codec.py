"""JSON for entities, commands and steps, whose families any module may add to."""

from collections.abc import Iterator, Set
from functools import cache
from typing import Any, TypeVar

import msgspec

from manatable.engine.model.data import AnyEntity, Entity, Family

T = TypeVar("T")

encode = msgspec.json.Encoder().encode

_members: dict[type, dict[str, type[msgspec.Struct]]] = {}


def _descendants(family: type) -> Iterator[type]:
    children: list[type] = family.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)


def members(family: type) -> dict[str, type[msgspec.Struct]]:
    """Every member of a family that has been imported so far, by tag."""
    found: dict[str, type[msgspec.Struct]] = {}
    for child in _descendants(family):
        if not (issubclass(child, msgspec.Struct) and isinstance(tag := child.__struct_config__.tag, str)):
            continue
        if found.setdefault(tag, child) is not child:
            raise TypeError(f"{found[tag].__name__} and {child.__name__} share the tag {tag!r}")
    _members[family] = found
    return found


def member(family: type, tag: str) -> type[msgspec.Struct] | None:
    return _members.get(family, {}).get(tag) or members(family).get(tag)


def dec_hook(family: type, raw: Any) -> object:
    """Pass it to any msgspec decoder whose type has a field such as `AnyCommand`."""
    if not issubclass(family, Family):
        raise NotImplementedError(family)
    tag = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(tag, str):
        raise ValueError("Expected an object with a `type`")
    kind = member(family, tag)
    if kind is None:
        raise ValueError(f"Unknown type {tag[:60]!r}")
    return msgspec.convert(raw, kind, dec_hook=dec_hook, str_keys=True)


def decode(raw: bytes | str, kind: type[T]) -> T:
    """Raises `msgspec.DecodeError` for anything but JSON of that type."""
    value: T = _decoder(kind).decode(raw)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=dec_hook)


def decode_entity(raw: bytes | str) -> Entity:
    entity = decode(raw, AnyEntity)
    assert isinstance(entity, Entity)
    return entity


def strings_in(data: object, keys: Set[str] = frozenset()) -> Iterator[str]:
    """Yield every string in decoded JSON but the `type` tags, and those keys of its objects that are among `keys`."""
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            yield from item.keys() & keys
            pending += [value for field, value in item.items() if field != "type"]
        elif isinstance(item, (list, tuple)):
            pending += item
