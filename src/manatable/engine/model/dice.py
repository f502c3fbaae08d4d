"""Dice, shuffles and ids from a secret key and a counter, so that they are the same on every Python."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import ClassVar, TypeVar

from manatable.engine.model.data import Entity

T = TypeVar("T")

_RANGE = 1 << 64


class Dice(Entity, frozen=True, tag="dice"):
    """The secret key and counters behind all randomness. Undo leaves them advanced, so an undone roll is rolled
    anew.
    """

    key: bytes
    rolled: int = 0
    named: int = 0
    stamped: int = 0
    """The last `Entity.seq` given out."""

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class RandomSource:
    """The source of one command's rolls, shuffles and ids."""

    __slots__ = ("key", "named", "rolled", "stamped")

    def __init__(self, key: bytes, rolled: int = 0, named: int = 0, stamped: int = 0) -> None:
        self.key = key
        self.rolled = rolled
        self.named = named
        self.stamped = stamped

    def below(self, bound: int) -> int:
        # Draws past the last whole multiple of the bound are thrown away, or low numbers would come up more often.
        limit = _RANGE - _RANGE % bound
        while True:
            self.rolled += 1
            digest = blake2b(self.rolled.to_bytes(8, "big"), key=self.key, digest_size=8, person=b"roll").digest()
            draw = int.from_bytes(digest, "big")
            if draw < limit:
                return draw % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def new_id(self) -> str:
        """Ids look random, because a gap in a sequence would give away a hidden enemy."""
        self.named += 1
        return blake2b(self.named.to_bytes(8, "big"), key=self.key, digest_size=6, person=b"id").hexdigest()
