"""One use of a spell or ability: who plays it, what was chosen, and what its text has referred to so far."""

from typing import Literal

from msgspec import field

from manatable.engine.model.data import Data
from manatable.engine.model.entities import GameObject
from manatable.oracle.tree import Condition, Cost, Mode, Outcome, Span

ON_RESOLUTION = "on resolution"
"""The `Play.keyword` of a payment that an effect asks for, which is neither casting nor activating."""


class ChosenTarget(Data, frozen=True):
    """One chosen target."""

    id: str
    mode: int = 0
    spec: int = 0
    share: int = 0
    """Its part of a divided amount."""
    scale: int = 1
    """Multiplies the numbers that reach it: 2 for a critical, -1 to turn a benefit into the matching harm."""
    overruled: bool = False
    """The GM allowed it, so it is not checked again."""


class LastKnown(Data, frozen=True):
    """A permanent as it last was on the battlefield."""

    obj: GameObject = field(name="thing")
    power: int
    toughness: int
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    colors: str
    keywords: tuple[str, ...]
    copy_of: str = ""


class Play(Data, frozen=True):
    player: str
    source: str
    kind: Literal["spell", "copy", "ability", "trigger"] = "ability"
    label: str = ""
    face: int = 0
    modes: tuple[Mode, ...] = ()
    """Once choices are made, only the chosen ones."""
    by_hand: tuple[str, ...] = ()
    """Text that people carry out when it resolves."""
    targets: tuple[ChosenTarget, ...] = field(default=(), name="aims")
    x: int = 0
    costs: tuple[Cost, ...] = ()
    """Everything to pay, mana included."""
    paid: dict[str, int] = {}
    """How often each named additional or alternative cost is paid."""
    spent: str = ""
    """The kind of each mana that paid for it."""
    then_exile: bool = False
    face_down: bool = False
    keyword: str = ""
    """The keyword that this ability comes from, such as "equip"."""
    is_mana: bool = False
    limit: str = ""
    """For an ability usable only once, or once a turn: the mark on its source that records the use."""
    condition: Condition | None = None
    notes: dict[str, str] = {}
    """The game's own choices, such as wearing a creature as an Aspect."""

    # Filled in by its trigger, or as it resolves.
    context: dict[str, tuple[str, ...]] = {}
    """The ids that words such as "that creature" refer to, keyed by `Context.part`, or "slot:N" for `Recalled`."""
    amount: int = 0
    mode: int = 0
    follows: dict[str, int] = {}
    """The `GameObject.moves` of each object referred to. If that count changes, the play loses track of the object."""
    last_known: dict[str, LastKnown] = {}
    copies: "tuple[Play, ...]" = ()
    """The spell that this trigger copies, kept in case it is countered first."""
    totals: dict[str, int] = {}
    """The amounts that "this way" can ask for, by `outcome_key`."""

    def outcome_key(self, outcome: Outcome, span: Span) -> str:
        """The key in `context` and `totals` for what was done "this way". It is a slot, so delayed triggers keep it."""
        return f"slot:{outcome}:{''.join(self.context.get('each', ())) if span == 'each' else span}"
