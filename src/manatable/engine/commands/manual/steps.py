"""Guided steps, outside their prompt: opening one for an ability, and the GM's ruling made of steps."""

from typing import ClassVar, Literal

from manatable.engine.actions import verbs
from manatable.engine.effects import guided
from manatable.engine.effects.resolving import ByHand
from manatable.engine.model.entities import CampaignCard
from manatable.engine.model.errors import Refused
from manatable.engine.model.play import Play
from manatable.engine.table.command import Command, Text
from manatable.engine.table.table import Table
from manatable.oracle import tree


class PlayByHand(Command, frozen=True, tag="play-by-hand"):
    """Open the prompt for an ability that the table cannot tell the time of, such as a trigger that it cannot read."""

    obj: str
    text: Text

    def run(self, table: Table) -> None:
        obj = table.own(self.obj)
        unread = (it for it in table.stats(obj).abilities if isinstance(it, tree.Unread))
        if obj.zone not in ("battlefield", "graveyard", "exile") or all(it.text != self.text for it in unread):
            raise Refused("It has no such ability now.")
        label = verbs.ability_label(table, obj)
        table.then(ByHand(Play(obj.controller, obj.id, label=label, by_hand=(self.text,), follows={obj.id: obj.moves})))


class RuleOnSteps(Command, frozen=True, tag="rule-on-steps"):
    """Make the steps last taken for an ability its ruling, or with `keep` false remove its ruling."""

    card: str
    text: Text
    keep: bool = True
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        kept = table.get(CampaignCard, self.card)
        steps = (kept.last_steps if self.keep else kept.ruled_steps).get(self.text)
        if not steps:
            raise Refused("No steps have been taken for that ability." if self.keep else "It has no such ruling.")
        guided.rule(table, kept, self.text, steps if self.keep else ())
