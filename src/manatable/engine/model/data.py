"""The base classes of everything that is saved or sent. All of it is frozen, plain data."""

from typing import ClassVar

from msgspec import Struct


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen struct. Never change a dict inside one in place: build a new one."""


class Family:
    """Marks an open family of tagged structs, which any module may add to.

    A field annotated with a direct subclass, such as `AnyStep`, holds any member, and `codec` decodes it by its tag.
    A tag that starts with a game's name and a dot, such as "nor.attack", belongs to that game.
    """

    __slots__ = ()


class AnyEntity(Family):
    __slots__ = ()


class Entity(Data, AnyEntity, frozen=True, kw_only=True):
    """One row of the state. Subclass it with an explicit tag; a singleton keeps the empty id."""

    id: str = ""
    seq: int = 0
    """Order of arrival. It counts hidden objects too, so it never goes into a view."""

    rewinds: ClassVar[bool] = True
    """False for what undo leaves alone."""
    bears_on_rules: ClassVar[bool] = True
    """False if changing it cannot change a derived value, so that `State.memo` outlives the change."""


def tag_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)
