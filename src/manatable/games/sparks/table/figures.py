"""Characters and summons: who they are, and what state they are in (S3, S22, S23, S24, S31)."""

from functools import lru_cache

from manatable.cards.model import Card
from manatable.engine.actions import combat
from manatable.engine.model import marks
from manatable.engine.model.board_cache import BOARD, reads_only, reads_only_board
from manatable.engine.model.entities import CampaignCard, GameObject, Player, Side, Who
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.secrecy import in_play_for
from manatable.engine.table.table import Table
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import CampaignWorld, Fight, Fighter, Sheet
from manatable.games.sparks.model.world import World

DOWNED = marks.declare("downed", until=marks.ZONE_CHANGE)
"""Marks a downed character. Its value is the toughness last seen, so that a boost can be noticed."""
LEAST_STARTING_MANA = 3


def world_of(table: Table) -> World:
    return table.get(CampaignWorld).world


def running_fight(table: Table) -> Fight | None:
    fight = table.find(Fight)
    return fight if fight and fight.phase != "over" else None


def need_fight(table: Table) -> Fight:
    fight = running_fight(table)
    if fight is None:
        raise Refused("There is no fight going on.", Anchor.ROUND)
    return fight


def other_side(side: Side) -> Side:
    return "enemy" if side == "party" else "party"


def characters(table: Table, side: Side) -> list[Player]:
    """Return a side's characters, except the hidden."""
    return [player for player in table.players() if player.side == side]


def side_of(table: Table, obj: GameObject) -> Side:
    return table.who(obj.controller).side


def is_character(table: Table, obj: GameObject) -> bool:
    owner = table.find_who(obj.owner)
    return owner is not None and owner.body == obj.id


def identity(table: Table, player: Player) -> str:
    return _cost_colors(table.card(player.body))


@lru_cache(maxsize=256)
def _cost_colors(card: Card) -> str:
    return card.cost_colors


def starting_mana(table: Table, player: Player) -> int:
    return max(LEAST_STARTING_MANA, table.card(player.body).mana_value)


def pet_of(table: Table, sheet: Sheet) -> GameObject | None:
    return next((it for id, slot in sheet.slots.items() if slot == "pet" and (it := table.find(GameObject, id))), None)


def creatures(table: Table) -> tuple[GameObject, ...]:
    """Return every character and summon that is not hidden."""
    return table.derive(_creatures)


def _creatures(table: Table) -> tuple[GameObject, ...]:
    return tuple(map(table.obj, table.derive(creature_ids)))


@reads_only_board
def creature_ids(table: Table, side: Side | None = None) -> tuple[str, ...]:
    """Return the ids of `creatures`, on one side or on both."""
    players = (player for player in table.players() if side in (None, player.side))
    ids = [id for it in players for id in table.derive(in_play_for, it.id)]
    return tuple([id for id in ids if "Creature" in table.stats(id).types])


def is_downed(table: Table, obj: GameObject) -> bool:
    if DOWNED.on(obj):
        return True
    stats = table.stats(obj.id)
    return stats.toughness <= 0 and stats.is_creature and is_character(table, obj)


def is_surprised(table: Table, player: str) -> bool:
    fighter = table.find(Fighter, player)
    return fighter is not None and fighter.surprised and table.get(Fight).round == 1


def why_surprised(table: Table, player: str) -> Reason | None:
    if not is_surprised(table, player):
        return None
    return Reason(f"{table.name(player)} is surprised, and sits out the first round.", Anchor.SURPRISE)


def is_sick(table: Table, obj: GameObject) -> bool:
    """Return whether summoning sickness stops this creature. It never stops a declaration, which happens later."""
    fight = running_fight(table)
    return fight is not None and fight.phase != "declare" and combat.is_sick(table, obj)


def why_out_of_action(table: Table, obj: GameObject) -> Reason | None:
    """What stops a permanent from using even the abilities that work while it is tapped (S24)."""
    if is_downed(table, obj):
        return Reason(f"{table.name(obj.id)} is downed.", Anchor.DOWNED)
    return why_surprised(table, obj.controller)


def why_helpless(table: Table, obj: GameObject) -> Reason | None:
    """What stops a permanent from attacking, casting, blocking and paying {T}."""
    if obj.tapped and not is_downed(table, obj):
        return Reason(f"{table.name(obj.id)} is tapped.", Anchor.TAPPED)
    return why_out_of_action(table, obj)


def why_idle(table: Table, player: Who) -> Reason | None:
    """What stops a character from taking an action, which their summons need too."""
    return why_helpless(table, table.obj(player.body))


def has_ranged_weapon(table: Table, obj: GameObject) -> bool:
    if not obj.face_down and table.derive(_is_ranged, obj.card):
        return True
    return obj.id in table.derive(_carrying_ranged_weapons)


@reads_only(CampaignWorld, CampaignCard)
def _is_ranged(table: Table, card: str) -> bool:
    return world_of(table).is_ranged(table.get(CampaignCard, card).card)


@reads_only(BOARD, CampaignWorld)
def _carrying_ranged_weapons(table: Table) -> set[str]:
    attached = (obj for obj in map(table.obj, table.permanents()) if obj.attached_to and not obj.face_down)
    return {obj.attached_to for obj in attached if table.derive(_is_ranged, obj.card)}
