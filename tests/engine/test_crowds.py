"""Many creatures with the same static ability share the work, and each still gets its own answer."""

import pytest

from manatable.engine.commands.manual.cards import AddCard
from manatable.engine.commands.manual.numbers import AddCounters
from manatable.engine.commands.manual.permanents import Destroy, Tap
from manatable.engine.table.tasks import Task
from tests.engine.plain import Duel, creature
from tests.support.play import card

PACK = "This creature gets +1/+1 for each other creature on the battlefield named {}."


@pytest.fixture
def duel():
    return Duel()


def crowd(duel, count, text, player=None, name="Barn Beast", stats="1/1"):
    beast = duel.library[f"test:{name}"] = creature(stats, text.format(name), name)
    duel.do(AddCard(player or duel.ana, beast.key, count=count))
    return duel.table.zone(player or duel.ana, "battlefield")[-count:]


def sizes(duel, objects):
    return {duel.size(id) for id in objects}


def test_each_counts_the_others_of_its_own_name_on_both_sides(duel):
    ours, theirs = crowd(duel, 30, PACK), crowd(duel, 10, PACK, duel.bo)
    strangers = crowd(duel, 3, PACK, name="Field Beast")
    assert (sizes(duel, ours + theirs), sizes(duel, strangers)) == ({"40/40"}, {"3/3"})
    duel.do(Destroy(ours[:5]))
    assert sizes(duel, theirs) == {"35/35"}


def test_each_anthem_boosts_the_others_of_its_own_player(duel):
    anthem = "Other creatures you control get +1/+2."
    ours, theirs = crowd(duel, 20, anthem), crowd(duel, 3, anthem, duel.bo)
    plain = duel.put(creature("2/2"), duel.ana)
    assert (sizes(duel, ours), sizes(duel, theirs), duel.size(plain)) == ({"20/39"}, {"3/5"}, "22/42")


def test_a_count_of_tapped_creatures_follows_a_tap(duel):
    ours = crowd(duel, 5, "This creature gets +1/+0 for each tapped creature you control.")
    assert sizes(duel, ours) == {"1/1"}
    duel.do(Tap(ours[:2]))
    assert sizes(duel, ours) == {"3/1"}


def test_an_anthem_for_fliers_reaches_those_that_were_given_flying(duel):
    ours = crowd(duel, 2, "Creatures you control with flying get +1/+1.")
    duel.do(AddCounters(ours[0], "flying"))
    assert [duel.size(id) for id in ours] == ["3/3", "1/1"]
    duel.put(creature(text="Other creatures you control have flying."), duel.ana)
    assert sizes(duel, ours) == {"3/3"}


def test_flying_from_many_is_lost_only_with_the_last_of_them(duel):
    ours, ox = crowd(duel, 20, "Other creatures you control have flying."), duel.put(creature(), duel.ana)
    assert all("flying" in duel.table.stats(id).keywords for id in (*ours, ox))
    duel.do(Destroy(ours[1:]))
    assert ["flying" in duel.table.stats(id).keywords for id in (ours[0], ox)] == [False, True]


def test_when_a_crowd_dies_each_trigger_remembers_its_own_creature(duel):
    ours = crowd(duel, 30, "Other creatures you control get +1/+1.")
    text = "Whenever a creature dies, target player gains life equal to that creature's power."
    duel.put(card("Vigil", types="Enchantment", text=text), duel.ana)
    duel.do(Destroy(ours))
    assert max(len(step.play.last_known) for task in duel.state.all(Task) for step in task.steps) == 2
    while duel.prompts:
        duel.answer(duel.ana)
    # They die at once, so each is a 30/30 to the last.
    assert duel.life(duel.ana) == 20 + 30 * 30


def test_a_long_chain_of_deaths_ends_within_the_command(duel):
    """Each has one more -1/-1 counter than the next, so each death brings on exactly one more."""
    ours = crowd(duel, 70, PACK)

    def weaken(table):
        for number, id in enumerate(ours):
            table.update(table.obj(id), counters={"-1/-1": number + 1})

    duel.arrange(weaken)
    assert duel.names(duel.ana, "battlefield") == []
