"""Finding and replacing the card keys in scenes, parts and heroes."""

from collections.abc import Callable

import msgspec


def renamed(data: object, rename: Callable[[str], str]) -> object:
    """Return `data` with `rename` applied to every card key. Malformed values stay, for the decoder to refuse."""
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
    """Return the card keys that these scenes, parts or heroes name, each once."""
    found: dict[str, str] = {}
    renamed(msgspec.to_builtins(prepared), lambda key: found.setdefault(key, key))
    return tuple(found)
