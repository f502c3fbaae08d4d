"""A large number is the true one, or everyone reads which limit stopped it."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.numbers import AddCounters, AddMana
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.execute import execute
from manatable.engine.table.command import Order
from tests.engine.plain import Duel, creature, instant


@pytest.fixture
def duel():
    return Duel()


def with_mana(duel, spell, mana):
    cast = Cast(duel.ana, duel.put(spell, duel.ana, "hand"))
    duel.give_mana(duel.ana, "G" * mana)
    return cast


def test_x_is_as_large_as_the_mana_and_makes_that_many_tokens(duel):
    cast = with_mana(duel, instant("Create X 1/1 green Ox creature tokens.", "{X}{G}"), 151)
    assert duel.preview(cast).asked.question.most == 150
    duel.do(cast, 150)
    assert duel.names(duel.ana, "battlefield") == ["Ox"] * 150


def test_the_question_names_the_limit_on_x_when_the_mana_sets_none(duel):
    cast = with_mana(duel, instant("You gain X life.", "{X}"), 1000)
    assert "up to 1,000" in duel.preview(cast).asked.question.title
    duel.do(cast, 1000)
    assert duel.life(duel.ana) == 1020


def test_too_many_tokens_are_refused_and_the_players_read_why(duel):
    duel.arrange(lambda table: table.update(table.player(duel.ana), life=1001))
    cast = with_mana(duel, instant("Create X 1/1 green Ox creature tokens, where X is your life total."), 1)
    duel.log.append(execute(duel.state, duel.rules, duel.ana_seat, Order("many", cast)))
    assert duel.names(duel.ana, "battlefield") == []
    assert "1,001 tokens, and an effect can make at most 1,000" in duel.lines(duel.ana_seat)[-1]


def test_a_cost_that_is_paid_for_each_counter_counts_them_all(duel):
    ox = duel.put(creature(text="Cumulative upkeep {1}"), duel.ana)
    duel.do(AddCounters(ox, "age", 119))
    duel.give_mana(duel.ana, "G" * 125)
    duel.next_step("upkeep", duel.ana)
    duel.answer(True)
    assert len(duel.table.player(duel.ana).pool) == 5


def test_a_full_pool_says_so(duel):
    duel.give_mana(duel.ana, "G" * 999)
    duel.do(AddMana(duel.ana, "GG"))
    assert len(duel.table.player(duel.ana).pool) == 1000
    assert any("at most 1,000 mana" in line for line in duel.lines(duel.ana_seat))


def test_counters_stop_at_a_million_with_a_refusal(duel):
    ox = duel.put(creature(), duel.ana)
    duel.do(AddCounters(ox, "charge", 1_000_000))
    with pytest.raises(Refused, match="1,000,000 counters"):
        duel.do(AddCounters(ox, "charge"))


def test_an_amount_over_a_million_says_where_it_stopped(duel):
    duel.arrange(lambda table: table.update(table.player(duel.bo), life=700_000))
    duel.arrange(lambda table: table.update(table.player(duel.ana), life=1_200_000))
    duel.cast(instant("Each opponent loses X life, where X is your life total."))
    assert any("stopped at 1,000,000" in line for line in duel.lines(duel.ana_seat))


def test_a_counter_of_four_digits_changes_the_size(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    duel.do(AddCounters(ox, "+1000/+1000"))
    assert duel.size(ox) == "1002/1002"
