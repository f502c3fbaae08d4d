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
        """Return a spell or ability with the game's changes to its modes and costs, before any choice. Changes
        nothing.
        """

    def has_sorcery_timing(self, table: Table, player: str) -> bool:
        """Whether the player could cast a sorcery."""

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        """Return why timing or a limit per turn forbids this spell or land now, or None."""

    def has_land_play(self, table: Table, player: str) -> bool:
        """Return whether an effect may have this player play a land: it is their turn, and they have one left."""

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        """Return why timing or a limit per turn forbids this activated ability now, or None."""

    def is_sick(self, table: Table, obj: GameObject) -> bool:
        """Return whether summoning sickness stops this permanent now."""

    def why_not_tap(self, table: Table, obj: GameObject) -> Reason | None:
        """Return why this permanent cannot pay {T}, or None if it can."""

    def taps_itself_for_mana(self, table: Table, obj: GameObject) -> bool:
        """Return whether the automatic mana payment may tap this permanent."""

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        """Return the mana cost to pay, after Magic's increases and reductions have been applied. Changes nothing."""

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        """Return the options for a target, given the `ids` that the card's text allows. Changes nothing.

        A game may add options, drop them or dim them with a reason. It is called again when the spell resolves.
        """

    def suggested_x(self, table: Table, play: Play, most: int) -> int:
        """Return the default value for X. `most` is the largest that can be paid for."""

    def choices(self, table: Table, play: Play) -> Play:
        """Ask the game's own questions, and keep the answers in `play.notes`."""

    def postpones(self, table: Table, play: Play) -> bool:
        """Return True if the game takes the play over, and will call `announcing.announce` for it when it sees fit."""

    def pay_tap(self, table: Table, obj: GameObject) -> None:
        """Pay {T} with this permanent."""
