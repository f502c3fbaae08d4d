"""Everything that a seat may do now, with the reason where it may not."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.cards.mana import ManaCost
from manatable.engine.actions import payment
from manatable.engine.actions.matching import match
from manatable.engine.casting import activating, casting, costs
from manatable.engine.model.entities import Player
from manatable.engine.table.command import Offer
from manatable.engine.table.table import Table
from manatable.games.nor.actions import action_points, cards
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import Character, find_character, in_fight, scene, turn_of
from manatable.games.nor.table import aspects, fight_starters, timing
from manatable.games.nor.table.mana_burn import total_burn
from manatable.games.nor.turns import active, attack, passive, shifts

_AP_MANA = 2


def offers(table: Table) -> list[Offer]:
    found: list[Offer] = []
    for id in table.piece(_own_players):
        found += for_player(table, table.player(id))
    return found + table.piece(_table_offers)


def _own_players(table: Table) -> list[str]:
    return [player.id for player in table.own_players()]


def _table_offers(table: Table) -> list[Offer]:
    return [*(_gm_offers(table) if table.is_gm else ()), *board.offers(table)]


def for_player(table: Table, player: Player) -> list[Offer]:
    return [
        *table.piece(_card_offers, player.id),
        *activating.offers(table, player),
        *table.piece(_attack_offers, player.id),
        *table.piece(_turn_offers, player.id),
    ]


def _attack_offers(table: Table, id: str) -> list[Offer]:
    return list(attack.offers(table, table.player(id)))


def _card_offers(table: Table, id: str) -> list[Offer]:
    if scene(table).turn == 0:
        # Opening hands get no offers, since every card would be dimmed as unplayable while the player reads it.
        return []
    sheet = find_character(table, id)
    return [_with_note(table, sheet, offer) if sheet else offer for offer in casting.offers(table, table.player(id))]


def _turn_offers(table: Table, id: str) -> list[Offer]:
    player = table.player(id)
    found = list(active.offers(table, player)) if in_fight(table) else []
    if find_character(table, id) is None:
        return found
    if not in_fight(table):
        found += passive.offers(table, player)
    found += action_points.offers(table, player)
    if aspect := aspects.worn(table, player.id):
        why_not = timing.why_not_act(table, player.id, sorcery=True)
        found.append(Offer("Drop the Aspect", "drop-aspect", aspects.DropAspect(id), id, aspect.id, "", why_not))
    return found


def _with_note(table: Table, sheet: Character, offer: Offer) -> Offer:
    """Add a note to a cast offer: the Mana Burn it would cause, the AP that would pay for it, or how to play it."""
    command = offer.command
    if offer.kind != "cast" or not isinstance(command, casting.Cast):
        return offer
    if offer.why_not and offer.why_not.rule != table.rules.anchors["mana"]:
        return offer
    cost, hint = table.piece(_cost_and_hint, command)
    if offer.why_not:
        needed = -(-(cost.value - payment.available(table, sheet.player)) // _AP_MANA)
        pays = 0 < needed <= sheet.ap and _colourless_would_pay(table, sheet.player, cost, needed * _AP_MANA)
        return replace(offer, note=f"{needed} AP would pay") if pays else offer
    spent = turn_of(table, sheet.player).spent
    burn = total_burn(spent + cost.value, sheet.level) - total_burn(spent, sheet.level)
    if burn and scene(table).side == "party":
        return replace(offer, note=f"Mana Burn {burn}")
    return replace(offer, note=hint)


def _colourless_would_pay(table: Table, player: str, cost: ManaCost, bought: int) -> bool:
    mana = (*payment.all_kinds(table, player), *"C" * bought)
    return not match(cost, mana).short


def _cost_and_hint(table: Table, cast: casting.Cast) -> tuple[ManaCost, str]:
    stats = casting.stats_of(table, casting.drafted(table, cast))
    hint = "Summon or wear" if stats.is_creature else "Any time" * casting.is_instant(stats)
    return costs.mana_cost(table, casting.drafted(table, cast)), hint


def _gm_offers(table: Table) -> Iterator[Offer]:
    if in_fight(table):
        yield Offer("Next phase", "next-phase", active.NextPhase(), why_not=active.why_not_hurry(table))
        yield Offer("End the fight", "end-fight", shifts.EndFight())
    else:
        yield Offer("Next turn", "next-turn", passive.NextTurn(), why_not=passive.why_not_next_turn(table))
        yield Offer("Start a fight", "start-fight", shifts.StartFight())
    if table.all(fight_starters.Trigger):
        yield Offer("Not now", "stay-passive", fight_starters.StayPassive())
    for sheet in table.all(Character):
        if sheet.passed_out:
            yield Offer(f"Wake {table.name(sheet.player)}", "wake", cards.Wake(sheet.player), sheet.player)
