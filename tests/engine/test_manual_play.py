from collections import Counter

import pytest

from manatable.cards.model import Card
from manatable.engine.actions.stack import Resolve, Wait, held, top
from manatable.engine.commands.campaign import Roll
from manatable.engine.commands.manual.cards import AddCard, ForceDiscard, Mill, MoveCards, Scry, Search, Shuffle
from manatable.engine.commands.manual.numbers import AddCounters, SetNumber
from manatable.engine.commands.manual.permanents import Attach, EndModifier, Modify, Transform, TurnOver
from manatable.engine.commands.stat_line import read_stat_line
from manatable.engine.model.dice import RandomSource
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.runner import CancelPrompt
from manatable.errors import ManatableError
from tests.engine.plain import Duel, creature, instant


@pytest.fixture
def duel():
    return Duel()


def test_a_card_that_changes_zone_forgets_its_counters_and_modifiers(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    duel.do(AddCounters(ox, "+1/+1", 2))
    duel.do(Modify(ox, power=3, gains=("flying",), until="forever"))
    assert (duel.size(ox), duel.table.stats(ox).keywords) == ("7/4", {"flying"})
    duel.do(MoveCards((ox,), "hand"))
    duel.do(MoveCards((ox,), "battlefield"))
    assert (duel.size(ox), duel.table.stats(ox).keywords) == ("2/2", set())


def test_a_modifier_shows_its_timer_and_can_be_ended_early(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    duel.do(Modify(ox, power=-1, toughness=2))
    (modifier,) = duel.view().objects[ox].modifiers
    assert modifier.text == "−1/+2 until end of turn"
    duel.do(EndModifier(modifier.id))
    assert duel.size(ox) == "2/2"


def test_milling_and_searching(duel):
    wanted = duel.put(creature(name="Prize Ox"), duel.ana, "library")
    duel.do(Mill(duel.ana, 3), seat=duel.ana_seat)
    duel.do(Search(duel.ana), seat=duel.ana_seat)
    duel.answer([wanted], seat=duel.ana_seat)
    duel.answer("hand", seat=duel.ana_seat)
    assert [duel.names(duel.ana, zone) for zone in ("graveyard", "hand")] == [["Pebble"] * 3, ["Prize Ox"]]


def test_nobody_shuffles_or_looks_through_anothers_library(duel):
    for command in (Shuffle(duel.bo), Search(duel.bo), Scry(duel.bo)):
        with pytest.raises(Refused, match="do not play Bo"):
            duel.do(command, seat=duel.ana_seat)


def test_the_discarding_player_chooses_and_the_gm_can_cancel_the_prompt(duel):
    for name in ("First Ox", "Second Ox"):
        duel.put(creature(name=name), duel.bo, "hand")
    duel.do(ForceDiscard(duel.bo), seat=duel.ana_seat)
    with pytest.raises(Refused):
        duel.answer(seat=duel.ana_seat)
    duel.do(CancelPrompt(duel.prompts[0].id))
    assert (duel.prompts, duel.names(duel.bo, "hand")) == ([], ["First Ox", "Second Ox"])


def test_turning_a_card_over(duel):
    day, night = creature("1/1", name="Calf").front, creature("4/4", name="Bull").front
    ox = duel.put(Card("test:two", "Calf // Bull", (day, night), "transform"), duel.ana)
    duel.do(Transform(ox))
    assert (duel.table.name(ox), duel.size(ox)) == ("Bull", "4/4")
    duel.do(TurnOver(ox))
    assert duel.size(ox) == "2/2"


def test_attachments_cannot_form_a_ring(duel):
    first, second = duel.put(creature(), duel.ana), duel.put(creature(), duel.ana)
    duel.do(Attach(first, second))
    with pytest.raises(Refused, match="itself"):
        duel.do(Attach(second, first), override=True)


def test_any_number_can_be_corrected(duel):
    duel.do(SetNumber(duel.ana, "Life", 7), seat=duel.ana_seat)
    assert (duel.life(duel.ana), duel.lines()[-1]) == (7, "Ana corrects Ana. Life 20 → 7")


def test_tokens_from_a_typed_line(duel):
    duel.do(AddCard(duel.ana, line="black Zombie 2/2 first strike, menace", count=2, token=True))
    stats = [duel.table.stats(id) for id in duel.table.zone(duel.ana, "battlefield")]
    assert [(it.name, it.colors, it.power, it.keywords) for it in stats] == [
        ("Zombie", "B", 2, {"first strike", "menace"})
    ] * 2


def test_a_stat_line_gives_health_and_refuses_a_misspelt_keyword():
    assert read_stat_line("4/4/2 flying deathtouch")[1] == 2
    assert read_stat_line("Prize Ox") is None
    with pytest.raises(ManatableError, match="flyng"):
        read_stat_line("3/3 flyng")


@pytest.mark.parametrize("word", ["Flyng", "Trampel", "Regenerate"])
def test_a_capitalised_try_at_a_keyword_is_not_taken_for_a_name(word):
    with pytest.raises(ManatableError, match=f"^“{word}”"):
        read_stat_line(f"3/3 {word}")


def test_a_name_may_follow_the_numbers_and_a_keyword_may_be_one_word():
    face = read_stat_line("1/1 Roach first-strike; Double_Strike")[0].front
    assert (face.name, face.text) == ("Roach", "First strike\nDouble strike")


def test_a_typed_roll_is_used_and_marked(duel):
    line = duel.do(Roll("2d6+1"), rolls=(3, 6)).lines[0].line
    assert (line.die, line.sums, line.typed) == (10, ("3 + 6 + 1 = 10",), True)
    with pytest.raises(Refused, match="1 to 6"):
        duel.do(Roll("d6"), rolls=(7,))


def test_dice_are_fair_and_follow_from_the_key():
    random_source, twin = RandomSource(b"k" * 16), RandomSource(b"k" * 16)
    rolls = [random_source.below(6) for _ in range(6000)]
    assert rolls == [twin.below(6) for _ in range(6000)]
    assert all(880 < count < 1120 for count in Counter(rolls).values())
    assert len({tuple(random_source.shuffled("abc")) for _ in range(200)}) == 6


def test_wait_stops_the_clock_until_the_response_or_the_gm():
    duel = Duel(hold=True)
    duel.cast(instant("You gain 1 life."))
    duel.do(Wait(), seat=duel.bo_seat)
    assert held(duel.state) is None
    duel.cast(instant("You gain 2 life."), player=duel.bo)
    assert held(duel.state).player == duel.bo
    duel.do(Wait(), seat=duel.ana_seat)
    duel.do(Resolve(top(duel.state).id))
    assert (duel.life(duel.bo), held(duel.state).player) == (22, duel.ana)
