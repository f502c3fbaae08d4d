"""Build me a fight."""

from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from manatable.errors import ManatableError
from manatable.games import GAMES, RULESETS
from manatable.games.nor.commands.opposition import AddEnemy
from manatable.games.nor.model.entities import OPPOSITION
from manatable.games.sparks.commands.encounters import Budget, appraise
from manatable.games.sparks.model.world import World
from manatable.server.routes.sim import theme_of
from manatable.sim import adventures
from manatable.sim.lineup import SimulatedEnemy, cards_of, muscle
from manatable.sim.odds import Wishes, building
from manatable.sim.openings import carry_out, table_of
from manatable.sim.parties import PartyWanted, with_party
from manatable.sim.scenes import SceneFight
from manatable.sim.simulator import simulate
from manatable.sim.sparks import setup as sparks
from manatable.sim.sparks.designer import SparksDesigner
from manatable.sim.theme import Theme
from manatable.sim.tuning import Effort, tune
from manatable.starter import starter_card, starter_cards
from manatable.starter.adventures import starter_adventure
from manatable.store.library import open_library
from tests.sim.tables import BotTable
from tests.support.play import card

PARTY = [
    sparks.PartyMember(name, starter_card(name), "rage", ()) for name in ("Kiln Tender", "Fogbank Pilot", "Mire Abbot")
]
SHAMBLER, PSALM, JAB = map(starter_card, ("Peat Shambler", "Blight Psalm", "Cinder Jab"))


def of_type(word):
    return [card for card in starter_cards() if word in card.front.type_line]


def designer(theme, challenge):
    theme = Theme(of_type(theme), RULESETS["sparks"], nearby=lambda _: starter_cards())
    return SparksDesigner(sparks.campaign_of(PARTY), theme, challenge)


@pytest.mark.parametrize(("challenge", "costs"), [("standard", {5, 6}), ("hard", {9})])
def test_sparks_encounters_keep_to_the_theme_and_the_budget_of_a_party_that_costs_nine(challenge, costs):
    humans = designer("Human", challenge)
    lineups = [humans.armed(rung) for rung in humans.ladder(Random(0))]
    for lineup in lineups:
        encounter = sparks.encounter_of(lineup, challenge)
        appraisal = appraise(World(), Budget((3, 3, 3), (5, 6), 9), encounter, cards_of(lineup).get)
        assert appraisal.spent in costs
        assert all("is due" in line for line in appraisal.advice)
        assert all(len(foe.spells) <= foe.slots for foe in appraisal.enemies)
        assert all("Human" in foe.card.front.subtypes for foe in lineup)
    assert any(foe.spells for lineup in lineups for foe in lineup)


def test_a_theme_that_cannot_meet_the_budget_is_refused_with_the_reason():
    with pytest.raises(ManatableError, match="cannot be made to cost exactly 9"):
        designer("Sphinx", "hard").ladder(Random(0))
    with pytest.raises(ManatableError, match="No creature"):
        designer("Instant", "hard")


def test_an_enemy_gets_spells_of_its_own_kind_and_colours_that_any_fight_has_a_use_for():
    ghoul = card("Ghoul", "{2}{B}", "Creature — Zombie", "", "2/2")
    wall = card("Heap", "{B}", "Creature — Zombie", "Defender", "2/4")
    drain = "Target opponent loses 2 life."
    nearby = [
        card("Count", "{B}", "Creature — Vampire", "", "1/1"),
        card("Wither", "{B}", "Instant", "Target creature gets -2/-2 until end of turn."),
        card("Dig Up", "{B}", "Sorcery", "Create a 2/2 black Zombie creature token."),
        card("Vampiric Sip", "{B}", "Sorcery", drain),
        card("Red Sip", "{R}", "Sorcery", drain),
        card("Dear Sip", "{B}", "Sorcery", f"As an additional cost to cast this spell, sacrifice a creature.\n{drain}"),
        card("Clip", "{B}", "Instant", "Target creature with flying gets -2/-2 until end of turn."),
        card("Smog", "{B}", "Sorcery", "All creatures get -2/-2 until end of turn."),
        card("Rust", "{B}", "Instant", "Destroy target artifact."),
        card("Rot", "{B}", "Instant", "Destroy target noncreature permanent."),
        card("Peek", "{B}", "Instant", "Scry 2."),
        card("Riddle", "{B}", "Instant", "Whoever laughs first is lost."),
    ]
    zombies = Theme([ghoul, wall], RULESETS["nor"], nearby=lambda _: nearby)
    assert zombies.fighters() == [ghoul]
    assert [spell.name for spell in zombies.spells_for(ghoul)] == ["Dig Up", "Wither"]
    with_a_spell = Theme([ghoul, card("Sip", "{B}", "Sorcery", drain)], RULESETS["nor"], nearby=lambda _: nearby)
    assert [spell.name for spell in with_a_spell.spells_for(ghoul)] == ["Dig Up", "Sip"]


class Horde:
    """A designer, and a stand-in for the simulator: 20 Shamblers are an even fight, and no Psalm is ever cast."""

    even = muscle((SimulatedEnemy(SHAMBLER, 12, (PSALM,)),))

    def __init__(self):
        self.blank = simulate(designer("Zombie", "standard").set_up((SimulatedEnemy(SHAMBLER),)), 1)

    def ladder(self, chance):
        return [(SimulatedEnemy(SHAMBLER, count),) for count in range(1, 41)]

    def armed(self, lineup, idle=()):
        return (replace(lineup[0], spells=(JAB if PSALM.name in idle else PSALM,)),)

    def chance(self, lineup):
        return 1 / (1 + (lineup[0].count / 20) ** 6)

    def play(self, lineup, fights, seed):
        coin = Random(seed)
        wins = sum(coin.random() < self.chance(lineup) for _ in range(fights))
        return replace(self.blank, fights=fights, party_wins=wins, unused=(PSALM.name,))


def proposals(horde, wanted, seed):
    *_, last = tune(horde, wanted, seed, horde.play)
    assert (last.share_done, len({it.enemies for it in last.proposals})) == (1, 3)
    return last.proposals


@pytest.mark.parametrize("wanted", [0.9, 0.35])
def test_tuning_closes_in_on_the_wanted_chance_and_swaps_a_spell_that_is_never_cast(wanted):
    horde = Horde()
    best = [proposals(horde, wanted, seed)[0] for seed in range(6)]
    assert sum(abs(horde.chance(it.enemies) - wanted) for it in best) / len(best) < 0.07
    assert {(it.enemies[0].spells, it.measured.fights, it.missed) for it in best} == {((JAB,), 60, None)}


class Uneven(Horde):
    """Its ladders take turns. Each Pilot is as bad as four Shamblers, which nothing in its numbers shows."""

    def __init__(self):
        super().__init__()
        self.kinds = cycle((starter_card("Fogbank Pilot"), SHAMBLER))

    def ladder(self, chance):
        kind = next(self.kinds)
        return [(SimulatedEnemy(kind, count),) for count in range(1, 41)]

    def chance(self, lineup):
        return 1 / (1 + (lineup[0].count / (20 if lineup[0].card == SHAMBLER else 5)) ** 6)


def test_a_creature_that_is_far_stronger_than_its_numbers_does_not_throw_the_search():
    horde = Uneven()
    found = [it for seed in range(4) for it in proposals(horde, 0.8, seed)]
    assert len({it.enemies[0].card for it in found}) == 2
    assert max(abs(horde.chance(it.enemies) - 0.8) for it in found) < 0.2


def test_enemies_that_drag_a_fight_out_are_given_up_after_a_few_fights():
    horde, slow = Uneven(), []
    play = horde.play

    def dragging(lineup, fights, seed):
        if lineup[0].card == SHAMBLER:
            return play(lineup, fights, seed)
        slow.append(fights)
        return replace(play(lineup, fights, seed), party_wins=0, draws=fights)

    horde.play = dragging
    assert {it.enemies[0].card for it in proposals(horde, 0.8, 0)} == {SHAMBLER}
    assert sum(slow) == 2


@pytest.mark.parametrize(("counts", "missed"), [(range(1, 6), "easier"), (range(35, 40), "harder")])
def test_a_proposal_that_cannot_reach_the_wish_says_so(counts, missed):
    horde = Horde()
    horde.ladder = lambda chance: [(SimulatedEnemy(SHAMBLER, count),) for count in counts]
    found = proposals(horde, 0.6, 0)
    assert {it.missed for it in found} == {missed}
    assert {it.enemies[0].count for it in found} == set(counts[2:] if missed == "easier" else counts[:3])


@pytest.mark.parametrize("game", GAMES)
def test_enemies_are_built_into_a_scenes_fight_the_same_for_the_same_seed(game):
    adventure = adventures.load(starter_adventure(game))
    state = with_party(adventure.state, PartyWanted(1))
    number = next(n for n, it in enumerate(adventure.scenes, 1) if any(p.kind == "fight" for p in it.scene.parts))
    prepared = adventure.fight(number).prepared
    with_tolls = tuple(replace(it, toll=40) if it.kind == "fight" else it for it in prepared.scene.parts)
    fight = SceneFight(replace(prepared, scene=replace(prepared.scene, parts=with_tolls)))
    wishes, theme = Wishes(0.8, fight, proposals=1), Theme(of_type("Zombie"), RULESETS[game])
    first, again = (list(building(state, theme, wishes, 0, effort=Effort(1, 1)))[-1].proposals[0] for _ in range(2))
    assert first == again
    assert first.fight.toll == 0, "Or the table would tune it again."
    assert {foe.card for foe in first.fight.enemies} <= {card.key for card in of_type("Zombie")}
    assert [(it.card, it.count) for it in first.fight.enemies] == [(it.card.key, it.count) for it in first.enemies]


@pytest.mark.parametrize("beside", [True, False])
def test_a_roster_that_will_join_the_enemies_on_the_table_is_measured_with_them(beside):
    state = with_party(BotTable("nor").state, PartyWanted(1))
    carry_out(state, AddEnemy(line="Ogre 9/9"))
    met = set()

    def play(setup, fights, seed):
        table = table_of(setup.state())
        met.update(table.name(id) for id in table.zone(OPPOSITION, "battlefield"))
        return simulate(setup, fights, seed)

    theme = Theme([SHAMBLER], RULESETS["nor"])
    list(building(state, theme, Wishes(0.8, beside=beside, proposals=1), 0, play, Effort(0, 1)))
    assert any(name.startswith("Peat Shambler") for name in met)
    assert ("Ogre" in met) == beside


@pytest.mark.parametrize(("typed", "kind"), [("zombies", "Zombie"), (" Elves", "Elf"), ("goblin", "Goblin")])
def test_a_plain_word_is_taken_as_a_creature_type(tmp_path, typed, kind):
    found = theme_of(BotTable("nor").table, open_library(tmp_path), typed, 0).fighters()
    assert set(found) == set(Theme(of_type(kind), RULESETS["nor"]).fighters())
