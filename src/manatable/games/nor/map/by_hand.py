"""When a player may hit a door, wall or object by hand."""

from manatable.engine.model.errors import Reason
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt
from manatable.games.nor.map.board import in_sight

RULE = "materials"


def why_not_hit(table: Table, feature: str) -> Reason | None:
    """Return why this seat may not damage the feature by hand, or None.

    A player may do so only while resolving a card by hand, which has been paid for, and only within their sight.
    """
    if table.is_gm:
        return None
    playing = {it.question.player for it in table.all(Prompt) if it.question.topic == "by-hand"}
    casters = [player for player in table.own_players() if player.id in playing]
    if not casters:
        return Reason(
            "Attack it or cast a spell at it. A hit by hand is for a card that you are playing by hand.", RULE
        )
    if not any(in_sight(table, player.body, feature) for player in casters):
        return Reason("It is out of your sight.", RULE)
    return None
