"""Build me a fight."""

from random import Random

import pytest
from msgspec.structs import replace

from manatable.errors import ManatableError
from manatable.games.sparks.commands.encounters import Budget, appraise
from manatable.games.sparks.model.world import World
from manatable.sim.lineup import SimulatedEnemy, cards_of
from manatable.sim.nor import setup as nor
from manatable.sim.nor.designer import NorDesigner
from manatable.sim.simulator import simulate
from manatable.sim.sparks import setup as sparks
from manatable.sim.sparks.designer import SparksDesigner
from manatable.sim.tuning import tune
from manatable.starter import starter_card, starter_cards, starter_decks

PARTY = [
    sparks.PartyMember(name, starter_card(name), "rage", ()) for name in ("Kiln Tender", "Fogbank Pilot", "Mire Abbot")
]


def designer(theme, challenge):
    creatures = [card for card in starter_cards() if theme in card.front.type_line]
    return SparksDesigner(sparks.campaign_of(PARTY), creatures, starter_cards(), challenge)


@pytest.mark.parametrize(("challenge", "costs"), [("standard", {5, 6}), ("hard", {9})])
def test_sparks_encounters_keep_to_the_theme_and_the_budget_of_a_party_that_costs_nine(challenge, costs):
    humans, chance = designer("Human", challenge), Random(0)
    for step in range(10):
        lineup = humans.draw(step / 9, chance)
        encounter = sparks.encounter_of(lineup, challenge)
        appraisal = appraise(World(), Budget((3, 3, 3), (5, 6), 9), encounter, cards_of(lineup).get)
        assert appraisal.spent in costs
        assert appraisal.advice == ()
        assert all("Human" in foe.card.front.subtypes for foe in lineup)


def test_a_theme_that_cannot_meet_the_budget_is_refused_with_the_reason():
    with pytest.raises(ManatableError, match="cannot be made to cost exactly 9"):
        designer("Sphinx", "hard").draw(0.5, Random(0))
    with pytest.raises(ManatableError, match="No creature"):
        designer("Instant", "hard")


def test_a_stronger_nor_roster_costs_more():
    state = nor.campaign_of([nor.PartyMember(deck.name, deck.cards) for deck in starter_decks()[:2]])
    zombies = NorDesigner(state, [card for card in starter_cards() if "Zombie" in card.front.subtypes])
    weak, strong = (sum(it.card.mana_value * it.count for it in zombies.draw(s, Random(0))) for s in (0, 1))
    assert 0 < weak < strong


@pytest.mark.parametrize("wanted", [0.9, 0.3])
def test_tuning_closes_in_on_the_wanted_chance(wanted):
    """With a stand-in for the simulator, in which each enemy takes 5% off the party's chance."""
    blank = simulate(designer("Zombie", "standard").set_up((SimulatedEnemy(starter_card("Peat Shambler")),)), 1)

    class Horde:
        probe_fights = 20

        def draw(self, strength, chance):
            return (SimulatedEnemy(starter_card("Peat Shambler"), round(20 * strength)),)

        def set_up(self, lineup):
            return lineup[0].count

    def play(enemies, fights, seed):
        return replace(blank, fights=fights, party_wins=round(fights * (1 - enemies / 20)))

    *_, last = tune(Horde(), wanted, 0, play)
    best = last.proposals[0].report
    assert last.share_done == 1
    assert best.party_wins / best.fights == pytest.approx(wanted, abs=0.051)
