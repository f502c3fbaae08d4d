"""Mana Burn: the price of channelling more mana in a turn than your level (N16)."""

from msgspec.structs import replace

from manatable.engine.actions import verbs
from manatable.engine.table.table import Panel, Table
from manatable.games.nor.model.entities import find_character, scene, turn_of


def total_burn(spent: int, level: int) -> int:
    """The life lost over a whole turn in which `spent` mana was spent."""
    over = max(0, spent - level)
    return over * (over + 1) // 2


def spend(table: Table, player: str, amount: int) -> None:
    """Add a payment to the turn's mana spent, and deal any further Mana Burn that it causes."""
    sheet = find_character(table, player)
    if sheet is None or amount <= 0 or scene(table).side != "party":
        return
    turn = turn_of(table, player)
    spent = turn.spent + amount
    table.put(replace(turn, spent=spent))
    total, earlier = total_burn(spent, sheet.level), total_burn(turn.spent, sheet.level)
    if burn := total - earlier:
        working = f"{spent} mana at level {sheet.level} burns {total}"
        working += f", less {earlier} already taken = {burn}" if earlier else ""
        life = table.player(player).life
        table.panels.append(Panel("Mana Burn", burn, working, f"Life {life} → {max(0, life - burn)}", harmful=True))
        table.say(table.player(player), " takes Mana Burn.", sums=[working], rule="mana-burn")
        verbs.lose_life(table, player, burn, player)
