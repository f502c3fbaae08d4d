"""The cards that prepared things name."""

from collections.abc import Callable

import msgspec


def renamed(data: object, rename: Callable[[str], str]) -> object:
    """Plain data with each mention of a card replaced. Whatever has the wrong shape is left for the decoder."""
    if isinstance(data, list | tuple):
        return [renamed(item, rename) for item in data]
    if isinstance(data, dict):
        return {field: _field(field, value, rename) for field, value in data.items()}
    return data


def _field(field: str, value: object, rename: Callable[[str], str]) -> object:
    if field == "card" and value and isinstance(value, str):
        return rename(value)
    if field == "cards" and isinstance(value, list | tuple):
        return [rename(item) if isinstance(item, str) else item for item in value]
    if field == "deck" and isinstance(value, dict):
        return {rename(card): count for card, count in value.items()}
    return renamed(value, rename)


def keys_in(prepared: object) -> tuple[str, ...]:
    """Of scenes, parts or heroes, each key once."""
    found: dict[str, str] = {}
    renamed(msgspec.to_builtins(prepared), lambda key: found.setdefault(key, key))
    return tuple(found)
