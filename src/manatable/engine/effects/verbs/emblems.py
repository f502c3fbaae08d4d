"""Emblems. One lies among its player's permanents so that its abilities work, but no card text counts it as one."""

from manatable.cards.model import Face
from manatable.engine.actions import zones
from manatable.engine.effects.base import handles
from manatable.engine.effects.permanents import token_card
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.table import Table
from manatable.oracle import tree


@handles(tree.GetEmblem)
def _get_emblem(table: Table, play: Play, effect: tree.GetEmblem) -> None:
    stages = [token_card(Face(it.name, types=it.types, text=it.text)) for it in effect.stages]
    keys = [card.key for card in stages]
    for player in selectors.players(table, play, effect.player):
        alike = [obj for obj in table.battlefield() if effect.replaces and obj.card in keys]
        own = [obj for obj in alike if obj.controller == player]
        stage = keys.index(own[0].card) + 1 if own else 0
        if stage == len(stages):
            continue
        for obj in alike if effect.replaces == "any" else own:
            zones.delete(table, obj)
        emblem = zones.create(table, stages[stage], player, "battlefield", token=True)
        table.say(table.player(player), " gets ", emblem, ".")
