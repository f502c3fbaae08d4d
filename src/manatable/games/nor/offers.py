"""Everything that a seat may do now, with the reason where it may not."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.engine import activating, casting, costs, payment
from manatable.engine.commands import Offer
from manatable.engine.entities import Player
from manatable.engine.table import Table
from manatable.games.nor import action_points, active, aspects, attack, cards, passive, shifts, timing, triggers
from manatable.games.nor.mana_burn import total_burn
from manatable.games.nor.map import api as board
from manatable.games.nor.state import Character, find_character, in_fight, scene, turn_of

_AP_MANA = 2


def offers(table: Table) -> Iterator[Offer]:
    for player in table.own_players():
        yield from for_player(table, player)
    if table.is_gm:
        yield from _gm_offers(table)
    yield from board.offers(table)


def for_player(table: Table, player: Player) -> Iterator[Offer]:
    sheet = find_character(table, player.id)
    for offer in casting.offers(table, player):
        yield _with_note(table, sheet, offer) if sheet else offer
    yield from activating.offers(table, player)
    yield from attack.offers(table, player)
    if in_fight(table):
        yield from active.offers(table, player)
    if sheet is None:
        return
    if not in_fight(table):
        yield from passive.offers(table, player)
    yield from action_points.offers(table, player)
    if aspect := aspects.worn(table, player.id):
        why_not = timing.why_not_act(table, player.id, sorcery=True)
        yield Offer("Drop the Aspect", "drop-aspect", aspects.DropAspect(player.id), player.id, aspect.id, "", why_not)


def _with_note(table: Table, sheet: Character, offer: Offer) -> Offer:
    """A few words under the card: the burn it would cost, that AP would pay for it, or how it can be played."""
    command = offer.command
    if offer.kind != "cast" or not isinstance(command, casting.Cast):
        return offer
    if offer.why_not and offer.why_not.rule != table.rules.anchors["mana"]:
        return offer
    card = table.thing(command.thing)
    cost = costs.mana_cost(table, casting.draft(table, sheet.player, card, command.face, command.way)).value
    if offer.why_not:
        needed = -(-(cost - payment.available(table, sheet.player)) // _AP_MANA)
        return replace(offer, note=f"{needed} AP would cover it") if 0 < needed <= sheet.ap else offer
    spent = turn_of(table, sheet.player).spent
    burn = total_burn(spent + cost, sheet.level) - total_burn(spent, sheet.level)
    if burn and scene(table).side == "party":
        return replace(offer, note=f"Mana Burn {burn}")
    stats = casting.face_stats(table, card, command.face)
    return replace(offer, note="Summon or wear" if stats.is_creature else "Any time" * casting.is_instant(stats))


def _gm_offers(table: Table) -> Iterator[Offer]:
    if in_fight(table):
        yield Offer("Next phase", "next-phase", active.NextPhase(), why_not=active.why_not_hurry(table))
        yield Offer("End the fight", "end-fight", shifts.EndFight())
    else:
        yield Offer("Next turn", "next-turn", passive.NextTurn(), why_not=passive.why_not_next_turn(table))
        yield Offer("Start a fight", "start-fight", shifts.StartFight())
    if table.all(triggers.Trigger):
        yield Offer("Not now", "stay-passive", triggers.StayPassive())
    for sheet in table.all(Character):
        if sheet.passed_out:
            yield Offer(f"Wake {table.name(sheet.player)}", "wake", cards.Wake(sheet.player), sheet.player)
