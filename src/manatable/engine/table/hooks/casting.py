"""The hooks for casting and activating, in the order in which they are called."""

from collections.abc import Iterable
from typing import Protocol

from manatable.cards.mana import ManaCost
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.oracle import tree


class CastingHooks(Protocol):
    def reshape(self, table: Table, play: Play) -> Play:
        """Rewrite a spell's or ability's modes and costs before anything is chosen. It only reads."""

    def has_sorcery_timing(self, table: Table, player: str) -> bool:
        """Whether the player could cast a sorcery."""

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        """Timing and turn limits, for a spell or a land."""

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        """Timing and turn limits, for an activated ability."""

    def is_sick(self, table: Table, obj: GameObject) -> bool:
        """Whether having just arrived holds it back."""

    def why_not_tap(self, table: Table, obj: GameObject) -> Reason | None:
        """Whether it can pay {T}."""

    def taps_itself_for_mana(self, table: Table, obj: GameObject) -> bool:
        """Whether a payment may tap it without being told to."""

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        """The last word on what it costs. It only reads."""

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        """Add to, drop from or dim what the text may target. Asked again on resolution. It only reads."""

    def suggested_x(self, table: Table, play: Play, most: int) -> int:
        """Where the choice of X opens. `most` is the largest that the table would take payment for."""

    def choices(self, table: Table, play: Play) -> Play:
        """Ask the game's own questions, and keep the answers in `play.notes`."""

    def postpones(self, table: Table, play: Play) -> bool:
        """Keep the play, to `announcing.announce` it later."""

    def pay_tap(self, table: Table, obj: GameObject) -> None:
        """It is tapped as a cost."""
