"""The turn's history, "this way", and the rarer events that triggers wait for, under Magic's own rules."""

import pytest

from manatable.cards.model import Face
from manatable.engine.actions import combat
from manatable.engine.casting.activating import Activate
from manatable.engine.effects.support import status
from manatable.games.sparks.ruleset import RULES as SPARKS
from manatable.oracle.compiler import is_understood
from tests.engine.plain import PLAIN, Duel, creature, instant
from tests.support.play import card

IDLE = instant("You gain 0 life.")


@pytest.fixture
def duel():
    return Duel()


def shrine(duel, text):
    made = card(f"Shrine {text[:30]}", "{1}", "Enchantment", text)
    assert status(made, PLAIN) == "automatic"
    return duel.put(made, duel.ana)


def use(duel, obj, *replies):
    duel.give_mana(duel.ana, ["WUBRG"] * 10)
    offers = [it for it in duel.view(duel.ana_seat).offers if it.subject == obj and isinstance(it.command, Activate)]
    duel.do(offers[0].command, *replies, seat=duel.ana_seat)


def attack(duel, attacker, target):
    duel.arrange(lambda table: combat.begin_attack(table, table.obj(attacker), target))


def test_what_died_this_turn_is_counted_as_it_was_and_forgotten_with_the_turn(duel):
    duel.put(creature(types="Creature — Elf", name="Elf"), duel.ana)
    duel.put(creature(types="Creature — Elf", name="Far Elf"), duel.bo)
    duel.put(creature(), duel.ana)
    duel.cast(instant("Destroy all creatures."))
    wake = instant("You gain 1 life for each Elf that died under your control this turn.")
    duel.cast(wake)
    assert duel.life(duel.ana) == 21
    duel.end_turn()
    duel.cast(wake)
    assert duel.life(duel.ana) == 21


def test_a_static_ability_follows_the_history(duel):
    text = "This creature gets +2/+2 as long as you've cast two or more instant spells this turn."
    ox = duel.put(creature("1/1", text), duel.ana)
    duel.cast(IDLE)
    duel.cast(creature())
    assert duel.size(ox) == "1/1"
    duel.cast(IDLE)
    assert duel.size(ox) == "3/3"


def test_a_spell_is_not_another_spell(duel):
    echo = instant("If you've cast another spell this turn, you gain 3 life.")
    duel.cast(echo)
    assert duel.life(duel.ana) == 20
    duel.cast(echo)
    assert duel.life(duel.ana) == 23


def test_a_creature_that_returns_has_no_history(duel):
    first, second = (duel.put(creature(name=name), duel.bo) for name in ("First", "Second"))
    idle = duel.put(creature(), duel.bo)
    attack(duel, first, duel.ana)
    attack(duel, second, duel.ana)
    duel.cast(instant("Exile target creature, then return it to the battlefield under its owner's control."), second)
    duel.cast(instant("Destroy each creature that attacked you this turn."))
    assert [duel.obj(id).zone for id in (first, second, idle)] == ["graveyard", "battlefield", "battlefield"]


def test_only_the_first_spell_of_its_kind_triggers(duel):
    shrine(duel, "Whenever you cast your first instant spell each turn, you gain 1 life.")
    duel.cast(creature())
    duel.cast(IDLE)
    duel.cast(IDLE)
    assert duel.life(duel.ana) == 21


def test_expend_triggers_as_the_turn_s_mana_passes_the_number(duel):
    shrine(duel, "Whenever you expend 4, you gain 1 life.")
    lives = []
    for _ in range(3):
        duel.cast(creature(cost="{2}{G}"))
        lives.append(duel.life(duel.ana))
    assert lives == [20, 21, 21]


def test_an_ability_counts_its_own_resolutions(duel):
    text = "{1}: You gain 1 life. If this is the second time this ability has resolved this turn, you gain 5 life."
    source = shrine(duel, text)
    lives = []
    for _ in range(3):
        use(duel, source)
        lives.append(duel.life(duel.ana))
    assert lives == [21, 27, 28]


def test_cards_that_leave_a_graveyard_together_trigger_once(duel):
    shrine(duel, "Whenever one or more creature cards leave your graveyard, you gain that much life.")
    for thing in (creature(name="A"), creature(name="B"), IDLE):
        duel.put(thing, duel.ana, "graveyard")
    duel.put(creature(name="C"), duel.bo, "graveyard")
    duel.cast(instant("Exile all graveyards."))
    assert duel.life(duel.ana) == 22


def test_a_batch_can_be_spoken_of(duel):
    shrine(duel, "Whenever one or more tokens you control enter, put a +1/+1 counter on each of them.")
    duel.cast(instant("Create two 1/1 white Ox creature tokens."))
    assert [duel.size(it.id) for it in duel.table.battlefield() if it.token] == ["2/2", "2/2"]


def test_who_put_the_counters_matters(duel):
    shrine(duel, "Whenever you put one or more -1/-1 counters on a creature, you gain that much life.")
    ox = duel.put(creature("9/9"), duel.bo)
    blight = instant("Put two -1/-1 counters on target creature.")
    duel.cast(blight, ox)
    duel.cast(blight, ox, player=duel.bo)
    assert duel.life(duel.ana) == 22


def test_this_way_counts_only_what_the_step_did(duel):
    duel.put(creature(name="Mine"), duel.ana)
    duel.put(creature(name="Theirs"), duel.bo)
    duel.put(creature(text="Indestructible"), duel.ana)
    duel.cast(
        instant("Destroy all creatures. You gain 2 life for each creature you controlled that was destroyed this way.")
    )
    assert duel.life(duel.ana) == 22


def test_each_one_destroyed_this_way_has_its_own_controller(duel):
    for player in (duel.ana, duel.bo, duel.bo):
        duel.put(creature(), player)
    duel.cast(instant("Destroy all creatures. For each creature destroyed this way, its controller loses 1 life."))
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (19, 18)


def test_this_way_can_mean_the_cost(duel):
    source = shrine(
        duel,
        "Remove all charge counters from this enchantment: You gain 2 life for each charge counter removed this way.",
    )
    duel.cast(instant("Put three charge counters on target enchantment."), source)
    use(duel, source)
    assert duel.life(duel.ana) == 26


@pytest.mark.parametrize(
    "text",
    [
        "You gain 1 life for each creature destroyed this way.",
        "Exile target creature. Exile target land. You gain 1 life for each card exiled this way.",
    ],
)
def test_this_way_needs_exactly_one_step_to_mean(text):
    assert not is_understood(Face("Riddle", "{1}", types=("Instant",), text=text))


def test_the_next_spell_sets_off_a_delayed_trigger_once(duel):
    duel.cast(instant("When you next cast a creature spell this turn, you gain 2 life."))
    duel.cast(IDLE)
    assert duel.life(duel.ana) == 20
    duel.cast(creature())
    duel.cast(creature())
    assert duel.life(duel.ana) == 22


def test_a_delayed_trigger_watches_only_its_target(duel):
    watched, other = (duel.put(creature(name=name), duel.bo) for name in ("Watched", "Other"))
    duel.cast(instant("When target creature dies this turn, you gain 3 life."), watched)
    duel.cast(instant("Destroy target creature."), other)
    assert duel.life(duel.ana) == 20
    duel.cast(instant("Destroy target creature."), watched)
    assert duel.life(duel.ana) == 23


def test_a_trigger_can_last_until_your_next_turn(duel):
    ox = duel.put(creature(), duel.bo)
    duel.cast(instant("Until your next turn, whenever a creature attacks you, you gain 1 life."))
    duel.end_turn()
    attack(duel, ox, duel.ana)
    assert duel.life(duel.ana) == 21


@pytest.mark.parametrize("event", ["you play a land", "a creature card is put into your graveyard from your library"])
def test_sparks_leaves_to_people_what_never_happens_there(event):
    watcher = creature(text=f"Whenever {event}, you gain 1 life.")
    assert (status(watcher, PLAIN), status(watcher, SPARKS)) == ("automatic", "manual")


def test_a_state_triggers_once_until_it_has_passed(duel):
    source = shrine(duel, "When this enchantment has two or more charge counters on it, you gain 1 life.")
    charge = instant("Put a charge counter on target enchantment.")
    lives = []
    for spell in (
        charge,
        charge,
        charge,
        instant("Remove all charge counters from target enchantment."),
        charge,
        charge,
    ):
        duel.cast(spell, source)
        lives.append(duel.life(duel.ana))
    assert lives == [20, 21, 21, 21, 21, 22]


def test_a_trigger_knows_the_x_that_made_its_source_monstrous(duel):
    text = "{X}{G}: Monstrosity X.\nWhen this creature becomes monstrous, you gain X life."
    use(duel, duel.put(creature(text=text), duel.ana), 3)
    assert duel.life(duel.ana) == 23


def test_a_permanent_knows_which_spell_of_the_turn_it_was(duel):
    cleric = creature(text="When this creature enters, if it was the second spell you cast this turn, you gain 1 life.")
    lives = []
    for _ in range(3):
        duel.cast(cleric)
        lives.append(duel.life(duel.ana))
    assert lives == [20, 21, 21]


def test_that_creature_is_the_attacker_and_not_what_it_attacks(duel):
    shrine(duel, "Whenever a creature attacks you or a planeswalker you control, destroy that creature.")
    ox = duel.put(creature(), duel.bo)
    attack(duel, ox, duel.ana)
    assert duel.obj(ox).zone == "graveyard"


def test_excess_damage_is_what_goes_beyond_lethal(duel):
    ox = duel.put(creature("1/3"), duel.bo)
    text = "This spell deals 2 damage to target creature. You gain life equal to the excess damage dealt this way."
    duel.cast(instant(text), ox)
    assert duel.life(duel.ana) == 20
    duel.cast(instant(text), ox)
    assert duel.life(duel.ana) == 21


def test_equipment_comes_off_when_it_moves_or_is_destroyed(duel):
    text = "Whenever this Equipment becomes unattached from a permanent, sacrifice that permanent.\nEquip {0}"
    graft = duel.put(card("Graft", "{1}", "Artifact — Equipment", text), duel.ana)
    first, second = (duel.put(creature(name=name), duel.ana) for name in ("First", "Second"))
    use(duel, graft, first)
    use(duel, graft, second)
    assert (duel.obj(first).zone, duel.obj(second).zone) == ("graveyard", "battlefield")
    duel.cast(instant("Destroy all artifacts."))
    assert duel.obj(second).zone == "graveyard"


def test_a_trigger_that_speaks_of_the_attackers_follows_each_attack(duel):
    shrine(duel, "Whenever one or more creatures you control attack, they get +1/+0 until end of turn.")
    oxen = [duel.put(creature(name=name), duel.ana) for name in ("First", "Second")]
    for ox in oxen:
        attack(duel, ox, duel.bo)
    assert [duel.size(ox) for ox in oxen] == ["3/2", "3/2"]


def test_players_are_told_apart_by_what_they_did_this_way(duel):
    duel.put(creature(), duel.ana)
    duel.cast(
        instant("Each player sacrifices a creature. Each player who didn't sacrifice a creature this way loses 2 life.")
    )
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (20, 18)


def test_any_number_of_counters_can_be_removed_as_a_cost(duel):
    text = "{1}, Remove any number of charge counters from ~: You gain 1 life for each charge counter removed this way."
    source = shrine(duel, text)
    duel.cast(instant("Put three charge counters on target enchantment."), source)
    use(duel, source, 2)
    assert (duel.life(duel.ana), duel.obj(source).counters) == (22, {"charge": 1})
