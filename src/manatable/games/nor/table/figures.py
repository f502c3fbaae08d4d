"""Who stands on the battlefield, and in what state: Player Tokens, creatures and planeswalkers."""

from itertools import compress
from typing import Literal

from manatable.cards.model import Card, Face
from manatable.engine.model.board_cache import ignores_tapping
from manatable.engine.model.entities import Player, Side, Thing
from manatable.engine.model.play import Play
from manatable.engine.table import secrecy
from manatable.engine.table.table import Table
from manatable.games.nor.model.entities import find_character

Condition = Literal["standing", "unconscious", "passed out", "dead"]

DEADLY_POISON = 10
PLAYER_TOKEN = Card(
    "nor:player-token",
    "Player Token",
    (Face("Player Token", types=("Creature",), power="0", toughness="0"),),
    origin="custom",
    token=True,
)


def is_token(table: Table, thing: Thing) -> bool:
    """Whether it is a Player Token, which a creature token is not."""
    return table.who(thing.owner).body == thing.id


def is_figure(table: Table, thing: Thing) -> bool:
    stats = table.stats(thing)
    return stats.is_creature or "Planeswalker" in stats.types or is_token(table, thing)


def has_health(table: Table, thing: Thing) -> bool:
    """A creature in play with Health of its own. A Token has its player's life instead."""
    return thing.zone == "battlefield" and table.stats(thing).is_creature and not is_token(table, thing)


def side_of(table: Table, thing: Thing) -> Side:
    return table.who(thing.controller).side


def figures(table: Table) -> tuple[Thing, ...]:
    """Those that the players know of."""
    return tuple(map(table.thing, figure_ids(table)))


def figure_ids(table: Table) -> tuple[str, ...]:
    return table.derive(_figure_ids)


def _figure_ids(table: Table) -> tuple[str, ...]:
    ids = table.permanents()
    return tuple(compress(ids, table.derive_each(is_known_figure, ids)))


@ignores_tapping
def is_known_figure(table: Table, id: str) -> bool:
    thing = table.thing(id)
    return is_figure(table, thing) and not secrecy.concealed(table, thing)


def in_play(table: Table, id: str) -> Thing | None:
    thing = table.find(Thing, id)
    return thing if thing and thing.zone == "battlefield" else None


def fixed_health(table: Table, thing: Thing) -> int | None:
    """Its greatest Health, unless that has yet to be read from its toughness (N6)."""
    fixed = thing.marks.get(health_mark(thing))
    return printed_health(table, thing) if fixed is None else fixed


def health_mark(thing: Thing) -> str:
    """The mark that holds its greatest Health, where that is not as printed."""
    return f"health:{thing.face}"


def printed_health(table: Table, thing: Thing) -> int | None:
    printed = "2" if thing.face_down else table.card(thing).face(thing.face).toughness or ""
    return (int(printed) or None) if printed.isdecimal() else None


def max_health(table: Table, thing: Thing) -> int:
    fixed = fixed_health(table, thing)
    return max(0, table.stats(thing).toughness) if fixed is None else fixed


def health(table: Table, thing: Thing) -> int:
    if is_token(table, thing):
        return table.player(thing.owner).life
    return max_health(table, thing) - thing.damage


def condition_of(table: Table, player: Player) -> Condition:
    sheet = find_character(table, player.id)
    if sheet is None:
        return "standing"
    if sheet.dead:
        return "dead"
    if player.life <= 0 or player.counters.get("poison", 0) >= DEADLY_POISON:
        return "unconscious"
    return "passed out" if sheet.passed_out else "standing"


def unconscious(table: Table, thing: Thing) -> bool:
    if is_token(table, thing):
        return condition_of(table, table.player(thing.owner)) != "standing"
    return thing.zone == "battlefield" and table.stats(thing).is_creature and max_health(table, thing) <= thing.damage


def actor_of(table: Table, play: Play) -> Thing | None:
    """The figure that a spell or ability comes from, if any: a roster caster, its source, or its player's Token."""
    source = in_play(table, play.notes.get("caster", play.source))
    if source and is_figure(table, source):
        return source
    player = table.find(Player, play.player)
    return in_play(table, player.body) if player else None
