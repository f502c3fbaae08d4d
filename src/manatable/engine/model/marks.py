"""Marks: the notes that rules keep on an object, such as "attacking" or the X it was cast with.

Only this module touches `GameObject.marks`. The engine's marks are declared below, and a game declares its own beside
the rule that sets them. A mark's name is saved, so it never changes.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from manatable.engine.model.entities import GameObject

Argument = TypeVar("Argument", str, int)

_DECLARED: set[str] = set()


class _Table(Protocol):
    def obj(self, id: str) -> GameObject: ...
    def update(self, entity: GameObject, **changes: Any) -> GameObject: ...


class Mark(Struct, frozen=True, gc=False):
    """Made by `declare` or a `MarkFamily`. It writes to the object as it is now, however old the copy given."""

    key: str

    def on(self, obj: GameObject) -> bool:
        return self.key in obj.marks

    def of(self, obj: GameObject, default: int = 0) -> int:
        return obj.marks.get(self.key, default)

    def find(self, obj: GameObject) -> int | None:
        return obj.marks.get(self.key)

    def set(self, table: _Table, obj: GameObject, value: int = 1) -> GameObject:
        """A value of 0 clears it. Use `put` where 0 is a value to keep."""
        others = {key: n for key, n in table.obj(obj.id).marks.items() if key != self.key}
        return table.update(obj, marks={**others, self.key: value} if value else others)

    def clear(self, table: _Table, obj: GameObject) -> GameObject:
        return self.set(table, obj, 0)


class MarkGroup:
    """Marks that are cleared together."""

    def __init__(self, *members: "Mark | MarkFamily[Any]") -> None:
        self._keys: set[str] = set()
        self._prefixes: tuple[str, ...] = ()
        for member in members:
            self.add(member)

    def add(self, member: "Mark | MarkFamily[Any]") -> None:
        if isinstance(member, Mark):
            self._keys.add(member.key)
        else:
            self._prefixes += (member.prefix,)

    def __contains__(self, mark: Mark) -> bool:
        return mark.key in self._keys or mark.key.startswith(self._prefixes)

    def any_on(self, obj: GameObject) -> bool:
        if not self._keys.isdisjoint(obj.marks):
            return True
        return bool(self._prefixes and obj.marks) and any(key.startswith(self._prefixes) for key in obj.marks)

    def left_on(self, obj: GameObject) -> dict[str, int]:
        """The saved form of the object's other marks."""
        return {key: n for key, n in obj.marks.items() if not (key in self._keys or key.startswith(self._prefixes))}

    def clear(self, table: _Table, obj: GameObject) -> None:
        """`obj` must be the object as it is now."""
        if obj.marks and len(left := self.left_on(obj)) < len(obj.marks):
            table.update(obj, marks=left)


# The lifetimes. Every mark is also lost when its object changes zone.
ZONE_CHANGE = MarkGroup()
END_OF_TURN = MarkGroup()
END_OF_COMBAT = MarkGroup()


class MarkFamily(Generic[Argument]):
    """Marks that differ by an argument: `BLOCKS(attacker.id)` is the mark of whatever blocks that attacker."""

    def __init__(self, name: str, argument: str, *, until: MarkGroup) -> None:
        self.prefix = f"{name}:"
        self.argument = argument
        _register(self.prefix, self, until)

    def __call__(self, argument: Argument) -> Mark:
        return Mark(f"{self.prefix}{argument}")

    def on(self: "MarkFamily[str]", obj: GameObject) -> dict[str, int]:
        """The value of each of these marks that the object has, by argument."""
        if not obj.marks:
            return {}
        return {key.removeprefix(self.prefix): n for key, n in obj.marks.items() if key.startswith(self.prefix)}

    def differs(self: "MarkFamily[str]", old: GameObject, new: GameObject) -> bool:
        return old.marks is not new.marks and self.on(old) != self.on(new)

    def set_only(self, table: _Table, obj: GameObject, argument: Argument) -> GameObject:
        """Set one of the family, and clear the rest."""
        return table.update(obj, marks=MarkGroup(self).left_on(table.obj(obj.id)) | {self(argument).key: 1})


def declare(name: str, *, until: MarkGroup) -> Mark:
    mark = Mark(name)
    _register(name, mark, until)
    return mark


def _register(name: str, declared: Mark | MarkFamily[Any], until: MarkGroup) -> None:
    for other in _DECLARED:
        shorter, longer = sorted((name, other), key=len)
        if name == other or (shorter.endswith(":") and longer.startswith(shorter)):
            raise ValueError(f"The mark {name!r} clashes with {other!r}, which is already declared.")
    _DECLARED.add(name)
    until.add(declared)


def from_key(key: str) -> Mark:
    """The mark that a saved field names, as `Play.limit` does."""
    return Mark(key)


def marked(objects: Iterable[GameObject]) -> list[GameObject]:
    """Those that have any mark."""
    return [obj for obj in objects if obj.marks]


def all_on(obj: GameObject) -> dict[Mark, int]:
    return {Mark(key): n for key, n in obj.marks.items()}


def saved(values: Mapping[Mark, int] | None) -> dict[str, int]:
    """The saved form, for an object that is to have these marks and no others."""
    return {mark.key: n for mark, n in values.items()} if values else {}


def noted(obj: GameObject, values: Mapping[Mark, int]) -> GameObject:
    """A copy with these marks added, for a record. The object at the table is left alone."""
    return replace(obj, marks=obj.marks | saved(values))


def put(table: _Table, obj: GameObject, values: Mapping[Mark, int], **changes: Any) -> GameObject:
    """Add marks, even with the value 0, and change other fields in the same write."""
    return table.update(obj, marks=table.obj(obj.id).marks | saved(values), **changes)


# Casting
X = declare("x", until=ZONE_CHANGE)
PAID = MarkFamily[str]("paid", "an optional cost, such as kicker", until=ZONE_CHANGE)
SPENT = MarkFamily[str]("spent", "a kind of mana", until=ZONE_CHANGE)
FROM_HAND = declare("from-hand", until=ZONE_CHANGE)
EXILE_AFTER = declare("exile-after", until=ZONE_CHANGE)
"""The spell goes to exile when it leaves the stack, as with flashback."""
WAS_CAST = declare("was-cast", until=ZONE_CHANGE)
ON_ADVENTURE = declare("on-adventure", until=ZONE_CHANGE)
FORETOLD = declare("foretold", until=ZONE_CHANGE)
JUST_FORETOLD = declare("turn:foretold", until=END_OF_TURN)

# Permanents and their abilities
UNLOCKED = MarkFamily[int]("unlocked", "the index of a Room's door", until=ZONE_CHANGE)
MUTATIONS = declare("mutations", until=ZONE_CHANGE)
MERGED = MarkFamily[str]("merged", "the id of the mutated permanent that it is part of", until=ZONE_CHANGE)
LEFT_UNDER = MarkFamily[str]("left-under", "the id of a mutated permanent's top card", until=ZONE_CHANGE)
"""Its value is the top card's `moves` when they left the battlefield together."""
PAIRED = MarkFamily[str]("paired", "the id of its partner by soulbond", until=ZONE_CHANGE)
WORE = MarkFamily[str]("wore", "Aura, own Aura or Equipment", until=ZONE_CHANGE)
"""Only on the record of a permanent that has left: what was attached to it then."""
ENTERED = declare("turn:entered", until=END_OF_TURN)
CHOSEN = MarkFamily[str]("chosen", "a colour or a type", until=ZONE_CHANGE)
WAS_ON = MarkFamily[str]("turn:was-on", "the id of what it was attached to", until=END_OF_TURN)
USED = MarkFamily[int]("used", "the index of an ability that works once", until=ZONE_CHANGE)
USED_THIS_TURN = MarkFamily[int]("turn:used", "the index of an ability that works once a turn", until=END_OF_TURN)
FITTED = declare("fitted", until=ZONE_CHANGE)
"""Its text allowed what it is attached to. Without this, people attached it by hand, and it stays where they put it."""
PHASED_OUT = declare("phased-out", until=ZONE_CHANGE)
"""It lies aside, just as it was on the battlefield."""
TRANSFORMED = declare("transformed", until=ZONE_CHANGE)
"""How often it has transformed."""
MANIFESTED = declare("manifested", until=ZONE_CHANGE)
CLOAKED = declare("cloaked", until=ZONE_CHANGE)
MODE_USED = MarkFamily[str]("mode", "a digest of a mode that can be chosen once", until=ZONE_CHANGE)
MODE_USED_THIS_TURN = MarkFamily[str](
    "turn:mode", "a digest of a mode that can be chosen once a turn", until=END_OF_TURN
)
STATE_HOLDS = MarkFamily[int]("state", "the index of an ability whose state has set it off", until=ZONE_CHANGE)
LOYALTY_USED = declare("turn:loyalty", until=END_OF_TURN)
HANDED_OVER = declare("bot", until=ZONE_CHANGE)
"""A bot plays this one creature, in a game where the GM's creatures share one player."""

# Combat
ATTACKING = declare("attacking", until=END_OF_COMBAT)
ATTACKS = MarkFamily[str]("attacking", "the defender's id", until=END_OF_COMBAT)
ATTACKED = declare("turn:attacked", until=END_OF_TURN)
BLOCKING = declare("blocking", until=END_OF_COMBAT)
BLOCKS = MarkFamily[str]("blocking", "the attacker's id", until=END_OF_COMBAT)
BLOCKED = declare("blocked", until=END_OF_COMBAT)
LET_THROUGH = declare("let through", until=END_OF_COMBAT)

# Damage
DAMAGED = declare("turn:damaged", until=END_OF_TURN)
DAMAGED_BY = MarkFamily[str]("turn:damaged", "the source's id", until=END_OF_TURN)
DEATHTOUCHED = declare("deathtouched", until=ZONE_CHANGE)
REGENERATION_SHIELDS = declare("turn:regenerate", until=END_OF_TURN)


def limit_key(limit: str | None, index: int) -> str:
    """`Play.limit` for the ability at this index, which works once a "turn", once "ever", or without limit."""
    if not limit:
        return ""
    return (USED_THIS_TURN if limit == "turn" else USED)(index).key
