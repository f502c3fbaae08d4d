"""Effects that set up a replacement for a time."""

from msgspec.structs import replace

from manatable.engine.effects import base, lasting
from manatable.engine.effects.base import handles
from manatable.engine.model.modifiers import LastingReplacement
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_effects


@handles(tree.Replace)
def _replace(table: Table, play: Play, effect: tree.Replace) -> None:
    anchor = lasting.anchor_of(table, play, effect.duration)
    if anchor is None:
        return
    words = describe_effects((effect,))
    if isinstance(effect.source, tree.Chosen):
        chosen = lasting.chosen_source(table, play, effect.source.filter)
        play = replace(play, context=play.context | {"slot:-1": chosen})
        effect = replace(effect, source=tree.Recalled(-1))
    left = None
    if effect.most is not None:
        shielded = next(iter(selectors.refs(table, play, effect.subject)), "") if effect.subject else ""
        left = base.amount_for(table, play, effect.most, effect.subject or tree.THIS, shielded)
        if left <= 0:
            return
    table.add(LastingReplacement(effect, play, left, until=effect.duration, player=play.player, anchor=anchor))
    table.say(f"{play.label}: {words}")
