"""Giving loot, and taking from what waits to be picked or shared out."""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import verbs
from manatable.engine.commands.autoplay import played_by_bot
from manatable.engine.model.entities import CampaignCard, Player
from manatable.engine.model.errors import Refused
from manatable.engine.table.table import Table
from manatable.story.loot import stash
from manatable.story.loot.model import MAX_STASH, RULE, Belonging, Gain, Haul, Loot, Prize
from manatable.story.loot.rules import loot_rules

_RARITIES = ("common", "uncommon", "rare", "mythic")


def _leads_the_party(table: Table) -> bool:
    """Return whether the sender speaks for the whole party: as the GM, or as its only player who is not a bot."""
    people = [it for it in table.party() if not it.bot]
    return table.is_gm or (bool(people) and all(map(table.controls, people)))


def may_take_for(table: Table, player: Player) -> bool:
    return table.controls(player) or (player.bot and _leads_the_party(table))


def may_settle(table: Table, haul: Haul) -> bool:
    return table.controls(table.who(haul.player)) if haul.player else _leads_the_party(table)


def give(
    table: Table,
    loot: Loot,
    players: Sequence[Player] = (),
    *,
    why: str = "",
    source: str = "",
    part: str = "",
    secret: bool = False,
) -> None:
    """Give loot. It asks nothing and waits for nobody: a pick stays open until it is made, and bots make theirs now.

    `players` are those concerned when each gets a lot; with none, the whole party is. The campaign must hold the
    cards. `source` names the giving for `take_back`, and `secret` keeps a character's lot from the others.
    What `take_back` had to leave with the party from the same `part` is not given again.
    """
    if not loot:
        return
    table.note_reveal()
    cards = (stash.prize_of(table.get(CampaignCard, key).card) for key in loot.cards)
    items = (Prize(it.name.strip() or "Something", "", it.count, it.text) for it in loot.items)
    lot = {str(number): prize for number, prize in enumerate((*cards, *items))}
    everyone = table.party()
    owners = [it.id for it in players or everyone] if loot.to == "each" or len(everyone) == 1 else [""]
    for owner in owners or [""]:
        prizes = _suiting(table, owner, lot, loot.suited, part) if owner and loot.suited else lot
        if not prizes:
            continue
        picks = loot.pick if loot.pick < len(prizes) else 0
        haul = table.add(Haul(owner, prizes, picks, why, source, loot.at_once, secret and bool(owner), loot.to_deck))
        takers = [table.player(owner)] if owner else everyone
        if not (left := _less_what_was_kept(table, haul, part)):
            continue
        haul, prizes = left, left.prizes
        # A full stash must not refuse the outcome that gives the loot.
        fits = all(len(stash.of(table, it.id)) + len(prizes) <= MAX_STASH for it in takers)
        if owner and fits and not picks:
            take(table, haul, table.player(owner), list(prizes))
            continue
        _announce(table, haul)
        if takers and fits and all(played_by_bot(table, it) for it in takers):
            share_out(table, haul)


def _suiting(table: Table, player: str, lot: dict[str, Prize], most: int, part: str) -> dict[str, Prize]:
    """Return a lot's items, and the first few of its cards that suit this character and were not given before."""
    cards = {key: stash.card_of(table, prize) for key, prize in lot.items() if prize.card}
    kept = suiting_cards(table, player, cards, most, part)
    return {key: prize for key, prize in lot.items() if key in kept or not prize.card}


def suiting_cards(table: Table, player: str, cards: Mapping[str, Card], most: int, part: str = "") -> dict[str, Card]:
    had = {it.prize.card for it in table.all(Gain) if it.player == player and not (part and it.kept_from == part)}
    new = ((key, card) for key, card in cards.items() if card.key not in had)
    return dict(islice(((key, card) for key, card in new if not loot_rules(table).misfit(table, player, card)), most))


def _less_what_was_kept(table: Table, haul: Haul, part: str) -> Haul | None:
    """Count what was kept from a part's earlier outcome as taken from this haul. Returns what is left of the haul."""
    for gain in [it for it in table.all(Gain) if part and it.kept_from == part and haul.player in ("", it.player)]:
        if (now := table.find(Haul, haul.id)) is None:
            break
        if (key := next((key for key, it in now.prizes.items() if stash.alike(it, gain.prize)), None)) is None:
            continue
        player, prize = table.player(gain.player), now.prizes[key]
        had = replace(prize, count=min(prize.count, gain.prize.count))
        _reduce(table, gain, had.count)
        table.add(Gain(player.id, had, haul.source, gain.secret))
        table.say(player, f" has had {had.label} already.", rule=RULE, only=[player.id] if gain.secret else None)
        if had == prize:
            _remove(table, now, {other: it for other, it in now.prizes.items() if other != key}, 1)
            continue
        now = table.update(now, prizes=now.prizes | {key: replace(prize, count=prize.count - had.count)})
        if now.picks:
            take(table, now, player, [key])
    return table.find(Haul, haul.id)


def _reduce(table: Table, gain: Gain, count: int) -> Gain | None:
    if count < gain.prize.count:
        return table.update(gain, prize=replace(gain.prize, count=gain.prize.count - count))
    table.remove(gain)
    return None


def _announce(table: Table, haul: Haul) -> None:
    names = verbs.listed(prize.label for prize in haul.prizes.values())
    if haul.player:
        player = table.player(haul.player)
        table.say(player, f" may pick {haul.picks or 'all'} of ", *names, ".", rule=RULE, only=[player.id])
    else:
        found = f"The party may pick {haul.picks} of " if haul.picks else "The party finds "
        table.say(found, *names, ".", rule=RULE)


def take(table: Table, haul: Haul, player: Player, keys: Sequence[str], count: int | None = None) -> None:
    """Move prizes from a haul to a stash. With `count`, only that many of an item are taken, and the rest stay."""
    left, taken = dict(haul.prizes), []
    for key in keys:
        if (prize := left.get(key)) is None:
            raise Refused("That has been taken already.", RULE)
        if count and count < prize.count and not haul.picks:
            left[key], prize = replace(prize, count=prize.count - count), replace(prize, count=count)
        else:
            del left[key]
        taken.append(prize)
    _remove(table, haul, left, len(taken))
    names = verbs.listed(prize.label for prize in taken)
    only, house = [player.id] if haul.secret else None, any(prize.card for prize in taken)
    table.say(player, " gains ", *names, ".", rule=RULE, house=house, only=only)
    for prize in taken:
        table.add(Gain(player.id, prize, haul.source, haul.secret))
        belonging = stash.add(table, player, prize)
        if prize.card:
            _use(table, haul, belonging)
    if played_by_bot(table, player):
        loot_rules(table).make_use_of(table, player)


def _remove(table: Table, haul: Haul, left: dict[str, Prize], picked: int) -> None:
    if left and haul.picks != picked:
        table.update(haul, prizes=left, picks=max(0, haul.picks - picked))
    else:
        table.remove(haul)


def _use(table: Table, haul: Haul, belonging: Belonging) -> None:
    rules = loot_rules(table)
    reason = rules.why_not_use(table, belonging) if haul.at_once else None
    if haul.at_once and not reason:
        rules.put_to_use(table, belonging)
    if haul.to_deck and (kept := table.find(Belonging, belonging.id)):
        rules.join_deck(table, kept)
    elif reason:
        table.say(f"{reason.text} It goes to the stash.", rule=RULE, only=[belonging.player])


def share_out(table: Table, haul: Haul) -> None:
    """Finish a haul for its takers: the best prize first, each to whoever it suits and has had the fewest."""
    takers = [table.player(haul.player)] if haul.player else table.party()
    if not takers:
        raise Refused("There is no character to take it.", RULE)
    had = dict.fromkeys((it.id for it in takers), 0)
    while now := table.find(Haul, haul.id):
        choices = [(key, taker) for key in now.prizes for taker in takers]
        key, taker = max(choices, key=lambda it: _appeal(table, now.prizes[it[0]], it[1], had[it[1].id]))
        count = now.prizes[key].count
        if count > 1 and not now.picks:
            _split(table, now, key, takers)
        else:
            take(table, now, taker, [key])
            had[taker.id] += 1


def _split(table: Table, haul: Haul, key: str, takers: Sequence[Player]) -> None:
    each, over = divmod(haul.prizes[key].count, len(takers))
    for place, taker in enumerate(takers):
        if share := each + (place < over):
            take(table, table.get(Haul, haul.id), taker, [key], share)


def _appeal(table: Table, prize: Prize, taker: Player, had: int) -> tuple[int, int, int]:
    if not prize.card:
        return 1, -had, 0
    card = stash.card_of(table, prize)
    rarity = _RARITIES.index(card.rarity) if card.rarity in _RARITIES else 0
    return 0 if loot_rules(table).misfit(table, taker.id, card) else 2, -had, rarity


def take_back(table: Table, source: str, part: str) -> None:
    """Undo the givings from `source`, even cards in play. What was spent or handed on is noted as kept from `part`."""
    for haul in [it for it in table.all(Haul) if it.source == source]:
        table.remove(haul)
    for id in [it.id for it in table.all(Gain) if it.source == source][::-1]:
        gain = table.get(Gain, id)
        player = table.player(gain.player)
        if kept := _reduce(table, gain, _give_back(table, player, gain)):
            table.update(kept, source="", kept_from=part)
            told = f" has spent or handed on {kept.prize.label}, which is not taken back, and will not be given twice."
            table.say(player, told, rule=RULE, only=[player.id])


def _give_back(table: Table, player: Player, gain: Gain) -> int:
    """Take what was given out of the character's stash, and return how many of it were there."""
    if gain.prize.card:
        loot_rules(table).recall(table, gain)
    held = next((it for it in reversed(stash.of(table, player.id)) if stash.alike(it.prize, gain.prize)), None)
    if held is None:
        return 0
    returned = stash.take_out(table, held, min(gain.prize.count, held.prize.count))
    table.say(player, f" gives back {returned.label}.", rule=RULE, only=[player.id] if gain.secret else None)
    return returned.count
