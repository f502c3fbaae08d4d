"""The numbers that can be corrected by hand, and the words that show a figure's state."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.engine.model.entities import Player, Thing
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table
from manatable.games.nor.commands import opposition
from manatable.games.nor.model.entities import character, find_character, is_roster, turn_of
from manatable.games.nor.table import figures, health

_ON_THE_SHEET = {"AP": "ap", "Level": "level", "HP": "hp", "ACT": "act", "Charge": "charge"}
_MOST_ON_THE_SHEET = 1000


def numbers(table: Table, id: str) -> dict[str, int]:
    if player := table.find(Player, id):
        sheet = find_character(table, id)
        if sheet is None:
            return {} if is_roster(table, id) else {"Life": player.life}
        on_the_sheet = {label: getattr(sheet, field) for label, field in _ON_THE_SHEET.items()}
        return {"Life": player.life, **on_the_sheet, "Mana spent": turn_of(table, id).spent}
    thing = table.thing(id)
    if figures.is_token(table, thing):
        return {"Life": figures.health(table, thing)}
    return {"Health": figures.health(table, thing)} if figures.has_health(table, thing) else {}


def set_number(table: Table, id: str, label: str, value: int) -> None:
    thing = table.find(Thing, id)
    player = table.player(thing.owner if thing else id)
    if thing and label == "Health":
        health.set_health(table, thing, value)
    elif label == "Life":
        table.update(player, life=max(0, value))
    elif label == "Mana spent":
        table.put(replace(turn_of(table, id), spent=max(0, value)))
    elif label == "Level" and not table.is_gm:
        raise Refused("Only the GM changes a level.", "character")
    elif value > _MOST_ON_THE_SHEET:
        raise Refused(f"{label} can be at most {_MOST_ON_THE_SHEET:,}.")
    else:
        table.update(character(table, id), **{_ON_THE_SHEET[label]: max(0, value)})


def badges(table: Table, thing: Thing) -> Iterator[str]:
    if caster := figures.in_play(table, opposition.caster_of(thing)):
        yield f"Cast by {table.name(caster.id)}"
    if thing.zone != "battlefield":
        return
    if figures.is_token(table, thing):
        if (condition := figures.condition_of(table, table.player(thing.owner))) != "standing":
            yield condition.capitalize()
    elif figures.unconscious(table, thing):
        yield "Unconscious"
    if "willing" in thing.marks:
        yield "Accepts anyone's action"
    if "unwilling" in thing.marks:
        yield "Accepts nobody's action"
    if thing.marks.get("turn:regenerate"):
        yield "Will regenerate"
