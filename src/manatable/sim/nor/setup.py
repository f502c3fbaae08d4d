"""Setting a NoR fight up for the simulator."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from manatable.cards.model import Card, cards_by_key
from manatable.engine.commands.manual.cards import RemoveCards
from manatable.engine.model.state import State
from manatable.engine.runtime.execute import NO_CARDS, new_campaign
from manatable.engine.table.command import AnyCommand
from manatable.engine.table.table import Table
from manatable.errors import ManatableError
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.commands.party import CreateCharacter
from manatable.games.nor.map.atlas import AddMap
from manatable.games.nor.model.entities import OPPOSITION, Character, DeckList, DeckListEntry, in_fight, is_roster
from manatable.games.nor.ruleset import RULES
from manatable.games.nor.table import figures
from manatable.games.nor.turns.shifts import StartFight
from manatable.maps.plan import MapPlan
from manatable.sim.driver import BOTS
from manatable.sim.fight import FightSetup, setup_of
from manatable.sim.lineup import Lineup
from manatable.sim.openings import reshuffles


class PartyMember(Struct, frozen=True):
    name: str
    deck: tuple[Card, ...]
    """One item for each copy."""
    commanders: tuple[Card, ...] = ()


def deck_list(hero: PartyMember) -> DeckList:
    """Return the hero's deck sorted by card key, so that the order of a file's lines changes no result."""
    counts = Counter(card.key for card in hero.deck)
    entries = tuple(DeckListEntry(key, count) for key, count in sorted(counts.items()))
    return DeckList(hero.name, entries, tuple(card.key for card in hero.commanders))


def campaign_of(party: Sequence[PartyMember], plan: MapPlan | None = None, preset: str = "") -> State:
    setup: list[AnyCommand] = [AddMap(plan, show=True)] if plan else []
    setup += [CreateCharacter(hero.name, deck_list(hero)) for hero in party]
    cards = cards_by_key(card for hero in party for card in hero.deck)
    return setup_of(new_campaign(RULES, "Simulation", bytes(32), preset), setup, cards=cards).state()


def roster_of(lineup: Lineup) -> list[AddEnemy]:
    return [
        AddEnemy(
            foe.card.key, count=foe.count, spells=tuple(card.key for card in foe.spells), temperament=foe.temperament
        )
        for foe in lineup
    ]


def against(
    state: State, roster: Sequence[AnyCommand], cards: Mapping[str, Card], *, beside: bool = False
) -> FightSetup:
    """The party as it stands against what `roster` brings on, in place of the table's enemies or `beside` them."""
    table = Table(state, RULES, BOTS)
    present = tuple(it.id for it in table.objects(OPPOSITION, "battlefield") if figures.is_figure(table, it))
    return _set_up(state, [*([RemoveCards(present)] if present and not beside else []), *roster], cards)


def from_here(state: State) -> FightSetup:
    """The rest of the fight that is going on, or else a new one with the enemies on the table."""
    table = Table(state, RULES, BOTS)
    if is_roster(table, OPPOSITION) and not table.zone(OPPOSITION, "battlefield"):
        raise ManatableError("There is no enemy on the table yet.")
    return _set_up(state, (), NO_CARDS)


def _set_up(state: State, setup: Sequence[AnyCommand], cards: Mapping[str, Card]) -> FightSetup:
    table = Table(state, RULES, BOTS)
    if not table.all(Character):
        raise ManatableError("The party has no characters yet.")
    return setup_of(state, setup, reshuffles(state) if in_fight(table) else [StartFight()], cards)
