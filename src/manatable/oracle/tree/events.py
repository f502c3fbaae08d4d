"""What triggers wait for."""

from typing import Literal

from manatable.oracle.tree.values import Node, Ref, Step

EventKind = Literal[
    "enters",
    "dies",
    "leaves",
    "to graveyard",
    "attacks",
    "blocks",
    "becomes blocked",
    "unblocked",
    "damage",
    "tapped",
    "untapped",
    "targeted",
    "cast",
    "copies",
    "draws",
    "discards",
    "cycles",
    "sacrifices",
    "gains life",
    "loses life",
    "scries",
    "surveils",
    "counters put",
    "transforms",
    "turned face up",
    "step",
]


class EventPattern(Node, frozen=True, tag="event"):
    """What a trigger waits for. Each part that is set is a pattern: the real one must be among what it yields.

    | kind | subject | other | player | amount |
    |---|---|---|---|---|
    | enters, leaves, tapped, untapped, transforms, turned face up | the permanent | | | |
    | dies (any permanent, from battlefield to graveyard), to graveyard (from anywhere) | it | | | |
    | attacks, unblocked | the attacker | | the attacking player | |
    | blocks | the blocker | the attacker | | |
    | becomes blocked | the attacker | the blocker | | |
    | damage | its source | the object or player dealt it | | the damage |
    | targeted | the permanent | the spell, if a spell | who targeted it | |
    | cast, copies | the spell | one of its targets | the caster | |
    | draws, discards, cycles, sacrifices | the card | | who did | |
    | gains life, loses life, scries, surveils | | | who did | the life |
    | counters put | the permanent | | | how many |
    | step (its beginning) | | | whose turn it is | |

    Blocks and becomes blocked happen once for each pair if `other` is set, and otherwise once.
    """

    kind: EventKind
    subject: Ref | None = None
    other: Ref | None = None
    player: Ref | None = None
    step: Step | None = None
    combat: bool | None = None
    """For damage: only combat damage, only other damage, or (None) either."""
    batch: bool = False
    """ "One or more": triggers once for everything that happens together."""
    nth: int | None = None
    """For cast and draws: only the player's nth this turn."""
    counter: str = ""
    """For counters put: their kind."""
    reaching: int | None = None
    """For counters put: only if they take the number on it from below this to at least this. A Saga's chapter."""
