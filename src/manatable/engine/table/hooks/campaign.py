"""The hooks for a campaign as a whole: its options, its start and its upkeep."""

from collections.abc import Mapping
from typing import ClassVar, Protocol

from manatable.engine.model.data import Data
from manatable.engine.table.hooks.events import HookEvent
from manatable.engine.table.table import Table


class CampaignOption(Data, frozen=True):
    """A campaign option. Read it with `Table.option`."""

    key: str
    label: str
    choices: dict[str, str]
    """Value to label."""
    default: str
    rule: str = ""
    number: str = ""
    """If set, any whole number is a value too, and this labels it."""


class CampaignHooks(Protocol):
    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[tuple[CampaignOption, ...]]
    anchors: ClassVar[Mapping[str, str]]
    """Where the manual explains the engine's own refusals: "mana", "targets", "timing"."""

    def set_up(self, table: Table) -> None:
        """Add a new campaign's entities."""

    def card_sets(self, table: Table) -> tuple[str, ...]:
        """The sets whose printings this campaign prefers."""

    def answers_stand_alone(self, table: Table) -> bool:
        """Whether an answer given now is undone by itself, with what follows, and not with the action that asked."""

    def settle(self, table: Table) -> None:
        """State-based actions. Called until it changes nothing, and it may not ask: `table.start` a step for that."""

    def after(self, table: Table, event: HookEvent) -> None:
        """Called at once, by whatever caused the event. A game matches the events that it has a rule for."""
