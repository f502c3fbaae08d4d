"""Taking a ready-made character."""

from manatable.engine.model.entities import Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.story.entities import HeroTaken, ReadyMade


def is_free(table: Table, ready: ReadyMade) -> bool:
    taken = table.find(HeroTaken, ready.id)
    return taken is None or table.find(Player, taken.player) is None


def embody(table: Table, ready: ReadyMade, seat: str) -> Player:
    before = {player.id for player in table.all(Player)}
    for card in ready.cards:
        table.keep(card)
    ready.hero.embody(table, seat)
    player = next(player for player in table.all(Player) if player.id not in before)
    table.put(HeroTaken(player.id, id=ready.id))
    return player


class TakeHero(Command, frozen=True, tag="take-hero"):
    """Play a ready-made character."""

    hero: str
    seat: str = ""
    """For the GM: who will play it."""

    def run(self, table: Table) -> None:
        ready = table.get(ReadyMade, self.hero)
        if not is_free(table, ready):
            raise Refused(f"{ready.hero.name} is taken.")
        seat = self.seat if table.is_gm else table.seat.id
        if seat and table.get(Seat, seat).role == "spectator":
            raise Refused("A spectator cannot play a character.")
        if not table.is_gm and table.own_players():
            raise Refused("You have a character already. The GM can give you another.")
        embody(table, ready, seat)
