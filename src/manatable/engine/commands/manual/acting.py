"""Who acts, and on what."""

from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table


def actor(table: Table, player: str = "") -> str:
    """Return the id of the player that the sender acts as.

    That is `player` if given, else the sender's first character. For the GM, an enemy is preferred.
    """
    if player:
        return table.own_player(player).id
    own = [it for it in table.own_players() if not it.hidden]
    preferred = [it for it in own if it.side == "enemy"] if table.is_gm else own
    return next((it.id for it in (*preferred, *own)), "")


def target(table: Table, id: str) -> GameObject | Player:
    """A player or a permanent that the sender can see."""
    return table.seen_player(id) if table.find(Player, id) else permanent(table, id)


def permanent(table: Table, id: str) -> GameObject:
    obj = table.seen(id)
    if obj.zone != "battlefield":
        raise Refused("That can only be done to something on the battlefield.")
    return obj
