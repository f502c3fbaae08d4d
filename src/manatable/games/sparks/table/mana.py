"""Starting mana, mana gained each turn, and gifts (S19, S25, S28)."""

from manatable.engine.actions import verbs
from manatable.engine.model.entities import Mana, Player, Who
from manatable.engine.model.errors import Reason
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Fight, Turn
from manatable.games.sparks.table import figures, lands


def own_color(table: Table, player: Player) -> Mana:
    """Return one mana of the character's colour. With several colours, the choice waits until it is spent."""
    return Mana(figures.identity(table, player) or "C")


def fill(table: Table, player: Player) -> None:
    table.update(player, pool=(own_color(table, player),) * figures.starting_mana(table, player))
    if player.side == "party" and len(figures.identity(table, player)) > 1:
        table.say(player, "'s mana takes its colour when it is spent.", rule=Anchor.MANA, house=True)


def gain(table: Table, player: Player) -> None:
    """Give a character the mana that they gain at the end of their turn."""
    own, terrain = own_color(table, player), Mana(table.get(Fight).terrain or "C")
    extra = () if table.get(Turn, player.id).attacked else lands.acceleration(table, player)
    verbs.add_mana(table, player.id, (own, terrain, *extra))
    if extra:
        table.say(player, f" did not attack, and gains {lands.mana_words(extra)} more.", rule=Anchor.LANDS)


def why_not_give(table: Table, player: Player, kinds: str) -> Reason | None:
    turn = table.get(Turn, player.id)
    if turn.attacked or turn.cast:
        return Reason("Only a character who neither attacks nor casts on their turn may give mana.", Anchor.MANA)
    if turn.gave:
        return Reason("One mana a turn is the limit.", Anchor.MANA)
    if reason := figures.why_surprised(table, player.id):
        return reason
    return None if Mana(kinds) in player.pool else Reason(f"{player.name} has no such mana to give.", Anchor.MANA)


def why_peaceful(table: Table, player: Who) -> Reason | None:
    """Return why a character who has given mana this turn cannot attack or cast; None if they have given none."""
    gave = table.get(Turn, player.id).gave
    return Reason(f"{player.name} has given mana this turn.", Anchor.MANA) if gave else None


def give(table: Table, player: Player, kinds: str, receiver: Player) -> None:
    pool, gift = list(player.pool), Mana(kinds)
    if gift in pool:
        pool.remove(gift)
    table.update(player, pool=tuple(pool))
    verbs.add_mana(table, receiver.id, [gift])
    table.update(table.get(Turn, player.id), gave=True)
    table.say(player, f" gives {lands.mana_words((gift,))} to ", receiver, ".", rule=Anchor.MANA)
