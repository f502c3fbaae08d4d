"""Enemies and loot for a map's numbered rooms. The search of "Build me a fight" plays each fight in its own room."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random
from statistics import NormalDist

from msgspec import Struct

from manatable.cards.model import Card
from manatable.engine.model.entities import Campaign
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import new_campaign
from manatable.errors import ManatableError
from manatable.games.nor.map.entities import Map
from manatable.games.nor.map.rooms import Stocked
from manatable.games.nor.story.packed_maps import pack_map
from manatable.generator.dungeon.kinds import catalogue
from manatable.maps.plan import Holding, NumberedRoom
from manatable.sim.belief import ease_of
from manatable.sim.lineup import Lineup
from manatable.sim.nor.designer import NorDesigner
from manatable.sim.nor.rooms import in_the_room, on_the_empty_map, sentries
from manatable.sim.odds import Simulate
from manatable.sim.openings import table_of
from manatable.sim.parties import PartyWanted, with_party
from manatable.sim.theme import Theme
from manatable.sim.tuning import Effort, LineupSearch, Play, Proposal
from manatable.story.loot.model import Item, Loot

_HARDEST = Effort(searching=30, measuring=20)
_GUARDS = Effort(searching=4, measuring=2)
_OUTNUMBERED_BY = 4
"""At most. In a room, more enemies than that only queue for a place, and make the fight long."""
_EASIER = (3.0, 4.0)
"""How much more ease guards have than the leader, since wounds carry from room to room. They have 40% of its muscle."""
_PRIZES: dict[Holding, int] = {"nothing": 0, "guards": 1, "leader": 2, "treasure": 3}
_CROWNS: dict[Holding, int] = {"nothing": 0, "guards": 10, "leader": 40, "treasure": 100}


class Stocking(Struct, frozen=True):
    rooms: tuple[Stocked, ...]
    hardest: Proposal | None
    """How the leader's fight went in its trials, if there is one."""


def stocking(
    state: State,
    map_id: str,
    theme: Theme,
    prizes: Iterable[Card],
    chance: float,
    seed: int,
    play: Simulate,
    report: Callable[[float], None] = lambda _: None,
) -> Stocking:
    """Return what each room holds. `chance` is the party's to beat a leader, and `report` is told the share done.

    `prizes` is a shuffled pile of cards to take loot from.
    """
    rooms = state.get(Map, map_id).rooms
    if all(room.holds == "nothing" for room in rooms):
        raise ManatableError("No numbered room on this map is marked to hold guards, a leader or treasure.")
    dice, pile = Random(seed), iter(prizes)
    valuables = iter(dice.sample(catalogue().valuables, len(catalogue().valuables)))
    lairs, guarded = ([room for room in rooms if room.holds == holds] for holds in ("leader", "guards"))
    lineups: dict[NumberedRoom, Lineup] = {}
    hardest = None
    if lairs or guarded:
        state, map_id = _with_playable_party(state, map_id)
        state = on_the_empty_map(state, map_id)
        search = LineupSearch(
            NorDesigner(state, theme), dice.getrandbits(31), len(table_of(state).party()) + _OUTNUMBERED_BY
        )
        # With no leader, such a fight is still sought, because it shows how strong guards may be.
        wishes = [((lairs or guarded)[0], chance, _HARDEST)]
        wishes += ((room, NormalDist().cdf(ease_of(chance) + dice.uniform(*_EASIER)), _GUARDS) for room in guarded)
        done, work = 0, sum(effort.measuring for *_, effort in wishes)
        for room, wanted, effort in wishes:
            for share, proposal in search.find(wanted, _playing_in(room, state, map_id, play), effort, again=True):
                report((done + share * effort.measuring) / work)
                lineups[room] = proposal.enemies
            done, hardest = done + effort.measuring, hardest or proposal
        lineups |= dict.fromkeys(lairs, lineups[lairs[0]])
    stocked = (
        Stocked(it.number, sentries(lineups.get(it, ())), _loot(it.holds, pile, valuables, dice)) for it in rooms
    )
    return Stocking(tuple(stocked), hardest if lairs else None)


def _playing_in(room: NumberedRoom, state: State, map_id: str, play: Simulate) -> Play:
    set_up = cache(lambda lineup: in_the_room(state, map_id, room, lineup))
    return lambda lineup, fights, seed: play(set_up(lineup), fights, seed)


def _with_playable_party(state: State, map_id: str) -> tuple[State, str]:
    """Return a campaign to play in, and the map's id there.

    Bots cannot play the real cards of a character on paper, so as many typical heroes stand in for such a party.
    """
    table = table_of(state)
    party = table.party()
    if not any(player.paper for player in party):
        return with_party(state), map_id
    stand_in = table_of(new_campaign(table.rules, "Stocking", bytes(32)))
    stand_in.put(state.get(Campaign))
    copied = pack_map(table, map_id).install(stand_in, None)
    stand_in.put_dice_back()
    return with_party(stand_in.state, PartyWanted(len(party))), copied


def _loot(holds: Holding, pile: Iterator[Card], valuables: Iterator[tuple[str, str]], dice: Random) -> Loot:
    if holds == "nothing":
        return Loot()
    items = [Item("Crowns", dice.randint(_CROWNS[holds] // 2, _CROWNS[holds] * 3 // 2))]
    if holds != "guards":
        items += (Item(name, text=text) for name, text in islice(valuables, 1))
    return Loot(tuple(card.key for card in islice(pile, _PRIZES[holds])), tuple(items))
