"""Who may act when."""

from msgspec.structs import replace

from manatable.engine.actions import restrictions, stack
from manatable.engine.casting import casting
from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem
from manatable.games.nor.model.entities import OPPOSITION, find_character, in_fight, scene, side_in_turn, turn_of
from manatable.games.nor.table.figures import condition_of, in_play, unconscious


def why_helpless(table: Table, player: str) -> Reason | None:
    holder = table.player(player)
    condition = condition_of(table, holder)
    if condition == "passed out":
        return Reason(f"{holder.name} has passed out.", "passing-out")
    return None if condition == "standing" else Reason(f"{holder.name} is {condition}.", "unconsciousness")


def why_not_act(table: Table, player: str, *, sorcery: bool) -> Reason | None:
    if reason := why_helpless(table, player):
        return reason
    if passed := turn_of(table, player).passed:
        return Reason(f"You passed this turn to {passed}.", "passive-mana")
    return why_not_sorcery(table, player) if sorcery else None


def why_not_sorcery(table: Table, player: str) -> Reason | None:
    if in_fight(table):
        if table.player(player).side != side_in_turn(table):
            return Reason("Only on your own turn.", "timing")
        if scene(table).phase not in ("main1", "main2"):
            return Reason("Only in a Main Phase.", "timing")
    if stack.is_resolving(table.state) or any(_holds_up(table, item, player) for item in table.all(StackItem)):
        return Reason("Only when the stack is empty.", "timing")
    return None


def _holds_up(table: Table, item: StackItem, player: str) -> bool:
    """Return whether this stack item makes the player wait. A teammate's does not: the party plays simultaneously."""
    return item.player == player or OPPOSITION in (item.player, player)


def why_not_activate(table: Table, play: Play, *, sorcery: bool) -> Reason | None:
    source = in_play(table, play.notes.get("caster", play.source))
    if source and unconscious(table, source):
        return Reason(f"{table.name(source.id)} is unconscious.", "unconsciousness")
    return why_not_act(table, play.player, sorcery=sorcery)


def why_not_play(table: Table, play: Play, stats: Stats) -> Reason | None:
    if "Land" not in stats.types:
        return why_not_activate(table, play, sorcery=not casting.is_instant(stats))
    return why_no_land(table, play.player) or why_not_act(table, play.player, sorcery=True)


def why_no_land(table: Table, player: str) -> Reason | None:
    allowed = 1 + sum(restrictions.amounts(table, player, "extra land"))
    if turn_of(table, player).lands >= allowed:
        return Reason("One land a turn." if allowed == 1 else f"{allowed} lands a turn.", "timing")
    return None


def acted(table: Table, player: str) -> None:
    """Record that a player has acted in a Passive turn, after which they cannot pass it."""
    if not in_fight(table):
        table.put(replace(turn_of(table, player), acted=True))


def cast(table: Table, player: str) -> None:
    sheet = find_character(table, player)
    if sheet and sheet.charge:
        table.update(sheet, charge=0)
        table.say(table.player(player), "'s charge resets.", rule="passive-mana")


def land_played(table: Table, land: GameObject) -> None:
    turn = turn_of(table, land.controller)
    table.put(replace(turn, lands=turn.lands + 1))
    acted(table, land.controller)
