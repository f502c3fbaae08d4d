"""Bringing a character to the table, which both games do alike."""

from manatable.cards.model import Card
from manatable.engine.actions import zones
from manatable.engine.model.entities import MAX_SEATS, Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table


def join_party(table: Table, name: str, seat: str, *, paper: bool) -> Player:
    """Add a player character. The sender plays it, unless the sender is the GM and names another `seat`."""
    if not name.strip():
        raise Refused("Give the character a name.")
    if sum(player.side == "party" for player in table.all(Player)) >= MAX_SEATS:
        raise Refused(f"A party has at most {MAX_SEATS} characters.")
    if not table.is_gm:
        seat = table.seat.id
    elif seat and (role := table.get(Seat, seat).role) != "player":
        if role == "spectator":
            raise Refused("A spectator cannot play a character.")
        seat = ""
    return table.add(Player(name.strip(), "party", seat, paper=paper))


def embody(table: Table, player: Player, card: Card) -> Player:
    """Put a card onto the battlefield as a character's body, with no triggers and no summoning sickness."""
    mark = len(table.events)
    body = zones.create(table, card, player.id, "aside", label=player.name)
    player = table.update(player, body=body.id)
    zones.set_order(table, player.id, "aside", ())
    zones.set_order(table, player.id, "battlefield", (body.id,))
    table.update(body, zone="battlefield")
    del table.events[mark:]
    return player
