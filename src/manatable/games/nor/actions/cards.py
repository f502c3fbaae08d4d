"""Drawing, milling and discarding, for a player with a library, a paper player, or a creature in a player's place."""

from typing import ClassVar, Literal

from manatable.engine.actions import library, verbs, zones
from manatable.engine.model.entities import Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command
from manatable.engine.table.table import Table
from manatable.games.nor.actions import conversions
from manatable.games.nor.model.entities import character, find_character, is_roster
from manatable.games.nor.table import opponents


def _holder(table: Table, id: str, deed: str) -> Player | None:
    """Return the player if the table holds their cards, else None. A paper player is told what to do instead."""
    player = table.find(Player, id)
    if player and player.paper:
        table.say(player, f" {deed} at the real table.", rule="paper-mode")
    return None if player is None or player.paper or is_roster(table, id) else player


def draw(table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
    if creature := conversions.creature(table, target):
        conversions.shift_stat(table, creature, count, by, f"draws {verbs.cards(count)}")
        opponents.report_cards(table, creature, "drawn", count)
    player = _holder(table, target, f"draws {verbs.cards(count)}")
    if player is None:
        return ()
    drawn = library.draw(table, player.id, count)
    if len(drawn) < count:
        if sheet := find_character(table, player.id):
            table.update(sheet, passed_out=True)
        table.say(player, " must draw from an empty library", ", and passes out." if sheet else ".", rule="passing-out")
    return drawn


def mill(table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
    if creature := conversions.creature(table, target):
        conversions.shift_stat(table, creature, -count, by, f"mills {verbs.cards(count)}")
    player = _holder(table, target, f"mills {verbs.cards(count)}")
    return library.mill(table, player.id, count) if player else ()


def discard(table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
    if creature := conversions.creature(table, target):
        conversions.discard(table, creature, count, by)
        opponents.report_cards(table, creature, "discarded", 1 if count is None else count)
    player = _holder(table, target, f"discards {'their whole hand' if count is None else verbs.cards(count)}")
    return library.discard(table, player.id, count, at_random=at_random) if player else ()


class Wake(Command, frozen=True, tag="nor.wake"):
    """Wake a player who passed out on an empty library. Their graveyard becomes their library (N30)."""

    player: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        player, sheet = table.player(self.player), character(table, self.player)
        if not sheet.passed_out:
            raise Refused(f"{player.name} has not passed out.", "passing-out")
        table.update(sheet, passed_out=False)
        for card in table.objects(player.id, "graveyard"):
            zones.move(table, card, "library")
        zones.shuffle(table, player.id)
        told = " comes round, and shuffles their graveyard into their library."
        table.say(player, told, rule="passing-out", house=True)
