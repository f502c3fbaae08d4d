"""Fights that are tuned to the party. The simulator works a tuning out, and play keeps and applies it (N54, S39)."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from manatable.engine.model import codec
from manatable.engine.model.data import Entity
from manatable.engine.table.command import AnyCommand
from manatable.engine.table.table import Table
from manatable.story import telling
from manatable.story.model import Battle, StoryEnemyLine, Twist

F = TypeVar("F", bound=StoryEnemyLine)


class Tuned(Entity, frozen=True, tag="tuned-fight"):
    """How a fight is changed for the party. Its id is `fight_id`, so it lapses when the fight's enemies are edited."""

    party: str
    """A digest of the party that it was worked out for."""
    counts: tuple[int, ...]
    """How many come of each enemy line."""
    twists: tuple[Twist, ...] = ()
    armed: bool = True
    """Whether the enemies keep their spells."""
    health: int = 0
    """In SPARKS, the Health that the enemies share. 0 leaves it to the rulebook."""

    rewinds: ClassVar[bool] = False
    bears_on_rules: ClassVar[bool] = False


class KeepTuning(Struct, AnyCommand, frozen=True):
    """It has no tag, so no seat can send it."""

    tuned: Tuned
    type: str = "keep-tuning"
    """What the log calls it."""

    def run(self, table: Table) -> None:
        table.put(self.tuned)


def digest(data: object) -> str:
    return blake2b(codec.encode(data), digest_size=8).hexdigest()


def fight_id(fight: Battle) -> str:
    return digest((fight.title, fight.toll, fight.lines()))


def tuning_of(table: Table, fight: Battle) -> Tuned | None:
    return table.find(Tuned, fight_id(fight)) if fight.toll else None


def enemies(table: Table, fight: Battle, lines: Sequence[F]) -> list[F]:
    """Return those of the fight's `lines` that come, in their tuned numbers. An untuned fight is as it was written."""
    if tuned := tuning_of(table, fight):
        counted = zip(lines, tuned.counts, strict=True)
        lines = [
            replace(it, count=count, cards=it.cards * tuned.armed, reserve=False) for it, count in counted if count
        ]
    return telling.present(table, (it for it in lines if not it.reserve))


def twists(table: Table, fight: Battle) -> list[Twist]:
    tuned = tuning_of(table, fight)
    return [it for it in (*fight.twists, *(tuned.twists if tuned else ())) if telling.holds(table, it.when)]
